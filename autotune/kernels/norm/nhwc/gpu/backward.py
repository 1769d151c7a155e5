"""The backward pass: sum each split, finish the sums per group, write the input's gradient."""

import triton.language as tl

from autotune.kernels.norm.nhwc.gpu.shared import (
    INVERSE_DEVIATION,
    RESIDUAL,
    affine,
    aligned,
    locate,
    program,
    pull_back,
    statistic,
    tile,
)


@program
def sum_splits(
    dy: tl.tensor,
    x: tl.tensor,
    weight: tl.tensor,
    bias: tl.tensor,
    stats: tl.tensor,
    dbiases: tl.tensor,
    dweights: tl.tensor,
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
    """Each split's share of the gradients of the bias and the weight."""
    channels = aligned(channels, ALIGNMENT)
    instance, split, c, start, count = locate(pixels, channels, splits, span, COLUMNS)
    centre, scale, shift = affine(stats, weight, bias, instance, c, channels)
    first = tl.zeros((ROWS, COLUMNS), tl.float32)
    second = tl.zeros((ROWS, COLUMNS), tl.float32)
    for row in range(0, span, ROWS):
        offsets, mask = tile(row, count, c, channels, ROWS)
        distance = tl.where(
            mask, tl.load(x + start + offsets, mask=mask, other=0.0).to(tl.float32) - centre, 0.0
        )
        dz = tl.load(dy + start + offsets, mask=mask, other=0.0).to(tl.float32)
        dz = pull_back(dz, distance * scale + shift, slope, ACTIVATION)
        first += dz
        second += dz * distance
    dbias = tl.sum(first, 0)
    dweight = tl.sum(second, 0) - dbias * statistic(stats, instance, c, channels, RESIDUAL)
    dweight *= statistic(stats, instance, c, channels, INVERSE_DEVIATION)
    out = (instance * channels + c) * splits + split
    tl.store(dbiases + out, dbias, mask=c < channels)
    tl.store(dweights + out, dweight, mask=c < channels)


@program
def finish(
    dbiases: tl.tensor,
    dweights: tl.tensor,
    weight: tl.tensor,
    means: tl.tensor,
    channels: tl.tensor,
    splits: tl.tensor,
    group_size: tl.tensor,
    reciprocal: tl.tensor,
    BLOCK: tl.constexpr,
) -> None:
    """Per instance and group: the means of the normalised value's gradient and of their product."""
    group = tl.program_id(0).to(tl.int64)
    place = group * group_size
    entries = group_size * splits
    firsts = tl.zeros((BLOCK,), tl.float32)
    seconds = tl.zeros((BLOCK,), tl.float32)
    for block in range(0, entries, BLOCK):
        i = block + tl.arange(0, BLOCK)
        first = tl.load(dbiases + place * splits + i, mask=i < entries, other=0.0)
        second = tl.load(dweights + place * splits + i, mask=i < entries, other=0.0)
        if weight is not None:
            factor = tl.load(weight + place % channels + i // splits, mask=i < entries, other=0.0)
            first *= factor
            second *= factor
        firsts += first
        seconds += second
    tl.store(means + group * 2, tl.sum(firsts, 0) * reciprocal)
    tl.store(means + group * 2 + 1, tl.sum(seconds, 0) * reciprocal)


@program
def write(
    dy: tl.tensor,
    x: tl.tensor,
    weight: tl.tensor,
    bias: tl.tensor,
    stats: tl.tensor,
    means: tl.tensor,
    dx: tl.tensor,
    slope: tl.tensor,
    group_size: tl.tensor,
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
    inverse = statistic(stats, instance, c, channels, INVERSE_DEVIATION)
    group = means + (instance * channels + c) // group_size * 2
    tilt = -tl.load(group + 1, mask=c < channels, other=0.0) * inverse * inverse
    offset = -tl.load(group, mask=c < channels, other=0.0) * inverse
    offset -= tilt * statistic(stats, instance, c, channels, RESIDUAL)
    for row in range(0, span, ROWS):
        offsets, mask = tile(row, count, c, channels, ROWS)
        distance = tl.load(x + start + offsets, mask=mask, other=0.0).to(tl.float32) - centre
        dz = tl.load(dy + start + offsets, mask=mask, other=0.0).to(tl.float32)
        dz = pull_back(dz, distance * scale + shift, slope, ACTIVATION)
        result = dz * scale + (distance * tilt[None, :] + offset[None, :])
        tl.store(dx + start + offsets, result.to(dx.dtype.element_ty), mask=mask)
