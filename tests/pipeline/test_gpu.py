"""The whole pipeline on a GPU."""

import copy
from functools import partial

import pytest
import torch
from torch import nn
from torch.utils._python_dispatch import TorchDispatchMode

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


class GroupNorms(TorchDispatchMode):
    observes_only = True

    def __init__(self):
        super().__init__()
        self.dtypes = set()

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        if func is torch.ops.aten.native_group_norm.default:
            self.dtypes.add(args[0].dtype)
        return func(*args, **(kwargs or {}))


def test_group_norm_runs_in_16_bits_despite_autocast():
    model, x = small_net(partial(nn.GroupNorm, 2)).cuda(), images().cuda()
    recipe = forced(model, x, {"*": {"precision": "bf16", "kernel": "stock"}}, precision="bf16-mixed")
    for dtype in (torch.float32, torch.bfloat16):
        with torch.autocast("cuda", torch.bfloat16), GroupNorms() as seen:
            assert model[:2](x).dtype == torch.float32
        assert seen.dtypes == {dtype}
        autotune.apply(model, recipe)
