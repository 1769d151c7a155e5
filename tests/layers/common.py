"""What the tests of the kinds that are recognised by their maths share."""

import contextlib
from unittest import mock

import torch
from torch import nn

from autotune.kernels.fused import function
from tests.helpers import images


def fused(method):
    return {"*": {"layout": "nhwc", "kernel": f"numba_{method}", "fuse": True}}


def randomised(module):
    generator = torch.Generator().manual_seed(0)
    for tensor in module.state_dict().values():
        if tensor.dim() and tensor.numel() == max(tensor.shape):
            tensor.copy_(torch.rand(tensor.shape, generator=generator) + 0.5)
    return module


def net_around(norm, rank=4, activation=nn.ReLU):
    """A small network in which the norm is the module `1`, and an input for it."""
    torch.manual_seed(0)
    conv = nn.Conv2d if rank == 4 else nn.Conv3d
    model = nn.Sequential(conv(3, 8, 3), norm, activation(), conv(8, 4, 1))
    return randomised(model), images(2, 3, *[6] * (rank - 2))


@contextlib.contextmanager
def kernel_calls():
    """Gives the list of the kind, the activation and whether there was a residual, for each forward call."""
    calls, original = [], function.Begun.finish

    def finish(begun, x, pre, steps=(), *rest, **settings):
        y, ops = original(begun, x, pre, steps, *rest, **settings), [step.op for step in steps]
        if begun.call is not None:
            calls.append((begun.call.kind, next((op for op in ops if op != "add"), "none"), "add" in ops))
        return y

    with mock.patch.object(function.Begun, "finish", finish):
        yield calls
