"""The backward pass: sum each split, finish the sums of each group, write the gradients.

`scratch` has `room` numbers for each instance: a table of FINISHED rows with a column for each channel, and
then for each channel two rows of `splits` partial sums. `dz` is the gradient of the activation's input.
"""

import triton
import triton.language as tl

from autotune.kernels.gpu.launch import program
from autotune.kernels.norm.nhwc.gpu.shared import (
    EXCESS,
    INVERSE_DEVIATION,
    REMAINDER,
    STATISTICS,
    affine,
    aligned,
    load_row,
    load_tile,
    locate,
    locate_group,
    pull_back,
    store_tile,
    tile,
)

# dx = dz * scale + (x - centre) * TILT + OFFSET. The other rows are an instance's share of three gradients.
TILT, OFFSET, DWEIGHT, DBIAS, DPRE, FINISHED = (tl.constexpr(row) for row in range(6))
_INSTANCES = tl.constexpr(16)  # That are added up at once.


@program("scratch", "dresidual")
def norm_gradient_sums(
    dy: tl.tensor,
    x: tl.tensor,
    weight: tl.tensor,
    bias: tl.tensor,
    y: tl.tensor,
    stats: tl.tensor,
    scratch: tl.tensor,
    dresidual: tl.tensor,
    pixels: tl.int64,
    channels: tl.int32,
    splits: tl.int32,
    span: tl.int32,
    ROWS: tl.constexpr,
    COLUMNS: tl.constexpr,
    ALIGNMENT: tl.constexpr,
    room: tl.int64,
    pitch: tl.int32,
    slope: tl.float32,
    ACTIVATION: tl.constexpr,
) -> None:
    """Sum `dz` and `dz * (x - centre)`. After a residual sum, the sign of `y` stands for that of `z`."""
    channels, pitch = aligned(channels, ALIGNMENT), aligned(pitch, ALIGNMENT)
    instance, split, c, start, count = locate(pixels, channels, splits, span, COLUMNS)
    centre, scale, shift = affine(stats + instance * STATISTICS * channels, weight, bias, c, channels)
    first = tl.zeros((ROWS, COLUMNS), tl.float32)
    second = tl.zeros((ROWS, COLUMNS), tl.float32)
    for row in range(0, count, ROWS):
        mask = tile(count - row, c, channels, ROWS)
        distance = load_tile(x, start + row, channels, c, mask) - centre
        dz = load_tile(dy, start + row, pitch, c, mask)
        if y is not None:
            dz = pull_back(dz, load_tile(y, start + row, channels, c, mask), slope, ACTIVATION)
            store_tile(dresidual, start + row, channels, c, mask, dz)
        else:
            dz = pull_back(dz, distance * scale + shift, slope, ACTIVATION)
        first += dz
        second += dz * distance
    out = scratch + instance * room + FINISHED * channels + c.to(tl.int64) * 2 * splits + split
    tl.store(out, tl.sum(first, 0), mask=c < channels)
    tl.store(out + splits, tl.sum(second, 0), mask=c < channels)


@program("scratch", "dpre_of_samples")
def norm_gradient_finish(
    weight: tl.tensor,
    stats: tl.tensor,
    scratch: tl.tensor,
    dpre_of_samples: tl.tensor,
    pixels: tl.int64,
    channels: tl.int32,
    splits: tl.int32,
    group_size: tl.int32,
    room: tl.int64,
    WIDTH: tl.constexpr,
    BLOCK: tl.constexpr,
) -> None:
    """One program for each instance and group."""
    instance, c, live = locate_group(channels, group_size, WIDTH)
    stats += instance * STATISTICS * channels
    scratch += instance * room
    firsts = tl.zeros((WIDTH, BLOCK), tl.float32)
    seconds = tl.zeros((WIDTH, BLOCK), tl.float32)
    for block in range(0, splits, BLOCK):
        split = block + tl.arange(0, BLOCK)[None, :]
        at = scratch + FINISHED * channels + c[:, None] * 2 * splits + split
        firsts += tl.load(at, mask=live[:, None] & (split < splits), other=0.0)
        seconds += tl.load(at + splits, mask=live[:, None] & (split < splits), other=0.0)
    inverse, remainder = (
        load_row(stats, INVERSE_DEVIATION, c, channels),
        load_row(stats, REMAINDER, c, channels),
    )
    dbias = tl.sum(firsts, 1)
    dweight = (tl.sum(seconds, 1) - dbias * remainder) * inverse
    tl.store(scratch + DBIAS * channels + c, dbias, mask=live)
    tl.store(scratch + DWEIGHT * channels + c, dweight, mask=live)
    if weight is not None:
        dbias *= load_row(weight, 0, c, channels)
        dweight *= load_row(weight, 0, c, channels)
    level = tl.sum(tl.where(live, dbias, 0.0), 0) / tl.cast(group_size, tl.float32)
    trend = tl.sum(tl.where(live, dweight, 0.0), 0) / tl.cast(group_size, tl.float32) * inverse
    share = -inverse / tl.cast(pixels, tl.float32)
    tl.store(scratch + TILT * channels + c, trend * share, mask=live)
    tl.store(scratch + OFFSET * channels + c, (level - trend * remainder) * share, mask=live)
    # The sum of dx over a channel's pixels. A channel with a group of its own loses `pre` with its mean.
    total = inverse * (dbias - level - trend * load_row(stats, EXCESS, c, channels))
    total = tl.where(group_size > 1, total, total * 0.0)
    tl.store(scratch + DPRE * channels + c, total, mask=live)
    if dpre_of_samples is not None:
        tl.store(
            dpre_of_samples + instance * channels + c, total.to(dpre_of_samples.dtype.element_ty), mask=live
        )


@triton.jit
def _add_up(
    out: tl.tensor, rows: tl.tensor, instances: tl.tensor, room: tl.tensor, c: tl.tensor, channels: tl.tensor
) -> None:
    """Sum one row of `scratch` over the instances."""
    total = tl.zeros((_INSTANCES, c.shape[0]), tl.float32)
    for block in range(0, instances, _INSTANCES):
        instance = (block + tl.arange(0, _INSTANCES)).to(tl.int64)[:, None]
        mask = (instance < instances) & (c < channels)[None, :]
        total += tl.load(rows + instance * room + c[None, :], mask=mask, other=0.0)
    tl.store(out + c, tl.sum(total, 0).to(out.dtype.element_ty), mask=c < channels)


@program("dx", "dweight", "dbias", "dpre")
def norm_gradient_write(
    upstream: tl.tensor,
    x: tl.tensor,
    weight: tl.tensor,
    bias: tl.tensor,
    stats: tl.tensor,
    scratch: tl.tensor,
    dx: tl.tensor,
    dweight: tl.tensor,
    dbias: tl.tensor,
    dpre: tl.tensor,
    pixels: tl.int64,
    channels: tl.int32,
    splits: tl.int32,
    span: tl.int32,
    ROWS: tl.constexpr,
    COLUMNS: tl.constexpr,
    ALIGNMENT: tl.constexpr,
    instances: tl.int32,
    room: tl.int64,
    pitch: tl.int32,
    slope: tl.float32,
    ACTIVATION: tl.constexpr,
) -> None:
    """`upstream` is `dy`, or the residual's gradient, which has passed the activation already."""
    channels, pitch = aligned(channels, ALIGNMENT), aligned(pitch, ALIGNMENT)
    instance, split, c, start, count = locate(pixels, channels, splits, span, COLUMNS)
    room = tl.cast(room, tl.int64) // ALIGNMENT * ALIGNMENT
    if instance + split == 0:  # The first programs also write the parameters' gradients.
        if dweight is not None:
            _add_up(dweight, scratch + DWEIGHT * channels, instances, room, c, channels)
        if dbias is not None:
            _add_up(dbias, scratch + DBIAS * channels, instances, room, c, channels)
        if dpre is not None:
            _add_up(dpre, scratch + DPRE * channels, instances, room, c, channels)
    centre, scale, shift = affine(stats + instance * STATISTICS * channels, weight, bias, c, channels)
    tilt = load_row(scratch + instance * room, TILT, c, channels)[None, :]
    offset = load_row(scratch + instance * room, OFFSET, c, channels)[None, :]
    for row in range(0, count, ROWS):
        mask = tile(count - row, c, channels, ROWS)
        distance = load_tile(x, start + row, channels, c, mask) - centre
        dz = pull_back(
            load_tile(upstream, start + row, pitch, c, mask), distance * scale + shift, slope, ACTIVATION
        )
        store_tile(dx, start + row, channels, c, mask, dz * scale + (distance * tilt + offset))
