"""What all rules share."""

from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch import Tensor

from autotune.op_table import Op
from autotune.patch import forms
from autotune.patch.forms import Strides
from autotune.patch.sealed import Content, Sealed, seal

Func = Callable[..., Any]
Args = tuple[Any, ...]
Kwargs = dict[str, Any]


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


def only_handle(args: Args, kwargs: Kwargs) -> Content | None:
    """The content of the first argument, if that is the call's only tensor and the recipe's own."""
    if not args or type(args[0]) is not Sealed or (content := args[0]._content).is_borrowed:
        return None
    return None if _holds_tensor(args[1:]) or (kwargs and _holds_tensor(kwargs.values())) else content


def _holds_tensor(arguments: Iterable[Any]) -> bool:
    for each in arguments:
        if isinstance(each, Tensor) or (isinstance(each, (tuple, list)) and _holds_tensor(each)):
            return True
    return False


def keeps_its_range(op: Op, raw: Tensor) -> bool:
    """Whether the op may use the dtype of `raw` where stock has another. A product can overflow fp16."""
    return op.any_dtype and (raw.dtype is not torch.float16 or op.name not in ("mul", "div", "truediv"))


def operand(op: Op, content: Content) -> Tensor:
    raw = content.read()
    return raw if raw.dtype is content.dtype or keeps_its_range(op, raw) else raw.to(content.dtype)


def dense(y: Tensor, layout: str) -> Strides:
    return None if layout == "nchw" else forms.contiguous_strides(y.shape, layout)
