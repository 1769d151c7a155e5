"""Triton functions that the forward and the backward programs share.

The data is `(instances, pixels, channels)`. A program owns a block of channels in one split of an instance's
pixels, and goes through it in tiles. A tile's start is a 64-bit offset, and offsets within it have 32 bits.

Numbers are converted with `tl.cast`, because `torch.compile` makes a constant of each one that equals 1.
"""

import triton
import triton.language as tl

from autotune.kernels.norm.nhwc import spec

CENTRE = tl.constexpr(spec.CENTRE)
REMAINDER = tl.constexpr(spec.REMAINDER)
INVERSE_DEVIATION = tl.constexpr(spec.INVERSE_DEVIATION)
EXCESS = tl.constexpr(spec.EXCESS)
MEAN = tl.constexpr(spec.MEAN)
VARIANCE = tl.constexpr(spec.VARIANCE)
STATISTICS = tl.constexpr(spec.STATISTICS)


@triton.jit
def aligned(size: tl.tensor, ALIGNMENT: tl.constexpr) -> tl.tensor:
    """`size` itself, in a form that shows the compiler that it may load several elements at once."""
    return tl.cast(size, tl.int32) // ALIGNMENT * ALIGNMENT


@triton.jit
def locate(
    pixels: tl.tensor, channels: tl.tensor, splits: tl.tensor, span: tl.tensor, COLUMNS: tl.constexpr
) -> tuple:
    """This program's instance, split and channels, its first pixel and its number of pixels."""
    index = tl.program_id(0)
    blocks = (channels + COLUMNS - 1) // COLUMNS
    c = index % blocks * COLUMNS + tl.arange(0, COLUMNS)
    split = tl.cast(index // blocks % splits, tl.int64)
    instance = tl.cast(index // blocks // splits, tl.int64)
    count = tl.cast(tl.minimum(pixels - split * span, span), tl.int32)
    return instance, split, c, instance * pixels + split * span, count


@triton.jit
def locate_group(channels: tl.tensor, group_size: tl.tensor, WIDTH: tl.constexpr) -> tuple:
    """The instance and the channels of a program that owns one group, and which of those exist."""
    place = tl.cast(tl.program_id(0), tl.int64) * group_size
    return place // channels, place % channels + tl.arange(0, WIDTH), tl.arange(0, WIDTH) < group_size


@triton.jit
def tile(left: tl.tensor, c: tl.tensor, channels: tl.tensor, ROWS: tl.constexpr) -> tl.tensor:
    """The mask of a tile, when `left` of the program's pixels remain."""
    return (tl.arange(0, ROWS) < left)[:, None] & (c < channels)[None, :]


@triton.jit
def _addresses(
    data: tl.tensor, pixel: tl.tensor, pitch: tl.tensor, c: tl.tensor, mask: tl.tensor
) -> tl.tensor:
    return data + pixel * pitch + (tl.arange(0, mask.shape[0])[:, None] * pitch + c[None, :])


@triton.jit
def load_tile(
    data: tl.tensor, pixel: tl.tensor, pitch: tl.tensor, c: tl.tensor, mask: tl.tensor
) -> tl.tensor:
    return tl.load(_addresses(data, pixel, pitch, c, mask), mask=mask, other=0.0).to(tl.float32)


@triton.jit
def store_tile(
    data: tl.tensor, pixel: tl.tensor, pitch: tl.tensor, c: tl.tensor, mask: tl.tensor, values: tl.tensor
) -> None:
    tl.store(_addresses(data, pixel, pitch, c, mask), values.to(data.dtype.element_ty), mask=mask)


@triton.jit
def load_row(table: tl.tensor, row: tl.constexpr, c: tl.tensor, channels: tl.tensor) -> tl.tensor:
    """From a table with one column for each channel."""
    return tl.load(table + row * channels + c, mask=c < channels, other=0.0)


@triton.jit
def affine(stats: tl.tensor, weight: tl.tensor, bias: tl.tensor, c: tl.tensor, channels: tl.tensor) -> tuple:
    """The rows for `(x - centre) * scale + shift`, from the statistics of one instance."""
    scale = load_row(stats, INVERSE_DEVIATION, c, channels)
    if weight is not None:
        scale *= load_row(weight, 0, c, channels)
    shift = -load_row(stats, REMAINDER, c, channels) * scale
    if bias is not None:
        shift += load_row(bias, 0, c, channels)
    return load_row(stats, CENTRE, c, channels)[None, :], scale[None, :], shift[None, :]


@triton.jit
def _clip(z: tl.tensor) -> tl.tensor:
    return tl.where(z < 0.0, 0.0, tl.where(z > 6.0, 6.0, z))  # `minimum` and `maximum` would drop a NaN.


@triton.jit
def activate(z: tl.tensor, slope: tl.tensor, ACTIVATION: tl.constexpr) -> tl.tensor:
    if ACTIVATION == "relu":
        z = tl.where(z < 0.0, 0.0, z)
    elif ACTIVATION == "relu6":
        z = _clip(z)
    elif ACTIVATION == "leaky_relu":
        z = tl.where(z > 0.0, z, z * tl.cast(slope, tl.float32))
    elif ACTIVATION == "silu":
        z = z * tl.sigmoid(z)
    elif ACTIVATION == "hardswish":
        z = z * _clip(z + 3.0) * (1.0 / 6.0)
    return z


@triton.jit
def pull_back(dy: tl.tensor, z: tl.tensor, slope: tl.tensor, ACTIVATION: tl.constexpr) -> tl.tensor:
    """The gradient of the activation's input `z`."""
    if ACTIVATION == "relu":
        dy = tl.where(z <= 0.0, 0.0, dy)
    elif ACTIVATION == "relu6":
        dy = tl.where((z <= 0.0) | (z >= 6.0), 0.0, dy)
    elif ACTIVATION == "leaky_relu":
        dy = tl.where(z > 0.0, dy, dy * tl.cast(slope, tl.float32))
    elif ACTIVATION == "silu":
        sigmoid = tl.sigmoid(z)
        dy = dy * sigmoid * (1.0 + z * (1.0 - sigmoid))
    elif ACTIVATION == "hardswish":
        dy = tl.where(z <= -3.0, 0.0, tl.where(z >= 3.0, dy, dy * (z * (1.0 / 3.0) + 0.5)))
    return dy
