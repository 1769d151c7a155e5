"""What the checks find reaches the recipe."""

from functools import partial

import pytest
import torch
from torch import nn

import autotune
from autotune.kernels import KERNELS, Kernel
from autotune.pipeline.check import check_recipe
from tests.accuracy.test_layers import variance_off
from tests.helpers import NHWC, forced, images, small_net


def test_a_bad_kernel_is_rejected_even_when_pinned(monkeypatch):
    monkeypatch.setitem(KERNELS, "bad", Kernel("bad", variance_off, lambda x, call: True, layouts=("nhwc",)))
    with pytest.warns(autotune.AutotuneWarning, match="pin cannot be met"):
        recipe = forced(small_net(), images(), {"*": {"layout": "nhwc", "kernel": "bad"}})
    for norm in ("1", "4"):
        assert recipe.sites[norm].kernel != "bad"
        assert "inaccurate: running variance" in recipe.evidence.alternatives[norm]["nhwc fp32 bad"]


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
