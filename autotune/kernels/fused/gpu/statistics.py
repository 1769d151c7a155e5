"""The Triton programs for pooled statistics. They are the same for every chain."""

import triton
import triton.language as tl

from autotune.kernels.fused import problem
from autotune.kernels.fused.gpu.tiles import aligned, load_tile, locate, partial_sums_of
from autotune.kernels.gpu.build import Program

CENTRE, REMAINDER, INVERSE_DEVIATION, EXCESS, MEAN, VARIANCE, PRE, WEIGHT, BIAS = map(
    tl.constexpr, range(problem.STATISTICS)
)
COUNT, PIVOT, FIRST, SECOND = map(tl.constexpr, range(problem.MOMENTS))
TILT, OFFSET, DPRE, FINISHED = map(tl.constexpr, range(problem.FINISHED + 1))


@Program
def norm_sums(
    x: tl.tensor,
    moments: tl.tensor,
    pixels: tl.int64,
    channels: tl.int32,
    instances: tl.int32,
    splits: tl.int32,
    span: tl.int32,
    folds: tl.int32,
    ROWS: tl.constexpr,
    COLUMNS: tl.constexpr,
    VECTOR: tl.constexpr,
) -> None:
    """The pivot is the mean of the first tile, so that neither a large mean nor an outlier costs digits."""
    channels = aligned(channels, VECTOR)
    instance, split, fold, c, start, count = locate(pixels, channels, splits, span, folds, COLUMNS)
    pixel = tl.arange(0, ROWS)[:, None] * folds + fold
    lines = ((count - fold + folds - 1) // folds).to(tl.float32)
    head = load_tile(x, start, pixel, c, channels, pixel < count)
    pivot = tl.sum(head, 0)[None, :] / tl.maximum(tl.minimum(lines, ROWS), 1.0)
    first = tl.where(pixel < count, head - pivot, 0.0)
    second = first * first
    for done in range(ROWS * folds, count, ROWS * folds):
        mask = pixel < count - done
        distance = tl.where(mask, load_tile(x, start + done, pixel, c, channels, mask) - pivot, 0.0)
        first += distance
        second += distance * distance
    parts = splits * folds
    out = moments + instance * parts + split * folds + fold
    tl.store(partial_sums_of(out, COUNT, c, channels, instances, parts), lines)
    tl.store(partial_sums_of(out, PIVOT, c, channels, instances, parts), pivot)
    tl.store(partial_sums_of(out, FIRST, c, channels, instances, parts), tl.sum(first, 0)[None, :])
    tl.store(partial_sums_of(out, SECOND, c, channels, instances, parts), tl.sum(second, 0)[None, :])


@triton.jit
def _locate_group(group: tl.tensor, channels: tl.tensor, group_size: tl.tensor, WIDTH: tl.constexpr) -> tuple:
    """The instance and the channels of a group, and which of those exist."""
    place = group.to(tl.int64) * group_size
    return place // channels, place % channels + tl.arange(0, WIDTH), tl.arange(0, WIDTH) < group_size


@triton.jit
def _blend(running: tl.tensor, value: tl.tensor, momentum: tl.tensor, live: tl.tensor) -> None:
    old = tl.load(running, mask=live, other=0.0)
    tl.debug_barrier()  # Every thread has read the old values before one of them writes.
    tl.store(running, old * (1.0 - momentum) + value * momentum, mask=live)


@Program
def norm_finish(
    moments: tl.tensor,
    pre: tl.tensor,
    weight: tl.tensor,
    bias: tl.tensor,
    stats: tl.tensor,
    running_mean: tl.tensor,
    running_var: tl.tensor,
    batches: tl.tensor,
    pixels: tl.int64,
    channels: tl.int32,
    instances: tl.int32,
    parts: tl.int32,
    group_size: tl.int32,
    WIDTH: tl.constexpr,
    BLOCK: tl.constexpr,
    pre_pitch: tl.int32,
    eps: tl.float32,
    momentum: tl.float32,
) -> None:
    """One program for each instance and group. It moves each part's sums to the first part's pivot."""
    instance, c, live = _locate_group(tl.program_id(0), channels, group_size, WIDTH)
    rows = partial_sums_of(moments + instance * parts, 0, c, channels, instances, parts)
    row = channels.to(tl.int64) * instances * parts
    origin = tl.load(rows + row * PIVOT, mask=live, other=0.0).to(tl.float64)
    firsts, seconds = tl.zeros((WIDTH, BLOCK), tl.float64), tl.zeros((WIDTH, BLOCK), tl.float64)
    for block in range(0, parts, BLOCK):
        part = block + tl.arange(0, BLOCK)[None, :]
        at, mask = rows[:, None] + part, live[:, None] & (part < parts)
        step = tl.load(at + row * PIVOT, mask=mask, other=0.0).to(tl.float64) - origin[:, None]
        first = tl.load(at + row * FIRST, mask=mask, other=0.0).to(tl.float64)
        moved = first + tl.load(at + row * COUNT, mask=mask, other=0.0).to(tl.float64) * step
        firsts += moved
        seconds += tl.load(at + row * SECOND, mask=mask, other=0.0).to(tl.float64) + step * (moved + first)
    count, size = pixels.to(tl.float64), group_size.to(tl.float64)
    rest = tl.sum(firsts, 1) / count
    own, variances = origin + rest, tl.sum(seconds, 1) / count - rest * rest
    means = own
    if pre is not None:
        shift = tl.load(pre + instance * pre_pitch + c, mask=live, other=0.0).to(tl.float32)
        means += shift.to(tl.float64)
    mean = tl.sum(means, 0) / size
    excess = tl.where(live, means - mean, 0.0)
    variance = (tl.sum(variances + excess * excess, 0) / size).to(tl.float32)
    variance = tl.where(variance < 0.0, 0.0, variance)
    centre = (own - excess).to(tl.float32)
    out, row = stats + instance * channels + c, channels.to(tl.int64) * instances
    tl.store(out + row * CENTRE, centre, mask=live)
    tl.store(out + row * REMAINDER, (own - excess - centre.to(tl.float64)).to(tl.float32), mask=live)
    tl.store(out + row * INVERSE_DEVIATION, tl.div_rn(1.0, tl.sqrt_rn(variance + eps)), mask=live)
    tl.store(out + row * EXCESS, excess.to(tl.float32), mask=live)
    tl.store(out + row * MEAN, mean.to(tl.float32), mask=live)
    tl.store(out + row * VARIANCE, variance, mask=live)
    if pre is not None:
        tl.store(out + row * PRE, shift, mask=live)
    if weight is not None:
        tl.store(out + row * WEIGHT, tl.load(weight + c, mask=live, other=0.0), mask=live)
    if bias is not None:
        tl.store(out + row * BIAS, tl.load(bias + c, mask=live, other=0.0), mask=live)
    if running_mean is not None:
        _blend(running_mean + c, mean.to(tl.float32), momentum, live)
        _blend(running_var + c, variance * (count / (count - 1)).to(tl.float32), momentum, live)
    if batches is not None:  # noqa: SIM102  # Triton decides the outer test when it compiles.
        if tl.program_id(0) == 0:
            seen = tl.load(batches)
            tl.debug_barrier()
            tl.store(batches, seen + 1)


@Program
def norm_gradient_finish(
    partials: tl.tensor,
    stats: tl.tensor,
    totals: tl.tensor,
    pixels: tl.int64,
    channels: tl.int32,
    instances: tl.int32,
    parts: tl.int32,
    group_size: tl.int32,
    WIDTH: tl.constexpr,
    BLOCK: tl.constexpr,
) -> None:
    """One program for each instance and group, and for each row of `partials` from the second on.

    The programs of the second row also add up the first, and find how the statistics pass the gradient on.
    """
    groups = instances * (channels // group_size)
    instance, c, live = _locate_group(tl.program_id(0) % groups, channels, group_size, WIDTH)
    own = tl.program_id(0) // groups + 1
    first_row = partial_sums_of(partials + instance * parts, 0, c, channels, instances, parts)[:, None]
    own_row = partial_sums_of(partials + instance * parts, own, c, channels, instances, parts)[:, None]
    firsts, seconds = tl.zeros((WIDTH, BLOCK), tl.float32), tl.zeros((WIDTH, BLOCK), tl.float32)
    for block in range(0, parts, BLOCK):
        part = block + tl.arange(0, BLOCK)[None, :]
        firsts += tl.load(first_row + part, mask=live[:, None] & (part < parts) & (own == 1), other=0.0)
        seconds += tl.load(own_row + part, mask=live[:, None] & (part < parts), other=0.0)
    first, second = tl.sum(firsts, 1), tl.sum(seconds, 1)
    place, row = instance * channels + c, channels.to(tl.int64) * instances
    if own > 1:
        tl.store(totals + place + row * (own - 2 + FINISHED), second, mask=live)
    else:
        inverse = tl.load(stats + place + row * INVERSE_DEVIATION, mask=live, other=0.0)
        remainder = tl.load(stats + place + row * REMAINDER, mask=live, other=0.0)
        excess = tl.load(stats + place + row * EXCESS, mask=live, other=0.0)
        level = tl.sum(first, 0) / group_size.to(tl.float32)
        trend = tl.sum(second, 0) / group_size.to(tl.float32) * inverse
        share = -inverse / pixels.to(tl.float32)
        tl.store(totals + place + row * TILT, trend * share, mask=live)
        tl.store(totals + place + row * OFFSET, (level - trend * remainder) * share, mask=live)
        # The sum of dx over a channel's pixels. A channel with a group of its own loses `pre` with its mean.
        dpre = inverse * (first - level - trend * excess)
        tl.store(totals + place + row * DPRE, tl.where(group_size > 1, dpre, dpre * 0.0), mask=live)
