"""The backward pass: sum, finish the parameters' gradients, write the input's."""

from collections.abc import Callable
from typing import Any

import numpy as np

from autotune.kernels.norm.nhwc.cpu.activations import NONE, pull_back
from autotune.kernels.norm.nhwc.cpu.job import (
    APPLY,
    CENTRES,
    FINISHED,
    OFFSETS,
    PARAMETER_SUMS,
    REDUCE,
    SCALES,
    SHIFTS,
    SLOPES,
    STARTED,
    SUMS,
    TOTALS,
)
from autotune.kernels.norm.nhwc.cpu.steps import (
    TILE_LINES,
    clear,
    gather,
    parameter,
    pool_groups,
    prepare_affine,
    repeat,
    row,
    share,
)
from autotune.kernels.norm.nhwc.spec import INVERSE_DEVIATION, RESIDUAL, STATISTICS
from autotune.kernels.simd.build import compiled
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
def _sum(job: Any, task: int, dy: Any, x: Any, dx: Any, begin: int, end: int) -> None:
    """Sum `dz` and `dz * (x - centre)`. An activation's `dz` is parked in `dx`, to be computed only once."""
    width, pitch, activation, slope = job.width, job.pitch, job.activation, job.slope
    sums = pointer_to(np.float64, row(job, task, SUMS))
    clear(row(job, task, SUMS), 2 * pitch)
    for tile in range(begin, end, TILE_LINES * width):
        ahead = tile + TILE_LINES * width
        stop = ahead if ahead < end else end
        for column in range(0, width, LANES):
            centre = load(pointer_to(np.float32, row(job, task, CENTRES)), column)
            scale = load(pointer_to(np.float32, row(job, task, SCALES)), column)
            shift = load(pointer_to(np.float32, row(job, task, SHIFTS)), column)
            first = second = single(0.0)
            i = tile + column
            while i < stop:
                prefetch(x, ahead)
                prefetch(dy, ahead)
                distance, dz = load_until(x, i, stop, centre) - centre, load_until(dy, i, stop, 0.0)
                if activation != NONE:
                    prefetch(dx, ahead)
                    dz = pull_back(dz, fma(distance, scale, shift), activation, slope)
                    store_until(dx, i, stop, dz)
                first, second = first + dz, fma(dz, distance, second)
                i, ahead = i + width, ahead + LANES
            store(sums, column, load(sums, column) + first)
            store(sums, pitch + column, load(sums, pitch + column) + second)


@compiled
def _finish(job: Any, task: int, stats: Any) -> None:
    """Add this instance to the task's parameter gradients, and fill the rows that `_write` needs."""
    channels, pitch = job.channels, job.pitch
    totals = pointer_to(np.float64, row(job, task, TOTALS))
    parameter_sums = pointer_to(np.float64, row(job, task, PARAMETER_SUMS))
    inverses, residuals = advance(stats, INVERSE_DEVIATION * channels), advance(stats, RESIDUAL * channels)
    for c in range(0, channels, LANES):
        dbias = load(totals, c)
        dweight = load(totals, pitch + c) - dbias * load_until(residuals, c, channels, 0.0)
        dweight = dweight * load_until(inverses, c, channels, 0.0)
        store(parameter_sums, c, load(parameter_sums, c) + dbias)
        store(parameter_sums, pitch + c, load(parameter_sums, pitch + c) + dweight)
        weight = parameter(job.weight, c, channels, 1.0)
        store(totals, c, dbias * weight)
        store(totals, pitch + c, dweight * weight)
    pool_groups(job, task)
    for c in range(0, channels, LANES):
        inverse = double(load_until(inverses, c, channels, 0.0))
        factor = inverse * (-1 / (job.pixels * job.group_size))
        slope = load(totals, pitch + c) * factor * inverse
        offset = load(totals, c) * factor - slope * load_until(residuals, c, channels, 0.0)
        store(pointer_to(np.float32, row(job, task, SLOPES)), c, slope)
        store(pointer_to(np.float32, row(job, task, OFFSETS)), c, offset)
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
        store_until(pointer_to(np.float32, job.dbias), c, job.channels, dbias)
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
                dy = advance(pointer_to(element, job.dy), start)
                dx = advance(pointer_to(element, job.out), start)
                stats = advance(pointer_to(np.float32, job.stats), instance * STATISTICS * job.channels)
                if job.phases & REDUCE:
                    prepare_affine(job, task, stats)
                    _sum(job, task, dy, x, dx, begin, end)
                if job.phases & APPLY:
                    gather(job, task)
                    _finish(job, task, stats)
                    _write(job, task, dy if job.activation == NONE else dx, x, dx, begin, end)
            if job.phases & APPLY and take_ticket(job, FINISHED) == job.tasks - 1:
                _publish(job)

    return backward
