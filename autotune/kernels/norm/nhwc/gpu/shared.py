"""Triton functions that the forward and the backward programs share.

The data is `(instances, pixels, channels)`. A program owns a block of channels in one split of an instance's
pixels. Offsets are 64-bit, the grid has one dimension, and all arithmetic is fp32. Sizes are annotated as
`tl.tensor`, because Triton takes `int` to mean 32 bits.
"""

import triton
import triton.language as tl

from autotune.kernels.norm.nhwc import spec

CENTRE = tl.constexpr(spec.CENTRE)
RESIDUAL = tl.constexpr(spec.RESIDUAL)
INVERSE_DEVIATION = tl.constexpr(spec.INVERSE_DEVIATION)
VARIANCE = tl.constexpr(spec.VARIANCE)
STATISTICS = tl.constexpr(spec.STATISTICS)


# Triton would compile a program anew for each size that is 1 or a multiple of 16.
program = triton.jit(do_not_specialize=("pixels", "channels", "splits", "span", "group_size"))


@triton.jit
def aligned(channels: tl.tensor, ALIGNMENT: tl.constexpr) -> tl.tensor:
    """`channels` itself, in a form that shows the compiler that it may load several at once."""
    return channels // ALIGNMENT * ALIGNMENT


@triton.jit
def locate(
    pixels: tl.tensor, channels: tl.tensor, splits: tl.tensor, span: tl.tensor, COLUMNS: tl.constexpr
) -> tuple:
    """This program's instance, split and channels, its first pixel's offset and its number of pixels."""
    index = tl.program_id(0).to(tl.int64)
    blocks = (channels + COLUMNS - 1) // COLUMNS
    c = (index % blocks).to(tl.int32) * COLUMNS + tl.arange(0, COLUMNS)
    split = index // blocks % splits
    instance = index // blocks // splits
    start = (instance * pixels + split * span) * channels
    return instance, split, c, start, tl.minimum(pixels - split * span, span)


@triton.jit
def tile(row: tl.tensor, count: tl.tensor, c: tl.tensor, channels: tl.tensor, ROWS: tl.constexpr) -> tuple:
    """The offsets and the mask of the tile that starts at a program's pixel number `row`."""
    rows = row + tl.arange(0, ROWS).to(tl.int64)
    return rows[:, None] * channels + c[None, :], (rows < count)[:, None] & (c < channels)[None, :]


@triton.jit
def statistic(
    stats: tl.tensor, instance: tl.tensor, c: tl.tensor, channels: tl.tensor, index: tl.constexpr
) -> tl.tensor:
    return tl.load(stats + (instance * STATISTICS + index) * channels + c, mask=c < channels, other=0.0)


@triton.jit
def affine(
    stats: tl.tensor,
    weight: tl.tensor,
    bias: tl.tensor,
    instance: tl.tensor,
    c: tl.tensor,
    channels: tl.tensor,
) -> tuple:
    """The rows for `(x - centre) * scale + shift`."""
    scale = statistic(stats, instance, c, channels, INVERSE_DEVIATION)
    if weight is not None:
        scale *= tl.load(weight + c, mask=c < channels, other=0.0)
    shift = -statistic(stats, instance, c, channels, RESIDUAL) * scale
    if bias is not None:
        shift += tl.load(bias + c, mask=c < channels, other=0.0)
    return statistic(stats, instance, c, channels, CENTRE)[None, :], scale[None, :], shift[None, :]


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
        z = tl.where(z > 0.0, z, z * slope)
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
        dy = tl.where(z > 0.0, dy, dy * slope)
    elif ACTIVATION == "silu":
        sigmoid = tl.sigmoid(z)
        dy = dy * sigmoid * (1.0 + z * (1.0 - sigmoid))
    elif ACTIVATION == "hardswish":
        dy = tl.where(z <= -3.0, 0.0, tl.where(z >= 3.0, dy, dy * (z * (1.0 / 3.0) + 0.5)))
    return dy
