"""The spellings of a sum, and of the ops that change nothing. The trace and the patch both read them."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor


class Join(NamedTuple):
    name: Literal["sum", "same"]
    in_place: bool  # The result is the first argument itself.


_SUMS = dict.fromkeys((torch.add, Tensor.add, Tensor.__add__, Tensor.__radd__), False)
_SUMS |= dict.fromkeys((Tensor.add_, Tensor.__iadd__), True)
_SCALINGS = dict.fromkeys((torch.div, Tensor.div, Tensor.__truediv__), False)
_SCALINGS |= dict.fromkeys((torch.mul, Tensor.mul, Tensor.__mul__, Tensor.__rmul__), False)
_SCALINGS |= dict.fromkeys((Tensor.div_, Tensor.__itruediv__, Tensor.mul_, Tensor.__imul__), True)
_DROPOUTS = frozenset({F.dropout, F.dropout2d, F.dropout3d})


def join_of(func: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Join | None:
    """What a call is, if it is the plain sum of its two arguments or gives the values of its first."""
    if func in _DROPOUTS and len(args) == 1:
        return Join("same", True) if kwargs.get("p") == 0 or kwargs.get("training") is False else None
    if len(args) != 2:
        return None
    if func in _SUMS and (not kwargs or (kwargs.keys() == {"alpha"} and _is_one(kwargs["alpha"]))):
        return Join("sum", _SUMS[func])
    return Join("same", _SCALINGS[func]) if func in _SCALINGS and not kwargs and _is_one(args[1]) else None


def _is_one(number: object) -> bool:
    return type(number) in (int, float) and number == 1
