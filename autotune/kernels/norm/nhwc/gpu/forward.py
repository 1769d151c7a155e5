"""The forward pass: sum each split, finish the statistics, normalise."""

import triton
import triton.language as tl

from autotune.kernels.norm.nhwc.gpu.shared import (
    CENTRE,
    INVERSE_DEVIATION,
    RESIDUAL,
    STATISTICS,
    VARIANCE,
    activate,
    affine,
    aligned,
    locate,
    program,
    tile,
)


@triton.jit
def _move(count: tl.tensor, first: tl.tensor, second: tl.tensor, step: tl.tensor) -> tuple:
    """The sums of `d + step` and its square, from those of `count` values `d`."""
    moved = first + count * step
    return moved, second + step * (moved + first)


@program
def sum_splits(
    x: tl.tensor,
    partials: tl.tensor,
    pixels: tl.tensor,
    channels: tl.tensor,
    splits: tl.tensor,
    span: tl.tensor,
    ROWS: tl.constexpr,
    COLUMNS: tl.constexpr,
    ALIGNMENT: tl.constexpr,
) -> None:
    """Per split and channel: a centre near the mean, and the sums of distances from it and their squares.

    Each lane runs Welford's update around its own first value, so a large mean costs no digits.
    """
    channels = aligned(channels, ALIGNMENT)
    instance, split, c, start, count = locate(pixels, channels, splits, span, COLUMNS)
    offsets, mask = tile(0, count, c, channels, ROWS)
    pivot = tl.load(x + start + offsets, mask=mask, other=0.0).to(tl.float32)
    mean = tl.zeros((ROWS, COLUMNS), tl.float32)
    squares = tl.zeros((ROWS, COLUMNS), tl.float32)
    for row in range(ROWS, span, ROWS):
        offsets, mask = tile(row, count, c, channels, ROWS)
        distance = tl.load(x + start + offsets, mask=mask, other=0.0).to(tl.float32) - pivot
        surprise = tl.where(mask, distance - mean, 0.0)
        share = 1.0 / (row // ROWS + 1)
        mean += surprise * share
        squares += surprise * surprise * (1.0 - share)
    seen = ((count + ROWS - 1 - tl.arange(0, ROWS)) // ROWS).to(tl.float32)[:, None]
    centre = tl.sum(seen * (pivot + mean), 0) / count.to(tl.float32)
    first, second = _move(seen, 0.0, squares, pivot - centre[None, :] + mean)
    out = partials + ((instance * channels + c) * splits + split) * 3
    tl.store(out, centre, mask=c < channels)
    tl.store(out + 1, tl.sum(first, 0), mask=c < channels)
    tl.store(out + 2, tl.sum(second, 0), mask=c < channels)


@triton.jit
def _partial(
    partials: tl.tensor,
    i: tl.tensor,
    entries: tl.tensor,
    pixels: tl.tensor,
    splits: tl.tensor,
    span: tl.tensor,
) -> tuple:
    """Entries of one group, each with its number of values."""
    mask = i < entries
    count = tl.where(mask, tl.minimum(pixels - (i % splits).to(tl.int64) * span, span), 0).to(tl.float32)
    centre = tl.load(partials + i * 3, mask=mask, other=0.0)
    first = tl.load(partials + i * 3 + 1, mask=mask, other=0.0)
    return count, centre, first, tl.load(partials + i * 3 + 2, mask=mask, other=0.0)


@program
def finish(
    partials: tl.tensor,
    stats: tl.tensor,
    running_mean: tl.tensor,
    running_var: tl.tensor,
    pixels: tl.tensor,
    channels: tl.tensor,
    splits: tl.tensor,
    span: tl.tensor,
    group_size: tl.tensor,
    reciprocal: tl.tensor,
    unbias: tl.tensor,
    eps: tl.tensor,
    momentum: tl.tensor,
    BLOCK: tl.constexpr,
) -> None:
    """One program per instance and group. `reciprocal` is one over the number of values in a group."""
    place = tl.program_id(0).to(tl.int64) * group_size
    entries = group_size * splits
    partials += place * splits * 3
    lanes = tl.arange(0, BLOCK)
    total = tl.zeros((BLOCK,), tl.float32)
    for i in range(0, entries, BLOCK):
        count, local, _, _ = _partial(partials, i + lanes, entries, pixels, splits, span)
        total += count * reciprocal * local
    centre = tl.sum(total, 0)
    firsts = tl.zeros((BLOCK,), tl.float32)
    seconds = tl.zeros((BLOCK,), tl.float32)
    for i in range(0, entries, BLOCK):
        count, local, first, second = _partial(partials, i + lanes, entries, pixels, splits, span)
        first, second = _move(count, first, second, local - centre)
        firsts += first
        seconds += second
    residual = tl.sum(firsts, 0) * reciprocal
    variance = tl.sum(seconds, 0) * reciprocal - residual * residual
    variance = tl.where(variance < 0.0, 0.0, variance)
    inverse = tl.div_rn(1.0, tl.sqrt_rn(variance + eps))
    out = stats + place // channels * STATISTICS * channels + place % channels
    for i in range(0, group_size, BLOCK):
        c = i + lanes
        tl.store(out + CENTRE * channels + c, centre, mask=c < group_size)
        tl.store(out + RESIDUAL * channels + c, residual, mask=c < group_size)
        tl.store(out + INVERSE_DEVIATION * channels + c, inverse, mask=c < group_size)
        tl.store(out + VARIANCE * channels + c, variance, mask=c < group_size)
    if running_mean is not None:
        mean, var = tl.load(running_mean + place), tl.load(running_var + place)
        tl.debug_barrier()  # Every thread has read the old values before one of them writes.
        tl.store(running_mean + place, mean * (1.0 - momentum) + (centre + residual) * momentum)
        tl.store(running_var + place, var * (1.0 - momentum) + variance * unbias * momentum)


@program
def normalise(
    x: tl.tensor,
    weight: tl.tensor,
    bias: tl.tensor,
    stats: tl.tensor,
    y: tl.tensor,
    slope: tl.tensor,
    pixels: tl.tensor,
    channels: tl.tensor,
    splits: tl.tensor,
    span: tl.tensor,
    ROWS: tl.constexpr,
    COLUMNS: tl.constexpr,
    ALIGNMENT: tl.constexpr,
    ACTIVATION: tl.constexpr,
) -> None:
    channels = aligned(channels, ALIGNMENT)
    instance, _, c, start, count = locate(pixels, channels, splits, span, COLUMNS)
    centre, scale, shift = affine(stats, weight, bias, instance, c, channels)
    for row in range(0, span, ROWS):
        offsets, mask = tile(row, count, c, channels, ROWS)
        z = (tl.load(x + start + offsets, mask=mask, other=0.0).to(tl.float32) - centre) * scale + shift
        tl.store(y + start + offsets, activate(z, slope, ACTIVATION).to(y.dtype.element_ty), mask=mask)
