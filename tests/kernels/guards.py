"""Runs a backend on buffers that are surrounded by guard values."""

import math

import torch

from autotune.kernels.norm.nhwc import passes
from autotune.kernels.tensors import pitch_of
from tests.kernels.cases import assert_matches

MARGIN = 256
UNTOUCHED = 12288.0  # Exact in every dtype.


def check_within_bounds(kernel, case):
    """A stray read meets NaN and spoils the results. A stray write changes a guard."""
    written = []

    def guarded(tensor, guard=math.nan):
        if tensor is None:
            return None
        extent = 1 + sum((size - 1) * step for size, step in zip(tensor.shape, tensor.stride(), strict=True))
        buffer = tensor.new_full((extent + 2 * MARGIN,), guard)
        if not math.isnan(guard):
            written.append(buffer)
        return buffer.as_strided(tensor.shape, tensor.stride(), MARGIN).copy_(tensor.detach())

    def output(like):
        return None if like is None else guarded(torch.empty_like(like), UNTOUCHED)

    x, dy, call = case.tensors()
    x, dy, weight, bias, pre, residual = map(guarded, (x, dy, call.weight, call.bias, *case.terms()))
    mean, var = guarded(call.running_mean, UNTOUCHED), guarded(call.running_var, UNTOUCHED)
    spec = passes.spec_of(kernel, x, call, case.activation)
    problem = passes.problem_of(spec, x, pre, residual is not None, (), call.momentum)
    both = passes.backend(kernel).Norm(problem)
    y, stats = map(output, passes.forward_outputs(x, spec.groups))
    gradients = [output(like) for like in (x, weight, bias, pre, y if problem.reads_output else None)]

    both.forward(x, weight, bias, pre, residual, (mean, var, None), y, stats)
    saved = (x, weight, bias, guarded(y) if problem.reads_output else None, guarded(stats))
    both.backward(dy, pitch_of(dy.shape, dy.stride()), *saved, gradients)

    names = ("y", "running_mean", "running_var", "dx", "dweight", "dbias", "dpre", "dresidual")
    found = {
        name: each for name, each in zip(names, (y, mean, var, *gradients), strict=True) if each is not None
    }
    assert_matches(found, case.exact(), case.dtype)
    for buffer in written:
        assert (buffer[:MARGIN] == UNTOUCHED).all() and (buffer[-MARGIN:] == UNTOUCHED).all()
