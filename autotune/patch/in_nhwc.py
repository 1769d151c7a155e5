"""Other spellings of the ops whose stock kernel would turn an NHWC map, or its gradient, into NCHW."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from autotune.kernels import gpu
from autotune.op_table import Op
from autotune.torch_utils.tensors import layout_of

Func = Callable[..., Any]


def computed(op: Op, func: Func, x: Tensor, rest: tuple[Any, ...], kwargs: dict[str, Any]) -> Tensor:
    """`func(x, *rest, **kwargs)`, which is a spatial op."""
    respelled = _RESPELLED.get((op.name, x.dim())) if layout_of(x) == "nhwc" else None
    y = None if respelled is None else respelled(func, x, *rest, **kwargs)
    return func(x, *rest, **kwargs) if y is None else y


def _global_average(func: Func, x: Tensor, output_size: Any) -> Tensor | None:
    """Stock's gradient of a global pool is always NCHW.

    In a squeeze-and-excitation block it is then added to an NHWC gradient, and that sum across layouts can
    cost more than the block's convolutions.
    """
    if output_size not in (1, (1, 1)) or not x.requires_grad:
        return None
    return x.movedim(1, -1).mean((1, 2), keepdim=True).movedim(-1, 1)


def _pixel_shuffle(func: Func, x: Tensor, upscale_factor: int) -> Tensor | None:
    """Only the CPU has an NHWC kernel."""
    samples, channels, height, width = x.shape
    if not gpu.takes(x.device) or upscale_factor < 2 or channels % upscale_factor**2:
        return None
    pixels = x.movedim(1, -1).unflatten(-1, (-1, upscale_factor, upscale_factor)).permute(0, 1, 4, 2, 5, 3)
    moved = pixels.clone(memory_format=torch.contiguous_format)
    return moved.view(samples, height * upscale_factor, width * upscale_factor, -1).movedim(-1, 1)


def _padded_row(func: Func, x: Tensor, pad: Any, *rest: Any, **settings: Any) -> Tensor | None:
    return func(x.unsqueeze(2), (*pad, 0, 0), *rest, **settings).squeeze(2) if len(pad) == 2 else None


def _interpolated_row(func: Func, x: Tensor, **settings: Any) -> Tensor | None:
    mode = {"nearest": "nearest", "nearest-exact": "nearest-exact", "linear": "bilinear"}.get(
        settings["mode"]
    )
    if mode is None or settings["antialias"]:
        return None
    for name in ("size", "scale_factor"):
        if (value := settings[name]) is not None:
            settings[name] = (1, *(value if isinstance(value, tuple | list) else [value]))
    return func(x.unsqueeze(2), **settings | {"mode": mode}).squeeze(2)


_RESPELLED: dict[tuple[str, int], Callable[..., Tensor | None]] = {
    ("adaptive_avg_pool2d", 4): _global_average,
    ("pixel_shuffle", 4): _pixel_shuffle,
    ("pad", 3): _padded_row,
    ("interpolate", 3): _interpolated_row,
}


def joined(func: Func, parts: list[Tensor], rest: tuple[Any, ...], kwargs: dict[str, Any]) -> Tensor:
    """A concatenation. At rank 3, stock's is always NCHW."""
    axis = next(iter((*rest, *kwargs.values())), 0)
    if axis in (1, -2) and all(each.dim() == 3 and layout_of(each) == "nhwc" for each in parts):
        return func([each.mT for each in parts], 2).mT
    return func(parts, *rest, **kwargs)
