"""The depthwise convolution's backward pass, compiled.

A unit of work is one vector of channels of one sample. Its input is first copied into a tile: fp32, padded
with zeros, one vector a pixel. On the tile every tap is a fixed offset, so one loop without a test of bounds
serves every rank, stride and dilation. A 2D input counts as 3D with a depth of one.
"""

import struct
from collections.abc import Callable
from typing import Any

import numba
import numpy as np

from autotune.kernels.simd.build import compiled, inlined
from autotune.kernels.simd.memory import (
    advance,
    load,
    load_until,
    pointer_to,
    store,
    store_until,
    take_ticket,
)
from autotune.kernels.simd.vector import LANES, fma, single

# Steps and the origin are distances in the tile, in fp32 numbers. `room` is the size of one tile.
_SIZES = ("tasks", "samples", "channels", "taps", "depth", "height", "width")
_OUTPUT = ("out_depth", "out_height", "out_width")
_TILE = ("room", "origin", "plane", "row", "depth_step", "height_step", "width_step")
_ADDRESSES = ("offsets", "weights", "scratch", "x", "dy", "dx", "sums")  # `dx` is 0 when it is not needed.
FIELDS = ("started", *_SIZES, *_OUTPUT, *_TILE, *_ADDRESSES)
PACKING = struct.Struct(f"{len(FIELDS)}q")
JOB = numba.from_dtype(np.dtype([(name, "i8") for name in FIELDS]))
_STARTED = FIELDS.index("started")


@inlined
def _blocks(job: Any) -> int:
    return (job.channels + LANES - 1) // LANES


@compiled
def _clear(tile: Any, count: int) -> None:
    for i in range(0, count, LANES):
        store(tile, i, 0.0)


@compiled
def _fetch(job: Any, x: Any, lanes: int, tile: Any) -> None:
    channels, width = job.channels, job.width
    for d in range(job.depth):
        for h in range(job.height):
            row = advance(tile, job.origin + d * job.plane + h * job.row)
            for i in range(0, width * LANES, LANES):
                store(row, i, load_until(x, 0, lanes, 0.0))
                x = advance(x, channels)


@compiled
def _deliver(job: Any, tile: Any, dx: Any, lanes: int) -> None:
    channels, width = job.channels, job.width
    for d in range(job.depth):
        for h in range(job.height):
            row = advance(tile, job.origin + d * job.plane + h * job.row)
            for i in range(0, width * LANES, LANES):
                store_until(dx, 0, lanes, load(row, i))
                dx = advance(dx, channels)


@compiled
def _correlate_row(job: Any, row: Any, line: Any, sums: Any) -> None:
    """Add one row's share to the gradients of the weight and the bias."""
    offsets, step, end = pointer_to(np.int64, job.offsets), job.width_step, job.out_width * LANES
    for tap in range(job.taps):
        at, i = advance(row, offsets[tap]), 0
        even = odd = single(0.0)
        while i + LANES < end:
            even, odd = fma(load(at, 0), load(line, i), even), fma(load(at, step), load(line, i + LANES), odd)
            at, i = advance(at, 2 * step), i + 2 * LANES
        if i < end:
            even = fma(load(at, 0), load(line, i), even)
        store(sums, tap * LANES, load(sums, tap * LANES) + (even + odd))
    total = single(0.0)
    for i in range(0, end, LANES):
        total = total + load(line, i)
    store(sums, job.taps * LANES, load(sums, job.taps * LANES) + total)


@compiled
def _spread_row(job: Any, row: Any, line: Any, weights: Any) -> None:
    """Add one row's share to the tile of the input's gradient."""
    offsets, step, end = pointer_to(np.int64, job.offsets), job.width_step, job.out_width * LANES
    for tap in range(job.taps):
        weight, at = load(weights, tap * LANES), advance(row, offsets[tap])
        for i in range(0, end, LANES):
            store(at, 0, fma(load(line, i), weight, load(at, 0)))
            at = advance(at, step)


@inlined
def _unit(job: Any, unit: int) -> tuple[int, int, int, int]:
    """Where a unit starts in the input, in the output and in the weights, and how many channels it has."""
    sample, block = unit // _blocks(job), unit % _blocks(job)
    first, before = block * LANES, sample * job.channels
    return (
        before * job.depth * job.height * job.width + first,
        before * job.out_depth * job.out_height * job.out_width + first,
        first * (job.taps + 1),
        job.channels - first,
    )


@inlined
def _share(job: Any, task: int) -> tuple[int, int, Any]:
    """A task's range of units, and its scratch memory: two tiles and a line of output pixels."""
    units, size = job.samples * _blocks(job), 2 * job.room + job.out_width * LANES
    scratch = advance(pointer_to(np.float32, job.scratch), task * size)
    return task * units // job.tasks, (task + 1) * units // job.tasks, scratch


def worker(element: type) -> Callable[[Any], None]:
    """What each thread runs, for data of one type."""

    def depthwise_backward(job: Any) -> None:
        while True:
            task = take_ticket(job, _STARTED)
            if task >= job.tasks:
                return
            first, last, tile = _share(job, task)
            spread, line = advance(tile, job.room), advance(tile, 2 * job.room)
            sums = advance(pointer_to(np.float32, job.sums), task * _blocks(job) * (job.taps + 1) * LANES)
            _clear(tile, job.room)
            for unit in range(first, last):
                source, target, own, lanes = _unit(job, unit)
                weights = advance(pointer_to(np.float32, job.weights), own)
                _fetch(job, advance(pointer_to(element, job.x), source), lanes, tile)
                _clear(spread, job.room)
                dy = advance(pointer_to(element, job.dy), target)
                for d in range(job.out_depth):
                    for h in range(job.out_height):
                        for i in range(0, job.out_width * LANES, LANES):
                            store(line, i, load_until(dy, 0, lanes, 0.0))
                            dy = advance(dy, job.channels)
                        start = d * job.depth_step + h * job.height_step
                        _correlate_row(job, advance(tile, start), line, advance(sums, own))
                        if job.dx:
                            _spread_row(job, advance(spread, start), line, weights)
                if job.dx:
                    _deliver(job, spread, advance(pointer_to(element, job.dx), source), lanes)

    return depthwise_backward
