"""The Python state that a forward pass reads. A graph is valid only while none of it changes."""

import argparse
import contextlib
import dis
import functools
import operator
import random
import sys
import threading
import types
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from itertools import chain, pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from autotune.errors import cause
from autotune.graphs.trees import CONSTANTS, is_plain

_DEPTH = 4  # How far to follow an attribute into containers, helper objects and functions.
_MOST_ITEMS = 1000  # Of a larger container, only the length is watched.
_TABLES = ("_parameters", "_buffers", "_modules")
_OPAQUE = {*sys.stdlib_module_names, "autotune", "torch", "numpy"}  # Their objects hold no model settings.
_GENERATORS = (random.Random, np.random.RandomState, np.random.Generator)
_requires_grad = operator.attrgetter("requires_grad")
_shape = operator.attrgetter("shape")


class State:
    """Everything that one forward pass read from modules, with the values that it had before the pass.

    That is each attribute that was used, what such an attribute holds, the global variables that the
    methods name, and where each tensor lies in memory. What the pass never read is left out, so that a
    training loop may keep its counters and metrics on the same module.
    """

    def __init__(self) -> None:
        self.modules: list[nn.Module] = []
        self.loose_tensors: list[Tensor] = []  # Those that are neither parameters nor buffers.
        self.obstacle: str | None = None
        self._seen: dict[object, object] = {}  # Holds the objects too, so that their ids stay their own.
        self._readers: list[Callable[[], object]] = []
        self._containers: list[Collection[Any]] = []
        self._tensors: list[Tensor] = []
        self._storages: list[torch.UntypedStorage] = []  # Kept, so that no new tensor gets an old address.
        self._values: list[object] = []
        self._items: list[object] = []
        self._lengths: list[int] = []
        self._placements: list[tuple[object, ...]] = []

    def is_unchanged(self) -> bool:
        """Runs before every replay, so the loops are left to C."""
        return (
            _all_same(list(map(operator.call, self._readers)), self._values)
            and list(map(len, self._containers)) == self._lengths
            and _all_same(list(chain.from_iterable(self._containers)), self._items)
            and _placements(self._tensors) == self._placements
        )

    def tensors(self, table: str) -> list[Tensor]:
        """The modules' `_parameters` or `_buffers`, each once."""
        found = (tensor for module in self.modules for tensor in vars(module)[table].values())
        return list({id(tensor): tensor for tensor in found if tensor is not None}.values())

    @contextlib.contextmanager
    def swapped(self, replacements: Mapping[int, Tensor]) -> Iterator[None]:
        """Within this block, the parameters and buffers with these ids are replaced."""
        tables = [table for module in self.modules for table in (module._parameters, module._buffers)]
        places = [(t, name, old) for t in tables for name, old in t.items() if id(old) in replacements]
        try:
            for table, name, old in places:
                table[name] = replacements[id(old)]  # type: ignore[assignment]
            yield
        finally:
            for table, name, old in places:
                table[name] = old  # type: ignore[assignment]

    @contextlib.contextmanager
    def recording(self, network: nn.Module) -> Iterator[None]:
        """Within this block, every attribute that is read or set on any module becomes part of the state."""
        store, thread = nn.Module.__setattr__, threading.get_ident()

        def note(module: nn.Module, name: str) -> None:
            try:
                if threading.get_ident() == thread:
                    self._note(module, name)
            except Exception as error:  # The user's step must go on, whatever odd object a module holds.
                self.obstacle = f"has an attribute {name!r} that cannot be watched ({cause(error)})"

        def read(module: nn.Module, name: str) -> Any:
            note(module, name)
            return object.__getattribute__(module, name)

        def write(module: nn.Module, name: str, value: Any) -> None:
            note(module, name)
            store(module, name, value)

        note(network, "forward")
        try:
            nn.Module.__getattribute__, nn.Module.__setattr__ = read, write  # type: ignore[method-assign, assignment]
            yield
        finally:
            nn.Module.__setattr__ = store  # type: ignore[method-assign]
            del nn.Module.__getattribute__

    def _note(self, module: nn.Module, name: str) -> None:
        cls, own = type(module), object.__getattribute__(module, "__dict__")
        if not own:  # The forward pass is building this module, so it is no part of the model.
            self._seen["temporary", id(module)] = module
        if name.startswith("__") or ("temporary", id(module)) in self._seen:
            return
        if not self._is_new((id(module), name), module):
            return
        if self._is_new(id(module), module):
            self._add_module(module, own)
        if name == "_trainer":
            self.obstacle = "reads Lightning's trainer, whose state changes from step to step"
        if _is_builtin(module):
            self._follow(own.get(name), _DEPTH)
        else:
            self._watch(partial(own.get, name), _DEPTH)
        # A class method is a new object at each reading.
        if self._is_new((cls, name), cls) and not isinstance(getattr(cls, name, None), types.MethodType):
            self._watch(partial(getattr, cls, name, None), _DEPTH)

    def _add_module(self, module: nn.Module, own: dict[str, Any]) -> None:
        self.modules.append(module)
        self._watch(partial(type, module), 0)
        if issubclass(type(module), torch.jit.ScriptModule):
            self.obstacle = "holds a TorchScript module"
            return
        if _is_builtin(module):
            self._watch_items(own.values())
        for table in _TABLES:
            self._seen[id(own[table])] = own[table]
            self._watch_items(own[table].values())
        for tensor in (*own["_parameters"].values(), *own["_buffers"].values()):
            if tensor is not None:
                self._watch_tensor(tensor)

    def _is_new(self, key: object, holder: object) -> bool:
        new = key not in self._seen
        self._seen[key] = holder
        return new

    def _watch(self, reader: Callable[[], object], depth: int) -> None:
        self._readers.append(reader)
        self._values.append(value := reader())
        self._follow(value, depth)

    def _watch_items(self, container: Collection[Any]) -> None:
        self._containers.append(container)
        self._lengths.append(len(container))
        self._items += container

    def _watch_tensor(self, tensor: Tensor) -> None:
        if not is_plain(tensor):
            self.obstacle = (
                f"holds a tensor that is sparse, sharded or of a subclass ({type(tensor).__name__})"
            )
            return
        self._tensors.append(tensor)
        self._storages.append(tensor.untyped_storage())
        self._placements += _placements([tensor])

    def _follow(self, value: Any, depth: int) -> None:
        cls = type(value)
        if not depth or issubclass(cls, (*CONSTANTS, nn.Module, type)) or not self._is_new(id(value), value):
            return
        if isinstance(value, Tensor):
            self.loose_tensors.append(value)
            self._watch_tensor(value)
        elif isinstance(value, dict | list | tuple | set | deque):
            self._follow_container(value, depth)
        elif isinstance(value, _GENERATORS):
            self.obstacle = "draws random numbers on the host"
        elif isinstance(value, np.ndarray) and value.size <= _MOST_ITEMS:
            self._watch(value.tobytes, 0)
        elif isinstance(value, property):
            self._follow(value.fget, depth)
        elif isinstance(value, types.FunctionType):
            self._follow_function(value, depth)
        elif _is_followed(cls) or issubclass(cls, argparse.Namespace | types.SimpleNamespace):
            self._follow(getattr(value, "__dict__", None), depth)

    def _follow_container(self, container: Any, depth: int) -> None:
        if len(container) > _MOST_ITEMS:
            self._watch(container.__len__, 0)
            return
        items = container.values() if isinstance(container, dict) else container
        if not isinstance(container, tuple):
            self._watch_items(items)
        if isinstance(container, dict) and container:
            self._watch_items(container.keys())
        for item in items:
            self._follow(item, depth - 1)

    def _follow_function(self, function: types.FunctionType, depth: int) -> None:
        self._follow(getattr(function, "__wrapped__", None), depth)
        if not _is_followed(function):
            return
        for name, attribute in _globals_read(function.__code__):
            scopes = [(function.__globals__, name)]
            imported = function.__globals__.get(name)
            if isinstance(imported, types.ModuleType | type) and attribute:  # Such as `config.ALPHA`.
                scopes.append((vars(imported), attribute))
            for scope, key in scopes:
                if self._is_new((id(scope), key), scope):
                    self._watch(partial(scope.get, key), depth - 1)
        for cell in function.__closure__ or ():
            self._watch(partial(_contents, cell), depth - 1)


def _is_builtin(module: nn.Module) -> bool:
    """PyTorch's own modules are watched whole. That is quicker, and a patch may read them directly."""
    return type(module).__module__.startswith("torch.nn.")


def _is_followed(definition: object) -> bool:
    return str(getattr(definition, "__module__", "")).partition(".")[0] not in _OPAQUE


@functools.lru_cache(1024)
def _globals_read(code: types.CodeType) -> frozenset[tuple[str, str | None]]:
    """Each global name in `code`, with the attribute that is read from it next, if any."""
    found = frozenset(
        (step.argval, after.argval if after.opname == "LOAD_ATTR" else None)
        for step, after in pairwise(dis.get_instructions(code))
        if step.opname == "LOAD_GLOBAL"
    )
    return found.union(
        *(_globals_read(inner) for inner in code.co_consts if isinstance(inner, types.CodeType))
    )


def _contents(cell: types.CellType) -> object:
    with contextlib.suppress(ValueError):  # The variable has no value yet.
        return cell.cell_contents
    return None


def _placements(tensors: list[Tensor]) -> list[tuple[object, ...]]:
    facts = (Tensor.data_ptr, _shape, Tensor.stride, _requires_grad)
    return list(zip(*(map(fact, tensors) for fact in facts), strict=True))


def _all_same(now: Any, before: Any) -> bool:
    return all(map(operator.is_, now, before)) or all(map(_same, now, before))


def _same(now: object, before: object) -> bool:
    if now is before or type(now) is not type(before):
        return now is before
    if isinstance(now, tuple) and isinstance(before, tuple):
        return len(now) == len(before) and _all_same(now, before)
    return isinstance(now, CONSTANTS) and now == before
