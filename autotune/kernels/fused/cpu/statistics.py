"""The CPU functions for pooled statistics. They are the same for every chain."""

import math
from typing import Any

import numpy as np

from autotune.kernels.fused.cpu.lines import TILE_LINES, pixels_of
from autotune.kernels.fused.problem import (
    BIAS,
    CENTRE,
    COUNT,
    DPRE,
    EXCESS,
    FINISHED,
    FIRST,
    INVERSE_DEVIATION,
    MEAN,
    OFFSET,
    PIVOT,
    PRE,
    REMAINDER,
    SECOND,
    TILT,
    VARIANCE,
    WEIGHT,
)
from autotune.kernels.simd.build import inlined
from autotune.kernels.simd.code import DOUBLES, Array, Function, Sum, Value
from autotune.kernels.simd.memory import (
    advance,
    pointer_to,
    take_ticket,
)
from autotune.kernels.simd.vector import LANES


def _median(a: Value, b: Value, c: Value) -> Value:
    low, high = a.at_most(b), (a > b).choose(a, b)
    return (c < low).choose(low, c.at_most(high))


def write_sums(element: type, code: Function) -> None:
    """Emit the pass that fills `moments`. The pivot is a task's first line.

    A tile is summed in fp32 around the median of three of its lines, and moved to the pivot in fp64. So
    neither a large mean nor an outlier, such as a padded corner, costs digits.
    """
    tasks, room, channels, folds = map(code.integer, ("tasks", "room", "channels", "folds"))
    x, moments, line = (
        Array(code.integer("x"), element),
        Array(code.integer("moments"), np.float64),
        folds * channels,
    )
    with code.tasks(tasks) as task:
        begin, end = (pixel * channels for pixel in pixels_of(code, task))
        own = Array(code.integer("scratch") + task * room * 16, np.float64)
        with code.loop(0, room * 2, LANES) as (i, _):
            own.store(i, code.constant(0.0))
        with code.loop(begin, end, line * TILE_LINES) as (tile, _):
            stop = (tile + line * TILE_LINES).at_most(end)
            apart = ((stop - tile) // line - 1) / 2 * line
            with code.loop(0, line.at_most(stop - tile), LANES) as (column, _):
                at, pivot = tile + column, x.load(begin + column, end - begin - column)
                local = _median(*(x.load(at + apart * k, stop - at, pivot) for k in range(3)))
                first, second = Sum(code.builder), Sum(code.builder)
                for i, lines, left in code.vectors(at, stop, line):
                    x.prefetch(tile + (line + column) * TILE_LINES + lines * LANES)
                    distance = x.load(i, left, pivot) - local  # A lane past the end adds nothing in all.
                    first.add(distance)
                    second.add(distance * distance)
                step = local.to(DOUBLES) - pivot
                moved = step * ((stop - at + line - 1) // line).spread() + first.value
                own.store(column, own.load(column) + moved)
                own.store(
                    room + column, own.load(room + column) + step * (moved + first.value) + second.value
                )
        with code.loop(0, line, LANES) as (column, _):
            count = Sum(code.builder, DOUBLES)
            count.add(((end - begin) // line).spread())
            count.add(code.constant(1.0), (end - begin) % line - column)
            left = (column < end - begin).choose(end - begin - column, 0)
            found = {COUNT: count.value, PIVOT: x.load(begin + column, left)}
            for row, value in (found | {FIRST: own.load(column), SECOND: own.load(room + column)}).items():
                moments.store((tasks * row + task) * line + column, value, line - column)


def norm_finish(job: Any) -> None:
    """A task takes one instance, and moves each part's sums to the first part's pivot."""
    channels, size, pixels, parts = job.channels, job.group_size, job.pixels, job.parts
    row = job.tasks * channels
    while True:
        task = take_ticket(job, 0)
        if task >= job.tasks:
            return
        moments = advance(pointer_to(np.float64, job.moments), task * parts * channels)
        counts, pivots = advance(moments, COUNT * row * parts), advance(moments, PIVOT * row * parts)
        firsts, seconds = advance(moments, FIRST * row * parts), advance(moments, SECOND * row * parts)
        stats = advance(pointer_to(np.float32, job.stats), task * channels)
        means = advance(pointer_to(np.float64, job.scratch), task * 2 * job.room)
        variances, pre = advance(means, job.room), advance(stats, PRE * row)
        for c in range(channels):
            first = second = 0.0
            for at in range(c, parts * channels, channels):
                step = pivots[at] - pivots[c]
                moved = firsts[at] + counts[at] * step
                first, second = first + moved, second + seconds[at] + step * (moved + firsts[at])
            pre[c] = _parameter(job.pre, task * job.pre_pitch + c)
            stats[WEIGHT * row + c], stats[BIAS * row + c] = (
                _parameter(job.weight, c),
                _parameter(job.bias, c),
            )
            rest = first / pixels
            means[c], variances[c] = pivots[c] + rest + pre[c], second / pixels - rest * rest
        for group in range(0, channels, size):
            mean = variance = 0.0
            for c in range(group, group + size):
                mean += means[c]
            mean /= size
            for c in range(group, group + size):
                variance += variances[c] + (means[c] - mean) * (means[c] - mean)
            variance = 0.0 if variance < 0.0 else variance / size
            inverse = 1 / math.sqrt(variance + job.eps)
            for c in range(group, group + size):
                centre = mean - pre[c]
                stats[CENTRE * row + c], stats[REMAINDER * row + c] = centre, centre - np.float32(centre)
                stats[INVERSE_DEVIATION * row + c], stats[EXCESS * row + c] = inverse, means[c] - mean
                stats[MEAN * row + c], stats[VARIANCE * row + c] = mean, variance
            if job.running_mean:
                _blend(job.running_mean, group, mean, job.momentum)
                _blend(job.running_var, group, variance * pixels / (pixels - 1), job.momentum)
        if job.batches and task == 0:
            pointer_to(np.int64, job.batches)[0] += 1


@inlined
def _parameter(address: int, index: int) -> Any:
    return pointer_to(np.float32, address)[index] if address else np.float32(0)


@inlined
def _blend(address: int, c: int, value: float, momentum: float) -> None:
    running = pointer_to(np.float32, address)
    running[c] = running[c] * (1 - momentum) + value * momentum


def norm_gradient_finish(job: Any) -> None:
    """A task adds up the rows of `partials` for one instance. The first two are for the statistics."""
    channels, size, row = job.channels, job.group_size, job.tasks * job.channels
    while True:
        task = take_ticket(job, 0)
        if task >= job.tasks:
            return
        stats = advance(pointer_to(np.float32, job.stats), task * channels)
        totals = advance(pointer_to(np.float32, job.totals), task * channels)
        own = advance(pointer_to(np.float64, job.scratch), task * 2 * job.room)
        for index in range(job.rows):
            partials = advance(
                pointer_to(np.float64, job.partials), (index * row + task * channels) * job.parts
            )
            for c in range(channels):
                total = 0.0
                for at in range(c, job.parts * channels, channels):
                    total += partials[at]
                if index < 2:
                    own[index * job.room + c] = total
                else:
                    totals[(FINISHED + index - 2) * row + c] = total
        for group in range(0, channels, size):
            inverse, level, trend = np.float64(stats[INVERSE_DEVIATION * row + group]), 0.0, 0.0
            for c in range(group, group + size):
                level, trend = level + own[c], trend + own[job.room + c]
            level, trend, share = level / size, trend / size * inverse, -inverse / job.pixels
            for c in range(group, group + size):
                totals[TILT * row + c] = trend * share
                totals[OFFSET * row + c] = (level - trend * stats[REMAINDER * row + c]) * share
                totals[DPRE * row + c] = inverse * (own[c] - level - trend * stats[EXCESS * row + c])
