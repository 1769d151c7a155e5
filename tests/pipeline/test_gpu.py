"""The whole pipeline on a GPU."""

import copy
from functools import partial

import pytest
import torch
from torch import nn

import autotune
from tests.helpers import assert_same_step, forced, images, small_net

pytestmark = pytest.mark.gpu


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
