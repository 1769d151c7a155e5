"""How each role of `autotune.op_table` runs on handles. A rule that returns None leaves its call to stock."""

import functools
import weakref
from collections.abc import Callable
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from autotune.kernels import spatial
from autotune.kernels.context import is_subclass, through_subclass
from autotune.op_table import OPS, Op, changes_nothing, drops_channels, is_mean_of_pixels, is_padded_pool
from autotune.patch import chains, forms, in_nhwc
from autotune.patch.forms import Strides
from autotune.patch.sealed import RULES, Content, Rule, Sealed, opened, seal, thread
from autotune.torch_utils import private
from autotune.torch_utils.device import autocast_dtype
from autotune.torch_utils.tensors import PRECISION_OF, RANKS, hold_gradient, layout_of, tensors_in

Func = Callable[..., Any]
Args = tuple[Any, ...]
Kwargs = dict[str, Any]

_KERNELS = {
    "pad": spatial.pad,
    "interpolate": spatial.interpolate,
    "max_pool": spatial.max_pool,
    "avg_pool": spatial.avg_pool,
}
_PERMUTES = ("permute", "movedim", "transpose")


def result(raw: Tensor, dtype: torch.dtype, strides: Strides, origin: Any) -> Tensor:
    """What an op gives for `raw`, of which stock's form is known: a handle, unless nothing can gain by one.

    An NHWC map stays sealed even where stock's is NHWC too, since a chain may wait only on sealed tensors.
    """
    own = raw.stride()
    is_nhwc = len(own) > 2 and own[1] == 1 and own[2] > 1
    if len(own) > 3 and origin.keeps_rows_sealed:
        return seal(Content(raw, dtype, strides, origin))
    if not is_nhwc and (len(own) < 3 or (raw.dtype is dtype and forms.strides_of(raw) == strides)):
        return forms.converted(raw, dtype, strides)
    return seal(Content(raw, dtype, strides, origin))


def _only_handle(args: Args, kwargs: Kwargs) -> Content | None:
    """The content of the first argument, if that is the call's only tensor and the recipe's own."""
    if not args or type(args[0]) is not Sealed or (content := args[0]._content).is_borrowed:
        return None
    return None if tensors_in((args[1:], kwargs)) else content


def _query(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
    if not args:
        return None
    if op.name in vars(Sealed):
        answer = getattr(args[0], op.name)
    else:
        content = args[0]._content
        answer = getattr(forms.outline(content.like.shape, args[0].stride(), content.dtype), op.name, None)
    return len(args[0]) if answer is None else answer(*args[1:], **kwargs) if callable(answer) else answer


def _factory(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
    if op.name == "expand_as":
        if len(args) != 2 or (content := _only_handle(args[1:], kwargs)) is None or args[0] is args[1]:
            return None
        return chains.expanded_as(opened(args[0], func), content)
    if (content := _only_handle(args, kwargs)) is None:
        return None
    return func(content.like.new_empty(0, dtype=content.dtype), *args[1:], **kwargs)


def _pointwise(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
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
            and (joined := chains.join(func, args, kwargs, position, (dtype, strides))) is not None
        ):
            return joined
    y = second if b is None else _operand(op, b)
    x = first if a is None else a.writable() if in_place else _operand(op, a)
    if x is None or (in_place and x.dtype is not dtype and not _keeps_its_range(op, x)):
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


def _keeps_its_range(op: Op, raw: Tensor) -> bool:
    """Whether the op may use the dtype of `raw` where stock has another. A product can overflow fp16."""
    return op.any_dtype and (raw.dtype is not torch.float16 or op.name not in ("mul", "div", "truediv"))


def _operand(op: Op, content: Content) -> Tensor:
    raw = content.read()
    return raw if raw.dtype is content.dtype or _keeps_its_range(op, raw) else raw.to(content.dtype)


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
        if (joined := chains.join(func, args, kwargs, 0, (content.dtype, strides))) is not None:
            return joined
    if in_place:
        raw = content.writable()
        if raw is None or (raw.dtype is not content.dtype and not _keeps_its_range(op, raw)):
            return None
        func(raw, *args[1:], **kwargs)
        return handle
    raw = _operand(op, content)
    y = func(raw, *args[1:], **kwargs)
    return result(y, content.dtype if y.dtype is raw.dtype else y.dtype, strides, content.origin)


def _dropout(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
    if changes_nothing(op, args, kwargs) and 0 <= kwargs.get("p", 0) <= 1:
        return args[0]
    content = _only_handle(args, kwargs)
    if content is not None and content.chain is not None and drops_channels(op, content.like.dim()):
        shape = (*content.like.shape[:2], *[1] * (content.like.dim() - 2))
        mask = func(torch.ones(shape, dtype=content.dtype, device=content.like.device), *args[1:], **kwargs)
        return args[0].mul_(mask) if kwargs.get("inplace") else args[0].mul(mask)
    # A mask follows the layout, and a checkpoint has to draw the same one twice.
    if thread.region is not None or not private.is_outside_functions() or private.is_in_backward():
        return None
    return _on_one_tensor(op, func, args, kwargs, kwargs.get("inplace"))


def _spatial(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
    if (content := _only_handle(args, kwargs)) is None or content.like.dim() not in RANKS:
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
            return result(y, stock[0], _dense(y, stock[1]), content.origin)
    if content.strides is not None:  # Stock's op decides the layout of its result in ways of its own.
        y = func(content.in_stock_form(), *rest, **kwargs)
        return result(y, y.dtype, forms.strides_of(y), content.origin)
    if is_padded_pool(op, args, kwargs) and layout_of(raw) == "nhwc":
        content.origin.note_conversion(func)
        return func(content.in_stock_form(), *rest, **kwargs)
    dtype = None
    if raw.dtype is not content.dtype and not (dtype := _tried(func, raw, rest, kwargs, form)):
        return None
    try:
        y = in_nhwc.computed(op, func, raw, rest, kwargs)
    except RuntimeError:  # Some of stock's NHWC kernels refuse tensors of 2^31 elements.
        return None
    return result(y, dtype[0] if dtype else y.dtype, None, content.origin)


def _fits_its_rank(op: Op, raw: Tensor) -> bool:
    """A 3D pool takes a tensor of rank 4 for one without a batch."""
    return not op.name.endswith(("2d", "3d")) or int(op.name[-2]) == raw.dim() - 2


def _tried(func: Func, raw: Tensor, rest: Args, kwargs: Kwargs, form: Any) -> Any:
    modes = tuple(each for each in (*rest, *kwargs.values()) if type(each) is str)
    return forms.tried((func, modes), lambda x: func(x, *rest, **kwargs), raw, *form)


def _dense(y: Tensor, layout: str) -> Strides:
    return None if layout == "nchw" else forms.contiguous_strides(y.shape, layout)


def _mean_with_its_chain(op: Op, func: Func, content: Content, args: Args, kwargs: Kwargs) -> Tensor | None:
    """The model's call then averages a single pixel, which gives the result stock's shape and dtype."""
    if content.chain is None or not is_mean_of_pixels(op, content.like.dim(), args, kwargs):
        return None
    mean = chains.mean_of_pixels(content)
    return None if mean is None else func(mean, *args[1:], **kwargs)


def _reduction(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
    if (content := _only_handle(args, kwargs)) is None:
        return None
    if (pooled := _mean_with_its_chain(op, func, content, args, kwargs)) is not None:
        return pooled
    raw = content.in_stock_form() if content.strides is not None else _operand(op, content)
    y = func(raw, *args[1:], **kwargs)
    if content.strides is not None:
        return y
    return forms.converted(y, y.dtype if "dtype" in kwargs or not op.any_dtype else content.dtype, None)


def _rows(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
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
    y = func(x if is_cast_anyway else _operand(op, content), *args[1:], **kwargs)
    return result(y, y.dtype, None, origin) if origin.keeps_rows_sealed and y.is_contiguous() else y


def _join(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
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
    return result(y, dtype, _dense(y, "nhwc" if is_nhwc else "nchw"), contents[0].origin)


def _view(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
    if (content := _only_handle(args, kwargs)) is None or not all(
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


def _cast(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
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


def _layer(op: Op, func: Func, args: Args, kwargs: Kwargs) -> Any:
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


_BATCH_NORM = F.batch_norm
_BY_ROLE = {
    "query": _query,
    "factory": _factory,
    "pointwise": _pointwise,
    "dropout": _dropout,
    "spatial": _spatial,
    "reduction": _reduction,
    "rows": _rows,
    "join": _join,
    "view": _view,
    "cast": _cast,
    "layer": _layer,
}
RULES.update({func: functools.partial(_BY_ROLE[op.role], op) for func, op in OPS.items()})


def _unless_replaced(rule: Rule, name: str, own: Func, func: Func, args: Args, kwargs: Kwargs) -> Any:
    return rule(func, args, kwargs) if _TORCH[name] is own else None


# A kernel stands in for these, and so for the functions of `torch` that they call, which may be replaced too.
_TORCH = vars(torch)
for _name in ("batch_norm", "instance_norm", "group_norm", "relu", "relu_", "max_pool2d", "max_pool3d"):
    if (_func := getattr(F, _name.rstrip("_"))) in RULES:
        RULES[_func] = functools.partial(
            _unless_replaced, RULES[_func], _name, getattr(private.BUILT_IN, _name)
        )
