"""The rules for ops that ask about a tensor, or give its values another shape or dtype."""

import functools
import weakref
from typing import Any

import torch
from torch import Tensor

from autotune.op_table import Op
from autotune.patch import chains, forms, gates
from autotune.patch.rules.base import Args, Func, Kwargs, only_handle, result
from autotune.patch.sealed import Content, Sealed, opened, seal
from autotune.torch_utils import private
from autotune.torch_utils.tensors import PRECISION_OF

_PERMUTES = ("permute", "movedim", "transpose")


def query(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
    if not args:
        return None
    if op.name in vars(Sealed):
        answer = getattr(args[0], op.name)
    else:
        content = args[0]._content
        answer = getattr(forms.outline(content.like.shape, args[0].stride(), content.dtype), op.name, None)
    return len(args[0]) if answer is None else answer(*args[1:], **kwargs) if callable(answer) else answer


def factory(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
    if op.name == "expand_as":
        if len(args) != 2 or (content := only_handle(args[1:], kwargs)) is None or args[0] is args[1]:
            return None
        return gates.expanded_as(opened(args[0], func), content)
    if (content := only_handle(args, kwargs)) is None:
        return None
    return func(content.like.new_empty(0, dtype=content.dtype), *args[1:], **kwargs)


def view(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
    if (content := only_handle(args, kwargs)) is None or not all(
        map(_is_basic, (*args[1:], *kwargs.values()))
    ):
        return None
    if op.name == "getitem" and not _is_basic_index(args[1]):
        return None
    handle, rest = args[0], args[1:]
    outline = forms.outline(handle.shape, handle.stride(), content.dtype)
    try:
        with private.unobserved():
            stock = func(outline, *rest, **kwargs)
        if stock is outline:
            return handle
        if content.chain is not None and op.name in _PERMUTES and content.origin.feeds_a_norm:
            call = functools.partial(_view_again, func, rest, kwargs, None)
            if (waiting := chains.waiting_view(content, call, stock)) is not None:
                return waiting
        raw = content.read()
        found = func(raw, *rest, **kwargs)
    except (RuntimeError, IndexError):  # Either NHWC does not allow this view, or stock raises too.
        return None
    is_single = isinstance(stock, Tensor)
    pairs = [(stock, found)] if is_single else list(zip(stock, found, strict=True))
    if is_single and not private.is_alias_of(stock, outline):  # Stock's result is a copy.
        y = forms.converted(found, content.dtype, None)
        return y.clone() if private.is_alias_of(y, raw) else y
    if not all(private.is_alias_of(each, raw) for _, each in pairs):
        return None
    base, handles = content.base or content, []
    for index, (theirs, ours) in enumerate(pairs):
        view = Content(ours, content.dtype, forms.strides_of(theirs), content.origin)
        call = functools.partial(_view_again, func, rest, kwargs, None if is_single else index)
        view.base, view.path = base, (*content.path, call)
        base.views = (*base.views, weakref.ref(view))
        handles.append(seal(view))
    return handles[0] if is_single else type(stock)(handles)


def _is_basic(argument: object) -> bool:
    return not isinstance(argument, torch.dtype)


def _is_basic_index(index: object) -> bool:
    """Lists, arrays and booleans select a copy."""
    if type(index) is tuple:
        return all(map(_is_basic_index, index))
    if type(index) is slice:
        return all(each is None or type(each) is int for each in (index.start, index.stop, index.step))
    return index is None or index is Ellipsis or type(index) is int


def _view_again(func: Func, rest: Args, kwargs: Kwargs, index: int | None, x: Tensor) -> Tensor:
    found = func(x, *rest, **kwargs)
    return found if index is None else found[index]


def cast(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
    if not args or type(handle := args[0]) is not Sealed or (content := handle._content).is_borrowed:
        return None
    if op.name == "contiguous":
        if len(args) > 1 or kwargs or not content.origin.runtime.rewrites("contiguous", content):
            return _own_copy(content, func, args, kwargs)
        return handle if handle.is_contiguous() else chains.alias(content, content.dtype, None)
    dtype = _wanted_dtype(op, handle, args[1:], kwargs)
    if dtype not in PRECISION_OF:
        return None
    held = (content.chain.dtype if content.chain else None) or content.like.dtype
    if dtype is content.dtype:  # The model may ask for fp32 because what follows needs it.
        return handle if held.itemsize >= dtype.itemsize else None
    strides = content.strides and forms.pointwise_strides((handle.shape, content.strides))
    if held is dtype and not (content.chain and content.chain.is_cast):
        return chains.alias(content, dtype, strides)
    if op.name == "float" and content.origin.runtime.rewrites("float", content):
        chain = chains.Chain(content.origin, content.read())
        chain.is_cast = True
        return seal(chains.waiting(chain, dtype, strides, content))
    return result(content.read().to(dtype), dtype, strides, content.origin)


def _own_copy(content: Content, func: Func, args: Args, kwargs: Kwargs) -> Tensor | None:
    """`contiguous` where stock copies. Where it returns the tensor itself, the handle is opened."""
    if args[0].is_contiguous(*args[1:], **kwargs):
        return None
    y = func(content.read(), *args[1:], **kwargs)
    return y.to(content.dtype, copy=y is content.raw)


def _wanted_dtype(op: Op, handle: Sealed, rest: Args, kwargs: Kwargs) -> object:
    """None unless the call changes nothing but the dtype."""
    named = {"float": torch.float32, "half": torch.float16, "bfloat16": torch.bfloat16}
    given = [*rest, *kwargs.values()]
    if op.name in named or len(given) != 1:
        return None if given else named.get(op.name)
    if isinstance(given[0], Tensor):
        return given[0].dtype if given[0].device == handle.device else None
    return given[0] if isinstance(given[0], torch.dtype) else None
