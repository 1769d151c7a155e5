"""Which calls may be made again, and how their arguments are written down.

A call is played only if both its function and its arguments are known to hold none of the user's code.
"""

import enum
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from autotune.layers import KINDS
from autotune.layers.activations import op_name
from autotune.recording.tape import Nested, Ref
from autotune.torch_utils import private
from autotune.torch_utils.private import is_outside_functions

BACKWARD = frozenset({Tensor.backward, torch.autograd.backward, torch.autograd.grad})
# A mask decides the shape of their result, or how many values they need.
TAKES_MASKS = frozenset(
    {"__getitem__", "__setitem__", "masked_select", "masked_scatter", "masked_scatter_"}
    | {"index_put", "index_put_"}
)
# These make the host wait for the device, which a trial must show.
READS_VALUES = frozenset(
    {"item", "tolist", "equal", "allclose", "__bool__", "__int__", "__float__", "__index__"}
)
# These give no tensor and have no effect.
QUESTIONS = READS_VALUES | (
    {"shape", "size", "dim", "ndim", "ndimension", "numel", "__len__", "dtype", "device", "layout", "type"}
    | {"stride", "is_contiguous", "requires_grad", "is_floating_point", "is_complex", "element_size"}
    | {"is_cpu", "is_cuda", "is_meta", "is_nested", "is_sparse", "is_quantized", "get_device"}
)

# What these give depends on what ran before, so it enters a recording as a constant.
_UNRECORDED = frozenset({"grad", "_grad", "_base", "__deepcopy__", "__reduce_ex__"})
_LIBRARIES = ("aten", "torchvision")  # Any other operator may be written in Python, or may communicate.
_PLAIN_DATA = (
    *(int, float, complex, str, range, type, type(None), type(...), enum.Enum, np.generic),
    *(torch.dtype, torch.device, torch.layout, torch.memory_format, torch.Size),
)
_IN_PLACE = frozenset(
    f"__{name}__"
    for name in ("setitem", "iadd", "isub", "imul", "idiv", "itruediv", "ifloordiv", "ipow", "iand", "ior")
)


class Unplayable(Exception):
    """An argument is neither a tensor nor plain data."""


def is_unrecorded(func: Callable[..., Any], args: tuple[Any, ...]) -> bool:
    if func is Tensor.view_as and not is_outside_functions() and len(args) == 2 and args[0] is args[1]:
        return not torch.is_inference_mode_enabled()  # This is how a custom Function returns its input.
    return op_name(func) in _UNRECORDED and func not in BACKWARD


def is_collective(func: Callable[..., Any]) -> bool:
    module = getattr(func, "__module__", None) or ""
    return module.startswith("torch.distributed") or "c10d" in module


def is_hand_written_norm(func: Callable[..., Any]) -> bool:
    return any(kind.is_op(func) and not kind.functions for kind in KINDS.values())


def as_written(func: Callable[..., Any]) -> Callable[..., Any]:
    """A question as the model's code asks it, by name, since a sealed handle answers some by itself."""
    name = op_name(func)
    if func.__name__ == "__get__":
        return operator.attrgetter(name)
    return partial(_method, name) if getattr(Tensor, name, None) is func else func


def _method(name: str, x: Tensor, /, *args: Any, **kwargs: Any) -> Any:
    return getattr(x, name)(*args, **kwargs)


def is_pytorchs(func: Callable[..., Any]) -> bool:
    module = getattr(func, "__module__", None) or "torch"  # A method that is written in C++ names none.
    if module.startswith(prefix := f"{private.OPS_MODULE}."):
        return module.removeprefix(prefix) in _LIBRARIES
    return module.partition(".")[0] == "torch" and not is_collective(func)


def looks_in_place(name: str, kwargs: dict[str, Any]) -> bool:
    """Whether a call writes to its first argument. A tensor of inference mode does not count its writes."""
    return bool(kwargs.get("inplace")) or name in _IN_PLACE or (name.endswith("_") and name[-2:] != "__")


def written_down(item: Any, refer: Callable[[Tensor], Ref], *, trusted: bool = False) -> Any:
    """An argument with references for its tensors. Later changes to the original do not reach it."""
    if isinstance(item, Tensor):
        return refer(item)
    if isinstance(item, _PLAIN_DATA):
        return item
    if isinstance(item, list | tuple):
        items = [written_down(each, refer, trusted=trusted) for each in item]
        make = item._make if hasattr(item, "_make") else list if isinstance(item, list) else tuple
        return Nested(make, items) if any(type(each) in (Ref, Nested) for each in items) else make(items)
    if isinstance(item, slice):
        return slice(*(int(end) if isinstance(end, Tensor) else end for end in _ends(item)))
    if isinstance(item, np.ndarray):
        return Nested(partial(_copy_of, item.copy()), ())  # A tensor may share its memory, and write to it.
    if isinstance(item, torch.Generator):
        return None  # A trial draws from the default generator, whose state tuning puts back.
    if trusted:
        return item
    raise Unplayable


def _ends(span: slice) -> tuple[Any, Any, Any]:
    return span.start, span.stop, span.step


def _copy_of(array: np.ndarray, unused: list[Any]) -> np.ndarray:
    return array.copy()
