"""One padding, interpolation or pooling at one input shape, as plain data."""

import functools
from dataclasses import dataclass, replace
from enum import IntEnum

from autotune.kernels.spatial.taps import Taps


class Mode(IntEnum):
    """How an output combines its taps. A winner is the position of a maximum in its window, in one byte."""

    SUM = 0  # The weighted sum.
    MAX = 1  # The maximum. Also writes the winners.
    SCATTER = 2  # The sum of the taps whose winner is this output: the backward pass of MAX.
    GATHER = 3  # The tap that is this output's winner: the backward pass of SCATTER.


_TRANSPOSED = {
    Mode.SUM: Mode.SUM,
    Mode.MAX: Mode.SCATTER,
    Mode.SCATTER: Mode.GATHER,
    Mode.GATHER: Mode.SCATTER,
}


class Declined(Exception):
    """A kernel cannot take the call, and has written nothing."""


@dataclass(frozen=True, eq=False)
class Resampling:
    """`axes` has the taps for the depth, the height and the width. A 2D input has a depth of one.

    `unroll` is the number of taps along the width that the GPU loads at once, in this pass and in the
    transposed one. It follows from the op's settings alone, so that a new shape needs no new program.
    """

    shape: tuple[int, ...]  # Of the input.
    axes: tuple[Taps, ...]
    unroll: tuple[int, int]
    mode: Mode = Mode.SUM
    window: tuple[int, ...] = (1, 1, 1)  # Of a max pool.

    @functools.cached_property
    def output_shape(self) -> tuple[int, ...]:
        return (*self.shape[:2], *(axis.outputs for axis in self.axes[2 - len(self.shape) :]))

    @functools.cached_property
    def transposed(self) -> "Resampling":
        """The backward pass."""
        axes = tuple(axis.transposed for axis in self.axes)
        mode = _TRANSPOSED[self.mode]
        return replace(self, shape=self.output_shape, axes=axes, unroll=self.unroll[::-1], mode=mode)

    def steps(self, strides: tuple[int, ...]) -> tuple[int, ...]:
        """The input's strides for the sample and the three axes. An axis of one pixel gets zero."""
        steps = [stride if size > 1 else 0 for size, stride in zip(self.shape, strides, strict=True)]
        return (steps[0], *[0, *steps[2:]][-3:])
