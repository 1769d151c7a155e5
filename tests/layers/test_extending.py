"""The examples in the guide to extending work as they are printed."""

import re
from pathlib import Path

import pytest
import torch
from torch import nn

from autotune.kernels import KERNELS
from autotune.layers import KINDS
from tests.helpers import NHWC, assert_same_step, forced, images, patched_copy, small_net


@pytest.fixture
def guide():
    names = {}
    text = (Path(__file__).parents[2] / "docs" / "extending.md").read_text()
    exec("\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)), names)
    return names


def test_the_kernel(guide, monkeypatch):
    ran = []
    kernel = guide["Kernel"]("one_group", lambda *args: ran.append(1) or guide["run"](*args), guide["takes"])
    monkeypatch.setitem(KERNELS, "one_group", kernel)
    model = small_net(lambda width: nn.GroupNorm(1, width))
    patched = patched_copy(model, images(), {"*": {"layout": "nhwc", "kernel": "one_group"}})
    ran.clear()
    assert_same_step(patched, model, images())
    assert len(ran) == 2


class Response(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.bias, self.gain = nn.Parameter(torch.zeros(width, 1, 1)), nn.Parameter(torch.ones(width, 1, 1))

    def forward(self, x):
        return self.gain * x * torch.rsqrt(x.pow(2).mean((2, 3), keepdim=True) + 1e-6) + self.bias


def test_the_kind(guide, monkeypatch):
    model = small_net(Response)
    assert "Response is not among the norms" in forced(model, images()).trace.left_alone["1"]
    monkeypatch.setitem(KINDS, "filter_response", guide["KIND"])
    recipe = forced(model, images(), NHWC)
    assert (recipe.trace.layers["1"].kind, recipe.trace.layers["1"].conv) == ("filter_response", "0")
    assert_same_step(patched_copy(model, images()), model, images())
