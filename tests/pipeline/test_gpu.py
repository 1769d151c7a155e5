"""The whole pipeline on a real GPU."""

import copy
from functools import partial

import pytest
import torch
from torch import nn

import autotune
from tests.helpers import assert_same_step, forced, images, small_net

pytestmark = [pytest.mark.gpu, pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")]


@pytest.mark.parametrize("precision", ["32-true", "bf16-mixed", "16-mixed"])
def test_a_search_times_stock_and_leaves_no_trace(precision):
    model, x = small_net(width=64).cuda(), images(32, 3, 96, 96).cuda()
    before = copy.deepcopy(model.state_dict()), torch.cuda.get_rng_state()
    evidence = autotune.tune(model, x, precision=precision, budget=20).evidence
    assert evidence.status in ("tuned", "no gain") and evidence.timings[0].peak_mb > 0
    torch.testing.assert_close((model.state_dict(), torch.cuda.get_rng_state()), before, rtol=0, atol=0)


@pytest.mark.parametrize("norm", [nn.BatchNorm2d, nn.InstanceNorm2d, partial(nn.GroupNorm, 2)])
@pytest.mark.parametrize("kernel", ["stock", "triton"])
def test_forced_plans_match_stock(norm, kernel):
    model, x = small_net(norm).cuda(), images().cuda()
    with torch.backends.cudnn.flags(enabled=True, allow_tf32=False):
        recipe = forced(model, x, {"*": {"layout": "nhwc", "kernel": kernel}})
        assert recipe.sites["1"].kernel == kernel
        assert_same_step(autotune.apply(copy.deepcopy(model), recipe), model, x)


def test_group_norm_runs_in_16_bits_despite_autocast():
    model, x = small_net(partial(nn.GroupNorm, 2)).cuda(), images().cuda()
    recipe = forced(model, x, {"*": {"precision": "bf16", "kernel": "stock"}}, precision="bf16-mixed")
    with torch.autocast("cuda", torch.bfloat16):
        assert model[:2](x).dtype == torch.float32
        assert autotune.apply(model, recipe)[:2](x).dtype == torch.bfloat16


def test_a_default_tune_proves_a_plan_and_times_host_and_device_apart():
    model, x = small_net(nn.InstanceNorm2d, width=64).cuda(), images(32, 3, 192, 192).cuda()
    evidence = autotune.tune(model, x, precision="bf16-mixed").evidence
    assert evidence.is_verdict and evidence.best_uniform and "fp32" not in str(evidence.timings)
    assert all(timing.device_ms > 0 and timing.host_ms > 0 for timing in evidence.timings)
