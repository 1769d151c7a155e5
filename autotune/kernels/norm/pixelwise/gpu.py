"""Launching a Triton pass. Each program walks down a run of pixels, in tiles of ROWS by COLUMNS channels."""

import functools
from collections.abc import Sequence
from math import gcd
from typing import Any

import torch
import triton
import triton.language as tl
from torch import Tensor

from autotune.kernels.gpu.build import Program
from autotune.kernels.gpu.launch import Launch, processors
from autotune.kernels.norm.pixelwise.function import Spec
from autotune.kernels.tensors import VECTOR

_TILE = 2048  # Elements, unless one pixel has more: two 16-byte loads for each thread of four warps.
_PER_WARP = 512
_PROGRAMS_PER_PROCESSOR = 8  # Enough to hide the memory's latency, and few enough parts to add up.


def launch(
    program: Program,
    like: Tensor,
    tensors: Sequence[Tensor | None],
    spec: Spec,
    widest: int,
    *,
    pitch: int | None = None,
    learns: bool = False,
) -> Tensor | None:
    """Run `program` over a map of the shape of `like`, in tiles of at most `widest` channels.

    A backward program gets the `pitch` of `dy`, and after `tensors` the room for the parameters' gradients.
    """
    dtypes = tuple(None if tensor is None else tensor.dtype for tensor in tensors)
    run, parts = _plan(program, like.shape, like.device, dtypes, spec, widest, pitch, learns)
    if pitch is None:
        run(*tensors)
        return None
    sums = like.new_empty((parts, 2, like.shape[1]), dtype=torch.float32) if learns else None
    run(*tensors, sums)
    return sums


@functools.lru_cache(maxsize=4096)
def _plan(
    program: Program,
    shape: torch.Size,
    device: torch.device,
    dtypes: tuple[Any, ...],
    spec: Spec,
    widest: int,
    pitch: int | None,
    learns: bool,
) -> tuple[Launch, int]:
    """The launch and its number of runs of pixels. `dtypes` and `learns` only tell launches apart."""
    channels = shape[1]
    pixels = shape.numel() // channels
    columns = min(widest, max(VECTOR, triton.next_power_of_2(channels)))
    rows, blocks = max(1, _TILE // columns), triton.cdiv(channels, columns)
    wanted = max(1, _PROGRAMS_PER_PROCESSOR * processors(device) // blocks)
    span = rows * triton.cdiv(pixels, rows * wanted)
    parts = triton.cdiv(pixels, span)
    numbers = (pixels, channels, span, *(() if pitch is None else (pitch,)), spec.eps, spec.slope)
    constants = (spec.kind, spec.activation, rows, columns, gcd(channels, VECTOR))
    return Launch(program, device, parts * blocks, rows * columns // _PER_WARP, *numbers, *constants), parts


@triton.jit
def share(pixels: tl.tensor, channels: tl.tensor, span: tl.tensor, COLUMNS: tl.constexpr) -> tuple:
    """The number of this program's run of pixels, the run's two ends, and the program's channels."""
    blocks = (channels + COLUMNS - 1) // COLUMNS
    part = (tl.program_id(0) // blocks).to(tl.int64)
    c = tl.program_id(0) % blocks * COLUMNS + tl.arange(0, COLUMNS)
    return part, part * span, tl.minimum(part * span + span, pixels), c[None, :]


@triton.jit
def vector(values: tl.tensor, c: tl.tensor, channels: tl.tensor, default: tl.constexpr) -> tl.tensor:
    """Some channels of the weight, the bias or a statistic, which may be absent."""
    if values is not None:
        found = tl.load(values + c, mask=c < channels, other=default).to(tl.float32)
    else:
        found = tl.full(c.shape, default, tl.float32)
    return found


@triton.jit
def store_sums(
    sums: tl.tensor, part: tl.tensor, c: tl.tensor, channels: tl.tensor, dweight: tl.tensor, dbias: tl.tensor
) -> None:
    row = sums + 2 * part * channels + c
    tl.store(row, tl.sum(dweight, 0)[None, :], mask=c < channels)
    tl.store(row + channels, tl.sum(dbias, 0)[None, :], mask=c < channels)
