"""How a pass is cut into tasks.

A segment is read as lines of `folds` whole pixels. A line holds a whole number of vectors, so a lane always
sees the same channel whatever the channel count, and only a task's last vector can be incomplete. A per-pixel
norm has one pixel in each line instead.
"""

import math
from typing import NamedTuple

from autotune.kernels.fused.problem import PER_PIXEL, Problem
from autotune.kernels.simd import threads
from autotune.kernels.simd.code import Function, Value
from autotune.kernels.simd.vector import LANES

TILE_LINES = 32  # Lines that are summed in fp32 registers before the sums move to fp64.
# Shorter lines spend their time on loop overhead. A tile of longer ones would not fit the fastest cache.
_MIN_LINE, _MIN_SUMMED_LINE = 256, 64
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
    folds = min(pixels, period * math.ceil((_MIN_SUMMED_LINE if sums else _MIN_LINE) / period) // channels)
    folds = 1 if problem.spec.statistics in PER_PIXEL else folds
    workers = max(1, min(threads.count(), elements // threads.MIN_TASK))
    wanted = min(workers // math.gcd(segments, workers), math.ceil(_EVEN_ENOUGH * workers / segments))
    span = folds * math.ceil(pixels / (folds * wanted))
    return Tiling(pixels, channels, segments, math.ceil(pixels / span), span, folds)


def pixels_of(code: Function, task: Value) -> tuple[Value, Value]:
    """Emit a task's first pixel, and the one after its last."""
    pixels, splits, span = map(code.integer, ("pixels", "splits", "span"))
    before, first = task // splits * pixels, task % splits * span
    return before + first, before + (first + span).at_most(pixels)
