"""The backward pass: sum, finish the parameters' gradients, write the input's."""

from collections.abc import Callable
from typing import Any

import numpy as np

from autotune.kernels.norm.nhwc.cpu.activations import NONE, pull_back
from autotune.kernels.norm.nhwc.cpu.job import (
    APPLY,
    CENTRES,
    EXCESS,
    FINISHED,
    INVERSE_DEVIATION,
    NO,
    OFFSETS,
    PARAMETER_SUMS,
    PER_CHANNEL,
    REDUCE,
    REMAINDER,
    SCALES,
    SHIFTS,
    SLOPES,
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
    statistic,
    statistics_of,
)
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
from autotune.kernels.simd.vector import LANES, double, fma, single


@compiled
def _sum(job: Any, task: int, dy: Any, x: Any, y: Any, parked: Any, begin: int, end: int) -> None:
    """Sum `dz`, the gradient of the activation's input, and `dz * (x - centre)`.

    Where `dz` is not simply `dy`, it is parked in an output, so that it is computed only once. After a
    residual sum, the sign of `y` stands for that of the activation's input.
    """
    if job.x and not job.y and job.dy_pitch == job.channels:
        _sum_lines(job, task, dy, x, y, parked, begin, end, YES)
    else:
        _sum_lines(job, task, dy, x, y, parked, begin, end, NO)


@inlined
def _sum_lines(
    job: Any, task: int, dy: Any, x: Any, y: Any, parked: Any, begin: int, end: int, usual: bool
) -> None:
    width, pitch, activation, slope, channels = job.width, job.pitch, job.activation, job.slope, job.channels
    parks, has_x, has_y = _parks(job), usual or job.x != 0, not usual and job.y != 0
    gap = 0 if usual else job.dy_pitch - channels
    sums, dy_width = pointer_to(np.float64, row(job, task, SUMS)), width + job.folds * gap
    clear(row(job, task, SUMS), 2 * pitch)
    for tile in range(begin, end, TILE_LINES * width):
        ahead = tile + TILE_LINES * width
        stop = ahead if ahead < end else end
        for column in range(0, width, LANES):
            centre = load(pointer_to(np.float32, row(job, task, CENTRES)), column)
            scale = load(pointer_to(np.float32, row(job, task, SCALES)), column)
            shift = load(pointer_to(np.float32, row(job, task, SHIFTS)), column)
            first = second = distance = single(0.0)
            i = tile + column
            j = i + i // channels * gap if gap else i  # The same place in `dy`.
            while i < stop:
                prefetch(dy, j + TILE_LINES * dy_width if gap else ahead)
                dz = load_until(dy, i, stop, 0.0) if usual else load_until(dy, j, j + stop - i, 0.0)
                if has_x:
                    prefetch(x, ahead)
                    distance = load_until(x, i, stop, centre) - centre
                if parks:
                    prefetch(parked, ahead)
                    if has_y:
                        prefetch(y, ahead)
                        z = load_until(y, i, stop, 0.0)
                    else:
                        z = fma(distance, scale, shift)
                    dz = pull_back(dz, z, activation, slope) if activation != NONE else dz
                    store_until(parked, i, stop, dz)
                first, second = first + dz, fma(dz, distance, second)
                i, j, ahead = i + width, j + dy_width, ahead + LANES
            store(sums, column, load(sums, column) + first)
            store(sums, pitch + column, load(sums, pitch + column) + second)


@inlined
def _parks(job: Any) -> bool:
    return job.out != 0 and (job.activation != NONE or job.dy_pitch != job.channels)


@compiled
def _pool_groups(job: Any, totals: Any) -> None:
    """Replace each channel's total by that of its group."""
    size = job.group_size
    for first in range(0, job.channels, size):
        total = 0.0
        for c in range(first, first + size):
            total += totals[c]
        for c in range(first, first + size):
            totals[c] = total


@compiled
def _finish(job: Any, task: int, instance: int) -> None:
    """Add this instance to the task's parameter gradients, and fill the rows that `_write` needs."""
    channels, pitch, stats = job.channels, job.pitch, statistics_of(job, instance)
    totals = pointer_to(np.float64, row(job, task, TOTALS))
    own = pointer_to(np.float64, row(job, task, PER_CHANNEL))
    parameter_sums = pointer_to(np.float64, row(job, task, PARAMETER_SUMS))
    for c in range(0, channels, LANES):
        dbias = load(totals, c)
        dweight = load(totals, pitch + c) - dbias * statistic(job, stats, REMAINDER, c)
        dweight = dweight * statistic(job, stats, INVERSE_DEVIATION, c)
        store(parameter_sums, c, load(parameter_sums, c) + dbias)
        store(parameter_sums, pitch + c, load(parameter_sums, pitch + c) + dweight)
        weight = parameter(job.weight, c, channels, 1.0)
        store(own, c, dbias * weight)
        store(totals, c, dbias * weight)
        store(totals, pitch + c, dweight * weight)
    if job.group_size > 1:
        _pool_groups(job, totals)
        _pool_groups(job, advance(totals, pitch))
    for c in range(0, channels, LANES):
        inverse = double(statistic(job, stats, INVERSE_DEVIATION, c))
        level, trend = load(totals, c) / job.group_size, load(totals, pitch + c) / job.group_size * inverse
        factor = inverse * (-1 / job.pixels)
        offset = (level - trend * statistic(job, stats, REMAINDER, c)) * factor
        store(pointer_to(np.float32, row(job, task, SLOPES)), c, trend * factor)
        store(pointer_to(np.float32, row(job, task, OFFSETS)), c, offset)
        if job.dpre and task % job.chunks == 0:  # The sum of the input's gradient over the channel's pixels.
            dpre = inverse * (load(own, c) - level - trend * statistic(job, stats, EXCESS, c))
            store_until(advance(pointer_to(np.float32, job.dpre), instance * channels), c, channels, dpre)
    for index in range(SLOPES, OFFSETS + 1):
        repeat(job, row(job, task, index))


@compiled
def _write(job: Any, task: int, dz: Any, x: Any, dx: Any, begin: int, end: int) -> None:
    centres = pointer_to(np.float32, row(job, task, CENTRES))
    scales = pointer_to(np.float32, row(job, task, SCALES))
    slopes = pointer_to(np.float32, row(job, task, SLOPES))
    offsets = pointer_to(np.float32, row(job, task, OFFSETS))
    i, column, width = begin, 0, job.width
    while i < end:
        distance = load_until(x, i, end, 0.0) - load(centres, column)
        correction = fma(distance, load(slopes, column), load(offsets, column))
        store_until(dx, i, end, fma(load_until(dz, i, end, 0.0), load(scales, column), correction))
        i, column = i + LANES, column + LANES if column + LANES < width else 0


@compiled
def _publish(job: Any) -> None:
    """Add up the tasks' parameter gradients in a fixed order. The chunks of an instance hold equal ones."""
    for c in range(0, job.channels, LANES):
        dbias = dweight = double(0.0)
        for task in range(0, job.tasks, job.chunks):
            sums = pointer_to(np.float64, row(job, task, PARAMETER_SUMS))
            dbias, dweight = dbias + load(sums, c), dweight + load(sums, job.pitch + c)
        if job.dbias:
            store_until(pointer_to(np.float32, job.dbias), c, job.channels, dbias)
        if job.dweight:
            store_until(pointer_to(np.float32, job.dweight), c, job.channels, dweight)


def worker(element: type) -> Callable[[Any], None]:
    """What each thread runs, for data of one type."""

    def backward(job: Any) -> None:
        while True:
            task = take_ticket(job, STARTED)
            if task >= job.tasks:
                return
            first, last, begin, end = share(job, task)
            clear(row(job, task, PARAMETER_SUMS), 2 * job.pitch)
            for instance in range(first, last):
                start = instance * job.pixels * job.channels
                x = advance(pointer_to(element, job.x), start)
                y = advance(pointer_to(element, job.y), start)
                dy = advance(pointer_to(element, job.dy), instance * job.pixels * job.dy_pitch)
                dx = advance(pointer_to(element, job.out), start)
                parked = advance(pointer_to(element, job.dresidual), start) if job.y else dx
                if job.phases & REDUCE:
                    prepare_affine(job, task, statistics_of(job, instance))
                    _sum(job, task, dy, x, y, parked, begin, end)
                if job.phases & APPLY:
                    gather(job, task)
                    _finish(job, task, instance)
                    if job.out:
                        _write(job, task, parked if _parks(job) else dy, x, dx, begin, end)
            if job.phases & APPLY and take_ticket(job, FINISHED) == job.tasks - 1:
                _publish(job)

    return backward
