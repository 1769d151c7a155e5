"""The forward pass: sum each split, finish the statistics, normalise.

`partials` has three rows of `splits` numbers for each instance and channel: a pivot near the split's mean,
the sum of the distances from it, and the sum of their squares.
"""

import triton
import triton.language as tl

from autotune.kernels.gpu.launch import program
from autotune.kernels.norm.nhwc.gpu.shared import (
    CENTRE,
    EXCESS,
    INVERSE_DEVIATION,
    MEAN,
    REMAINDER,
    STATISTICS,
    VARIANCE,
    activate,
    affine,
    aligned,
    load_row,
    load_tile,
    locate,
    locate_group,
    store_tile,
    tile,
)


@program("partials")
def norm_sums(
    x: tl.tensor,
    partials: tl.tensor,
    pixels: tl.int64,
    channels: tl.int32,
    splits: tl.int32,
    span: tl.int32,
    ROWS: tl.constexpr,
    COLUMNS: tl.constexpr,
    ALIGNMENT: tl.constexpr,
) -> None:
    """The pivot is the mean of the first tile, so that neither a large mean nor an outlier costs digits."""
    channels = aligned(channels, ALIGNMENT)
    instance, split, c, start, count = locate(pixels, channels, splits, span, COLUMNS)
    mask = tile(count, c, channels, ROWS)
    head = load_tile(x, start, channels, c, mask)
    pivot = tl.sum(head, 0) / tl.minimum(count, ROWS)
    first = tl.where(mask, head - pivot[None, :], 0.0)
    second = first * first
    for row in range(ROWS, count, ROWS):
        mask = tile(count - row, c, channels, ROWS)
        distance = tl.where(mask, load_tile(x, start + row, channels, c, mask) - pivot[None, :], 0.0)
        first += distance
        second += distance * distance
    out = partials + (instance * channels + c) * 3 * splits + split
    tl.store(out, pivot, mask=c < channels)
    tl.store(out + splits, tl.sum(first, 0), mask=c < channels)
    tl.store(out + 2 * splits, tl.sum(second, 0), mask=c < channels)


@triton.jit
def _channel_moments(
    rows: tl.tensor,
    live: tl.tensor,
    pixels: tl.tensor,
    splits: tl.tensor,
    span: tl.tensor,
    BLOCK: tl.constexpr,
) -> tuple:
    """Each channel's mean and variance in fp64, from the partial sums that start at `rows`."""
    lanes = tl.arange(0, BLOCK)[None, :]
    share = 1.0 / tl.cast(pixels, tl.float32)
    rough = tl.zeros((live.shape[0], BLOCK), tl.float32)
    for block in range(0, splits, BLOCK):
        split = block + lanes
        at, mask = rows[:, None] + split, live[:, None] & (split < splits)
        count = tl.minimum(pixels - split.to(tl.int64) * span, span).to(tl.float32)
        rough += count * share * tl.load(at, mask=mask, other=0.0)
        rough += share * tl.load(at + splits, mask=mask, other=0.0)
    centre = tl.sum(rough, 1)
    firsts = tl.zeros((live.shape[0], BLOCK), tl.float32)
    seconds = tl.zeros((live.shape[0], BLOCK), tl.float32)
    for block in range(0, splits, BLOCK):  # Move each split's sums from its pivot to the centre.
        split = block + lanes
        at, mask = rows[:, None] + split, live[:, None] & (split < splits)
        count = tl.minimum(pixels - split.to(tl.int64) * span, span).to(tl.float32)
        step = tl.where(mask, tl.load(at, mask=mask, other=0.0) - centre[:, None], 0.0)
        first = tl.load(at + splits, mask=mask, other=0.0)
        moved = first + count * step
        firsts += moved
        seconds += tl.load(at + 2 * splits, mask=mask, other=0.0) + step * (moved + first)
    rest = (tl.sum(firsts, 1) * share).to(tl.float64)
    return centre.to(tl.float64) + rest, (tl.sum(seconds, 1) * share).to(tl.float64) - rest * rest


@program("stats")
def norm_finish(
    partials: tl.tensor,
    pre: tl.tensor,
    stats: tl.tensor,
    pixels: tl.int64,
    channels: tl.int32,
    splits: tl.int32,
    span: tl.int32,
    group_size: tl.int32,
    pre_pitch: tl.int32,
    eps: tl.float32,
    WIDTH: tl.constexpr,
    BLOCK: tl.constexpr,
) -> None:
    """One program for each instance and group. `pre` only moves each channel's mean, so it costs no pass."""
    instance, c, live = locate_group(channels, group_size, WIDTH)
    rows = partials + (instance * channels + c) * 3 * splits
    own, variances = _channel_moments(rows, live, pixels, splits, span, BLOCK)
    means = own
    if pre is not None:
        means += tl.load(pre + instance * pre_pitch + c, mask=live, other=0.0).to(tl.float32).to(tl.float64)
    mean = tl.sum(means, 0) / tl.cast(group_size, tl.float64)
    excess = tl.where(live, means - mean, 0.0)
    variance = (tl.sum(variances + excess * excess, 0) / tl.cast(group_size, tl.float64)).to(tl.float32)
    variance = tl.where(variance < 0.0, 0.0, variance)
    inverse = tl.div_rn(1.0, tl.sqrt_rn(variance + tl.cast(eps, tl.float32)))
    centre = (own - excess).to(tl.float32)
    out = stats + instance * STATISTICS * channels + c
    tl.store(out + CENTRE * channels, centre, mask=live)
    tl.store(out + REMAINDER * channels, (own - excess - centre.to(tl.float64)).to(tl.float32), mask=live)
    tl.store(out + INVERSE_DEVIATION * channels, inverse, mask=live)
    tl.store(out + EXCESS * channels, excess.to(tl.float32), mask=live)
    tl.store(out + MEAN * channels, mean.to(tl.float32), mask=live)
    tl.store(out + VARIANCE * channels, variance, mask=live)


@triton.jit
def _blend(
    running: tl.tensor, value: tl.tensor, momentum: tl.tensor, c: tl.tensor, channels: tl.tensor
) -> None:
    old = load_row(running, 0, c, channels)
    tl.debug_barrier()  # Every thread has read the old values before one of them writes.
    tl.store(running + c, old * (1.0 - momentum) + value * momentum, mask=c < channels)


@program("y")
def norm_write(
    x: tl.tensor,
    weight: tl.tensor,
    bias: tl.tensor,
    residual: tl.tensor,
    stats: tl.tensor,
    running_mean: tl.tensor,
    running_var: tl.tensor,
    batches: tl.tensor,
    y: tl.tensor,
    pixels: tl.int64,
    channels: tl.int32,
    splits: tl.int32,
    span: tl.int32,
    ROWS: tl.constexpr,
    COLUMNS: tl.constexpr,
    ALIGNMENT: tl.constexpr,
    momentum: tl.float32,
    slope: tl.float32,
    ACTIVATION: tl.constexpr,
) -> None:
    """The buffers change in this last launch, so a pass whose programs cannot be built changes nothing."""
    channels = aligned(channels, ALIGNMENT)
    instance, split, c, start, count = locate(pixels, channels, splits, span, COLUMNS)
    stats += instance * STATISTICS * channels
    if running_mean is not None:  # noqa: SIM102  # Triton decides the outer test when it compiles.
        if split == 0:
            unbias = tl.cast(pixels, tl.float32) / tl.cast(pixels - 1, tl.float32)
            _blend(running_mean, load_row(stats, MEAN, c, channels), momentum, c, channels)
            _blend(running_var, load_row(stats, VARIANCE, c, channels) * unbias, momentum, c, channels)
    if batches is not None:  # noqa: SIM102
        if tl.program_id(0) == 0:
            seen = tl.load(batches)
            tl.debug_barrier()
            tl.store(batches, seen + 1)
    centre, scale, shift = affine(stats, weight, bias, c, channels)
    for row in range(0, count, ROWS):
        mask = tile(count - row, c, channels, ROWS)
        z = (load_tile(x, start + row, channels, c, mask) - centre) * scale + shift
        if residual is not None:
            z += load_tile(residual, start + row, channels, c, mask)
        store_tile(y, start + row, channels, c, mask, activate(z, slope, ACTIVATION))
