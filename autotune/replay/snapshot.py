"""Remember what a forward pass might change, as steps that put it back."""

import random
import sys
import sysconfig
from collections import deque
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

Undo = Callable[[], object]

_DEPTH = 3  # How far to follow a module's attributes into containers and helper objects.
_MOST_ITEMS = 1000  # Larger containers are data, whose items are not followed.
_LIBRARIES = tuple({sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")})


def snapshot(modules: list[nn.Module]) -> list[Undo]:
    seen: set[int] = set()
    undo: list[Undo] = []
    for module in modules:
        # A lazy module changes class.
        undo.append(partial(object.__setattr__, module, "__class__", type(module)))
        undo += _remember(vars(module), _DEPTH, seen)
    undo += map(_remember_values, _writable_tensors(modules))
    return [
        *undo,
        partial(random.setstate, random.getstate()),
        partial(np.random.set_state, np.random.get_state()),
    ]


def _remember(value: Any, depth: int, seen: set[int]) -> Iterator[Undo]:
    if isinstance(value, Tensor | nn.Module | str | int | float | None) or id(value) in seen:
        return
    seen.add(id(value))
    inner: Any = ()
    if isinstance(value, dict):
        yield partial(_refill_dict, value, dict(value))
        inner = value.values()
    elif isinstance(value, list | set | deque):
        yield partial(_refill, value, list(value))
        inner = value
    elif isinstance(value, tuple):
        inner = value
    elif isinstance(value, torch.Generator | np.random.RandomState):
        yield partial(value.set_state, value.get_state())  # type: ignore[arg-type]
    elif isinstance(value, np.random.Generator):
        yield partial(setattr, value.bit_generator, "state", value.bit_generator.state)
    elif type(value) is random.Random:
        yield partial(value.setstate, value.getstate())
    elif isinstance(getattr(value, "__dict__", None), dict) and _is_users(type(value).__mro__[:-1]):
        yield from _remember(vars(value), depth, seen)
    for item in list(inner) if depth and len(inner) <= _MOST_ITEMS else ():
        yield from _remember(item, depth - 1, seen)


@cache
def _is_users(classes: tuple[type, ...]) -> bool:
    """A library's objects, such as a trainer or a logger, have a life of their own and are left to it."""
    files = [getattr(sys.modules.get(cls.__module__), "__file__", None) or "" for cls in classes]
    builtin = any(cls.__module__ == "builtins" for cls in classes)
    return not builtin and not any(file.startswith(_LIBRARIES) for file in files)


def _refill_dict(container: dict[Any, Any], items: dict[Any, Any]) -> None:
    if len(container) != len(items) or any(
        a is not b or container[a] is not items[b] for a, b in zip(container, items, strict=True)
    ):
        container.clear()
        container.update(items)


def _refill(container: Any, items: list[Any]) -> None:
    if len(container) != len(items) or any(a is not b for a, b in zip(container, items, strict=True)):
        container.clear()
        (container.update if isinstance(container, set) else container.extend)(items)


def _writable_tensors(modules: list[nn.Module]) -> list[Tensor]:
    found: dict[int, Any] = {
        id(value): value
        for module in modules
        for value in (*module._parameters.values(), *vars(module).values())
        if isinstance(value, Tensor)
        and type(value) in (Tensor, nn.Parameter)
        and value.layout == torch.strided
    }
    return [tensor for tensor in found.values() if not (tensor.is_meta or tensor.is_inference())]


def _remember_values(tensor: Tensor) -> Callable[[], None]:
    data = tensor.data  # Writing to this leaves the version counter alone.
    saved = data.to("cpu", copy=True)

    def restore() -> None:
        if data.shape == saved.shape and not torch.equal(data.cpu(), saved):
            data.copy_(saved)

    return restore
