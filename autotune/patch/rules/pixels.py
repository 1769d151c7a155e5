"""The rules for ops that pad, pool, resize, reduce or join maps."""

import functools
from typing import Any

import torch
from torch import Tensor

from autotune.kernels import spatial
from autotune.kernels.context import is_subclass, through_subclass
from autotune.op_table import Op, is_mean_of_pixels, is_padded_pool
from autotune.patch import forms, gates, in_nhwc
from autotune.patch.rules.base import Args, Func, Kwargs, dense, only_handle, operand, result
from autotune.patch.sealed import Content, Sealed
from autotune.torch_utils.tensors import PRECISION_OF, RANKS, layout_of

_KERNELS = {
    "pad": spatial.pad,
    "interpolate": spatial.interpolate,
    "max_pool": spatial.max_pool,
    "avg_pool": spatial.avg_pool,
}


def on_pixels(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
    if (content := only_handle(args, kwargs)) is None or content.like.dim() not in RANKS:
        return None
    if (pooled := _mean_with_its_chain(op, func, content, args, kwargs)) is not None:
        return pooled
    raw, rest = content.read(), args[1:]
    form = content.dtype, forms.is_nhwc(content.strides)
    kernel = op.rewrite and content.origin.runtime.rewrites(op.rewrite, content) and _KERNELS[op.rewrite]
    if kernel and _fits_its_rank(op, raw) and (stock := _tried(func, raw, rest, kwargs, form)):
        y = (
            through_subclass(lambda x: kernel(x, *rest, **kwargs), raw)
            if is_subclass(raw)
            else kernel(raw, *rest, **kwargs)
        )
        if y is not None:
            content.origin.runtime.step.calls[str(op.rewrite)] += 1
            return result(y, stock[0], dense(y, stock[1]), content.origin)
    if content.strides is not None:  # Stock's op decides the layout of its result in ways of its own.
        x = content.in_stock_form()
        is_pool = op.name == "adaptive_avg_pool2d"  # Its other spelling differs only in the gradient.
        y = in_nhwc.computed(op, func, x, rest, kwargs) if is_pool else func(x, *rest, **kwargs)
        return result(y, y.dtype, forms.strides_of(y), content.origin)
    if is_padded_pool(op, args, kwargs) and layout_of(raw) == "nhwc":
        content.origin.note_conversion(func)
        return func(content.in_stock_form(), *rest, **kwargs)
    dtype = None
    if raw.dtype is not content.dtype and not (dtype := _tried(func, raw, rest, kwargs, form)):
        return None
    try:
        y = in_nhwc.computed(op, func, raw, rest, kwargs)
    except RuntimeError:  # Some of stock's NHWC kernels refuse unbatched maps, or 2^31 elements.
        # The attempt may have saved tensors, so a checkpoint has to repeat it. After a None it would not.
        content.origin.note_conversion(func)
        return func(content.in_stock_form(), *rest, **kwargs)
    return result(y, dtype[0] if dtype else y.dtype, None, content.origin)


def _fits_its_rank(op: Op, raw: Tensor) -> bool:
    """A 3D pool takes a tensor of rank 4 for one without a batch."""
    return not op.name.endswith(("2d", "3d")) or int(op.name[-2]) == raw.dim() - 2


def _tried(func: Func, raw: Tensor, rest: Args, kwargs: Kwargs, form: Any) -> Any:
    modes = tuple(each for each in (*rest, *kwargs.values()) if type(each) is str)
    return forms.tried((func, modes), lambda x: func(x, *rest, **kwargs), raw, *form)


def _mean_with_its_chain(op: Op, func: Func, content: Content, args: Args, kwargs: Kwargs) -> Tensor | None:
    """The model's call then averages a single pixel, which gives the result stock's shape and dtype."""
    if content.chain is None or not is_mean_of_pixels(op, content.like.dim(), args, kwargs):
        return None
    mean = gates.mean_of_pixels(content)
    return None if mean is None else func(mean, *args[1:], **kwargs)


def reduction(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
    if (content := only_handle(args, kwargs)) is None:
        return None
    if (pooled := _mean_with_its_chain(op, func, content, args, kwargs)) is not None:
        return pooled
    raw = content.in_stock_form() if content.strides is not None else operand(op, content)
    y = func(raw, *args[1:], **kwargs)
    if content.strides is not None:
        return y
    return forms.converted(y, y.dtype if "dtype" in kwargs or not op.any_dtype else content.dtype, None)


def join(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
    parts = args[0] if args else ()
    contents = [each._content for each in parts if type(each) is Sealed]
    if not contents or "out" in kwargs or any(content.is_borrowed for content in contents):
        return None
    if {each.dim() for each in parts} not in ({3}, {4}, {5}) or any(
        each.dtype not in PRECISION_OF for each in parts
    ):
        return None
    raws = [each._content.read() if type(each) is Sealed else each for each in parts]
    dtype = functools.reduce(torch.promote_types, (each.dtype for each in parts))
    if len({raw.dtype for raw in raws}) > 1:  # The CPU's autocast refuses some mixtures.
        common = functools.reduce(torch.promote_types, (raw.dtype for raw in raws))
        raws = [raw.to(common) for raw in raws]
    y = in_nhwc.joined(func, raws, args[1:], kwargs)
    is_nhwc = y.dim() > 3 and all(forms.is_nhwc(each.stride()) for each in parts)
    return result(y, dtype, dense(y, "nhwc" if is_nhwc else "nchw"), contents[0].origin)
