"""NHWC tensors as the kernels read and write them."""

import functools
from collections.abc import Sequence

import torch
from torch import Tensor

ALIGNMENT = 16  # Bytes in the widest load of a GPU.
VECTOR = 8  # The 16-bit numbers in such a load.
MAX_PITCH = 2**18  # Up to this many elements between pixels, offsets within a tile fit 32 bits.


def memory_format(x: Tensor) -> torch.memory_format:
    """The NHWC format of a tensor of rank 4 or 5."""
    return torch.channels_last if x.dim() == 4 else torch.channels_last_3d


def empty_nhwc(shape: Sequence[int], like: Tensor, dtype: torch.dtype | None = None) -> Tensor:
    return torch.empty(
        shape, dtype=dtype or like.dtype, device=like.device, memory_format=memory_format(like)
    )


def as_nhwc(x: Tensor) -> Tensor:
    """`x`, or a copy of it where that is needed to make it dense in NHWC and aligned."""
    x = x.contiguous(memory_format=memory_format(x))
    return x.clone() if x.data_ptr() % ALIGNMENT else x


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


def pitched(x: Tensor) -> tuple[Tensor, int]:
    """`x` in NHWC and its pitch. A slice of channels, such as the gradient of `cat`, is not copied."""
    pitch = pitch_in_place(x)
    return (x, pitch) if pitch else (empty_nhwc(x.shape, x).copy_(x), x.shape[1])
