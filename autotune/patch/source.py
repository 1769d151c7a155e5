"""What a module's code shows without running it.

A trace covers only the branches that one step took. The names that the code mentions cover them all.
"""

import functools
import inspect
import os
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

from torch import nn

_TORCH_NN = os.path.dirname(nn.__file__)
_TRUSTED = ("torch.", "autotune.")
# These raise on an NHWC tensor, or read its memory in another order.
NEEDS_LAYOUT = frozenset({"view", "view_as", "as_strided", "view_as_complex", "data_ptr"})

# The methods of PyTorch's layers, with their names. One that somebody has already replaced is not among them.
STOCK_METHODS: dict[Callable[..., Any], str] = {
    function: function.__code__.co_qualname
    for layer in vars(nn).values()
    if isinstance(layer, type)
    for cls in layer.__mro__
    for function in vars(cls).values()
    if inspect.isfunction(function) and function.__code__.co_filename.startswith(_TORCH_NN)
}


def forward_name(module: nn.Module) -> str:
    """Identifies the forward method of the module's class, also across processes."""
    forward = inspect.getattr_static(type(module), "forward")
    if not inspect.isfunction(forward):
        return type(module).__qualname__
    return STOCK_METHODS.get(forward) or f"{forward.__globals__['__name__']}.{forward.__code__.co_qualname}"


def has_forward(module: nn.Module) -> bool:
    """False for a mere container, such as an `nn.ModuleList`."""
    return inspect.getattr_static(type(module), "forward") is not nn.Module.forward


def names_used(module: nn.Module, method: str = "forward") -> frozenset[str]:
    """The names in a module's method, in the functions that it calls, and in those that the module holds.

    PyTorch's own code is left out, and so is that of the module's children.
    """
    cls: type = type(module)
    names = _names_in(cls, inspect.getattr_static(cls, method, None), method)
    for value in vars(module).values():
        if callable(value) and not isinstance(value, nn.Module):
            function = getattr(value, "func", None) or getattr(value, "__func__", value)
            if not (getattr(function, "__module__", None) or "").startswith("autotune."):
                names |= {getattr(function, "__name__", "")}
                # Not through the cache, which would keep a closure alive, and with it the model.
                names |= _names_in.__wrapped__(cls, function, None)
    return names


def hides_tensors(names: frozenset[str]) -> bool:
    """Whether code with these names may hand a tensor to a custom `autograd.Function`."""
    return "apply" in names or any("checkpoint" in name for name in names)


@functools.lru_cache(maxsize=1024)
def _names_in(cls: type, function: object, method: str | None) -> frozenset[str]:
    names: set[str] = set()
    pending, seen = [function, *(_definitions(cls, method) if method else ())], set()
    while pending:
        found = pending.pop()
        found = inspect.unwrap(found) if inspect.isfunction(found) or type(found) is staticmethod else None
        if not inspect.isfunction(found) or found in seen or (found.__module__ or "").startswith(_TRUSTED):
            continue
        seen.add(found)
        for name in _mentioned(found.__code__):
            names.add(name)
            pending += [*_definitions(cls, name), found.__globals__.get(name)]
    return frozenset(names)


def _definitions(cls: type, name: str) -> list[object]:
    return [vars(base)[name] for base in cls.__mro__ if name in vars(base)]


def _mentioned(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _mentioned(constant)
