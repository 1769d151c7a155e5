"""The Numba kernel for every `Resampling`, and its launch.

A task is a range of rows of the output. For each pixel it first lists the taps, and then goes through the
channels a vector at a time.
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

_SUM, _MAX, _GATHER = int(Mode.SUM), int(Mode.MAX), int(Mode.GATHER)
_TASKS_PER_THREAD = 4  # A thread that starts late then holds up less.

_CHANGING = ("started", "tasks", "x", "y", "winners", "scratch")
_FIXED = (
    *("mode", "samples", "channels", "taps", "room", "window_height", "window_width"),
    *("sample_step", "depth_step", "height_step", "width_step"),
    *("depth", "height", "width", "out_depth", "out_height", "out_width"),
    *("most_deep", "most_high", "most_wide", "depth_taps", "height_taps", "width_taps"),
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
def _list_taps(job: Any, sample: int, d: int, h: int, w: int, offsets: Any, weights: Any) -> int:
    """Each tap's offset in the input, then in a dense tensor of that shape, and its weight or its place."""
    deep, planes, plane_weights = _row(job.depth_taps, job.most_deep, d)
    high, rows, row_weights = _row(job.height_taps, job.most_high, h)
    wide, columns, column_weights = _row(job.width_taps, job.most_wide, w)
    count = 0
    for i in range(0, 2 * deep, 2):
        for j in range(0, 2 * high, 2):
            start = sample * job.sample_step + planes[i] * job.depth_step + rows[j] * job.height_step
            line = (sample * job.depth + planes[i]) * job.height + rows[j]
            for k in range(0, 2 * wide, 2):
                offsets[count] = start + columns[k] * job.width_step
                if job.mode == _SUM:
                    weights[count] = plane_weights[i] * row_weights[j] * column_weights[k]
                else:
                    offsets[job.taps + count] = (line * job.width + columns[k]) * job.channels
                    above = plane_weights[i] * job.window_height + row_weights[j]
                    weights[count] = above * job.window_width + column_weights[k]
                count += 1
    return count


@compiled
def _widen(source: Any, target: Any, count: int) -> None:
    for i in range(count):
        target[i] = source[i]


@compiled
def _narrow(source: Any, target: Any, count: int) -> None:
    for i in range(count):
        target[i] = np.int32(source[i])


@inlined
def _sum(x: Any, y: Any, channels: int, count: int, offsets: Any, weights: Any) -> None:
    for c in range(0, channels, LANES):
        total = single(0.0)
        for tap in range(count):
            total = fma(load_until(advance(x, offsets[tap]), c, channels, 0.0), weights[tap], total)
        store_until(y, c, channels, total)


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
def _write_row(job: Any, x: Any, y: Any, line: int, scratch: int) -> None:
    offsets, weights = pointer_to(np.int64, scratch), pointer_to(np.float32, scratch + 16 * job.taps)
    won, winners, channels = advance(weights, job.taps), pointer_to(np.uint8, job.winners), job.channels
    plane, h = line // job.out_height, line % job.out_height
    sample, d = plane // job.out_depth, plane % job.out_depth
    for w in range(job.out_width):
        count = _list_taps(job, sample, d, h, w, offsets, weights)
        at = (line * job.out_width + w) * channels
        if job.mode == _SUM:
            _sum(x, advance(y, at), channels, count, offsets, weights)
        elif job.mode == _MAX:
            _maximum(x, advance(y, at), channels, count, offsets, weights, won)
            _narrow(won, advance(winners, at), channels)
        elif job.mode == _GATHER:
            _widen(advance(winners, at), won, channels)
            _select(x, advance(y, at), channels, count, offsets, weights, won, 0 * channels)
        else:
            for tap in range(count):
                _widen(advance(winners, offsets[job.taps + tap]), advance(won, tap * channels), channels)
            _select(x, advance(y, at), channels, count, offsets, weights, won, channels)


def worker(element: type) -> Callable[[Any], None]:
    """What each thread runs, for data of one type."""

    def resample(job: Any) -> None:
        lines = job.samples * job.out_depth * job.out_height
        x, y = pointer_to(element, job.x), pointer_to(element, job.y)
        while True:
            task = take_ticket(job, 0)
            if task >= job.tasks:
                return
            for line in range(task * lines // job.tasks, (task + 1) * lines // job.tasks):
                _write_row(job, x, y, line, job.scratch + task * job.room)

    return resample


def launcher(
    resampling: Resampling, strides: tuple[int, ...], dtype: torch.dtype, device: torch.device
) -> Launcher:
    if device.type != "cpu" or not converts(dtype):
        raise Declined
    (samples, channels), axes, mode = resampling.shape[:2], resampling.axes, resampling.mode
    taps = math.prod(axis.width for axis in axes)
    floats = taps + LANES + (0 if mode is Mode.SUM else taps * channels)
    room = (16 * taps + 4 * floats + 127) // 64 * 64  # A task's scratch bytes, in cache lines of its own.
    tables = [np.frombuffer(axis.packed, np.int32) for axis in axes]
    fixed = (
        *(mode, samples, channels, taps, room, *resampling.window[1:], *resampling.steps(strides)),
        *(axis.inputs for axis in axes),
        *(axis.outputs for axis in axes),
        *(axis.width for axis in axes),
    )
    function = worker_for(worker, JOB, dtype)
    worthwhile = max(math.prod(resampling.shape), math.prod(resampling.output_shape)) // threads.MIN_TASK

    def launch(x: Tensor, y: Tensor, winners: Tensor | None) -> None:
        helpers = threads.count() if worthwhile > 1 else 1
        tasks = min(worthwhile, helpers * _TASKS_PER_THREAD) if helpers > 1 else 1
        scratch, record = ctypes.create_string_buffer(tasks * room), _Record()
        data = (x.data_ptr(), y.data_ptr(), 0 if winners is None else winners.data_ptr())
        addresses = (table.ctypes.data for table in tables)
        _PACKING.pack_into(record, 0, 0, tasks, *data, ctypes.addressof(scratch), *fixed, *addresses)
        threads.run(function, record, helpers)

    return launch
