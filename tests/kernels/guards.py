"""Runs a backend on buffers that are surrounded by guard values."""

import math

from autotune.kernels.norm.nhwc import passes
from autotune.kernels.norm.nhwc.spec import Running, Spec
from tests.kernels.cases import assert_matches

MARGIN = 256
UNTOUCHED = 12288.0  # Exact in every dtype.


def check_within_bounds(kernel, case):
    """A stray read meets NaN and spoils the results. A stray write changes a guard."""
    written = []

    def guarded(tensor, guard):
        buffer = tensor.new_full((tensor.numel() + 2 * MARGIN,), guard)
        if not math.isnan(guard):
            written.append(buffer)
        return buffer.as_strided(tensor.shape, tensor.stride(), MARGIN).copy_(tensor.detach())

    x, dy, call = case.tensors()
    x, dy, weight, bias = (guarded(tensor, math.nan) for tensor in (x, dy, call.weight, call.bias))
    groups = {"batch": 0, "instance": x.shape[1], "group": case.groups}[case.kind]
    spec = Spec(kernel, groups, call.eps, *(case.activation or ()))
    y, stats = (guarded(tensor, UNTOUCHED) for tensor in passes.forward_outputs(x, groups))
    dx, dweight, dbias = (guarded(tensor, UNTOUCHED) for tensor in passes.backward_outputs(x, stats))
    found, running = {"y": y, "dx": dx, "dweight": dweight, "dbias": dbias}, None
    if call.running_mean is not None:
        mean, var = guarded(call.running_mean, UNTOUCHED), guarded(call.running_var, UNTOUCHED)
        running = Running(mean, var, call.momentum)
        found |= {"running_mean": mean, "running_var": var}

    passes.backend(kernel).forward(x, weight, bias, running, spec, y, stats)
    passes.backend(kernel).backward(dy, x, weight, bias, guarded(stats, math.nan), spec, dx, dweight, dbias)

    assert_matches(found, case.exact(), case.dtype)
    for buffer in written:
        assert (buffer[:MARGIN] == UNTOUCHED).all() and (buffer[-MARGIN:] == UNTOUCHED).all()
