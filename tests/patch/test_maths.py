"""Forced plans compute what stock computes."""

import copy
from functools import partial

import pytest
import torch
from torch import nn

import autotune
from tests.helpers import (
    FUSED,
    NHWC,
    Convolutions,
    assert_same_step,
    forced,
    images,
    patched_copy,
    small_net,
    step,
)

NORMS = {
    "batch": nn.BatchNorm2d,
    "cumulative": partial(nn.BatchNorm2d, momentum=None),
    "untracked": partial(nn.BatchNorm2d, track_running_stats=False),
    "instance": nn.InstanceNorm2d,
    "tracked instance": partial(nn.InstanceNorm2d, affine=True, track_running_stats=True),
    "group": partial(nn.GroupNorm, 2),
}
MIXED = {
    "1": {"layout": "nhwc", "precision": "bf16", "norm_precision": "fp32", "kernel": "numba", "fuse": True},
    "4": {"layout": "nchw", "precision": "fp32", "norm_layout": "nhwc", "kernel": "numba"},
    "6": {"layout": "nhwc", "precision": "fp32"},
}


def error(found, exact):
    return (found.double() - exact).norm() / exact.norm()


@pytest.mark.parametrize("norm", NORMS)
@pytest.mark.parametrize("pin", [NHWC, FUSED], ids=["nhwc", "fused"])
def test_two_steps_match_stock(norm, pin):
    model = small_net(NORMS[norm])
    patched = patched_copy(model, images(), pin)
    for seed in (1, 2):
        assert_same_step(patched, model, images(seed=seed))


@pytest.mark.parametrize("norm", ["batch", "tracked instance", "group"])
def test_a_mixed_plan_is_as_close_to_fp64_as_autocast_is(norm):
    model, x = small_net(NORMS[norm]), images()
    patched = patched_copy(model, x, MIXED, precision="bf16-mixed")
    exact = step(copy.deepcopy(model).double(), x.double())
    stock = step(model, x, torch.bfloat16)
    with Convolutions() as seen:
        ours = step(patched, x, torch.bfloat16)
    assert seen.ran == [("nhwc", torch.bfloat16), ("nchw", torch.float32), ("nhwc", torch.float32)]
    for name, truth in exact.items():
        assert (ours[name].dtype, ours[name].stride()) == (stock[name].dtype, stock[name].stride())
        if truth.is_floating_point() and name != "0.bias":  # Its true gradient is zero.
            assert error(ours[name], truth) <= 3 * max(error(stock[name], truth), 2**-8), name


def test_fp32_plans_match_fp64():
    model, x = small_net(), images()
    ours = step(patched_copy(model, x, FUSED), x)
    for name, truth in step(model.double(), x.double()).items():
        if truth.is_floating_point() and name != "0.bias":
            assert error(ours[name], truth) < 1e-4, name


@pytest.mark.parametrize("kernel", ["affine", "stock"])
def test_frozen_batch_norm_uses_live_parameters_and_only_in_eval_mode(kernel):
    model = small_net()
    step(model, images(seed=3) * 2 + 1)
    model[1].eps = 0.3
    model[1].eval()
    recipe = forced(model, images(), {"*": {"layout": "nhwc"}, "1": {"kernel": kernel}})
    assert recipe.sites["1"].kernel == kernel
    patched = autotune.apply(copy.deepcopy(model), recipe)
    for each in (patched, model):
        each[1].weight.data.mul_(3)
        each[1].running_mean.add_(1)
    assert_same_step(patched, model, images())
    assert_same_step(patched.train(), model.train(), images())


def test_instance_norm_through_group_norm():
    model = small_net(partial(nn.InstanceNorm2d, affine=True))
    recipe = forced(model, images(), {"*": {"layout": "nhwc", "norm_layout": "nchw", "kernel": "group_norm"}})
    assert recipe.sites["1"].kernel == "group_norm"
    assert_same_step(autotune.apply(copy.deepcopy(model), recipe), model, images())


@pytest.mark.parametrize("shape", [(4, 3, 1, 1), (4, 3, 1, 9), (2, 3, 7, 5)])
@pytest.mark.parametrize("width", [1, 4])
def test_ambiguous_strides_give_right_gradients(shape, width):
    model, x = small_net(width=width), images(*shape)
    ours, theirs = step(patched_copy(model, x), x), step(model, x)
    for name, expected in theirs.items():
        assert ours[name].stride() == expected.stride(), name
        torch.testing.assert_close(ours[name], expected, atol=2e-4, rtol=1e-3)


@pytest.mark.parametrize(
    "conv",
    [
        partial(nn.Conv2d, 3, 6, 3, padding=1, padding_mode="reflect"),
        partial(nn.Conv2d, 3, 6, 4, padding="same", dilation=2),
        partial(nn.Conv2d, 3, 6, 5, stride=3, padding=4, groups=3),
        partial(nn.ConvTranspose2d, 3, 6, 3, stride=2, padding=1, output_padding=1),
        partial(nn.Conv2d, 3, 6, 1, stride=2),
        partial(nn.ConvTranspose2d, 3, 6, 2, stride=3),
    ],
)
def test_kinds_of_convolution(conv):
    model, x = nn.Sequential(conv(), nn.BatchNorm2d(6)), images(2, 3, 30, 31)
    recipe = forced(model, x)
    assert not recipe.evidence.notes
    assert_same_step(autotune.apply(copy.deepcopy(model), recipe), model, x)


@pytest.mark.parametrize("pin", [NHWC, FUSED], ids=["nhwc", "fused"])
def test_gradient_penalty(pin):
    def penalty(net):
        x = images().requires_grad_()
        (slope,) = torch.autograd.grad(net(x).square().sum(), x, create_graph=True)
        return (slope.view(4, -1).norm(dim=1) - 1).square().mean()

    model = small_net(partial(nn.InstanceNorm2d, affine=True))
    patched = patched_copy(model, penalty, pin)
    ours, theirs = (torch.autograd.grad(penalty(net), net[0].weight)[0] for net in (patched, model))
    assert ours.is_contiguous()
    assert error(ours, theirs.double()) < 1e-4


class Checkpointed(nn.Module):
    def __init__(self, reentrant):
        super().__init__()
        self.stem, self.body, self.reentrant = nn.Conv2d(3, 3, 3), small_net(), reentrant

    def forward(self, x):
        return torch.utils.checkpoint.checkpoint(self.body, self.stem(x), use_reentrant=self.reentrant)


@pytest.mark.parametrize("reentrant", [True, False])
@pytest.mark.parametrize("pin", [NHWC, FUSED], ids=["nhwc", "fused"])
def test_activation_checkpointing(reentrant, pin):
    model = Checkpointed(reentrant)
    assert_same_step(patched_copy(model, images(), pin), model, images())


def test_bf16_inside_an_fp32_run_stays_inside():
    model = nn.Sequential(small_net(), nn.Flatten(), nn.Linear(576, 2))
    patched = patched_copy(
        model, images(), {"*": {"layout": "nhwc", "precision": "bf16"}}, precisions=["bf16"]
    )
    with Convolutions() as seen:
        output = patched(images())
    assert set(seen.ran) == {("nhwc", torch.bfloat16)}
    torch.testing.assert_close(output, model(images()), atol=0.02, rtol=0)


def test_a_mixed_recipe_never_lowers_the_precision_of_an_fp32_run():
    model = small_net()
    patched = patched_copy(
        model, images(), {"*": {"layout": "nhwc", "precision": "bf16"}}, precision="bf16-mixed"
    )
    with pytest.warns(autotune.AutotuneWarning, match="autocast bf16, now off"):
        assert_same_step(patched, model, images())


def test_linear_layers_in_another_precision_give_stocks_dtype():
    model = nn.Sequential(small_net(), nn.Flatten(), nn.Linear(576, 2))
    recipe = forced(model, images(), {"*": {"layout": "nhwc", "precision": "fp32"}}, precision="bf16-mixed")
    recipe.other_ops = "fp32"
    patched = autotune.apply(copy.deepcopy(model), recipe)
    with torch.autocast("cpu"):
        output = patched(images())
    assert output.dtype == torch.bfloat16
    torch.testing.assert_close(output, model[2](model[:2](images()).bfloat16().float()).bfloat16())
