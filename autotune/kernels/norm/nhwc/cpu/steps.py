"""Compiled steps that the forward and the backward pass share."""

from typing import Any

import numpy as np

from autotune.kernels.norm.nhwc.cpu.job import (
    CENTRE,
    CENTRES,
    INVERSE_DEVIATION,
    REMAINDER,
    SCALES,
    SCRATCH_ROWS,
    SHIFTS,
    SUMS,
    TOTALS,
)
from autotune.kernels.norm.nhwc.spec import STATISTICS
from autotune.kernels.simd.build import compiled, inlined
from autotune.kernels.simd.memory import advance, load, load_until, pointer_to, store
from autotune.kernels.simd.vector import LANES, single

TILE_LINES = 32  # Lines summed in fp32 registers before the sums move to fp64.


@inlined
def row(job: Any, task: int, index: int) -> int:
    """The address of a row of a task's scratch memory."""
    return job.scratch + (task * SCRATCH_ROWS + index) * job.pitch * 8


@inlined
def share(job: Any, task: int) -> tuple[int, int, int, int]:
    """A task's range of instances, and its range of elements in each."""
    size = job.pixels * job.channels
    if job.chunks == 1:
        return task * job.instances // job.tasks, (task + 1) * job.instances // job.tasks, 0, size
    instance, chunk = task // job.chunks, task % job.chunks
    lines = (size + job.width - 1) // job.width
    end = (chunk + 1) * lines // job.chunks * job.width
    return instance, instance + 1, chunk * lines // job.chunks * job.width, end if end < size else size


@compiled
def clear(address: int, count: int) -> None:
    for i in range(0, count, LANES):
        store(pointer_to(np.float64, address), i, 0.0)


@compiled
def repeat(job: Any, address: int) -> None:
    """Extend a row of per-channel values to a whole line."""
    values, channels = pointer_to(np.float32, address), job.channels
    for fold in range(1, job.folds):
        for c in range(0, channels, LANES):
            store(values, fold * channels + c, load(values, c))


@compiled
def gather(job: Any, task: int) -> None:
    """Add the sums of all chunks of the task's instance into totals per channel, in a fixed order."""
    first, channels, pitch = task - task % job.chunks, job.channels, job.pitch
    totals = pointer_to(np.float64, row(job, task, TOTALS))
    clear(row(job, task, TOTALS), 2 * pitch)
    for other in range(first, first + job.chunks):
        for fold in range(job.folds):
            sums = advance(pointer_to(np.float64, row(job, other, SUMS)), fold * channels)
            for c in range(0, channels, LANES):
                store(totals, c, load(totals, c) + load(sums, c))
                store(totals, pitch + c, load(totals, pitch + c) + load(sums, pitch + c))


@inlined
def parameter(address: int, c: int, channels: int, default: float) -> Any:
    return load_until(pointer_to(np.float32, address), c, channels, 0.0) if address else single(default)


@inlined
def statistics_of(job: Any, instance: int) -> int:
    """The address of an instance's statistics, or 0 in a pass that only adds a bias."""
    return job.stats + instance * STATISTICS * job.channels * 4 if job.stats else 0


@compiled
def statistic(job: Any, stats: int, index: int, c: int) -> Any:
    """Without statistics, the values that leave the input as it is."""
    address = stats + index * job.channels * 4 if stats else 0
    return parameter(address, c, job.channels, 1.0 if index == INVERSE_DEVIATION else 0.0)


@compiled
def prepare_affine(job: Any, task: int, stats: int) -> None:
    """Fill the rows for `(x - centre) * scale + shift`. Both passes get the very same bits."""
    channels = job.channels
    for c in range(0, channels, LANES):
        centre = statistic(job, stats, CENTRE, c)
        scale = statistic(job, stats, INVERSE_DEVIATION, c) * parameter(job.weight, c, channels, 1.0)
        shift = parameter(job.bias, c, channels, 0.0) - statistic(job, stats, REMAINDER, c) * scale
        store(pointer_to(np.float32, row(job, task, CENTRES)), c, centre)
        store(pointer_to(np.float32, row(job, task, SCALES)), c, scale)
        store(pointer_to(np.float32, row(job, task, SHIFTS)), c, shift)
    for index in range(CENTRES, SHIFTS + 1):
        repeat(job, row(job, task, index))
