"""The Triton program for every `Resampling`, and its launch.

A program writes a stretch of one row of the output, and each of its threads one vector of channels. The taps
of the depth and the height are the same for the whole row. Only positions within a row are 32-bit numbers.
"""

import math

import torch
import triton
import triton.language as tl
from torch import Tensor

from autotune.errors import warn_once
from autotune.kernels.gpu.build import Program
from autotune.kernels.gpu.launch import Launch
from autotune.kernels.spatial.resample import Launcher
from autotune.kernels.spatial.resampling import Declined, Mode, Resampling
from autotune.kernels.spatial.taps import Taps
from autotune.kernels.tensors import ALIGNMENT, nhwc_strides

ELEMENTS = 1024  # That one program writes.
WARPS = 4
TABLE_BYTES = 32 * 2**20  # On all devices together. Once the tables fill this, new sizes are left to stock.

_SUM, _MAX, _SCATTER, _GATHER = (tl.constexpr(int(mode)) for mode in Mode)

# No table is ever freed, because a CUDA graph or another stream may still read it.
_tables: dict[tuple[bytes, torch.device], Tensor] = {}
_table_bytes = 0


@triton.jit
def _tap(row: tl.tensor, number: tl.tensor) -> tuple[tl.tensor, tl.tensor]:
    return tl.load(row + 1 + 2 * number), tl.load(row + 2 + 2 * number).to(tl.float32, bitcast=True)


@Program
def resample(
    x: tl.tensor,
    y: tl.tensor,
    new_winners: tl.tensor,
    winners: tl.tensor,
    depth_taps: tl.tensor,
    height_taps: tl.tensor,
    width_taps: tl.tensor,
    vectors: tl.int32,  # In one pixel. The steps of the input count vectors too.
    sample_step: tl.int64,
    depth_step: tl.int64,
    height_step: tl.int64,
    width_step: tl.int32,
    depth: tl.int32,
    height: tl.int32,
    width: tl.int32,
    out_depth: tl.int32,
    out_height: tl.int32,
    out_width: tl.int32,
    most_deep: tl.int32,  # The widths of the three tables.
    most_high: tl.int32,
    most_wide: tl.int32,
    window_height: tl.int32,
    window_width: tl.int32,
    MODE: tl.constexpr,
    UNROLL: tl.constexpr,
    BLOCK: tl.constexpr,
    LANES: tl.constexpr,
) -> None:
    pieces = tl.cdiv(out_width * vectors, BLOCK)
    line = tl.program_id(0) // pieces
    sample = (line // out_height // out_depth).to(tl.int64)
    vector = (tl.program_id(0) % pieces * BLOCK + tl.arange(0, BLOCK))[:, None]
    lanes = tl.arange(0, LANES)[None, :]
    inside = vector < out_width * vectors
    deep = depth_taps + line // out_height % out_depth * (1 + 2 * most_deep)
    high = height_taps + line % out_height * (1 + 2 * most_high)
    wide = width_taps + vector // vectors * (1 + 2 * most_wide)
    within = vector % vectors
    start, target = line.to(tl.int64) * out_width * vectors * LANES, vector * LANES + lanes

    result = tl.full((BLOCK, LANES), float("-inf") if MODE == _MAX else 0.0, tl.float32)
    won = tl.full((BLOCK, LANES), -1.0, tl.float32)
    if MODE == _GATHER:
        won = tl.load(winners + start + target, mask=inside, other=0).to(tl.float32)
    rows, i, j = tl.load(high), 0, 0
    for _ in range(tl.load(deep) * rows):
        plane, plane_weight = _tap(deep, i)
        row, row_weight = _tap(high, j)
        i, j = tl.where(j + 1 < rows, i, i + 1), tl.where(j + 1 < rows, j + 1, 0)
        before = sample * sample_step + plane.to(tl.int64) * depth_step + row.to(tl.int64) * height_step
        for first in range(0, most_wide, UNROLL):
            for k in tl.static_range(UNROLL):
                listed = inside & (first + k < most_wide)
                column = tl.load(wide + 1 + 2 * (first + k), mask=listed, other=-1)
                weight = tl.load(wide + 2 + 2 * (first + k), mask=listed, other=0).to(
                    tl.float32, bitcast=True
                )
                used = column >= 0
                source = (column * width_step + within) * LANES + lanes
                value = tl.load(x + before * LANES + source, mask=used, other=0.0).to(tl.float32)
                place = (plane_weight * window_height + row_weight) * window_width + weight
                if MODE == _SUM:
                    result += plane_weight * row_weight * weight * value
                elif MODE == _MAX:  # As in stock, the first of equal values wins, and so does the last NaN.
                    wins = used & ((value > result) | (value != value) | (won < 0))
                    result, won = tl.where(wins, value, result), tl.where(wins, place, won)
                elif MODE == _GATHER:
                    result += tl.where(won == place, value, 0.0)
                else:
                    theirs = winners + ((sample * depth + plane) * height + row) * width * vectors * LANES
                    winner = tl.load(
                        theirs + ((column * vectors + within) * LANES + lanes), mask=used, other=0
                    )
                    result += tl.where(winner.to(tl.float32) == place, value, 0.0)
    tl.store(y + start + target, result.to(y.dtype.element_ty), mask=inside)
    if MODE == _MAX:
        tl.store(new_winners + start + target, won.to(tl.int32).to(tl.uint8), mask=inside)


def _table(taps: Taps, device: torch.device) -> Tensor:
    global _table_bytes
    key = (taps.packed, device)
    if key not in _tables:
        size = len(taps.packed) + 512  # The allocator's smallest block.
        if _table_bytes + size > TABLE_BYTES:
            warn_once(
                "Padding, upsampling and pooling have met so many sizes that their index tables are full. "
                "PyTorch's own operators run for new sizes."
            )
            raise Declined
        if device.type == "cuda" and _is_capturing(device):
            raise Declined
        _tables[key] = torch.frombuffer(bytearray(taps.packed), dtype=torch.int32).to(device)
        _table_bytes += size
    return _tables[key]


def _is_capturing(device: torch.device) -> bool:
    with torch.cuda.device(device):
        return torch.cuda.is_current_stream_capturing()


def launcher(
    resampling: Resampling, strides: tuple[int, ...], dtype: torch.dtype, device: torch.device
) -> Launcher:
    launch = _launch(resampling, strides, dtype, device)
    # The backward pass then never has to copy a table to the device, and compiles ahead with this one.
    _launch(resampling.transposed, nhwc_strides(resampling.output_shape), dtype, device)
    launch.build()
    tables = [_table(axis, device) for axis in resampling.axes]
    if resampling.mode is Mode.MAX:
        return lambda x, y, winners: launch(x, y, winners, None, *tables)
    return lambda x, y, winners: launch(x, y, None, winners, *tables)


def _launch(
    resampling: Resampling, strides: tuple[int, ...], dtype: torch.dtype, device: torch.device
) -> Launch:
    (samples, channels), axes = resampling.shape[:2], resampling.axes
    steps = resampling.steps(strides)
    # Each thread gets one load's worth. With more, threads would trade values through shared memory.
    lanes = math.gcd(ALIGNMENT // dtype.itemsize, channels, *steps)
    block, vectors = ELEMENTS // lanes, channels // lanes
    programs = samples * axes[0].outputs * axes[1].outputs * math.ceil(axes[2].outputs * vectors / block)
    longest_row = max(axes[2].inputs * max(steps[3], channels), axes[2].outputs * channels) + ELEMENTS
    if max(programs * WARPS * 64, 2 * longest_row) >= 2**32:  # AMD counts a grid's threads in 32 bits.
        raise Declined
    tables = [_table(axis, device) for axis in axes]
    new_winners = torch.uint8 if resampling.mode is Mode.MAX else None
    winners = None if resampling.mode in (Mode.SUM, Mode.MAX) else torch.uint8
    return Launch(
        resample,
        device,
        (dtype, dtype, new_winners, winners, *(table.dtype for table in tables)),
        programs,
        WARPS,
        vectors,
        *(step // lanes for step in steps),
        *(axis.inputs for axis in axes),
        *(axis.outputs for axis in axes),
        *(axis.width for axis in axes),
        *resampling.window[1:],
        int(resampling.mode),
        resampling.unroll[0],
        block,
        lanes,
    )
