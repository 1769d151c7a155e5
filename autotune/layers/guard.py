"""Tell whether anything has changed that some Python code reads.

`Reads` notes which functions run. A `Guard` then watches every value that those functions can name: globals,
closures, defaults, and the attributes of classes, Python modules and helper objects. Code that has not run
needs no guard, since the values that kept it from running have one. Whatever could change unseen, such as the
clock or the data of a tensor, is the guard's `obstacle`.
"""

import contextlib
import dis
import operator
import re
import sys
import types
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from itertools import takewhile
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from autotune.errors import cause
from autotune.torch_utils import private
from autotune.torch_utils.code import contents, with_inner

CONSTANTS = (
    type(None),
    int,
    float,
    str,
    bytes,
    Enum,
    torch.dtype,
    torch.device,
    torch.memory_format,
    np.number,
)

_MOST_ITEMS = 256  # Of a container. Each costs time in every call.
_ABSENT = object()
_IMMUTABLE_TYPE = 1 << 8  # The flag of a class that is written in C, whose objects can hide their state.
_TRANSPARENT = (object, types.SimpleNamespace, dict, list, tuple)
_LOADS_A_VALUE = re.compile("LOAD_(CONST|SMALL_INT|GLOBAL|DEREF|FAST(_BORROW|_CHECK)?)")
_WITH_PURE_METHODS = (Tensor, dict, list, tuple, int, float, str, type(torch.autograd.Function))
_PURE_MODULES = frozenset({"math", "_operator"})
# The result of each depends on its arguments alone, or on a mode that the caller tries out or compares.
_PURE_FUNCTIONS = frozenset(
    """
    abs all any callable divmod getattr hasattr isinstance issubclass len max min round sorted
    is_grad_enabled is_autocast_enabled is_autocast_cpu_enabled get_autocast_dtype get_autocast_cpu_dtype
    get_autocast_gpu_dtype is_scripting is_compiling is_dynamo_compiling is_tensor is_floating_point
    """.split()  # noqa: SIM905
)
# The parts of PyTorch and of the standard library that keep no state of a model.
_PURE_LIBRARIES = frozenset(
    """
    torch.nn.functional torch.functional torch.nn.modules.module
    torch.amp.autocast_mode torch.cuda.amp.autocast_mode torch.autograd.function torch.autograd.grad_mode
    enum typing abc
    """.split()  # noqa: SIM905
).union(private.PURE_MODULES)
_CALLERS = {"autotune.layers.probe", *(name for name in _PURE_LIBRARIES if name.startswith("torch."))}


@dataclass
class Reads:
    """What ran while a forward method was tried out."""

    ops: frozenset[str]  # The names of the tensor functions that it may call.
    codes: set[types.CodeType] = field(default_factory=set)  # All but the libraries' own.
    calls: set[str] = field(default_factory=set)  # The names of the functions in C that those called.
    obstacle: str | None = None
    _in_c: set[int] = field(default_factory=set)  # The frames that are waiting for a function in C.

    def copy(self) -> "Reads":
        return Reads(self.ops, set(self.codes), set(self.calls), self.obstacle)

    def noting(self) -> contextlib.AbstractContextManager[None]:
        return _profiled(self._note)

    def paused(self) -> contextlib.AbstractContextManager[None]:
        return _profiled(None)

    def _note(self, frame: types.FrameType, event: str, function: Any) -> None:
        if event == "call":
            module, name = _module_of(frame), frame.f_code.co_name
            if not _is_library(module):
                # PyTorch also runs other packages' code, as when it imports one at its first backward pass.
                if (caller := frame.f_back) and (
                    caller.f_code in self.codes or _module_of(caller) in _CALLERS
                ):
                    self.codes.add(frame.f_code)
            elif self._is_direct_call(frame.f_back) and not module.startswith("autotune."):
                self._require(module in _PURE_LIBRARIES or name in _PURE_FUNCTIONS, f"{module}.{name}")
        elif event in ("c_return", "c_exception"):
            self._in_c.discard(id(frame))
        elif event == "c_call" and frame.f_code in self.codes:
            name = function.__name__
            self._in_c.add(id(frame))
            self.calls.add(name)
            is_method = isinstance(function.__self__, _WITH_PURE_METHODS)
            is_known = name in _PURE_FUNCTIONS or name.strip("_") in self.ops
            self._require(
                is_method or is_known or function.__module__ in _PURE_MODULES, function.__qualname__
            )

    def _is_direct_call(self, caller: types.FrameType | None) -> bool:
        return caller is not None and caller.f_code in self.codes and id(caller) not in self._in_c

    def _require(self, is_pure: bool, function: str) -> None:
        if not is_pure:
            self.obstacle = self.obstacle or f"its code calls {function}, which cannot be guarded"


@contextlib.contextmanager
def _profiled(function: Callable[..., None] | None) -> Iterator[None]:
    before = sys.getprofile()
    sys.setprofile(function)
    try:
        yield
    finally:
        sys.setprofile(before)


def _module_of(frame: types.FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _is_library(module: str) -> bool:
    """PyTorch's layers count as the model's own code, because they read the model's attributes."""
    is_layer = module.startswith("torch.nn.modules.") and module not in _PURE_LIBRARIES
    return not is_layer and module.partition(".")[0] in {"torch", "autotune", *sys.stdlib_module_names}


class Guard:
    """Watches what the code in `reads` can reach from a class, and from some values on its objects.

    Attributes:
        names: Every attribute that the code names. The caller watches those of the object itself.
        obstacle: Why the code may depend on more than is watched.
    """

    def __init__(self, reads: Reads, cls: type, attributes: Mapping[str, Any], ops: Collection[str]) -> None:
        self.obstacle = reads.obstacle
        self._codes, self._unreached = reads.codes, set(reads.codes)
        self.names = frozenset(name for code in reads.codes for name in _names_in(code))
        self._getters: list[Callable[[], object]] = []
        self._values: list[object] = []
        self._seen: set[int] = set()
        operators = {f"__{side}{op}__" for op in ops for side in ("", "r", "i")} | {"__truediv__"}
        self._watch_scope(vars(Tensor), self.names | operators | {*ops}, is_torchs=True)
        self._watch_scope(vars(torch), self.names | {*ops}, is_torchs=True)
        self._seen.add(id(torch))
        try:
            self._follow(cls, cls.__name__)
            for name in self.names & attributes.keys():
                self._follow(attributes[name], name)
        except Exception as error:  # The step must go on, whatever odd object the code can reach.
            self._refuse(f"reads an object that raises when it is looked at ({cause(error)})")
        for code in self._unreached:
            self._refuse(f"runs {code.co_qualname}")

    def holds(self) -> bool:
        """Runs before every call of the layer, so the loop is left to C."""
        if all(map(operator.is_, map(operator.call, self._getters), self._values)):
            return True
        return all(map(_is_same, map(operator.call, self._getters), self._values))

    def _refuse(self, what: str) -> None:
        self.obstacle = self.obstacle or f"its code {what}, which cannot be guarded"

    def _watch(self, getter: Callable[[], object], name: str) -> None:
        self._getters.append(getter)
        self._values.append(value := getter())
        self._follow(value, name)

    def _watch_scope(self, scope: Mapping[str, Any], names: Iterable[str], is_torchs: bool = False) -> None:
        absent = frozenset(names) - scope.keys()
        if absent:
            self._watch(partial(scope.keys().isdisjoint, absent), "")
        for name in frozenset(names) - absent:
            self._watch(partial(scope.get, name, _ABSENT), name)
            is_function = isinstance(value := scope[name], types.FunctionType)
            if is_torchs and is_function and not _is_library(str(value.__globals__.get("__name__"))):
                self.obstacle = self.obstacle or f"PyTorch's {name} has been replaced"

    def _follow(self, value: Any, name: str) -> None:
        if isinstance(value, CONSTANTS) or value is _ABSENT or value is ... or id(value) in self._seen:
            return
        self._seen.add(id(value))
        if isinstance(value, types.ModuleType):
            self._watch_scope(vars(value), self.names, is_torchs=value.__name__.startswith("torch."))
        elif isinstance(value, type):
            self._follow_class(value)
        elif isinstance(value, types.FunctionType):
            self._follow_function(value)
        elif isinstance(value, staticmethod | classmethod | types.MethodType):
            self._follow(value.__func__, name)
            self._follow(getattr(value, "__self__", None), name)
        elif isinstance(value, property):
            self._follow(value.fget, name)
        elif isinstance(value, types.BuiltinFunctionType):
            if not isinstance(value.__self__, types.ModuleType):
                self._follow(value.__self__, name)
        elif not isinstance(value, np.ufunc) and not hasattr(type(value), "__objclass__"):
            self._follow_object(value, name)

    def _follow_class(self, cls: type) -> None:
        for base in cls.__mro__:
            if not _is_library(base.__module__):
                self._watch_scope(vars(base), self.names | {"forward", "backward"})

    def _follow_function(self, function: types.FunctionType) -> None:
        code = function.__code__
        self._follow(getattr(function, "__wrapped__", None), function.__name__)
        if code not in self._codes:
            return
        self._watch(partial(getattr, function, "__code__"), "")
        for defaults in ("__defaults__", "__kwdefaults__"):
            if getattr(function, defaults):
                self._watch(partial(getattr, function, defaults), f"a default of {code.co_name}")
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            self._watch(partial(contents, cell), name)
        globals_read = set()
        for inner in with_inner(code):
            self._unreached.discard(inner)
            steps = list(dis.get_instructions(inner))
            globals_read |= {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "STORE_GLOBAL")}
            if any(step.opname == "IMPORT_NAME" for step in steps):
                self._refuse(f"has an import within {inner.co_name}")
            if _computes_a_name(steps):
                self._refuse(f"computes the name of an attribute in {inner.co_name}")
        self._watch_scope(function.__globals__, globals_read)

    def _follow_object(self, value: Any, name: str) -> None:
        cls = type(value)
        if cls is types.CodeType:
            return
        hides_state = any(
            base.__flags__ & _IMMUTABLE_TYPE for base in cls.__mro__ if base not in _TRANSPARENT
        )
        if cls is not torch.Size and (hides_state or isinstance(value, Tensor | nn.Module)):
            self._refuse(f"reads {name}, an object of the class {cls.__name__}")
            return
        if isinstance(value, dict | list | tuple):
            self._follow_container(value, name)
        if not cls.__flags__ & _IMMUTABLE_TYPE:
            self._watch(partial(type, value), name)
        if isinstance(own := getattr(value, "__dict__", None), dict):
            self._watch_scope(own, self.names)
        for slot in self.names:
            if isinstance(getattr(cls, slot, None), types.MemberDescriptorType):
                self._watch(partial(getattr, value, slot, _ABSENT), slot)

    def _follow_container(self, container: Any, name: str) -> None:
        if len(container) > _MOST_ITEMS:
            self._refuse(f"reads {name}, a collection of more than {_MOST_ITEMS} items")
        elif isinstance(container, tuple):
            for item in container:
                self._follow(item, name)
        else:
            self._watch(container.__len__, name)  # It comes first, so that no index below is out of range.
            is_dict = isinstance(container, dict)
            for key in container if is_dict else range(len(container)):
                item = partial(dict.get, container, key, _ABSENT) if is_dict else None
                self._watch(item or partial(operator.getitem, container, key), name)


def _names_in(code: types.CodeType) -> Iterator[str]:
    """The attributes that `code` reads, also with `getattr`."""
    yield from (
        step.argval for step in dis.get_instructions(code) if step.opname.endswith(("_ATTR", "_METHOD"))
    )
    yield from (text for text in code.co_consts if isinstance(text, str) and text.isidentifier())


def _computes_a_name(steps: list[dis.Instruction]) -> bool:
    """Whether a call of `getattr` or `hasattr` has more than variables and literals as its arguments."""
    for index, step in enumerate(steps):
        if step.opname == "LOAD_GLOBAL" and step.argval in ("getattr", "hasattr"):
            arguments = takewhile(lambda later: "CALL" not in later.opname, steps[index + 1 :])
            kinds = [each.opname for each in arguments if each.opname != "LOAD_ATTR"]
            if kinds[1:2] != ["LOAD_CONST"] or not all(map(_LOADS_A_VALUE.fullmatch, kinds)):
                return True
    return False


def _is_same(now: object, before: object) -> bool:
    return now is before or (type(now) is type(before) and isinstance(now, CONSTANTS) and bool(now == before))
