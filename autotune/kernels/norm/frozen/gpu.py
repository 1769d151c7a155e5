"""The two passes in Triton."""

import triton
import triton.language as tl
from torch import Tensor

from autotune.kernels.gpu.launch import program
from autotune.kernels.norm.nhwc.gpu.shared import activate, aligned, pull_back
from autotune.kernels.norm.pixelwise.function import Spec, Vectors
from autotune.kernels.norm.pixelwise.gpu import launch, share, store_sums, vector

_WIDEST = 64  # Channels in a tile: a whole cache line in 16 bits, and one program for most layers.


def forward(x: Tensor, residual: Tensor | None, vectors: Vectors, spec: Spec, y: Tensor) -> None:
    launch(frozen_forward, y, (x, residual, *vectors, y), spec, _WIDEST)


def backward(
    dy: Tensor,
    pitch: int,
    x: Tensor | None,
    y: Tensor | None,
    vectors: Vectors,
    spec: Spec,
    dx: Tensor,
    dz: Tensor | None,
    learns: bool,
) -> Tensor | None:
    return launch(
        frozen_backward, dx, (dy, x, y, *vectors, dx, dz), spec, _WIDEST, pitch=pitch, learns=learns
    )


@triton.jit
def _inverse_deviation(var: tl.tensor, c: tl.tensor, channels: tl.tensor, eps: tl.tensor) -> tl.tensor:
    found = vector(var, c, channels, 1.0)
    if var is not None:
        found = tl.rsqrt(found + eps)
    return found


@program("y")
def frozen_forward(
    x: tl.tensor,
    residual: tl.tensor,
    weight: tl.tensor,
    bias: tl.tensor,
    mean: tl.tensor,
    var: tl.tensor,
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
    centre, shift = vector(mean, c, channels, 0.0), vector(bias, c, channels, 0.0)
    scale = vector(weight, c, channels, 1.0) * _inverse_deviation(var, c, channels, eps)
    for row in range(first, end, ROWS):
        rows = row + tl.arange(0, ROWS).to(tl.int64)[:, None]
        at, mask = rows * channels + c, (rows < end) & (c < channels)
        z = (tl.load(x + at, mask=mask, other=0.0).to(tl.float32) - centre) * scale + shift
        if residual is not None:
            z += tl.load(residual + at, mask=mask, other=0.0).to(tl.float32)
        tl.store(y + at, activate(z, slope, ACTIVATION), mask=mask)


@program("dx", "dz", "sums")
def frozen_backward(
    dy: tl.tensor,
    x: tl.tensor,
    y: tl.tensor,
    weight: tl.tensor,
    bias: tl.tensor,
    mean: tl.tensor,
    var: tl.tensor,
    dx: tl.tensor,
    dz: tl.tensor,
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
    centre, shift = vector(mean, c, channels, 0.0), vector(bias, c, channels, 0.0)
    inverse = _inverse_deviation(var, c, channels, eps)
    scale = vector(weight, c, channels, 1.0) * inverse
    dweight, dbias = tl.zeros((ROWS, COLUMNS), tl.float32), tl.zeros((ROWS, COLUMNS), tl.float32)
    for row in range(first, end, ROWS):
        rows = row + tl.arange(0, ROWS).to(tl.int64)[:, None]
        at, mask = rows * channels + c, (rows < end) & (c < channels)
        gradient = tl.load(dy + rows * pitch + c, mask=mask, other=0.0).to(tl.float32)
        if x is not None:
            centred = tl.load(x + at, mask=mask, other=0.0).to(tl.float32) - centre
        if y is not None:  # A ReLU's output tells its derivative as well as its input does.
            gradient = pull_back(
                gradient, tl.load(y + at, mask=mask, other=0.0).to(tl.float32), slope, ACTIVATION
            )
        elif x is not None:
            gradient = pull_back(gradient, centred * scale + shift, slope, ACTIVATION)
        tl.store(dx + at, gradient * scale, mask=mask)
        if dz is not None:
            tl.store(dz + at, gradient, mask=mask)
        if sums is not None:
            dweight += gradient * centred
            dbias += gradient
    if sums is not None:
        store_sums(sums, part, c, channels, dweight * inverse, dbias)
