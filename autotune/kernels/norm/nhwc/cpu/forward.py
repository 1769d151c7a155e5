"""The forward pass: sum, finish the statistics, normalise."""

from collections.abc import Callable
from typing import Any

import numpy as np

from autotune.kernels.norm.nhwc.cpu.activations import activate
from autotune.kernels.norm.nhwc.cpu.job import (
    APPLY,
    CENTRES,
    NO,
    PER_CHANNEL,
    REDUCE,
    SCALES,
    SHIFTS,
    SPARE_STATISTICS,
    STARTED,
    SUMS,
    TOTALS,
    YES,
)
from autotune.kernels.norm.nhwc.cpu.steps import (
    TILE_LINES,
    clear,
    gather,
    parameter,
    prepare_affine,
    repeat,
    row,
    share,
    statistics_of,
)
from autotune.kernels.norm.nhwc.spec import CENTRE, EXCESS, INVERSE_DEVIATION, MEAN, REMAINDER, VARIANCE
from autotune.kernels.simd.build import compiled, inlined
from autotune.kernels.simd.memory import (
    advance,
    load,
    load_until,
    pointer_to,
    prefetch,
    store,
    store_until,
    take_ticket,
)
from autotune.kernels.simd.vector import LANES, double, fma, single, sqrt, where


@inlined
def _median(a: Any, b: Any, c: Any) -> Any:
    low, high = where(a < b, a, b), where(a > b, a, b)
    return where(c < low, low, where(c > high, high, c))


@compiled
def _sum(job: Any, task: int, x: Any, begin: int, end: int) -> None:
    """Sum the distances from a pivot, the channel's first value, and their squares.

    A tile is summed in fp32 around the median of three of its lines, and moved to the pivot in fp64. So
    neither a large mean nor an outlier, such as a padded corner, costs digits.
    """
    width, pitch = job.width, job.pitch
    pivots = pointer_to(np.float32, row(job, task, CENTRES))
    sums = pointer_to(np.float64, row(job, task, SUMS))
    clear(row(job, task, SUMS), 2 * pitch)
    for tile in range(begin, end, TILE_LINES * width):
        ahead = tile + TILE_LINES * width
        stop = ahead if ahead < end else end
        apart = (stop - tile - width) // (2 * width) * width
        for column in range(0, width if width < stop - tile else stop - tile, LANES):
            i, pivot = tile + column, load(pivots, column)
            local = load_until(x, i, stop, pivot)
            if apart > 0:
                local = _median(local, load(x, i + apart), load(x, i + 2 * apart))
            first = second = single(0.0)
            count = 0
            while i < stop:
                prefetch(x, ahead)
                distance = load_until(x, i, stop, pivot) - local
                first, second = first + distance, fma(distance, distance, second)
                i, ahead, count = i + width, ahead + LANES, count + 1
            step = double(local) - pivot
            moved = fma(step, count, first)
            store(sums, column, load(sums, column) + moved)
            store(sums, pitch + column, load(sums, pitch + column) + fma(step, moved + first, second))


@compiled
def _choose_pivots(job: Any, task: int, x: Any) -> None:
    for c in range(0, job.channels, LANES):
        store(pointer_to(np.float32, row(job, task, CENTRES)), c, load_until(x, c, job.channels, 0.0))
    repeat(job, row(job, task, CENTRES))


@compiled
def _pool_groups(job: Any, own: Any, means: Any, variances: Any) -> None:
    """Give each channel the mean and the variance of its group. `own` are the channels' own means."""
    size = job.group_size
    for first in range(0, job.channels, size):
        mean = variance = 0.0
        for c in range(first, first + size):
            mean += own[c]
        mean /= size
        for c in range(first, first + size):
            variance += variances[c] + (own[c] - mean) * (own[c] - mean)
        for c in range(first, first + size):
            means[c], variances[c] = mean, variance / size


@compiled
def _finish(job: Any, task: int, instance: int) -> int:
    """Turn the sums into statistics. Every chunk does so for itself, and the first one publishes them."""
    channels, publishes = job.channels, task % job.chunks == 0
    address = statistics_of(job, instance) if publishes else row(job, task, SPARE_STATISTICS)
    pre = job.pre + instance * job.pre_pitch * 4 if job.pre else 0
    own, means = (
        pointer_to(np.float64, row(job, task, PER_CHANNEL)),
        pointer_to(np.float64, row(job, task, TOTALS)),
    )
    stats, variances = pointer_to(np.float32, address), advance(means, job.pitch)
    for c in range(0, channels, LANES):
        offset = load(means, c) * (1 / job.pixels)
        mean = (
            offset
            + load(pointer_to(np.float32, row(job, task, CENTRES)), c)
            + parameter(pre, c, channels, 0.0)
        )
        store(variances, c, load(variances, c) * (1 / job.pixels) - offset * offset)
        store(means, c, mean)
        store(own, c, mean)
    if job.group_size > 1:
        _pool_groups(job, own, means, variances)
    for c in range(0, channels, LANES):
        mean, variance = load(means, c), load(variances, c)
        variance = where(variance < 0.0, 0.0, variance)
        centre = mean - parameter(pre, c, channels, 0.0)
        store_until(advance(stats, CENTRE * channels), c, channels, centre)
        store_until(advance(stats, REMAINDER * channels), c, channels, centre - single(centre))
        store_until(advance(stats, INVERSE_DEVIATION * channels), c, channels, 1.0 / sqrt(variance + job.eps))
        store_until(advance(stats, EXCESS * channels), c, channels, load(own, c) - mean)
        store_until(advance(stats, MEAN * channels), c, channels, mean)
        store_until(advance(stats, VARIANCE * channels), c, channels, variance)
        if publishes and job.running_mean:
            _blend(job, job.running_mean, c, mean)
            _blend(job, job.running_var, c, variance * (job.pixels / (job.pixels - 1)))
    return address


@compiled
def _blend(job: Any, address: int, c: int, value: Any) -> None:
    running = pointer_to(np.float32, address)
    kept = double(load_until(running, c, job.channels, 0.0)) * (1 - job.momentum)
    store_until(running, c, job.channels, fma(value, job.momentum, kept))


@compiled
def _normalise(job: Any, task: int, x: Any, residual: Any, y: Any, begin: int, end: int) -> None:
    if job.residual:
        _normalise_lines(job, task, x, residual, y, begin, end, YES)
    else:
        _normalise_lines(job, task, x, residual, y, begin, end, NO)


@inlined
def _normalise_lines(
    job: Any, task: int, x: Any, residual: Any, y: Any, begin: int, end: int, adds: bool
) -> None:
    width, activation, slope = job.width, job.activation, job.slope
    centres = pointer_to(np.float32, row(job, task, CENTRES))
    scales = pointer_to(np.float32, row(job, task, SCALES))
    shifts = pointer_to(np.float32, row(job, task, SHIFTS))
    i, column = begin, 0
    while i < end:
        z = fma(
            load_until(x, i, end, 0.0) - load(centres, column), load(scales, column), load(shifts, column)
        )
        if adds:
            z = z + load_until(residual, i, end, 0.0)
        store_until(y, i, end, activate(z, activation, slope))
        i, column = i + LANES, column + LANES if column + LANES < width else 0


def worker(element: type) -> Callable[[Any], None]:
    """What each thread runs, for data of one type."""

    def forward(job: Any) -> None:
        while True:
            task = take_ticket(job, STARTED)
            if task >= job.tasks:
                return
            first, last, begin, end = share(job, task)
            for instance in range(first, last):
                start = instance * job.pixels * job.channels
                x = advance(pointer_to(element, job.x), start)
                if job.phases & REDUCE:
                    _choose_pivots(job, task, x)
                    _sum(job, task, x, begin, end)
                if job.phases & APPLY:
                    stats = 0
                    if job.stats:
                        gather(job, task)
                        stats = _finish(job, task, instance)
                    prepare_affine(job, task, stats)
                    residual = advance(pointer_to(element, job.residual), start)
                    y = advance(pointer_to(element, job.out), start)
                    _normalise(job, task, x, residual, y, begin, end)

    return forward
