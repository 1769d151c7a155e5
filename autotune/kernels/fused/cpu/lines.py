"""How a pass is cut into tasks, and the compiled steps that all passes share.

A segment is read as lines of `folds` whole pixels. A line holds a whole number of vectors, so a lane always
sees the same channel whatever the channel count, and only a task's last vector can be incomplete. A per-pixel
norm has one pixel in each line instead.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from autotune.kernels.fused.problem import PER_PIXEL, Problem
from autotune.kernels.simd import threads
from autotune.kernels.simd.build import compiled, inlined
from autotune.kernels.simd.memory import advance, load, load_until, pointer_to, store, store_until
from autotune.kernels.simd.vector import LANES, double, lane_sum, single

TILE_LINES = 32  # Lines that are summed in fp32 registers before the sums move to fp64.
_MIN_LINE = 64  # Shorter lines spend their time on loop overhead.
_EVEN_ENOUGH = 4  # With this many tasks for each thread, an uneven share costs little.


class Tiling(NamedTuple):
    pixels: int  # Of one segment.
    channels: int
    segments: int
    splits: int  # The tasks of each segment.
    span: int  # Pixels in a split.
    folds: int

    @property
    def parts(self) -> int:
        """The number of partial sums of each channel in a segment."""
        return self.splits * self.folds


def tiling(problem: Problem, segments: int, sums: bool) -> Tiling:
    channels, elements = problem.shape[1], math.prod(problem.shape)
    pixels, period = elements // (segments * channels), math.lcm(channels, LANES)
    folds = min(pixels, period * math.ceil(_MIN_LINE / period) // channels)
    folds = 1 if problem.spec.statistics in PER_PIXEL else folds
    workers = max(1, min(threads.count(), elements // threads.MIN_TASK))
    wanted = min(workers // math.gcd(segments, workers), math.ceil(_EVEN_ENOUGH * workers / segments))
    span = folds * math.ceil(pixels / (folds * wanted))
    return Tiling(pixels, channels, segments, math.ceil(pixels / span), span, folds)


@inlined
def locate(job: Any, task: int) -> tuple[int, int, int, int]:
    """A task's segment and split, its first pixel and its number of pixels."""
    segment, split = task // job.splits, task % job.splits
    left = job.pixels - split * job.span
    return segment, split, segment * job.pixels + split * job.span, left if left < job.span else job.span


@inlined
def take(pointer: Any, index: int, left: int) -> Any:
    """A vector of which at most `left` lanes are read."""
    return load_until(pointer, index, index + left, 0.0)


@inlined
def put(pointer: Any, index: int, left: int, value: Any) -> None:
    store_until(pointer, index, index + left, value)


@inlined
def broadcast(pointer: Any, index: int) -> Any:
    return single(lane_sum(load_until(pointer, index, index + 1, 0.0)))


@compiled
def clear(sums: Any, count: int) -> None:
    for i in range(0, count, LANES):
        store(sums, i, 0.0)


@compiled
def repeat(rows: Any, count: int, room: int, channels: int, folds: int) -> None:
    """Extend `count` rows of per-channel values, which are `room` apart, to whole lines."""
    for row in range(count):
        values = advance(rows, row * room)
        for fold in range(1, folds):
            for c in range(0, channels, LANES):
                store(values, fold * channels + c, load(values, c))


@compiled
def add_up(table: int, index: int, left: int, channels: int, segments: int) -> Any:
    """The sum over the segments of a vector in an fp32 table."""
    total = double(0.0)
    for segment in range(segments):
        total = total + load_until(
            pointer_to(np.float32, table), index + segment * channels, index + segment * channels + left, 0.0
        )
    return total
