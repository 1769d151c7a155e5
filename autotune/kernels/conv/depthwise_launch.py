"""Describe the depthwise convolution's backward pass as a job, and run it."""

import ctypes
import functools
import math
from collections.abc import Sequence
from itertools import product
from typing import Any

import torch
from torch import Tensor

from autotune.kernels.conv import depthwise_pass
from autotune.kernels.conv.base import Geometry
from autotune.kernels.simd import threads
from autotune.kernels.simd.build import converts, worker_for
from autotune.kernels.simd.vector import LANES

_Record = ctypes.c_char * depthwise_pass.PACKING.size


def backward(
    dy: Tensor,
    x: Tensor,
    weight: Tensor,
    geometry: Geometry,
    dx: Tensor | None,
    dweight: Tensor,
    dbias: Tensor,
) -> None:
    if not converts(x.dtype):
        wide = torch.empty_like(x, dtype=torch.float32)
        backward(dy.float(), x.float(), weight, geometry, wide, dweight, dbias)
        if dx is not None:
            dx.copy_(wide)
        return
    table = _table(weight)
    tasks = max(1, min(threads.count(), x.numel() // threads.MIN_TASK, len(x) * len(table)))
    sums = table.new_zeros(tasks, *table.shape)  # Each task has its own, so the order of additions is fixed.
    size, out = _volume(x.shape[2:]), _volume(dy.shape[2:])
    settings = (_volume(geometry.stride), _volume(geometry.padding, 0), _volume(geometry.dilation))
    tile, offsets = _tile(size, _volume(weight.shape[2:]), *settings)
    scratch = table.new_empty(tasks * (2 * tile[0] + out[2] * LANES))
    addresses = [0 if tensor is None else tensor.data_ptr() for tensor in (table, scratch, x, dy, dx, sums)]
    sizes = (tasks, *x.shape[:2], len(offsets), *size, *out)
    record = _Record()
    depthwise_pass.PACKING.pack_into(record, 0, 0, *sizes, *tile, ctypes.addressof(offsets), *addresses)
    threads.run(
        worker_for(depthwise_pass.worker, depthwise_pass.JOB, x.dtype),
        record,
        threads.count() if tasks > 1 else 1,
    )

    by_channel = sums.sum(0).transpose(1, 2).flatten(0, 1)[: len(weight)]
    dweight.copy_(by_channel[:, :-1].view(weight.shape))
    dbias.copy_(by_channel[:, -1])


def _volume(values: Sequence[int], depth: int = 1) -> tuple[int, ...]:
    return (depth, *values)[-3:]


def _table(weight: Tensor) -> Tensor:
    """For each vector of channels: its taps in fp32, and a slot that the bias has in the sums."""
    channels, taps = len(weight), math.prod(weight.shape[2:])
    table = weight.new_zeros(LANES * math.ceil(channels / LANES), taps + 1, dtype=torch.float32)
    table[:channels, :taps] = weight.flatten(1)
    return table.view(-1, LANES, taps + 1).transpose(1, 2).contiguous()


@functools.lru_cache(maxsize=4096)
def _tile(size: tuple[int, ...], kernel: tuple[int, ...], *settings: tuple[int, ...]) -> tuple[Any, ...]:
    """The job's fields that describe the tile, and the taps' offsets in it."""
    stride, padding, dilation = settings
    depth, height, width = (n + 2 * p for n, p in zip(size, padding, strict=True))
    pitches = (height * width * LANES, width * LANES, LANES)

    def distance(position: Any) -> int:
        return sum(n * pitch for n, pitch in zip(position, pitches, strict=True))

    taps = product(*(range(0, k * d, d) for k, d in zip(kernel, dilation, strict=True)))
    offsets = (ctypes.c_int64 * math.prod(kernel))(*map(distance, taps))
    steps = (s * pitch for s, pitch in zip(stride, pitches, strict=True))
    return (depth * pitches[0], distance(padding), *pitches[:2], *steps), offsets
