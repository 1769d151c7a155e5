"""Remember what a forward pass might change, and put it back afterwards."""

import contextlib
import random
import sys
import sysconfig
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from types import MethodType
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from autotune.errors import warn
from autotune.terminal import listed
from autotune.torch_utils import private
from autotune.torch_utils.code import is_named, slots_of
from autotune.torch_utils.modules import parameters_of

_DEPTH = 6  # How far to follow a module's attributes into containers and helper objects.
_MOST_ITEMS = 10_000  # A larger container is data. It gets its items back, but they are not looked into.
_MOST_BYTES = 2**30  # Copied to the host beside the parameters. Further arrays and tensors are only watched.
_WATCHED_VALUES = 2**16  # How many values of such an array are compared.
_MOST_NAMED = 5
_LIBRARIES = tuple({sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")})
# These run the training, have threads and files of their own, and are never a network's state.
_MACHINERY = ("Trainer", "Fabric", "Accelerator", "Logger", "Optimizer", "DataLoader", "Dataset")
_STDLIB_RECORDS = ("SimpleNamespace", "Namespace", "UserDict", "UserList")


class Snapshot:
    """The state that can be reached from a model and its arguments: attributes, containers, helper objects,
    tensors, arrays and random generators.

    The model's buffers are left out, because the caller swaps them for clones.
    """

    def __init__(self, model: nn.Module, arguments: object = ()) -> None:
        self._undo: list[Callable[[], object]] = [
            partial(random.setstate, random.getstate()),
            partial(np.random.set_state, np.random.get_state()),
        ]
        # What cannot be put back, by name, each with a function that tells whether it has changed.
        self._watched: list[tuple[str, Callable[[], bool]]] = []
        self._seen: dict[int, object] = {}  # Holding an object keeps its id from being reused.
        self._room = _MOST_BYTES
        self._parameters = set(map(id, parameters_of(model)))
        # Breadth first, so that an object is met on its shortest path, with the most depth left.
        pending: deque[tuple[object, str, int]] = deque()
        pending.extend((module, name or "model", _DEPTH) for name, module in model.named_modules())
        pending.append((arguments, "example", _DEPTH))
        self._cloned = {id(module._buffers) for module in model.modules()}
        while pending:
            value, name, depth = pending.popleft()
            if isinstance(value, str | bytes | int | float | type | None) or id(value) in self._seen:
                continue
            self._seen[id(value)] = value
            parts = self._remember(value, name)
            if depth and len(parts) <= _MOST_ITEMS and id(value) not in self._cloned:
                pending.extend((part, f"{name}.{key}", depth - 1) for key, part in parts.items())

    def restore(self) -> None:
        """Put everything back, and name in a warning what has changed for good."""
        for step in self._undo:
            with contextlib.suppress(torch.AcceleratorError):  # A lost device has its own error on the way.
                step()
        with contextlib.suppress(torch.AcceleratorError):
            if changed := [name for name, has_changed in self._watched if has_changed()]:
                names = listed(changed, _MOST_NAMED)
                warn(f"Tuning ran the model's code, which changed {names}. That cannot be undone.")

    def _remember(self, value: Any, name: str) -> Mapping[Any, object]:
        """Note how to put `value` itself back, and return what it holds."""
        if isinstance(value, Tensor):
            self._remember_tensor(value, name)
        elif isinstance(value, np.ndarray):
            self._remember_array(value, name)
        elif isinstance(value, dict):
            self._undo.append(partial(_refill_dict, value, items := dict(value)))
            return items
        elif isinstance(value, list | set | deque | bytearray):
            self._undo.append(partial(_refill, value, members := list(value)))
            return dict(enumerate(members[: _MOST_ITEMS + 1]))
        elif isinstance(value, tuple):
            return dict(enumerate(value[: _MOST_ITEMS + 1]))
        elif isinstance(value, torch.Generator | np.random.RandomState):
            self._undo.append(partial(value.set_state, value.get_state()))  # type: ignore[arg-type]
        elif isinstance(value, np.random.Generator):
            self._undo.append(partial(setattr, value.bit_generator, "state", value.bit_generator.state))
        elif type(value) is random.Random:
            self._undo.append(partial(value.setstate, value.getstate()))
        elif isinstance(value, Iterator):
            self._watched.append((name, partial(_has_moved, value, _position(value))))
        elif isinstance(value, MethodType):
            return {"__self__": value.__self__}
        elif isinstance(value, nn.Module) or _is_helper(type(value)):
            return self._remember_attributes(value)
        elif isinstance(getattr(value, "__dict__", None), dict) and not is_named(type(value), *_MACHINERY):
            attributes = dict(vars(value))  # A library's object may have a thread or a file of its own.
            self._watched.append((name, lambda: not _same(vars(value).values(), attributes.values())))
            return {key: item for key, item in attributes.items() if isinstance(item, Tensor | np.ndarray)}
        return {}

    def _has_room_for(self, size: int) -> bool:
        fits = size <= self._room
        self._room -= size if fits else 0
        return fits

    def _remember_attributes(self, owner: Any) -> dict[str, object]:
        if isinstance(owner, nn.Module):  # A lazy module changes its class.
            self._undo.append(partial(object.__setattr__, owner, "__class__", type(owner)))
        found = dict(getattr(owner, "__dict__", {}))
        if hasattr(owner, "__dict__"):
            self._undo.append(partial(_refill_dict, vars(owner), dict(found)))
        for slot in slots_of(type(owner)):
            with contextlib.suppress(AttributeError):  # The slot is empty.
                found[slot.__name__] = held = slot.__get__(owner)
                self._undo.append(partial(slot.__set__, owner, held))
        return found

    def _remember_tensor(self, tensor: Tensor, name: str) -> None:
        if nn.parameter.is_lazy(tensor) or tensor.is_meta or tensor.is_inference() or tensor.is_nested:
            return
        plain = tensor.layout == torch.strided and not private.wraps_tensors(tensor)
        if not (plain and (id(tensor) in self._parameters or self._has_room_for(tensor.nbytes))):
            version = tensor._version
            self._watched.append((name, lambda: tensor._version != version))
            return
        with private.without_subclasses():
            data = tensor.data  # Writing to this leaves the version counter alone.
        self._undo.append(partial(_restore_tensor, tensor, data, data.to("cpu", copy=True), tensor.grad_fn))
        if tensor.is_leaf and tensor.requires_grad and id(tensor) not in self._parameters:
            self._undo.append(partial(setattr, tensor, "grad", tensor.grad))
            if tensor.grad is not None:
                self._remember_tensor(tensor.grad, f"{name}.grad")

    def _remember_array(self, array: np.ndarray, name: str) -> None:
        if not array.flags.writeable:
            return
        if not isinstance(array, np.memmap) and self._has_room_for(array.nbytes):
            self._undo.append(partial(np.copyto, array, array.copy()))
        else:
            sample = slice(None, None, max(1, array.size // _WATCHED_VALUES))
            before = array.flat[sample].tobytes()
            self._watched.append((name, lambda: array.flat[sample].tobytes() != before))


def _is_helper(cls: type) -> bool:
    """Whether the objects of a class hold plain state, which can be put back attribute by attribute."""
    return not is_named(cls, *_MACHINERY) and all(base is object or _is_plain(base) for base in cls.__mro__)


@cache
def _is_plain(cls: type) -> bool:
    """A user's class is, and so are the standard library's records. A library's object has its own life."""
    # This package's own records, such as captured calls, lead to the user's objects.
    if cls.__module__ in ("abc", "typing", "collections.abc") or cls.__module__.startswith("autotune."):
        return True
    file = getattr(sys.modules.get(cls.__module__), "__file__", None) or ""
    return cls.__name__ in _STDLIB_RECORDS or not (
        cls.__module__ == "builtins" or file.startswith(_LIBRARIES)
    )


def _position(iterator: Any) -> str:
    """How far an iterator has come, as far as it shows that."""
    if frame := getattr(iterator, "gi_frame", None):
        simple = {key: item if isinstance(item, int) else id(item) for key, item in frame.f_locals.items()}
        return repr((frame.f_lasti, simple))
    return repr(iterator.__length_hint__() if hasattr(iterator, "__length_hint__") else iterator)


def _has_moved(iterator: Any, before: str) -> bool:
    return _position(iterator) != before


def _refill_dict(container: dict[Any, Any], items: dict[Any, Any]) -> None:
    if not (_same(container, items) and _same(container.values(), items.values())):
        container.clear()
        for key, item in items.items():  # Not `update`, which in a Counter adds up.
            container[key] = item


def _refill(container: Any, items: list[Any]) -> None:
    if not _same(container, items):
        container.clear()
        (container.update if isinstance(container, set) else container.extend)(items)


def _same(now: Iterable[object], before: Iterable[object]) -> bool:
    return list(map(id, now)) == list(map(id, before))


def _restore_tensor(tensor: Tensor, data: Tensor, saved: Tensor, grad_fn: object) -> None:
    if data.shape == saved.shape and not torch.equal(data.cpu(), saved):
        data.copy_(saved)
    with private.without_subclasses():
        if tensor.data_ptr() != data.data_ptr() or tensor.shape != data.shape:  # After `tensor.data = ...`.
            tensor.data = data
        if grad_fn is None and tensor.grad_fn is not None and not private.is_view(tensor):
            tensor.detach_()  # After `total += loss`, it would hold on to a trial's graph.
