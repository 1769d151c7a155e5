"""The rules for ops that treat each element by itself."""

from typing import Any

import torch
from torch import Tensor

from autotune.op_table import Op, changes_nothing, drops_channels
from autotune.patch import chains, forms, joins
from autotune.patch.forms import Strides
from autotune.patch.rules.base import Args, Func, Kwargs, keeps_its_range, only_handle, operand, result
from autotune.patch.sealed import Content, Sealed, thread
from autotune.torch_utils import private
from autotune.torch_utils.tensors import hold_gradient, layout_of


def pointwise(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
    if kwargs and any(map(torch.is_tensor, kwargs.values())):
        return None
    in_place = op.in_place or kwargs.get("inplace")
    if len(args) == 1 or not any(map(torch.is_tensor, args[1:])):
        return _on_one_tensor(op, func, args, kwargs, in_place)
    if len(args) != 2 or not isinstance(args[0], Tensor):
        return None
    first, second = args
    a, b = (each._content if type(each) is Sealed else None for each in args)
    if (a and a.is_borrowed) or (b and b.is_borrowed):
        return None
    if first.layout is not torch.strided or second.layout is not torch.strided:
        return None
    dtype, strides = _form_of_both(op, first, second, a, b, in_place)
    # A norm has more to gain from taking a sum than a bias has.
    order = (1, 0) if b and b.chain and b.chain.begun and not (a and a.chain and a.chain.begun) else (0, 1)
    for position in order:
        content = b if position else a
        if (
            content
            and (content.chain or op.name == "mul")
            and (joined := joins.join(func, args, kwargs, position, (dtype, strides))) is not None
        ):
            return joined
    y = second if b is None else operand(op, b)
    x = first if a is None else a.writable() if in_place else operand(op, a)
    if x is None or (in_place and x.dtype is not dtype and not keeps_its_range(op, x)):
        return None
    if x.dim() == y.dim() > 2 and (layout := layout_of(x)) != layout_of(y):
        # Whatever made the NCHW operand may rely on an NCHW gradient.
        x, y = (x, hold_gradient(y)) if layout == "nhwc" else (x if in_place else hold_gradient(x), y)
    raw = func(x, y, **kwargs)
    if in_place:
        return first
    return result(raw, dtype if op.any_dtype else raw.dtype, strides, (a or b).origin)  # type: ignore[union-attr]


def _form_of_both(
    op: Op, first: Tensor, second: Tensor, a: Content | None, b: Content | None, in_place: Any
) -> tuple[torch.dtype, Strides]:
    """Stock's form of the result of a pointwise op on two tensors."""
    left = a.strides if a else forms.strides_of(first)
    if in_place or op.name == "prelu":
        return first.dtype, left if in_place or left is None else forms.pointwise_strides((first.shape, left))
    right, dtype = b.strides if b else forms.strides_of(second), first.dtype
    if second.dtype is not dtype:
        dtype = torch.result_type(
            *(forms.outline((1,) * min(1, t.dim()), (1,) * min(1, t.dim()), t.dtype) for t in (first, second))
        )
    if left is None and right is None:
        return dtype, None
    return dtype, forms.pointwise_strides((first.shape, left), (second.shape, right))


def _on_one_tensor(op: Op, func: Func, args: Args, kwargs: Kwargs, in_place: Any) -> Any:
    handle = args[0]
    if type(handle) is not Sealed or (content := handle._content).is_borrowed or "memory_format" in kwargs:
        return None
    strides = content.strides
    if strides is not None and not in_place:
        strides = forms.pointwise_strides((content.like.shape, strides))
    if content.chain is not None:
        if len(args) == 2 and changes_nothing(op, args, kwargs):
            return handle if in_place else chains.alias(content, content.dtype, strides)
        if (joined := joins.join(func, args, kwargs, 0, (content.dtype, strides))) is not None:
            return joined
    if in_place:
        raw = content.writable()
        if raw is None or (raw.dtype is not content.dtype and not keeps_its_range(op, raw)):
            return None
        func(raw, *args[1:], **kwargs)
        return handle
    raw = operand(op, content)
    y = func(raw, *args[1:], **kwargs)
    return result(y, content.dtype if y.dtype is raw.dtype else y.dtype, strides, content.origin)


def dropout(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
    if changes_nothing(op, args, kwargs) and 0 <= kwargs.get("p", 0) <= 1:
        return args[0]
    content = only_handle(args, kwargs)
    if content is not None and content.chain is not None and drops_channels(op, content.like.dim()):
        shape = (*content.like.shape[:2], *[1] * (content.like.dim() - 2))
        mask = func(torch.ones(shape, dtype=content.dtype, device=content.like.device), *args[1:], **kwargs)
        return args[0].mul_(mask) if kwargs.get("inplace") else args[0].mul(mask)
    # A mask follows the layout, and a checkpoint has to draw the same one twice.
    if thread.region is not None or not private.is_outside_functions() or private.is_in_backward():
        return None
    return _on_one_tensor(op, func, args, kwargs, kwargs.get("inplace"))
