"""Check the backward methods of the user's own autograd Functions.

A loop may change a value between a forward pass and its backward pass, when it is too late to run the network
eagerly. So it is not enough to watch what a backward method reads. It must read no Python state at all.
"""

import builtins
import types
from collections.abc import Iterable
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.autograd.graph import Node

from autotune.graphs.state import State
from autotune.graphs.trees import CONSTANTS, Obstacle
from autotune.torch_utils import code as python

_PURE_PACKAGES = {"torch", "math", "operator", "_operator", "functools", "itertools", "builtins"}
_TORCHS_OWN = "_pt_metadata"  # What `torch.library` keeps on a context.
_IMPURE_BUILTINS = {"open", "input", "globals", "eval", "exec", "__import__"}


def check_functions(nodes: Iterable[Node], state: State) -> bool:
    """Say whether any node runs the user's code. Raises `Obstacle` if that code could read any state."""
    found = False
    for node in nodes:
        if (cls := getattr(node, "_forward_cls", None)) is None:
            continue
        methods = [state.watch(partial(getattr, cls, name)) for name in ("backward", "vjp")]
        if own := [function for method in methods for function in _users_functions(method)]:
            found = True
            context = {name: value for name, value in vars(node).items() if name != _TORCHS_OWN}
            names = [name for name, value in context.items() if not _is_fixed(value, state)]
            names += [name for function in own for name in _state_read_by(function, state)]
            if names:
                raise Obstacle(
                    f"uses {cls.__name__}, whose backward pass reads Python state ({names[0]}) that may "
                    "change after the forward pass"
                )
    return found


def _users_functions(method: Any) -> list[Any]:
    """What is left of `method` without the libraries' decorators."""
    if not isinstance(method, types.FunctionType) or not python.is_library(method):
        return [] if method is None else [method]
    # An op of `torch.library` holds its backward function in a record.
    cells = map(python.contents, method.__closure__ or ())
    inner = [*python.wrapped_by(method), *(getattr(held, "_backward_fn", None) for held in cells)]
    return [function for each in inner for function in _users_functions(each)]


def _is_fixed(value: object, state: State) -> bool:
    """Whether nothing outside the call can change this attribute of the context."""
    if isinstance(value, Tensor):
        return not value.is_cpu
    if type(value) in (list, dict) and state.has_seen(id(value)):
        return False
    if isinstance(value, tuple | list | dict):
        return all(_is_fixed(item, state) for item in (value.values() if isinstance(value, dict) else value))
    return isinstance(value, (*CONSTANTS, slice, range, torch.memory_format)) or _is_pure(value)


def _is_pure(value: object) -> bool:
    kinds = (types.ModuleType, types.FunctionType, types.BuiltinFunctionType, type)
    is_pure_code = isinstance(value, kinds) and python.package_of(value) in _PURE_PACKAGES
    return is_pure_code or isinstance(value, torch.jit.ScriptFunction | torch.library.CustomOpDef)


def _state_read_by(function: Any, state: State, callers: tuple[object, ...] = ()) -> list[str]:
    """The names of all that `function` and its helpers read, apart from their arguments and pure code."""
    if not isinstance(function, types.FunctionType):
        return [type(function).__name__]
    if function in callers:
        return []
    codes, scope = list(python.with_inner(function.__code__)), function.__globals__
    names = [name for code in codes for name in python.names_in(code, "IMPORT_NAME")]
    names += [name for name in vars(function) if name != "__wrapped__"]
    defaults = (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values())
    names += ["a default"] * (not all(isinstance(value, CONSTANTS) for value in defaults))

    readers = {name: partial(scope.get, name) for code in codes for name in python.global_names(code)}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        readers[name] = partial(python.contents, cell)
    for name, reader in readers.items():
        value = state.watch(reader)
        is_builtin = name in vars(builtins) and name not in (*scope, *function.__code__.co_freevars)
        if (is_builtin and name not in _IMPURE_BUILTINS) or _is_pure(value):
            continue
        if isinstance(value, types.FunctionType) and not python.is_library(value):
            names += _state_read_by(value, state, (*callers, function))
        else:
            names.append(name)
    return names
