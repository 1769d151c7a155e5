"""The rules for the ops of layers. They hand a call to the site that has just been entered."""

from typing import Any

import torch.nn.functional as F

from autotune.op_table import OPS, Op
from autotune.patch.rules.base import Args, Func, Kwargs, operand, result
from autotune.patch.sealed import Sealed, thread
from autotune.torch_utils.device import autocast_dtype
from autotune.torch_utils.tensors import layout_of

_BATCH_NORM = F.batch_norm


def layer(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
    if not args or type(args[0]) is not Sealed or Sealed in map(type, args[1:]):
        return None
    if kwargs and Sealed in map(type, kwargs.values()):
        return None
    site = thread.site
    if site is not None and func in site.functions:
        thread.site = None
        return site.run(func, args, kwargs)
    content = args[0]._content
    if op.name.endswith("_norm") and (norm := content.origin.norm_after(func, content)) is not None:
        return norm.run(func, args, kwargs)
    return stock_layer(func, args, kwargs)


def stock_layer(func: Func, args: Args, kwargs: Kwargs) -> Any:
    """A layer's op with no choice. Nothing has checked it in NHWC, so that is for the harmless ones alone."""
    content = args[0]._content
    if content.is_borrowed:
        return None
    if func is _BATCH_NORM:
        is_harmless = not kwargs.get("training", True)
    else:
        weight = args[1] if len(args) > 1 and OPS[func].name.startswith("conv") else None
        is_harmless = weight is not None and not weight.requires_grad and layout_of(weight) == "nchw"
    if is_harmless and content.strides is None:
        y = func(content.read().to(content.dtype), *args[1:], **kwargs)
        return result(y, y.dtype, None, content.origin)
    x = content.in_stock_form()
    if x is not content.raw:
        content.origin.note_conversion(func)
    return func(x, *args[1:], **kwargs)


def rows(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
    if not args or type(args[0]) is not Sealed or Sealed in map(type, (*args[1:], *kwargs.values())):
        return None
    site, content = thread.site, args[0]._content
    if site is not None and func in site.functions:
        thread.site = None
        return site.run(func, args, kwargs)
    origin = content.origin
    norm = origin.norm_after(func, content) if op.name == "layer_norm" else None
    if norm is not None and (y := norm.on_last_axis(func, args, kwargs)) is not None:
        return y
    x = content.read()
    is_cast_anyway = op.name == "linear" and x.dtype is autocast_dtype(x)
    y = func(x if is_cast_anyway else operand(op, content), *args[1:], **kwargs)
    return result(y, y.dtype, None, origin) if origin.keeps_rows_sealed and y.is_contiguous() else y
