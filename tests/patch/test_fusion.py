"""Biases, embeddings, sums and activations join a norm, and no other code can tell."""

import copy
import operator
from functools import partial

import pytest
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.checkpoint import checkpoint, checkpoint_sequential

import autotune
from benchmarks.cyclegan import Generator
from tests.helpers import Convolutions, assert_same_step, images, step
from tests.patch.support import block, fusions, recipe_for, twin


class Net(nn.Module):
    """A stem and two layers, joined by any code."""

    def __init__(self, code, norm=nn.BatchNorm2d):
        super().__init__()
        torch.manual_seed(0)
        self.stem, self.conv, self.norm = (
            nn.Conv2d(3, 8, 1, bias=False),
            nn.Conv2d(8, 8, 3, padding=1),
            norm(8),
        )
        self.other, self.act, self.drop = nn.Conv2d(8, 8, 1), nn.ReLU(), nn.Dropout(0.0)
        self.embed, self.code = nn.Linear(8, 8), code

    def forward(self, x):
        return self.code(self, self.stem(x))


def normed(net, x):
    return net.norm(net.conv(x))


def plain(net, x):
    return net.act(normed(net, x))


def embedding(net, x):
    return net.embed(x.amax((2, 3)))[:, :, None, None]


def check(model, patched=None):
    """Compares one step, and gives the fusions that ran in it."""
    patched = patched or twin(model)
    with fusions() as ran:
        assert_same_step(patched, model, images())
    return dict(ran)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (lambda n, x: n.act(normed(n, x) + x), "bias norm sum relu"),
        (lambda n, x: n.act(x + normed(n, x)), "bias norm sum relu"),
        (lambda n, x: operator.iadd(normed(n, x), x).relu_(), "bias norm sum relu"),
        (lambda n, x: F.leaky_relu(torch.add(x, normed(n, x)) / 1.0, 0.2, True), "bias norm sum leaky_relu"),
        (lambda n, x: F.leaky_relu(normed(n, x) + x).mul_(2), "bias norm sum leaky_relu mul"),
        (lambda n, x: F.silu(n.drop(normed(n, x)).add(x)), "bias norm sum silu"),
        (lambda n, x: (normed(n, x) + n.other(x)).tanh(), "bias norm sum tanh"),
        (lambda n, x: n.act(n.drop(normed(n, x))), "bias norm relu"),
        (lambda n, x: n.act(n.norm(n.conv(x) + embedding(n, x))), "embedding norm relu"),
        (lambda n, x: n.act((normed(n, x) + x) / 2), "bias norm sum div relu"),
        (lambda n, x: n.act(normed(n, x) + embedding(n, x)), "bias norm sum relu"),
        # These are no plain sums, or have a second reader.
        (lambda n, x: n.act(torch.add(normed(n, x), x, alpha=2)), "bias norm"),
        (lambda n, x: n.act(operator.iadd(x.tanh() * 2, normed(n, x))), "bias norm"),
        (lambda n, x: n.act(n.norm(y := n.conv(x))) * y, "norm relu mul"),
        (lambda n, x: (normed(n, x) + (y := x * 2)).relu() + y.add_(1), "bias norm sum"),
    ],
)
def test_each_spelling_is_fused_as_far_as_is_right(code, expected):
    norm = partial(nn.GroupNorm, 2) if "embedding" in expected else nn.BatchNorm2d
    assert check(Net(code, norm)) == {expected: 1}


def test_two_biases_join_a_sum_in_one_pass():
    model = Net(lambda n, x: (n.other(x) + n.conv(x)) / 1)
    patched = twin(model)
    check(model, patched)
    with torch.profiler.profile(record_shapes=True) as run:
        patched(images())
    large = [event.name for event in run.events() if [4, 8, 12, 12] in event.input_shapes]
    assert not {"aten::add", "aten::add_", "aten::div"} & set(large)
    assert all(not event.input_shapes[2] for event in run.events() if event.name == "aten::conv2d")


def test_a_rewrite_that_is_switched_off_does_not_run():
    model = Net(lambda n, x: n.act(normed(n, x) + x))
    recipe = recipe_for(model)
    recipe.rewrites = [name for name in recipe.rewrites if recipe.trace.rewrites[name].kind == "bias"]
    assert check(model, autotune.apply(copy.deepcopy(model), recipe)) == {"bias norm": 1}


def test_the_blocks_of_real_models():
    from diffusers.models.resnet import ResnetBlock2D
    from monai.networks.blocks import UnetResBlock
    from torchvision.models.resnet import Bottleneck

    class Diffusion(nn.Module):
        def __init__(self):
            super().__init__()
            self.block = ResnetBlock2D(in_channels=8, out_channels=16, temb_channels=8, groups=2)

        def forward(self, x):
            return self.block(x, x.amax((2, 3)))

    torch.manual_seed(0)
    for body, expected in [
        (Bottleneck(8, 2), {"norm relu": 2, "norm sum relu": 1}),
        (
            UnetResBlock(2, 8, 4, 3, 1, "instance"),
            {"norm leaky_relu": 1, "norm": 1, "norm sum leaky_relu": 1},
        ),
        (Diffusion(), {"norm silu": 1, "embedding norm silu": 1}),
    ]:
        for weight in body.parameters():  # With biases of zero, some true gradients are zero.
            weight.data += torch.rand_like(weight) / 4
        assert check(nn.Sequential(nn.Conv2d(3, 8, 1, bias=False), body)) == expected
    assert check(Generator(4, 1)) == {"bias norm relu": 6, "bias norm sum": 1}


@pytest.mark.parametrize("rank", [2, 3])
def test_a_one_channel_input_makes_the_first_convolution_nhwc(rank):
    model, x = (nn.Conv2d, nn.Conv3d)[rank - 2](1, 8, 3), images(2, 1, *[6] * rank)
    assert_same_step(twin(model, x), model, x)


class Doubled(torch.autograd.Function):
    forward = staticmethod(lambda context, x: x * 2)
    backward = staticmethod(lambda context, gradient: gradient * 2)


DOUBLED = Doubled.apply


def read_twice(net, x):
    y = normed(net, x)
    return y.sin() + net.act(y) + y.cos()


def read_afterwards(net, x):
    return net.act(y := normed(net, x)) + y


def out_of_order(net, x):
    first, second = normed(net, x), normed(net, x * 3 + 1)
    return net.act(second) + net.act(first)


def read_without_grad(net, x):
    y = normed(net, x)
    with torch.no_grad():
        scale = y.abs().mean()
    return net.act(y) * scale


UNTRACED = {
    "second readers": read_twice,
    "a reader after the activation": read_afterwards,
    "no reader": lambda n, x: (normed(n, x), x * 2)[1],
    "one norm twice": out_of_order,
    "a reader under no_grad": read_without_grad,
    "a custom function": lambda n, x: Doubled.apply(normed(n, x)),
    **{
        f"a checkpoint {name}, reentrant {reentrant}": partial(code, reentrant)
        for reentrant in (True, False)
        for name, code in {
            "ends": lambda r, n, x: n.act(checkpoint(normed, n, x, use_reentrant=r)),
            "begins": lambda r, n, x: checkpoint(n.act, normed(n, x), use_reentrant=r),
        }.items()
    },
}


@pytest.mark.parametrize("name", UNTRACED)
def test_code_that_tuning_did_not_see_gets_stocks_results(name):
    model = Net(plain)
    patched = twin(model)
    model.code = patched.code = UNTRACED[name]
    assert check(model, patched) or name == "no reader"  # Only its statistics are taken.


def test_a_custom_function_that_is_called_by_an_earlier_alias_keeps_its_gradient():
    model = Net(plain)
    patched = twin(model)
    model.code = patched.code = lambda net, x: DOUBLED(normed(net, x))
    assert check(model, patched) == {"bias norm": 1}


@pytest.mark.parametrize(
    "write",
    [lambda n, x: x.zero_(), lambda n, x: x.view(-1).fill_(1), lambda n, x: n.norm.weight.data.mul_(2)],
)
def test_what_a_norm_has_read_may_be_overwritten_before_its_output_is_read(write):
    model = Net(lambda n, x: n.act(n.norm(x)))
    patched = twin(model)
    model.code = patched.code = lambda n, x: n.act((n.norm(x), write(n, x))[0])
    with torch.no_grad():
        torch.testing.assert_close(patched(images()), model(images()))
    assert autotune.status(patched).calls["fused"] == 1


def test_a_bias_may_be_overwritten_before_it_is_added():
    model = Net(lambda n, x: n.conv(x) + x)
    patched = twin(model)
    model.code = patched.code = lambda n, x: (n.conv(x), n.conv.bias.data.add_(1))[0] + x
    check(model, patched)
    assert autotune.status(patched).fusions == {"bias add": 1}


def test_a_tensor_that_is_kept_is_real_and_nothing_is_fused_past_it():
    def keeping(net, x):
        net.kept = normed(net, x)
        return net.act(net.kept)

    model = Net(plain)
    patched = twin(model)
    model.code = patched.code = keeping
    assert check(model, patched) == {"bias norm": 1}
    assert type(patched.kept) is torch.Tensor
    torch.testing.assert_close(
        *(torch.autograd.grad(net(images()).sum(), net.kept) for net in (patched, model))
    )


@pytest.mark.parametrize("make", [block, partial(Net, plain)])
@pytest.mark.parametrize("everywhere", [False, True])
def test_a_later_hook_can_keep_and_differentiate_the_activations_input(make, everywhere):
    def found(net):
        act, kept = next(each for each in net.modules() if isinstance(each, nn.ReLU)), []
        register = nn.modules.module.register_module_forward_hook if everywhere else act.register_forward_hook
        net(images())
        with register(lambda module, args, _: kept.append(args[0]) if module is act else None):
            loss = net(images()).square().sum()
        assert type(kept[0]) is torch.Tensor
        return kept[0], torch.autograd.grad(loss, kept[0])

    model = make()
    patched = twin(model)
    torch.testing.assert_close(found(patched), found(model), atol=1e-4, rtol=1e-4)
    assert check(model, patched) == {"bias norm relu": 1}


@pytest.mark.parametrize("reentrant", [True, False])
def test_a_checkpoint_from_outside_may_end_on_a_fused_norm(reentrant):
    model = nn.Sequential(*block(), nn.Conv2d(8, 8, 1))
    patched = twin(model)
    with Convolutions() as seen:
        for net in (patched, model):
            checkpoint_sequential(net, 2, images().requires_grad_(), use_reentrant=reentrant).sum().backward()
    assert seen.layouts[0] == "nhwc"
    torch.testing.assert_close(patched[1].weight.grad, model[1].weight.grad, atol=1e-3, rtol=1e-3)


def test_the_sum_keeps_stocks_dtype_where_the_terms_differ():
    model = Net(lambda n, x: n.act(normed(n, x) + x.float()))
    ours, theirs = (
        step(net, images(), torch.bfloat16)["output"] for net in (twin(model, precision="bf16-mixed"), model)
    )
    torch.testing.assert_close(ours, theirs, atol=0.1, rtol=0.05)
