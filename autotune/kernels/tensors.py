"""NHWC tensors as the kernels read and write them."""

import functools
from collections.abc import Sequence

import torch
from torch import Tensor

DTYPES = (torch.float32, torch.bfloat16, torch.float16)
ALIGNMENT = 16  # Bytes in the widest load of a GPU.
VECTOR = 8  # The 16-bit numbers in such a load.
MAX_PITCH = 2**18  # Up to this many elements between pixels, offsets within a tile fit 32 bits.


def memory_format(x: Tensor) -> torch.memory_format:
    """The NHWC format of a tensor of rank 4 or 5."""
    return torch.channels_last if x.dim() == 4 else torch.channels_last_3d


def nhwc_strides(shape: Sequence[int]) -> tuple[int, ...]:
    """Those of a dense tensor of any rank whose channels are adjacent."""
    pixel_strides = [shape[1]]
    for size in reversed(shape[2:]):
        pixel_strides.insert(0, pixel_strides[0] * size)
    return (pixel_strides[0], 1, *pixel_strides[1:])


def empty_nhwc(shape: Sequence[int], like: Tensor, dtype: torch.dtype | None = None) -> Tensor:
    return torch.empty_strided(shape, nhwc_strides(shape), dtype=dtype or like.dtype, device=like.device)


def as_nhwc(x: Tensor) -> Tensor:
    """`x`, or a copy of it where that is needed to make it dense in NHWC."""
    return x.mT.contiguous().mT if x.dim() == 3 else x.contiguous(memory_format=memory_format(x))


@functools.lru_cache(maxsize=4096)
def pitch_of(shape: Sequence[int], strides: Sequence[int]) -> int:
    """The number of elements from one pixel to the next, or 0 if the kernels cannot read such a tensor."""
    channels = shape[1]
    axes = [axis for axis in (*range(len(shape) - 1, 1, -1), 0) if shape[axis] > 1]
    pitch = expected = strides[axes[0]] if axes else channels
    for axis in axes:
        if strides[axis] != expected:
            return 0
        expected *= shape[axis]
    fits = pitch == channels or (channels < pitch <= MAX_PITCH and pitch % VECTOR == 0)
    return pitch if fits and (strides[1] == 1 or channels == 1) else 0


def pitch_in_place(x: Tensor) -> int:
    """The pitch of `x`, or 0 if it must be copied before a kernel can read it."""
    address = x.data_ptr()  # Autograd's symbolic zero has none.
    return pitch_of(x.shape, x.stride()) if address and address % ALIGNMENT == 0 else 0
