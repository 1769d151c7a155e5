"""Convolution kernels and pooling in a patched model."""

import copy
import pickle

import pytest
import torch
import torchvision
from torch import nn
from torch.profiler import profile

import autotune
from tests.helpers import assert_same_step, forced, images, is_nhwc, patched_copy, small_net, step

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

    def pooled_gradient():
        x = images(2, 8, 5, 5).contiguous(memory_format=torch.channels_last).requires_grad_()
        return torch.autograd.grad(patched[1].avgpool(x).sum(), x)[0]

    assert is_nhwc(pooled_gradient())
    autotune.remove(patched)
    assert not is_nhwc(pooled_gradient())
