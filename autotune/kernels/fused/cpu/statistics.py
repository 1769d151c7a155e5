"""The Numba functions for pooled statistics. They are the same for every chain."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from autotune.kernels.fused.cpu.lines import TILE_LINES, clear, locate, put, take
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
    MOMENTS,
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
from autotune.kernels.simd.vector import LANES, double, first_lanes, fma, single, where

_Function = Callable[[Any], None]


@inlined
def _median(a: Any, b: Any, c: Any) -> Any:
    low, high = where(a < b, a, b), where(a > b, a, b)
    return where(c < low, low, where(c > high, high, c))


def sums(element: type) -> _Function:
    """The pivot is a task's first line. A tile is summed in fp32 around the median of three of its lines, and
    moved to the pivot in fp64. So neither a large mean nor an outlier, such as a padded corner, costs digits.
    """

    def norm_sums(job: Any) -> None:
        line, room, x = job.folds * job.channels, job.room, pointer_to(element, job.x)
        while True:
            task = take_ticket(job, 0)
            if task >= job.tasks:
                return
            _, _, start, count = locate(job, task)
            begin, end = start * job.channels, (start + count) * job.channels
            own = advance(pointer_to(np.float64, job.scratch), task * MOMENTS * room)
            clear(own, MOMENTS * room)
            for tile in range(begin, end, TILE_LINES * line):
                ahead = tile + TILE_LINES * line
                stop = ahead if ahead < end else end
                apart = (stop - tile - line) // (2 * line) * line
                for column in range(0, line if line < stop - tile else stop - tile, LANES):
                    i, pivot = tile + column, load_until(x, begin + column, end, 0.0)
                    local = load_until(x, i, stop, pivot)
                    if apart > 0:
                        local = _median(local, load(x, i + apart), load(x, i + 2 * apart))
                    first = second = single(0.0)
                    lines = 0
                    while i < stop:
                        prefetch(x, ahead)
                        distance = load_until(x, i, stop, local) - local
                        first, second = first + distance, fma(distance, distance, second)
                        i, ahead, lines = i + line, ahead + LANES, lines + 1
                    counts = first_lanes(single(1.0), stop - i + line) + (lines - 1)
                    step, at = double(local) - pivot, advance(own, column)
                    moved = fma(step, counts, first)
                    store(at, COUNT * room, load(at, COUNT * room) + counts)
                    store(at, PIVOT * room, pivot)
                    store(at, FIRST * room, load(at, FIRST * room) + moved)
                    store(at, SECOND * room, load(at, SECOND * room) + fma(step, moved + first, second))
            for row in range(MOMENTS):
                out = advance(pointer_to(np.float64, job.moments), (row * job.tasks + task) * line)
                for column in range(0, line, LANES):
                    store_until(out, column, line, load(own, row * room + column))

    return norm_sums


def finish(element: type) -> _Function:
    """A task takes one instance, and moves each part's sums to the first pivot. `element` is that of `pre`."""

    def norm_finish(job: Any) -> None:
        channels, size, share = job.channels, job.group_size, 1 / job.pixels
        row, stats_row = job.tasks * job.parts * channels, job.tasks * channels
        while True:
            task = take_ticket(job, 0)
            if task >= job.tasks:
                return
            moments = advance(pointer_to(np.float64, job.moments), task * job.parts * channels)
            stats = advance(pointer_to(np.float32, job.stats), task * channels)
            own = advance(pointer_to(np.float64, job.scratch), task * 3 * job.room)
            means, variances = advance(own, job.room), advance(own, 2 * job.room)
            for c in range(0, channels, LANES):
                origin = load_until(moments, PIVOT * row + c, PIVOT * row + channels, 0.0)
                firsts = seconds = double(0.0)
                for part in range(job.parts):
                    at = advance(moments, part * channels)
                    step = load_until(advance(at, PIVOT * row), c, channels, 0.0) - origin
                    first = load_until(advance(at, FIRST * row), c, channels, 0.0)
                    moved = fma(load_until(advance(at, COUNT * row), c, channels, 0.0), step, first)
                    firsts = firsts + moved
                    seconds = seconds + fma(
                        step, moved + first, load_until(advance(at, SECOND * row), c, channels, 0.0)
                    )
                rest = firsts * share
                pre = _parameter(element, job.pre, task * job.pre_pitch + c, channels - c)
                put(stats, PRE * stats_row + c, channels - c, pre)
                put(
                    stats,
                    WEIGHT * stats_row + c,
                    channels - c,
                    _parameter(np.float32, job.weight, c, channels - c),
                )
                put(
                    stats,
                    BIAS * stats_row + c,
                    channels - c,
                    _parameter(np.float32, job.bias, c, channels - c),
                )
                store(own, c, origin + rest)
                store(means, c, origin + rest + pre)
                store(variances, c, seconds * share - rest * rest)
            for group in range(0, channels, size):
                mean = variance = 0.0
                for c in range(group, group + size):
                    mean += means[c] / size
                for c in range(group, group + size):
                    variance += (variances[c] + (means[c] - mean) * (means[c] - mean)) / size
                variance = 0.0 if variance < 0.0 else variance
                inverse = 1 / math.sqrt(variance + job.eps)
                for c in range(group, group + size):
                    centre = own[c] - (means[c] - mean)
                    stats[CENTRE * stats_row + c] = centre
                    stats[REMAINDER * stats_row + c] = centre - np.float32(centre)
                    stats[INVERSE_DEVIATION * stats_row + c] = inverse
                    stats[EXCESS * stats_row + c] = means[c] - mean
                    stats[MEAN * stats_row + c], stats[VARIANCE * stats_row + c] = mean, variance
                if job.running_mean:
                    _blend(job.running_mean, group, mean, job.momentum)
                    _blend(job.running_var, group, variance * job.pixels / (job.pixels - 1), job.momentum)
            if job.batches and task == 0:
                pointer_to(np.int64, job.batches)[0] += 1

    return norm_finish


@inlined
def _parameter(element: type, address: int, index: int, left: int) -> Any:
    return take(pointer_to(element, address), index, left) if address else single(0.0)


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
            for c in range(0, channels, LANES):
                total = double(0.0)
                for part in range(job.parts):
                    total = total + load_until(advance(partials, part * channels), c, channels, 0.0)
                if index < 2:
                    store(own, index * job.room + c, total)
                else:
                    store_until(advance(totals, (FINISHED + index - 2) * row), c, channels, total)
        for group in range(0, channels, size):
            inverse, level, trend = np.float64(stats[INVERSE_DEVIATION * row + group]), 0.0, 0.0
            for c in range(group, group + size):
                level, trend = level + own[c], trend + own[job.room + c]
            level, trend, share = level / size, trend / size * inverse, -inverse / job.pixels
            for c in range(group, group + size):
                totals[TILT * row + c] = trend * share
                totals[OFFSET * row + c] = (level - trend * stats[REMAINDER * row + c]) * share
                totals[DPRE * row + c] = inverse * (own[c] - level - trend * stats[EXCESS * row + c])
