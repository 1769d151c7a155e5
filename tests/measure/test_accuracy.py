"""Wrong, fragile and failing choices are rejected with their reason."""

from functools import partial

import pytest
import torch
from torch import nn

import autotune
from autotune.kernels import KERNELS, Kernel
from autotune.pipeline.check import check_recipe
from tests.helpers import NHWC, forced, images, small_net

STOCK = KERNELS["stock"].run


def variance_off(x, call, activation):
    output = STOCK(x.contiguous(), call, None)
    call.running_var.data.mul_(1.03)
    return output


def one_pass_variance(x, call, activation):
    STOCK(x.detach().contiguous(), call, None)
    mean = x.mean((0, 2, 3), keepdim=True)
    variance = (x * x).mean((0, 2, 3), keepdim=True) - mean * mean
    return (x - mean) * (variance + call.eps).rsqrt() * call.weight[:, None, None] + call.bias[:, None, None]


def last_channel_forgotten(x, call, activation):
    return STOCK(x, call, None) * (torch.arange(x.shape[1]) < x.shape[1] - 1)[:, None, None]


def no_input_gradient(x, call, activation):
    return STOCK(x.detach().contiguous(), call, None) + 0 * x


def misreads_nchw_gradients(x, call, activation):
    output = STOCK(x.contiguous(), call, None)
    if output.requires_grad:
        output.register_hook(lambda gradient: gradient.as_strided(x.shape, x.stride()))
    return output


def raising(error):
    def run(x, call, activation):
        raise error

    return run


@pytest.mark.parametrize(
    ("run", "reason"),
    [
        (variance_off, "inaccurate: running variance is off by 3.0e-02"),
        (one_pass_variance, "at a mean of 100"),
        (last_channel_forgotten, "inaccurate: output"),
        (no_input_gradient, "inaccurate: input gradient"),
        (misreads_nchw_gradients, "inaccurate: input gradient"),
        (lambda x, call, activation: STOCK(x, call, None).double(), "returned torch.float64"),
        (
            raising(RuntimeError("CUDNN_STATUS_NOT_SUPPORTED")),
            "raised RuntimeError: CUDNN_STATUS_NOT_SUPPORTED",
        ),
        (raising(torch.OutOfMemoryError()), "out of memory"),
    ],
)
def test_a_bad_kernel_is_rejected_even_when_pinned(monkeypatch, run, reason):
    monkeypatch.setitem(KERNELS, "bad", Kernel("bad", run, lambda x, call: True, layouts=("nhwc",)))
    model = small_net()
    nn.init.zeros_(model[1].weight)  # Makes all that follows zero, where any kernel would agree with stock.
    with pytest.warns(autotune.AutotuneWarning, match="pin cannot be met"):
        recipe = forced(model, images(), {"*": {"layout": "nhwc", "kernel": "bad"}})
    for norm in ("1", "4"):
        assert recipe.sites[norm].kernel != "bad"
        assert reason in recipe.evidence.alternatives[norm]["nhwc fp32 bad"]


def test_a_right_kernel_passes_despite_dropout_and_zero_weights(monkeypatch):
    monkeypatch.setitem(KERNELS, "good", Kernel("good", STOCK, lambda x, call: True, layouts=("nchw",)))
    model = nn.Sequential(nn.Dropout(), small_net())
    nn.init.zeros_(model[1][0].weight)
    recipe = forced(model, images(), {"*": {"layout": "nhwc", "norm_layout": "nchw", "kernel": "good"}})
    assert [site.kernel for site in recipe.sites.values()] == ["good", "good", "stock"]


def test_check_finds_a_kernel_that_has_gone_bad(monkeypatch):
    recipe = forced(small_net(), images(), {"*": {"layout": "nhwc", "kernel": "numba"}})
    monkeypatch.setitem(KERNELS, "numba", Kernel("numba", variance_off, lambda x, call: True))
    findings = check_recipe(small_net(), images(), recipe, 0.5, None, None)
    assert not findings.passed and list(findings.inaccurate) == ["1", "4"]


@pytest.mark.parametrize("norm", [nn.BatchNorm2d, nn.InstanceNorm2d, partial(nn.GroupNorm, 8)])
def test_a_plan_tuned_on_centred_data_is_accurate_when_the_data_drifts(norm):
    model, x = nn.Sequential(norm(8)), images(4, 8, 24, 24)
    recipe = forced(model, x, NHWC)
    drifted = x + 1000
    exact = nn.Sequential(norm(8)).double()(drifted.double())
    stock_error = (model(drifted) - exact).norm()
    assert (autotune.apply(model, recipe)(drifted) - exact).norm() <= 10 * stock_error


def test_no_16_bits_for_a_nearly_constant_image():
    model, x = small_net(), 5 + images() / 1000
    model[0] = nn.Conv2d(3, 8, 1)
    with pytest.warns(autotune.AutotuneWarning, match="pin cannot be met in full for 0, 1"):
        recipe = forced(model, x, {"*": {"precision": "bf16"}}, precisions=["fp32", "bf16"])
    assert [site.precision for site in recipe.sites.values()] == ["fp32", "bf16", "bf16"]


@pytest.mark.parametrize("scale", [2e4, 1e6])
def test_no_fp16_near_or_past_its_range(scale):
    model, x = small_net(), images() * scale
    with pytest.warns(autotune.AutotuneWarning, match="fp16's range"):
        recipe = forced(model, x, {"6": {"layout": "nhwc"}}, precision="16-mixed")
    assert recipe.sites["1"].precision == "fp32" and recipe.sites["4"].precision == "fp16"
    assert recipe.evidence.alternatives["0"]["nchw fp16 stock"].startswith("range")
    with torch.autocast("cpu", torch.float16):
        assert autotune.apply(model, recipe)(x).isfinite().all()
    assert model[1].running_var.dtype == torch.float32 and model[1].running_var.isfinite().all()


def test_statistics_are_held_to_fp32_in_a_16_bit_run(monkeypatch):
    monkeypatch.setitem(KERNELS, "bad", Kernel("bad", variance_off, lambda x, call: True))
    with pytest.warns(autotune.AutotuneWarning, match="pin cannot be met"):
        pin = {"*": {"layout": "nhwc", "precision": "bf16", "kernel": "bad"}}
        recipe = forced(small_net(), images(), pin, precision="bf16-mixed")
    assert "running variance" in recipe.evidence.alternatives["1"]["nhwc bf16 bad"]
