"""Runs a backend on buffers that are surrounded by guard values."""

import contextlib
import dataclasses
import math
from unittest import mock

import torch

from autotune.kernels.fused import plan
from tests.kernels.cases import Case

MARGIN = 256
UNTOUCHED = 12288.0  # Exact in every dtype.


def _guarded(tensor, guard):
    """A tensor like `tensor` inside a larger buffer, and that buffer."""
    extent = 1 + sum((size - 1) * step for size, step in zip(tensor.shape, tensor.stride(), strict=True))
    buffer = tensor.new_full((extent + 2 * MARGIN,), guard)
    return buffer.as_strided(tensor.shape, tensor.stride(), MARGIN).detach(), buffer


def among_nans(tensor):
    """A stray read meets NaN and spoils the results."""
    return _guarded(tensor, math.nan)[0].copy_(tensor.detach())


@contextlib.contextmanager
def guarded_buffers():
    """A stray write changes a guard, and an element that is never written stays NaN."""
    buffers, allocate = [], plan._Sequence.allocate

    def guarded(sequence):
        pairs = [_guarded(tensor, UNTOUCHED) for tensor in allocate(sequence)]
        buffers.extend(buffer for _, buffer in pairs)
        return [tensor.fill_(torch.nan) for tensor, _ in pairs]

    with mock.patch.object(plan._Sequence, "allocate", guarded):
        yield
    assert buffers
    for buffer in buffers:
        assert (buffer[:MARGIN] == UNTOUCHED).all() and (buffer[-MARGIN:] == UNTOUCHED).all()


class _GuardedCase(Case):
    def _draw(self, random, wide, *args, **kwargs):
        values = super()._draw(random, wide, *args, **kwargs)
        return values if wide else among_nans(values)


def check_within_bounds(kernel, case):
    with guarded_buffers():
        _GuardedCase(*(getattr(case, field.name) for field in dataclasses.fields(case))).check(kernel)
