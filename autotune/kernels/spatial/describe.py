"""From the arguments of `torch.nn.functional` to a `Resampling`, which is cached for each shape.

Each function takes the input's shape in place of the input. It returns None for a call that is left to
stock, which includes every call that stock would refuse.
"""

import functools
import math
from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

from autotune.kernels.spatial import taps
from autotune.kernels.spatial.resampling import Mode, Resampling
from autotune.kernels.spatial.taps import Taps

CACHED_SHAPES = 1024
MAX_TAPS = 32  # On one axis. One thread adds up an output's taps, which does not suit nearly global ops.
MAX_WINDOW = 256  # A winner takes one byte.
MAX_UNROLL = 4

_LINEAR = {"bilinear": 2, "trilinear": 3}

Shape = tuple[int, ...]


def padding(shape: Shape, pad: Any, mode: str = "constant", value: Any = None) -> Resampling | None:
    is_zero = value is None or (isinstance(value, Real) and value == 0)
    return _padding(shape, _key(pad), mode) if is_zero else None


def interpolation(
    shape: Shape,
    size: Any = None,
    scale_factor: Any = None,
    mode: str = "nearest",
    align_corners: bool | None = None,
    recompute_scale_factor: bool | None = None,
    antialias: bool = False,
) -> Resampling | None:
    if antialias:
        return None
    return _interpolation(shape, _key(size), _key(scale_factor), mode, align_corners, recompute_scale_factor)


def max_pooling(
    shape: Shape,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    dilation: Any = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Resampling | None:
    if return_indices:
        return None
    return _max_pooling(shape, _key(kernel_size), _key(stride), _key(padding), _key(dilation), ceil_mode)


def avg_pooling(
    shape: Shape,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: int | None = None,
) -> Resampling | None:
    if divisor_override == 0:
        return None
    settings = (ceil_mode, count_include_pad, divisor_override)
    return _avg_pooling(shape, _key(kernel_size), _key(stride), _key(padding), *settings)


def _key(value: Any) -> Any:
    """`value` in a form that a cache can hold. What is neither a number nor a list suits no op."""
    kind = type(value)
    if kind is int or kind is tuple or value is None or isinstance(value, Real):
        return value
    return tuple(value) if isinstance(value, list | tuple) else NotImplemented


def _each(value: Any, axes: int, kind: type = Integral) -> tuple[Any, ...] | None:
    """One number of that kind for each axis."""
    values = value if isinstance(value, tuple) else (value,) * axes
    return values if len(values) == axes and all(isinstance(each, kind) for each in values) else None


def _resampling(
    shape: Shape, found: Sequence[Taps | None], unroll: tuple[int, int], **rest: Any
) -> Resampling | None:
    axes = tuple(filter(None, [taps.padding(1), *found][-3:]))
    if len(axes) < 3 or any(max(axis.width, axis.transposed.width) > MAX_TAPS for axis in axes):
        return None
    return Resampling(tuple(shape), axes, unroll, **rest)


@functools.lru_cache(CACHED_SHAPES)
def _padding(shape: Shape, amounts: Any, mode: str) -> Resampling | None:
    sizes = shape[2:]
    if mode == "constant" and isinstance(amounts, tuple) and len(amounts) % 2 == 0:
        amounts += (0,) * (2 * len(sizes) - len(amounts))
    if not isinstance(amounts, tuple) or _each(amounts, 2 * len(sizes)) is None:
        return None
    pairs = zip(sizes, amounts[-2::-2], amounts[::-2], strict=True)
    return _resampling(shape, [taps.padding(*pair, mode) for pair in pairs], (1, 2))


@functools.lru_cache(CACHED_SHAPES)
def _interpolation(
    shape: Shape, size: Any, scale: Any, mode: str, align_corners: bool | None, recompute: bool | None
) -> Resampling | None:
    sizes = shape[2:]
    outputs, scales = _each(size, len(sizes)), _each(scale, len(sizes), Real)
    if size is None and scales and all(0 < each < math.inf for each in scales):
        outputs = tuple(int(n * each) for n, each in zip(sizes, scales, strict=True))
    elif scale is not None or recompute:
        return None
    if outputs is None or min(outputs) < 1:
        return None
    axes = zip(sizes, outputs, scales if scales and not recompute else [None] * len(sizes), strict=True)
    if mode in ("nearest", "nearest-exact") and align_corners is None:
        return _resampling(shape, [taps.nearest(*axis, mode == "nearest-exact") for axis in axes], (1, 2))
    if _LINEAR.get(mode) == len(sizes):  # When the size doubles, an input has at most five readers.
        return _resampling(shape, [taps.linear(*axis, bool(align_corners)) for axis in axes], (2, 5))
    return None


def _pool_axes(shape: Shape, kernel: Any, stride: Any, *rest: Any) -> list[tuple[int, ...]] | None:
    """For each axis: its size, the kernel's, the stride and the other settings."""
    settings = [
        _each(each, len(shape) - 2) for each in (kernel, kernel if stride in (None, ()) else stride, *rest)
    ]
    if not all(settings) or max(settings[0] or ()) > MAX_TAPS:
        return None
    return list(zip(shape[2:], *filter(None, settings), strict=True))


def _pool_unroll(kernel: int, stride: int) -> tuple[int, int]:
    return min(int(kernel), MAX_UNROLL), min(math.ceil(kernel / max(stride, 1)), MAX_UNROLL)


@functools.lru_cache(CACHED_SHAPES)
def _max_pooling(
    shape: Shape, kernel: Any, stride: Any, pad: Any, dilation: Any, ceil: bool
) -> Resampling | None:
    axes = _pool_axes(shape, kernel, stride, pad, dilation)
    if axes is None or math.prod(axis[1] for axis in axes) > MAX_WINDOW:
        return None
    axes = [(1, 1, 1, 0, 1), *axes][-3:]  # A window of one over a depth of one.
    found = [taps.maximum(*axis, bool(ceil)) for axis in axes]
    window = tuple(int(axis[1]) for axis in axes)
    return _resampling(shape, found, _pool_unroll(*axes[-1][1:3]), mode=Mode.MAX, window=window)


@functools.lru_cache(CACHED_SHAPES)
def _avg_pooling(
    shape: Shape, kernel: Any, stride: Any, pad: Any, ceil: bool, count_padding: bool, divisor: int | None
) -> Resampling | None:
    axes = _pool_axes(shape, kernel, stride, pad)
    if axes is None:
        return None
    divisors = [divisor, *[divisor and 1] * (len(axes) - 1)]  # The first axis divides for all.
    found = [
        taps.average(*axis, bool(ceil), count_padding, each)
        for axis, each in zip(axes, divisors, strict=True)
    ]
    return _resampling(shape, found, _pool_unroll(*axes[-1][1:3]))
