"""How a pass is cut into programs, and how a program finds its data.

A segment is read as lines of `folds` whole pixels, and `folds` is chosen so that a line fills whole tiles. So
every lane carries data at any channel count, and always sees the same channel. A program owns one tile's
width of the lines in one split of a segment. A tile's start is a 64-bit offset, and offsets within it have 32
bits. No constant of a program depends on the batch or on the size of the map.
"""

import math
from typing import NamedTuple

import triton
import triton.language as tl

from autotune.kernels import gpu
from autotune.kernels.fused.problem import PER_PIXEL, Problem
from autotune.kernels.tensors import ALIGNMENT

_COLUMNS, _WARPS = 64, 4  # Of a tile, unless it must hold whole pixels.
# Sums want few, long programs, because each ends in a reduction. Writes want many.
_SUMMING_WARPS_PER_PROCESSOR, _WRITING_WARPS_PER_PROCESSOR = 32, 128
_FEWEST_SUMMED_PIXELS = 32  # With fewer in a program, its sums would be as large as its data.
_MAX_SPAN = 2**30  # A program counts its pixels in 32 bits.


class Tiling(NamedTuple):
    """The first two fields are a launch's, and the others are arguments of each program."""

    programs: int
    warps: int
    pixels: int  # Of one segment.
    channels: int
    segments: int
    splits: int
    span: int  # Pixels in a split.
    folds: int
    rows: int
    columns: int
    vector: int  # The channels that a thread loads at once.

    @property
    def parts(self) -> int:
        """The number of partial sums of each channel in a segment."""
        return self.splits * self.folds


def tiling(problem: Problem, segments: int, sums: bool) -> Tiling:
    """Split each segment's pixels until even one sample with few channels fills the device."""
    spec, channels = problem.spec, problem.shape[1]
    pixels = math.prod(problem.shape) // (segments * channels)
    # All maps must suit one vector. Otherwise threads would trade values through shared memory.
    dtypes = [
        spec.dtype,
        *(each.dtype for each in spec.inputs if each and each.dtype and each.extent == "full"),
    ]
    vector = math.gcd(channels, *(ALIGNMENT // dtype.itemsize for dtype in dtypes))
    # Each load of a thread needs registers for its address, and each step of a long chain for its sums.
    per_warp = 32 * min(16 if len(spec.steps) <= 4 else 8, 4 * vector)
    if spec.statistics in PER_PIXEL:  # Within one warp, a sum over the channels needs no barrier.
        folds, columns = 1, triton.next_power_of_2(channels)
        warps = min(16, max(1, columns // per_warp))
    else:
        folds, columns, warps = _COLUMNS // math.gcd(channels, _COLUMNS), _COLUMNS, _WARPS
    rows = max(1, warps * per_warp // columns)
    unsplit, tile = segments * triton.cdiv(folds * channels, columns), rows * folds
    per_processor = _SUMMING_WARPS_PER_PROCESSOR if sums else _WRITING_WARPS_PER_PROCESSOR
    wanted = max(1, gpu.processors(problem.device) * per_processor // (warps * unsplit))
    span = max(triton.cdiv(pixels, wanted), _FEWEST_SUMMED_PIXELS if sums else 1)
    span = min(tile * triton.cdiv(span, tile), _MAX_SPAN)
    splits = triton.cdiv(pixels, span)
    return Tiling(
        unsplit * splits, warps, pixels, channels, segments, splits, span, folds, rows, columns, vector
    )


@triton.jit
def aligned(size: tl.tensor, VECTOR: tl.constexpr) -> tl.tensor:
    """`size` itself, in a form that shows the compiler that it may load several elements at once."""
    return size // VECTOR * VECTOR


@triton.jit
def locate(
    pixels: tl.tensor,
    channels: tl.tensor,
    splits: tl.tensor,
    span: tl.tensor,
    folds: tl.tensor,
    COLUMNS: tl.constexpr,
) -> tuple:
    """This program's segment and split, each column's fold and channel, and its pixels' start and count."""
    index = tl.program_id(0)
    blocks = (folds * channels + COLUMNS - 1) // COLUMNS
    column = index % blocks * COLUMNS + tl.arange(0, COLUMNS)
    split = (index // blocks % splits).to(tl.int64)
    segment = (index // blocks // splits).to(tl.int64)
    count = tl.minimum(pixels - split * span, span).to(tl.int32)
    fold, c = (column // channels)[None, :], (column % channels)[None, :]
    return segment, split, fold, c, segment * pixels + split * span, count


@triton.jit
def load_tile(
    data: tl.tensor, start: tl.tensor, pixel: tl.tensor, c: tl.tensor, pitch: tl.tensor, mask: tl.tensor
) -> tl.tensor:
    return tl.load(data + start * pitch + (pixel * pitch + c), mask=mask, other=0.0).to(tl.float32)


@triton.jit
def partial_sums_of(
    table: tl.tensor, row: tl.tensor, c: tl.tensor, channels: tl.tensor, segments: tl.tensor, parts: tl.tensor
) -> tl.tensor:
    """Where the partial sums of each channel start. They are adjacent, segment after segment."""
    return table + (channels * row + c).to(tl.int64) * segments * parts


@triton.jit
def add_up(row: tl.tensor, c: tl.tensor, channels: tl.tensor, segments: tl.tensor) -> tl.tensor:
    """The sum over the segments of a table's row."""
    total = tl.zeros((8, c.shape[1]), tl.float32)
    for first in range(0, segments, 8):
        segment = (first + tl.arange(0, 8)).to(tl.int64)[:, None]
        total += tl.load(row + segment * channels + c, mask=segment < segments, other=0.0)
    return tl.sum(total, 0)[None, :]
