"""A small residual network with a fused recipe, and a comparison with stock of what is then done to it."""

import copy
import functools

import torch
from torch import nn
from torch.utils._pytree import tree_leaves

import autotune
from tests.differential import readers
from tests.differential.readers import tap
from tests.helpers import images
from tests.layers.common import randomised
from tests.patch.support import recipe_for


class Block(nn.Module):
    """All that follows its convolution is one kernel, unless a detour reads a map in between."""

    def __init__(self, norm):
        super().__init__()
        self.conv, self.norm, self.act = nn.Conv2d(8, 8, 3, padding=1), norm(8), nn.SiLU()

    def forward(self, x):
        y = tap(self, 1, self.norm(tap(self, 0, self.conv(x))))
        y = tap(self, 2, y + x)
        return tap(self, 3, self.act(y))


class Net(nn.Sequential):
    """Its recipe makes two calls of fused kernels in a step."""

    def __init__(self, norm=nn.BatchNorm2d):
        super().__init__()
        torch.manual_seed(0)
        self.stem = nn.Sequential(nn.Conv2d(3, 8, 3, padding=1), norm(8), nn.LeakyReLU(0.1))
        self.block, self.head = Block(norm), nn.Conv2d(8, 4, 1)
        randomised(self)


@functools.cache
def _recipe(norm, precision):
    recipe = recipe_for(Net(norm), precision=precision)
    for site in recipe.sites.values():  # In a bf16 run, no map then has stock's dtype.
        site.precision, site.norm_precision = "fp32", None
    return recipe


def pair(norm=nn.BatchNorm2d, precision="32-true"):
    """A patched model and a stock one."""
    return autotune.apply(Net(norm), _recipe(norm, precision)), Net(norm)


def with_recipe(stock, example=None, **settings):
    return autotune.apply(copy.deepcopy(stock), recipe_for(stock, example, **settings)), stock


def loss_of(*maps):
    return sum((y * torch.arange(y.numel()).view(y.shape).sin()).sum() for y in maps)


def train(model, x=None):
    """One step. Its loss includes the maps that readers have kept."""
    y = model(images() if x is None else x)
    loss_of(y, *readers.KEPT).backward()
    return y


def fused_calls(model):
    return autotune.status(model).calls["fused"]


def assert_as_stock(run, models, *, fused=2, tolerance=5e-4):
    """`run(model)` gives the same, forms included, and leaves the same gradients and buffers."""

    def results(model):
        readers.NOTES.clear()
        readers.KEPT.clear()
        found = tree_leaves([run(model), readers.NOTES, readers.KEPT, [*model.buffers()]])
        readers.KEPT.clear()
        gradients = [weight.grad.flatten() for weight in model.parameters() if weight.grad is not None]
        return [*found, torch.cat(gradients) if gradients else None]

    for found, expected in zip(*map(results, models), strict=True):
        assert type(found) is type(expected)
        if not isinstance(expected, torch.Tensor):
            assert found == expected
            continue
        assert (found.dtype, found.stride()) == (expected.dtype, expected.stride())
        assert (found.double() - expected.double()).norm() <= tolerance * expected.double().norm()
    assert fused is None or fused_calls(models[0]) == fused
