"""Stock's form of a tensor, which is its dtype and its strides: working it out, and converting to it."""

import functools
from collections.abc import Callable, Hashable, Sequence

import torch
from torch import Tensor

from autotune.torch_utils import private
from autotune.torch_utils.device import autocast_dtype
from autotune.torch_utils.tensors import RANKS, empty_in, hold_gradient, layout_of

Strides = tuple[int, ...] | None  # None stands for those of a contiguous tensor, whatever its shape.

_CACHED = 4096


@functools.lru_cache(_CACHED)
def contiguous_strides(shape: Sequence[int], layout: str = "nchw") -> tuple[int, ...]:
    with private.unobserved():
        return empty_in(layout, shape, device="meta").stride()


def strides_of(x: Tensor) -> Strides:
    strides = x.stride()
    return None if strides == contiguous_strides(x.shape) else strides


def is_nhwc(strides: Strides) -> bool:
    """As `layout_of` judges a tensor."""
    return strides is not None and len(strides) in RANKS and strides[1] == 1 and strides[2] > 1


@functools.lru_cache(_CACHED)
def outline(shape: Sequence[int], strides: tuple[int, ...], dtype: torch.dtype) -> Tensor:
    """A tensor without data, on which PyTorch can show what it would do with stock's."""
    with private.unobserved():
        return torch.empty_strided(shape, strides, dtype=dtype, device="meta")


@functools.lru_cache(_CACHED)
def pointwise_strides(*operands: tuple[Sequence[int], Strides]) -> Strides:
    """Those of the result of a pointwise op on one or two tensors of these shapes and strides."""
    tensors = [
        outline(shape, strides or contiguous_strides(shape), torch.float32) for shape, strides in operands
    ]
    with private.unobserved():
        return strides_of(tensors[0].neg() if len(tensors) == 1 else tensors[0] + tensors[1])


@functools.lru_cache(_CACHED)
def convolved_strides(
    func: Callable[..., Tensor],
    x: tuple[Sequence[int], Strides],
    weight: tuple[Sequence[int], Strides],
    settings: tuple[object, ...],
    dtype: torch.dtype,
    device: torch.device,
) -> Strides:
    """Those of stock's convolution. It picks a backend by the sizes, and some give NCHW for any input."""
    with private.unobserved(), private.FakeMode():
        data, kernel = (
            torch.empty_strided(shape, strides or contiguous_strides(shape), dtype=dtype, device=device)
            for shape, strides in (x, weight)
        )
        y = func(data, kernel, None, *settings)
    return strides_of(y)


_tried: dict[Hashable, tuple[torch.dtype, str]] = {}


def tried(
    key: Hashable, op: Callable[[Tensor], Tensor], like: Tensor, dtype: torch.dtype, is_nhwc: bool
) -> tuple[torch.dtype, str] | None:
    """The dtype and the layout of what stock's `op` gives for an input in this form. None if it raises.

    They depend on the device, on autocast and on PyTorch's version. So the op is tried on one sample, once
    for each `key`.
    """
    shape = like.shape
    # With one channel or one pixel both layouts are the same, and the strides tell nothing of other maps.
    is_flat = len(shape) > 2 and (shape[1] == 1 or shape[2:].numel() == 1)
    key = (key, len(shape), is_flat, dtype, is_nhwc, like.is_cuda, autocast_dtype(like))
    if key not in _tried:
        layout = "nhwc" if is_nhwc else "nchw"
        with private.unobserved(), torch.no_grad():
            sample = (1 if shape[2:].numel() > 1 else 2, *shape[1:])
            try:
                y = op(empty_in(layout, sample, dtype=dtype, device=like.device).zero_())
            except (RuntimeError, ValueError, TypeError):
                return None
        _tried[key] = y.dtype, layout_of(y)
    return _tried[key]


def converted(raw: Tensor, dtype: torch.dtype, strides: Strides) -> Tensor:
    """`raw` in this form, by at most one copy. The gaps between a slice's elements are left out."""
    shape, own = raw.shape, raw.stride()
    if strides is not None and own != strides:
        strides = pointwise_strides((shape, strides))
    wanted = strides or contiguous_strides(shape)
    if own == wanted:
        return raw if raw.dtype is dtype else raw.to(dtype)
    if _is_same_order(shape, own, wanted):
        same = raw.to(dtype)
        return same.view(-1).view(shape) if strides is None else same.as_strided(shape, wanted)
    if strides is None:
        return hold_gradient(raw).to(dtype, memory_format=torch.contiguous_format, copy=True)
    return raw.new_empty_strided(shape, wanted, dtype=dtype).copy_(hold_gradient(raw))


def _is_same_order(shape: Sequence[int], first: Sequence[int], second: Sequence[int]) -> bool:
    return all(size == 1 or a == b for size, a, b in zip(shape, first, second, strict=True))


def own_tensor(
    raw: Tensor, dtype: torch.dtype, strides: Strides, is_used: bool, is_shared: bool
) -> tuple[Tensor, bool]:
    """A new tensor that takes the place of `raw` in stock's form, and whether its form had to change.

    Where ops have already read `raw`, their gradients would bypass a copy. So the new tensor then takes the
    place of `raw` in the autograd graph too.
    """
    shape = raw.shape
    differs = raw.dtype is not dtype or not _is_same_order(
        shape, raw.stride(), strides or contiguous_strides(shape)
    )
    if differs and not is_used:
        copy = converted(raw, dtype, strides)
        return private.twin(copy, copy.detach()), True
    data = converted(raw.detach(), dtype, strides)
    return private.twin(raw, (data.clone() if is_shared and not differs else data).detach()), differs


def keep_gradient_in_stock_layout(tensor: Tensor) -> None:
    """For the hooks that the model puts on a tensor whose earlier readers send NHWC gradients."""
    strides = tensor.stride()

    def restride(gradient: Tensor | None) -> Tensor | None:
        if gradient is None or gradient.stride() == strides or not private.has_storage(gradient):
            return gradient
        return gradient.new_empty_strided(gradient.shape, strides).copy_(gradient)

    private.add_gradient_hook(tensor, "autotune layout", restride)
