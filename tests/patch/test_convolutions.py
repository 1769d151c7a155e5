"""Convolution kernels and pooling in a patched model."""

import copy
import pickle
from functools import partial

import pytest
import torch
import torchvision
from torch import nn
from torch.profiler import profile
from torch.utils.checkpoint import checkpoint, create_selective_checkpoint_contexts

import autotune
from tests.helpers import FUSED, assert_same_step, forced, images, patched_copy, small_net, step
from tests.patch.support import block

OWN = {"*": {"layout": "nhwc"}, "3": {"conv_kernel": "depthwise"}, "6": {"conv_kernel": "matmul"}}


def own_calls(model, x):
    with profile() as run:
        step(model, x)
    return sum(event.name == "_ConvolutionBackward" for event in run.events())


@pytest.mark.parametrize("convert_weights", [False, True])
def test_a_saved_recipe_runs_them_and_matches_stock(tmp_path, convert_weights):
    model, path = small_net(), tmp_path / "recipe.yaml"
    forced(model, images(), OWN, convert_weights=convert_weights).save(path)
    assert [site.conv_kernel for site in autotune.load(path).sites.values()] == [
        "stock",
        "depthwise",
        "matmul",
    ]
    patched = autotune.apply(copy.deepcopy(model), path)
    assert own_calls(pickle.loads(pickle.dumps(patched)), images()) == 2
    ours, theirs = step(patched, images()), step(model, images())
    del ours["0.bias"], theirs["0.bias"]  # Its true gradient is zero.
    torch.testing.assert_close(ours, theirs, atol=2e-4, rtol=1e-3)
    assert all(p.grad.stride() == p.stride() for p in patched.parameters())


def test_a_wide_pin_leaves_other_convolutions_alone(recwarn):
    recipe = forced(small_net(), images(), {"*": {"conv_kernel": "matmul"}})
    assert [site.conv_kernel for site in recipe.sites.values()] == ["stock", "stock", "matmul"]
    assert not recwarn


def test_a_pin_that_no_convolution_can_meet_says_so():
    with pytest.warns(autotune.AutotuneWarning, match="matmul kernel takes no convolution"):
        forced(small_net(), images(), {"0": {"layout": "nhwc", "conv_kernel": "matmul"}})


def test_a_symbolic_zero_gradient():
    """The double backward of `abs` gives one, and on a 1x1 map no conversion copies it."""
    torch.manual_seed(0)
    for last in ([], [nn.BatchNorm2d(16)]):
        model = nn.Sequential(nn.Conv2d(3, 16, 3), nn.Conv2d(16, 16, 10, groups=16), *last)
        pin = {"*": {"layout": "nhwc", "kernel": "numba"}, "1": {"conv_kernel": "depthwise"}}
        found = []
        for each in (patched_copy(model, images(), pin), model):
            x = images().requires_grad_()
            (dx,) = torch.autograd.grad(each(x).abs().sum(), x, create_graph=True)
            dx.square().sum().backward()
            found.append(each[1].weight.grad)
        assert (found[0] - found[1]).norm() < 1e-3 * found[1].norm()


def test_selective_checkpointing_may_keep_matrix_products():
    def policy(context, op, *args, **kwargs):
        return op.overloadpacket in (torch.ops.aten.mm, torch.ops.aten.addmm, torch.ops.aten.convolution)

    model = nn.Sequential(*small_net(), nn.GELU())
    patched = patched_copy(model, images(), OWN)
    contexts = partial(create_selective_checkpoint_contexts, policy)
    checkpoint(patched, images(), use_reentrant=False, context_fn=contexts).sum().backward()
    model(images()).sum().backward()
    torch.testing.assert_close(patched[6].weight.grad, model[6].weight.grad, atol=1e-3, rtol=1e-3)


def test_gradients_for_each_sample():
    model = small_net(partial(nn.GroupNorm, 2))
    ours, theirs = (
        torch.func.vmap(torch.func.grad(lambda x, each=each: each(x[None]).square().sum()))(images())
        for each in (patched_copy(model, images(), OWN), model)
    )
    torch.testing.assert_close(ours, theirs)


def test_they_compile_and_stay_out_of_an_export():
    model = small_net()
    patched = patched_copy(model, images(), OWN)
    assert "autotune" not in str(torch.export.export(copy.deepcopy(patched), (images(),)).graph)
    torch.compiler.reset()
    patched.compile(fullgraph=True, backend="aot_eager")
    ours, theirs = step(patched, images()), step(model, images())
    torch.testing.assert_close(ours["3.weight"], theirs["3.weight"], atol=2e-4, rtol=1e-3)


def test_a_norms_kernel_is_no_convolutions():
    with pytest.raises(autotune.AutotuneError, match="stock, matmul, depthwise"):
        forced(small_net(), images(), {"*": {"conv_kernel": "numba"}})
    recipe = forced(small_net(), images())
    recipe.sites["1"].conv_kernel = "numba"
    with pytest.raises(autotune.AutotuneError, match="stock, matmul, depthwise"):
        autotune.apply(small_net(), recipe)


def test_a_squeeze_and_excitation_gate_keeps_its_gradient_in_nhwc():
    torch.manual_seed(0)
    model = nn.Sequential(nn.Conv2d(3, 8, 3), torchvision.ops.SqueezeExcitation(8, 4))
    patched = patched_copy(model, images())
    assert_same_step(patched, model, images())

    with profile(record_shapes=True) as run:
        step(patched, images())
    assert not any("AdaptiveAvgPool" in event.name for event in run.events())
    # Only the output and its gradient change their layout.
    maps = [
        event
        for event in run.events()
        if event.name == "aten::copy_" and sorted(event.input_shapes[0]) == [4, 8, 10, 10]
    ]
    assert len(maps) == 2


def test_a_global_pool_keeps_its_gradient_in_nhwc_where_stock_is_in_nhwc_too():
    model = nn.Sequential(block(), nn.AdaptiveAvgPool2d(1)).to(memory_format=torch.channels_last)
    patched = patched_copy(model, images(), FUSED)
    assert_same_step(patched, model, images())
    with profile() as run:
        step(patched, images())
    assert "aten::adaptive_avg_pool2d" not in {event.name for event in run.events()}
