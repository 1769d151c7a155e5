"""The Numba kernel for every `Resampling`, and its launch.

A task is a range of rows of the output. For each row it lists the rows of the input that it reads, and then
goes through its pixels and their channels, a vector at a time.
"""

import ctypes
import math
import struct
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
import torch
from torch import Tensor

from autotune.kernels.simd import threads
from autotune.kernels.simd.build import compiled, converts, inlined, worker_for
from autotune.kernels.simd.memory import (
    advance,
    load,
    load_until,
    pointer_to,
    store,
    store_until,
    take_ticket,
)
from autotune.kernels.simd.vector import LANES, fma, single, where
from autotune.kernels.spatial.resample import Launcher
from autotune.kernels.spatial.resampling import Declined, Mode, Resampling
from autotune.kernels.spatial.taps import Taps

_SUM, _MAX, _SCATTER, _GATHER = map(int, Mode)
_TASKS_PER_THREAD = 4  # A thread that starts late then holds up less.

_CHANGING = ("started", "tasks", "x", "y", "winners", "scratch")
_FIXED = (
    *("mode", "samples", "channels", "taps", "room", "window_height", "window_width"),
    *("sample_step", "depth_step", "height_step", "width_step"),
    *("depth", "height", "width", "out_depth", "out_height", "out_width"),
    *("most_deep", "most_high", "most_wide", "depth_taps", "height_taps", "width_taps", "runs"),
)
JOB = numba.from_dtype(np.dtype([(name, "i8") for name in _CHANGING + _FIXED]))
_PACKING = struct.Struct(f"{len(_CHANGING + _FIXED)}q")
_Record = ctypes.c_char * _PACKING.size


@inlined
def _row(table: int, most: int, output: int) -> tuple[int, Any, Any]:
    """The number of taps of one output, and their indices and weights, which stand two words apart."""
    start = table + 4 * output * (1 + 2 * most)
    return pointer_to(np.int32, start)[0], pointer_to(np.int32, start + 4), pointer_to(np.float32, start + 8)


@inlined
def _list_lines(job: Any, line: int, starts: Any, weights: Any) -> int:
    """The rows of the input that a row of the output reads: their offsets, and their weights or places.

    After each offset stands the row's number, from which the offset of its winners follows.
    """
    plane, h = line // job.out_height, line % job.out_height
    sample, d = plane // job.out_depth, plane % job.out_depth
    deep, planes, plane_weights = _row(job.depth_taps, job.most_deep, d)
    high, rows, row_weights = _row(job.height_taps, job.most_high, h)
    for n in range(deep * high):
        i, j = 2 * (n // high), 2 * (n % high)
        starts[2 * n] = sample * job.sample_step + planes[i] * job.depth_step + rows[j] * job.height_step
        starts[2 * n + 1] = (sample * job.depth + planes[i]) * job.height + rows[j]
        if job.mode == _SUM:
            weights[n] = plane_weights[i] * row_weights[j]
        else:
            weights[n] = (plane_weights[i] * job.window_height + row_weights[j]) * job.window_width
    return deep * high


@compiled
def _widen(source: Any, target: Any, count: int) -> None:
    for i in range(count):
        target[i] = source[i]


@compiled
def _narrow(source: Any, target: Any, count: int) -> None:
    for i in range(count):
        target[i] = np.int32(source[i])


@compiled
def _sum_row(job: Any, x: Any, y: Any, lines: int, starts: Any, shares: Any) -> None:
    """A run of pixels that read their neighbours alike, as inside a padding, counts as one long pixel."""
    table, most, step, channels = job.width_taps, job.most_wide, job.width_step, job.channels
    runs, w, width = pointer_to(np.int64, job.runs), 0, job.out_width
    while w < width:
        wide, columns, weights = _row(table, most, w)
        target, length = advance(y, w * channels), runs[w] * channels
        whole = length - length % (2 * LANES)
        for c in range(0, whole, 2 * LANES):
            first = second = single(0.0)
            for k in range(0, 2 * wide, 2):
                column = advance(x, columns[k] * step + c)
                for n in range(lines):
                    at, weight = starts[2 * n], shares[n] * weights[k]
                    first = fma(load(column, at), weight, first)
                    second = fma(load(column, at + LANES), weight, second)
            store(target, c, first)
            store(target, c + LANES, second)
        for c in range(whole, length, LANES):
            total = single(0.0)
            for k in range(0, 2 * wide, 2):
                column = advance(x, columns[k] * step)
                for n in range(lines):
                    value = load_until(advance(column, starts[2 * n]), c, length, 0.0)
                    total = fma(value, shares[n] * weights[k], total)
            store_until(target, c, length, total)
        w += runs[w]


@compiled
def _maximum(x: Any, y: Any, channels: int, count: int, offsets: Any, places: Any, won: Any) -> None:
    """As in stock, the first of equal values wins, and so does the last NaN."""
    for c in range(0, channels, LANES):
        best, place = single(-math.inf), single(places[0])
        for tap in range(count):
            value = load_until(advance(x, offsets[tap]), c, channels, 0.0)
            is_number, larger = value >= value, value > best
            best = where(is_number, where(larger, value, best), value)
            place = where(is_number, where(larger, places[tap], place), places[tap])
        store_until(y, c, channels, best)
        store(won, c, place)


@compiled
def _select(
    x: Any, y: Any, channels: int, count: int, offsets: Any, places: Any, won: Any, apart: int
) -> None:
    """The sum of the taps whose place is the winner. Those of successive taps stand `apart` in `won`."""
    for c in range(0, channels, LANES):
        total = single(0.0)
        for tap in range(count):
            value, winner = load_until(advance(x, offsets[tap]), c, channels, 0.0), load(won, tap * apart + c)
            total = total + where(winner < places[tap], 0.0, where(winner > places[tap], 0.0, value))
        store_until(y, c, channels, total)


@compiled
def _pool_row(job: Any, x: Any, y: Any, line: int, lines: int, starts: Any, above: Any) -> None:
    offsets, places = advance(starts, 2 * job.taps), advance(above, job.taps)
    won, winners, channels = advance(places, job.taps), pointer_to(np.uint8, job.winners), job.channels
    mode, step, width = job.mode, job.width_step, job.width
    for w in range(job.out_width):
        wide, columns, along = _row(job.width_taps, job.most_wide, w)
        count, target = 0, advance(y, w * channels)
        own = advance(winners, (line * job.out_width + w) * channels)
        for n in range(lines):
            for k in range(0, 2 * wide, 2):
                offsets[count], places[count] = starts[2 * n] + columns[k] * step, above[n] + along[k]
                if mode == _SCATTER:
                    theirs = advance(winners, (starts[2 * n + 1] * width + columns[k]) * channels)
                    _widen(theirs, advance(won, count * channels), channels)
                count += 1
        if mode == _MAX:
            _maximum(x, target, channels, count, offsets, places, won)
            _narrow(won, own, channels)
        else:
            if mode == _GATHER:
                _widen(own, won, channels)
            _select(x, target, channels, count, offsets, places, won, 0 if mode == _GATHER else channels)


def worker(element: type) -> Callable[[Any], None]:
    """What each thread runs, for data of one type."""

    def resample(job: Any) -> None:
        lines = job.samples * job.out_depth * job.out_height
        x, y = pointer_to(element, job.x), pointer_to(element, job.y)
        while True:
            task = take_ticket(job, 0)
            if task >= job.tasks:
                return
            scratch = job.scratch + task * job.room
            starts, weights = pointer_to(np.int64, scratch), pointer_to(np.float32, scratch + 24 * job.taps)
            for line in range(task * lines // job.tasks, (task + 1) * lines // job.tasks):
                count, row = (
                    _list_lines(job, line, starts, weights),
                    advance(y, line * job.out_width * job.channels),
                )
                if job.mode == _SUM:
                    _sum_row(job, x, row, count, starts, weights)
                else:
                    _pool_row(job, x, row, line, count, starts, weights)

    return resample


def _runs(taps: Taps) -> np.ndarray:
    """For each output: how many, from it on, have the same taps, each shifted by one more column."""
    shifted = np.where(taps.index >= 0, taps.index + 1, -1)
    follows = ((taps.index[1:] == shifted[:-1]) & (taps.weight[1:] == taps.weight[:-1])).all(1)
    ends, outputs = np.flatnonzero(~np.append(follows, False)), np.arange(taps.outputs, dtype=np.int64)
    return ends[np.searchsorted(ends, outputs)] + 1 - outputs


def launcher(
    resampling: Resampling, strides: tuple[int, ...], dtype: torch.dtype, device: torch.device
) -> Launcher:
    if device.type != "cpu" or not converts(dtype):
        raise Declined
    (samples, channels), axes, mode = resampling.shape[:2], resampling.axes, resampling.mode
    taps = math.prod(axis.width for axis in axes)
    floats = 2 * taps + LANES + (0 if mode is Mode.SUM else taps * channels)
    room = (24 * taps + 4 * floats + 127) // 64 * 64  # A task's scratch bytes, in cache lines of its own.
    steps = resampling.steps(strides)
    runs = _runs(axes[2]) if steps[3] == channels else np.ones(axes[2].outputs, np.int64)
    tables = [*(np.frombuffer(axis.packed, np.int32) for axis in axes), runs]
    fixed = (
        *(mode, samples, channels, taps, room, *resampling.window[1:], *steps),
        *(axis.inputs for axis in axes),
        *(axis.outputs for axis in axes),
        *(axis.width for axis in axes),
    )
    addresses = [table.ctypes.data for table in tables]
    function = worker_for(worker, JOB, dtype)
    worthwhile = max(math.prod(resampling.shape), math.prod(resampling.output_shape)) // threads.MIN_TASK

    def launch(x: Tensor, y: Tensor, winners: Tensor | None) -> None:
        helpers = threads.count() if worthwhile > 1 else 1
        tasks = min(worthwhile, helpers * _TASKS_PER_THREAD) if helpers > 1 else 1
        scratch, record = ctypes.create_string_buffer(tasks * room), _Record()
        data = (x.data_ptr(), y.data_ptr(), 0 if winners is None else winners.data_ptr())
        _PACKING.pack_into(record, 0, 0, tasks, *data, ctypes.addressof(scratch), *fixed, *addresses)
        threads.run(function, record, helpers)

    vars(launch)["tables"] = tables  # Keeps their memory alive.
    return launch
