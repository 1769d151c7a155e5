"""What stands in a trial for code that cannot be played, such as a custom Function or TorchScript."""

from typing import Any

import torch
from torch import Tensor

from autotune.torch_utils.noise import noise
from autotune.torch_utils.tensors import layout_of

GRADIENT_SCALE = 2.0**-4  # Far from both ends of fp16's range, also after summing over a batch.
# A model may have a cut behind each layer. Kept whole, their values would double the step's memory.
_MOST_VALUES = 2**18


def piece_of(value: Tensor) -> Tensor:
    """`value`, or if it is large a part that can be broadcast to its shape. All channels stay."""
    for axis in (0, *range(2, value.dim())) if value.is_floating_point() else ():
        if value.numel() > _MOST_VALUES:
            value = value.narrow(axis, 0, 1)
    return value


def cut(piece: Tensor, shape: tuple[int, ...], strides: tuple[int, ...], *sources: Tensor) -> Tensor:
    """The recorded value. In the backward pass, each of the sources gets a made-up gradient."""
    return _Cut.apply(piece, shape, strides, *sources)


def passed_on(x: Tensor) -> Tensor:
    """Stands for code that returned its input, as a module's backward hook does."""
    return x.view_as(x)


class _Cut(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, piece: Tensor, shape: Any, strides: Any, *sources: Tensor) -> Tensor:
        ctx.sources = [(tuple(x.shape), x.dtype, x.device, layout_of(x)) for x in sources]
        return piece.new_empty_strided(shape, strides).copy_(piece)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        wanted = zip(ctx.sources, ctx.needs_input_grad[3:], strict=True)
        return None, None, None, *(noise(*x).mul_(GRADIENT_SCALE) if needed else None for x, needed in wanted)
