"""The two passes in Triton. A tile holds whole pixels."""

import triton
import triton.language as tl
from torch import Tensor

from autotune.kernels.gpu.launch import program
from autotune.kernels.norm.channel import MOST_CHANNELS
from autotune.kernels.norm.nhwc.gpu.shared import activate, aligned, pull_back
from autotune.kernels.norm.pixelwise.function import Spec, Vectors
from autotune.kernels.norm.pixelwise.gpu import launch, share, store_sums, vector


def forward(x: Tensor, residual: None, vectors: Vectors, spec: Spec, y: Tensor) -> None:
    launch(channel_forward, y, (x, *vectors[:2], y), spec, MOST_CHANNELS)


def backward(
    dy: Tensor,
    pitch: int,
    x: Tensor,
    y: None,
    vectors: Vectors,
    spec: Spec,
    dx: Tensor,
    dz: None,
    learns: bool,
) -> Tensor | None:
    tensors = (dy, x, *vectors[:2], dx)
    return launch(channel_backward, dx, tensors, spec, MOST_CHANNELS, pitch=pitch, learns=learns)


@triton.jit
def _mean(values: tl.tensor, channels: tl.tensor) -> tl.tensor:
    return tl.sum(values, 1)[:, None] / channels


@triton.jit
def _standardise(
    x: tl.tensor, mask: tl.tensor, channels: tl.tensor, eps: tl.tensor, KIND: tl.constexpr
) -> tuple:
    """The `n` of the tile at `x`, and the inverse of each pixel's deviation."""
    d = tl.load(x, mask=mask, other=0.0).to(tl.float32)
    if KIND == "layer":
        # One fp32 number is too coarse for a mean of many deviations, so the mean is taken off twice.
        d = tl.where(mask, d - _mean(d, channels), 0.0)
        d = tl.where(mask, d - _mean(d, channels), 0.0)
    inverse = tl.rsqrt(_mean(d * d, channels) + eps)
    return d * inverse, inverse


@program("y")
def channel_forward(
    x: tl.tensor,
    weight: tl.tensor,
    bias: tl.tensor,
    y: tl.tensor,
    pixels: tl.int64,
    channels: tl.int32,
    span: tl.int64,
    eps: tl.float32,
    slope: tl.float32,
    KIND: tl.constexpr,
    ACTIVATION: tl.constexpr,
    ROWS: tl.constexpr,
    COLUMNS: tl.constexpr,
    ALIGNMENT: tl.constexpr,
) -> None:
    channels = aligned(channels, ALIGNMENT)
    _, first, end, c = share(pixels, channels, span, COLUMNS)
    scale, shift = vector(weight, c, channels, 1.0), vector(bias, c, channels, 0.0)
    for row in range(first, end, ROWS):
        rows = row + tl.arange(0, ROWS).to(tl.int64)[:, None]
        at, mask = rows * channels + c, (rows < end) & (c < channels)
        n, _inverse = _standardise(x + at, mask, channels, eps, KIND)
        tl.store(y + at, activate(n * scale + shift, slope, ACTIVATION), mask=mask)


@program("dx", "sums")
def channel_backward(
    dy: tl.tensor,
    x: tl.tensor,
    weight: tl.tensor,
    bias: tl.tensor,
    dx: tl.tensor,
    sums: tl.tensor,
    pixels: tl.int64,
    channels: tl.int32,
    span: tl.int64,
    pitch: tl.int64,
    eps: tl.float32,
    slope: tl.float32,
    KIND: tl.constexpr,
    ACTIVATION: tl.constexpr,
    ROWS: tl.constexpr,
    COLUMNS: tl.constexpr,
    ALIGNMENT: tl.constexpr,
) -> None:
    channels, pitch = aligned(channels, ALIGNMENT), aligned(pitch, ALIGNMENT)
    part, first, end, c = share(pixels, channels, span, COLUMNS)
    scale, shift = vector(weight, c, channels, 1.0), vector(bias, c, channels, 0.0)
    dweight, dbias = tl.zeros((ROWS, COLUMNS), tl.float32), tl.zeros((ROWS, COLUMNS), tl.float32)
    for row in range(first, end, ROWS):
        rows = row + tl.arange(0, ROWS).to(tl.int64)[:, None]
        at, mask = rows * channels + c, (rows < end) & (c < channels)
        n, inverse = _standardise(x + at, mask, channels, eps, KIND)
        dz = tl.load(dy + rows * pitch + c, mask=mask, other=0.0).to(tl.float32)
        dz = pull_back(dz, n * scale + shift, slope, ACTIVATION)
        g = dz * scale
        projected = g - n * _mean(g * n, channels)
        if KIND == "layer":
            projected -= _mean(g, channels)
        tl.store(dx + at, projected * inverse, mask=mask)
        if sums is not None:
            dweight += dz * n
            dbias += dz
    if sums is not None:
        store_sums(sums, part, c, channels, dweight, dbias)
