"""The programs of `x + bias + residual`."""

import triton.language as tl

from autotune.kernels.gpu.launch import program
from autotune.kernels.norm.nhwc.gpu.shared import aligned, load_row, load_tile, locate, store_tile, tile


@program("y")
def bias_write(
    x: tl.tensor,
    bias: tl.tensor,
    residual: tl.tensor,
    y: tl.tensor,
    pixels: tl.int64,
    channels: tl.int32,
    splits: tl.int32,
    span: tl.int32,
    ROWS: tl.constexpr,
    COLUMNS: tl.constexpr,
    ALIGNMENT: tl.constexpr,
) -> None:
    channels = aligned(channels, ALIGNMENT)
    _, _, c, start, count = locate(pixels, channels, splits, span, COLUMNS)
    shift = load_row(bias, 0, c, channels)[None, :]
    for row in range(0, count, ROWS):
        mask = tile(count - row, c, channels, ROWS)
        z = load_tile(x, start + row, channels, c, mask) + shift
        if residual is not None:
            z += load_tile(residual, start + row, channels, c, mask)
        store_tile(y, start + row, channels, c, mask, z)


@program("partials")
def bias_gradient_sums(
    dy: tl.tensor,
    partials: tl.tensor,
    pixels: tl.int64,
    channels: tl.int32,
    splits: tl.int32,
    span: tl.int32,
    ROWS: tl.constexpr,
    COLUMNS: tl.constexpr,
    ALIGNMENT: tl.constexpr,
    pitch: tl.int32,
) -> None:
    """`partials` has a row for each split."""
    channels, pitch = aligned(channels, ALIGNMENT), aligned(pitch, ALIGNMENT)
    _, split, c, start, count = locate(pixels, channels, splits, span, COLUMNS)
    total = tl.zeros((ROWS, COLUMNS), tl.float32)
    for row in range(0, count, ROWS):
        total += load_tile(dy, start + row, pitch, c, tile(count - row, c, channels, ROWS))
    tl.store(partials + split * channels + c, tl.sum(total, 0), mask=c < channels)
