"""Find all that the code of a forward pass can read, and have a `State` watch it.

The search starts from the module attributes that the pass uses and from the globals that its code names. It
follows containers and helper objects whole, to any depth. Classes and Python modules hold far more than one
pass reads, so there it follows only the names that occur in code that has run. Code that has not run needs no
watching, since whatever kept it from running is watched. An object that hides its state is an obstacle.
"""

import contextvars
import decimal
import functools
import gc
import importlib.util
import io
import logging
import os
import pathlib
import random
import re
import sys
import threading
import types
import weakref
from collections import OrderedDict, defaultdict, deque
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from autotune.graphs.state import State
from autotune.graphs.trees import CONSTANTS
from autotune.torch_utils import code as python
from autotune.torch_utils import private

_GENERATORS = (random.Random, np.random.RandomState, np.random.Generator)
# These cannot change, or hold nothing that a result could depend on.
_INERT = (
    *(range, slice, decimal.Decimal, re.Pattern, pathlib.PurePath, types.EllipsisType, types.UnionType),
    *(types.CodeType, types.GenericAlias, types.NotImplementedType, io.TextIOBase, logging.Logger),
    *(type(threading.Lock()), type(threading.RLock())),
    *(*private.OPERATOR_CLASSES, torch.library.CustomOpDef),
)
_CONTAINERS = (dict, list, tuple, set, frozenset, deque, types.MappingProxyType)
_TRANSPARENT = {object, types.SimpleNamespace, OrderedDict, defaultdict, *_CONTAINERS}
_CACHED_FUNCTION = type(functools.cache(len))
_CODE = (type, types.ModuleType, types.FunctionType, staticmethod, classmethod, property)
_WRITTEN_IN_C = 1 << 8  # The flag of a class that Python code cannot change.
_SEES_ALL_GLOBALS = {"globals", "eval", "exec", "__import__"}
_ABSENT = object()


class _Namespace(NamedTuple):
    owner: object
    entries: Mapping[str, Any]
    first_keys: frozenset[str]
    is_library: bool


class Reach:
    """Adds to `state` as a forward pass runs. Each value is added before the code that names it runs."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._names = {"forward", "setup_context"}  # PyTorch calls these.
        self._namespaces: list[_Namespace] = []
        self._ran: set[types.CodeType] = set()
        self._waiting: dict[types.CodeType, list[types.FunctionType]] = defaultdict(
            list
        )  # For their first run.
        self._defined_in_call: set[types.CodeType] = set()

    def follow(self, *values: object) -> None:
        pending = list(values)
        while pending and not self._state.obstacle:
            value = pending.pop()
            if type(value) is str:
                pending += self._add_names([value])  # It may be given to `getattr`.
            elif not issubclass(type(value), (*CONSTANTS, nn.Module)) and self._state.is_new(
                id(value), value
            ):
                pending += self._inside(value)

    def follow_by_name(self, module: nn.Module, attributes: dict[str, Any]) -> None:
        """For code that goes to a module's `__dict__`, where its reads cannot be seen."""
        if self._state.is_new(id(attributes), attributes):
            self.follow(*self._add_namespace(module, attributes, is_library=False))

    def enter(self, frame: types.FrameType) -> None:
        """The code of this frame is about to run."""
        code, scope, state = frame.f_code, frame.f_globals, self._state
        if not state.is_new((id(code), id(scope)), (code, scope)):
            return
        is_library, functions = python.is_library(frame), self._waiting.pop(code, [])
        is_known = is_library or functions or code in self._ran or code in self._defined_in_call
        if set(code.co_freevars) - {"__class__"} and not is_known:
            state.refuse(f"runs {code.co_qualname}, whose enclosing variables cannot be watched")
        self._ran.add(code)
        self._defined_in_call.update(python.with_inner(code))
        if hidden := python.global_names(code) & _SEES_ALL_GLOBALS:
            state.refuse(f"calls {min(hidden)}(), whose reads cannot be watched")

        found = [held for function in functions for held in self._variables_of(function)]
        for name in python.global_names(code):
            found += self._entry(scope, scope, name, is_library)
        self.follow(*found, *_imported_by(code, scope), *code.co_names, *code.co_consts)

    def finish(self) -> None:
        """A name that is missing now, such as one with a default in `getattr`, must stay missing."""
        names = {name for name in self._names if not _is_special(name)}
        for namespace in self._namespaces:
            if not namespace.is_library:
                absent = names - namespace.first_keys
                self._state.expect(partial(namespace.entries.keys().isdisjoint, absent), True)

    def _inside(self, value: Any) -> Iterable[object]:
        """Watch what `value` holds, and return that."""
        cls, state = type(value), self._state
        if issubclass(cls, _INERT) or _is_machinery(value):
            return ()
        if issubclass(cls, Tensor):
            state.loose_tensors.append(value)
            state.watch_tensor(value)
            return [vars(value)]
        if issubclass(cls, _GENERATORS):
            state.refuse("draws random numbers on the host")
            return ()
        if issubclass(cls, np.ndarray) and not value.dtype.hasobject:
            state.watch_bytes(value.tobytes, value.nbytes)
            return ()
        if issubclass(cls, type):
            return self._inside_class(value)
        if issubclass(cls, types.ModuleType):
            return self._add_namespace(value, vars(value), python.is_library(value))
        if cls is types.FunctionType:
            return self._inside_function(value)
        if cls is _CACHED_FUNCTION:
            state.watch(lambda: value.cache_info()[1:])  # All but the hits.
            held = gc.get_referents(value)  # The function, and the results that it has cached.
            is_bounded = (
                value.cache_info().maxsize is not None
            )  # Then its own table holds only links to them.
            return [each for each in held if not (is_bounded and _is_table_of_links(each))]
        if issubclass(cls, (staticmethod, classmethod, property, types.MethodType, partial)):
            return gc.get_referents(value)
        if cls in (types.BuiltinFunctionType, types.MethodWrapperType):
            return [] if issubclass(type(value.__self__), types.ModuleType) else [value.__self__]
        if issubclass(cls, weakref.ref):
            return [state.watch(value)]
        if cls is contextvars.ContextVar:
            return [state.watch(partial(value.get, None))]
        return self._inside_object(value)

    def _inside_object(self, value: Any) -> Iterable[object]:
        cls, state = type(value), self._state
        if python.package_of(cls) == "typing" or (python.is_library(cls) and hasattr(cls, "__get__")):
            return gc.get_referents(value) if cls is functools.cached_property else ()
        compiled = [base for base in cls.__mro__ if _is_compiled(base) and base not in _TRANSPARENT]
        if compiled:
            # Those of PyTorch and NumPy are such things as functions, layouts and streams.
            if python.package_of(cls) not in ("torch", "numpy") or issubclass(cls, np.ndarray):
                state.refuse(f"can reach an object whose state cannot be watched ({cls.__name__})")
            return ()
        held: list[object] = [cls]
        for view in _views(value):
            if not issubclass(cls, tuple | frozenset):
                state.watch_items(view)
            held += () if state.obstacle else view
        if cls.__dictoffset__:
            held.append(object.__getattribute__(value, "__dict__"))
        return [*held, *self.watch_slots(value)]

    def watch_slots(self, value: object) -> list[object]:
        return [self._state.watch(partial(_slot, slot, value)) for slot in python.slots_of(type(value))]

    def _inside_class(self, cls: type) -> Iterable[object]:
        if cls.__flags__ & _WRITTEN_IN_C:
            return ()
        return [*cls.__bases__, type(cls), *self._add_namespace(cls, vars(cls), python.is_library(cls))]

    def _inside_function(self, function: types.FunctionType) -> Iterable[object]:
        if function is os.getenv:
            return [os.environ]
        if python.is_library(function):
            return python.wrapped_by(function)
        if function.__code__ in self._ran:
            return [vars(function), *self._variables_of(function)]
        self._waiting[function.__code__].append(function)
        return [vars(function)]

    def _variables_of(self, function: types.FunctionType) -> list[object]:
        readers = [partial(python.contents, cell) for cell in function.__closure__ or ()]
        readers += [partial(getattr, function, name) for name in ("__defaults__", "__kwdefaults__")]
        return list(map(self._state.watch, readers))

    def _add_namespace(self, owner: object, entries: Mapping[str, Any], is_library: bool) -> list[object]:
        self._namespaces.append(_Namespace(owner, entries, frozenset(entries), is_library))
        found: list[object] = []
        for name, value in list(entries.items()):
            is_code = issubclass(type(value), _CODE)
            if _is_special(name):
                if is_code and not is_library:  # Python calls such methods without naming them.
                    found += self._entry(owner, entries, name, is_library)
            elif name in self._names:
                found += self._entry(owner, entries, name, is_library)
            elif not (is_library or is_code or isinstance(owner, nn.Module)):
                self._state.watch(partial(entries.get, name, _ABSENT))  # Code may compute its name.
        return found

    def _add_names(self, names: Iterable[str]) -> list[object]:
        found: list[object] = []
        for name in names:
            if name not in self._names and not _is_special(name):
                self._names.add(name)
                for owner, entries, first_keys, is_library in self._namespaces:
                    found += self._entry(owner, entries, name, is_library) if name in first_keys else ()
        return found

    def _entry(self, owner: object, entries: Mapping[str, Any], name: str, is_library: bool) -> list[object]:
        """Watch one name. A library's data is no model's state, but the user may replace its functions."""
        value = entries.get(name, _ABSENT)
        is_followed = not is_library or issubclass(type(value), _CODE) or value is os.environ
        if not (is_followed or callable(value)) or not self._state.is_new((id(owner), name), owner):
            return []
        self._state.watch(partial(entries.get, name, _ABSENT))
        return [value] if is_followed else []


def _is_machinery(value: Any) -> bool:
    """This package's patches and Triton's kernels keep state on which no result depends."""
    if type(value) is types.MethodType or type(value) is partial:
        value = value.__func__ if type(value) is types.MethodType else value.func
        return python.package_of(value) == "autotune"
    return python.package_of(type(value)) in ("autotune", "triton")


def _is_table_of_links(value: object) -> bool:
    return type(value) is dict and any(
        python.package_of(type(link)) == "functools" for link in value.values()
    )


def _is_special(name: object) -> bool:
    return not isinstance(name, str) or name.startswith("__")


def _is_compiled(cls: type) -> bool:
    """Whether objects of this class can hold what Python does not show."""
    return bool(cls.__flags__ & _WRITTEN_IN_C) or isinstance(
        vars(cls).get("__new__"), types.BuiltinFunctionType
    )


def _views(value: Any) -> list[Any]:
    """Live views of a container's contents. A subclass's own methods are left out, since they run code."""
    for kind in (OrderedDict, dict, types.MappingProxyType):
        if issubclass(type(value), kind):
            return [kind.keys(value), kind.values(value)]
    return [value] if issubclass(type(value), _CONTAINERS) else []


def _slot(descriptor: types.MemberDescriptorType, holder: object) -> object:
    try:
        return descriptor.__get__(holder)
    except AttributeError:
        return _ABSENT


def _imported_by(code: types.CodeType, scope: dict[str, Any]) -> list[object]:
    """The modules that an import inside `code` can mean, whether it is absolute or relative."""
    package = scope.get("__package__") or ""
    levels = range(package.count(".") + 2 if package else 1)
    names = [
        importlib.util.resolve_name("." * level + name, package)
        for name in python.names_in(code, "IMPORT_NAME")
        for level in levels
    ]
    return [sys.modules.get(each) for name in names for each in (name, name.partition(".")[0])]
