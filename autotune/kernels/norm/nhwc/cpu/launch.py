"""The CPU backend: describe a pass as a job and run it."""

import ctypes
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from autotune.kernels.norm.nhwc.cpu import backward as backward_pass
from autotune.kernels.norm.nhwc.cpu import forward as forward_pass
from autotune.kernels.norm.nhwc.cpu import job
from autotune.kernels.norm.nhwc.spec import ACTIVATIONS, Running, Spec
from autotune.kernels.simd import threads
from autotune.kernels.simd.build import converts, worker_for

_Record = ctypes.c_char * job.PACKING.size


def _launch(
    worker: Callable[[type], Any],
    tensors: tuple[Tensor | None, ...],
    x: Tensor,
    stats: Tensor,
    spec: Spec,
    momentum: float,
) -> None:
    function = worker_for(worker, job.JOB, x.dtype)
    count = threads.count()
    instances, _, channels = stats.shape
    split = job.split(x.numel(), instances, channels, spec.groups, count)
    scratch = stats.new_empty(2 * split.tasks * job.SCRATCH_ROWS * split.pitch)
    addresses = [0 if tensor is None else tensor.data_ptr() for tensor in (scratch, *tensors)]
    fields = (*split, *addresses, ACTIVATIONS.index(spec.activation), spec.slope, spec.eps, momentum)
    record = _Record()
    for phases in (job.REDUCE | job.APPLY,) if split.chunks == 1 else (job.REDUCE, job.APPLY):
        job.PACKING.pack_into(record, 0, 0, 0, phases, *fields)
        # All of torch's threads or one: OpenMP rebuilds its pool whenever the size of the team changes.
        threads.run(function, record, count if split.tasks > 1 else 1)


def forward(
    x: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running: Running | None,
    spec: Spec,
    y: Tensor,
    stats: Tensor,
) -> None:
    if not converts(x.dtype):
        wide = torch.empty_like(y, dtype=torch.float32)
        forward(x.float(), weight, bias, running, spec, wide, stats)
        y.copy_(wide)
        return
    mean, var, momentum = running or (None, None, 0.0)
    _launch(
        forward_pass.worker,
        (x, weight, bias, stats, y, mean, var, None, None, None),
        x,
        stats,
        spec,
        momentum,
    )


def backward(
    dy: Tensor,
    x: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    stats: Tensor,
    spec: Spec,
    dx: Tensor,
    dweight: Tensor,
    dbias: Tensor,
) -> None:
    if not converts(x.dtype):
        wide = dy.float()
        backward(wide, x.float(), weight, bias, stats, spec, wide, dweight, dbias)
        dx.copy_(wide)
        return
    _launch(
        backward_pass.worker,
        (x, weight, bias, stats, dx, None, None, dy, dweight, dbias),
        x,
        stats,
        spec,
        0.0,
    )
