"""See which module attributes a forward pass uses and which Python code it runs."""

import contextlib
import datetime
import sys
import threading
import types
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import torch
from torch import nn

from autotune.errors import cause
from autotune.graphs.reach import Reach
from autotune.graphs.state import State
from autotune.torch_utils import code as python
from autotune.torch_utils.garbage import no_collection

_TABLES = ("_parameters", "_buffers", "_modules")
_OUTSIDE_WORLD = {"time", "posix", "nt", "io", "_io", "_socket"}  # The modules of such functions in C.
_ONLY_WRITING = {"logging", "warnings", "importlib", "_frozen_importlib", "_frozen_importlib_external"}


@contextlib.contextmanager
def recording(state: State, network: nn.Module, *roots: object) -> Iterator[None]:
    """Within this block, all that this thread's code can read becomes part of `state`.

    Attributes of a module that the pass never uses are left out, so that a training loop may keep its
    counters and metrics on the same module.
    """
    reads = _Reads(state)
    store, thread, profiler = nn.Module.__setattr__, threading.get_ident(), sys.getprofile()

    def read(module: nn.Module, name: str) -> Any:
        if threading.get_ident() == thread:
            by_user = name == "__dict__" and not python.is_library(sys._getframe(1))
            reads.safely(reads.note, module, name, by_user)
        return object.__getattribute__(module, name)

    def write(module: nn.Module, name: str, value: Any) -> None:
        if threading.get_ident() == thread:
            reads.safely(reads.note, module, name)
        store(module, name, value)

    reads.safely(reads.note, network, "forward")
    reads.safely(reads.reach.follow, *roots)
    with no_collection():  # A finalizer of some other object would look like the model's code.
        try:
            nn.Module.__getattribute__, nn.Module.__setattr__ = read, write  # type: ignore[method-assign, assignment]
            sys.setprofile(reads.on_event)
            yield
        finally:
            sys.setprofile(profiler)
            nn.Module.__setattr__ = store  # type: ignore[method-assign]
            del nn.Module.__getattribute__
    reads.reach.finish()


class _Reads:
    def __init__(self, state: State) -> None:
        self._state, self.reach = state, Reach(state)
        self._temporary: dict[int, nn.Module] = {}
        self._kernel: types.FrameType | None = None  # Nothing is looked at until this frame returns.

    def safely(self, look: Callable[..., None], *args: object) -> None:
        try:
            look(*args)
        except Exception as error:  # The user's step must go on, whatever odd object its code can reach.
            self._state.refuse(f"can reach an object that cannot be watched ({cause(error)})")

    def on_event(self, frame: types.FrameType, event: str, function: Any) -> None:
        if self._kernel is not None:
            self._kernel = None if event == "return" and frame is self._kernel else self._kernel
        elif event == "call" and _launches_a_kernel(frame):
            self._kernel = frame
        elif event == "call" and (not python.is_library(frame) or _is_torchs_layer(frame)):
            self.safely(self.reach.enter, frame)
        elif event == "c_call" and _sees_the_world(function) and _is_for_the_user(frame):
            self._state.refuse(f"reads the clock, a file or the system ({function.__qualname__})")

    def note(self, module: nn.Module, name: str, reads_all: bool = False) -> None:
        state, own = self._state, object.__getattribute__(module, "__dict__")
        if not own:  # The forward pass is building this module, so it is no part of the model.
            self._temporary[id(module)] = module
        if id(module) in self._temporary:
            return
        if state.is_new(id(module), module):
            self._add_module(module, own)
        if reads_all:
            self.reach.follow_by_name(module, own)
        if name.startswith("__") or not state.is_new((id(module), name), module):
            return
        if name == "_trainer":
            state.refuse("reads Lightning's trainer, whose state changes from step to step")
        value = own.get(name) if _is_builtin(module) else state.watch(partial(own.get, name))
        self.reach.follow(name, value)

    def _add_module(self, module: nn.Module, own: dict[str, Any]) -> None:
        state = self._state
        state.modules.append(module)
        if issubclass(type(module), torch.jit.ScriptModule):
            state.refuse("holds a TorchScript module")
            return
        if _is_builtin(module):
            state.watch_items(own.values())
        for table in _TABLES:
            state.is_new(id(own[table]), own[table])
            state.watch_items(own[table].values())
        for tensor in (*own["_parameters"].values(), *own["_buffers"].values()):
            if tensor is not None:
                state.watch_tensor(tensor)
                self.reach.follow(vars(tensor) or None)
        self.reach.follow(state.watch(partial(type, module)), *self.reach.watch_slots(module))


def _is_builtin(module: nn.Module) -> bool:
    """PyTorch's own modules are watched whole. That is quicker, and a patch may read them directly."""
    return type(module).__module__.startswith("torch.nn.")


def _launches_a_kernel(frame: types.FrameType) -> bool:
    """What runs below such a frame, such as a compiler and its caches, is none of the model's code."""
    return str(frame.f_globals.get("__name__")).startswith(("autotune.kernels.", "triton."))


def _is_torchs_layer(frame: types.FrameType) -> bool:
    """These name the functions that they call, such as `F.relu`, which the user may replace."""
    name = frame.f_globals["__name__"]
    return name.startswith("torch.nn.modules.") and name != "torch.nn.modules.module"


def _sees_the_world(function: Any) -> bool:
    is_of_dates = function.__self__ is datetime.datetime or function.__self__ is datetime.date
    return function.__module__ in _OUTSIDE_WORLD or is_of_dates


def _is_for_the_user(frame: types.FrameType | None) -> bool:
    """Whether the user's code has made this call, directly or through the standard library."""
    while frame is not None and python.package_of(frame) in sys.stdlib_module_names:
        if python.package_of(frame) in _ONLY_WRITING:
            return False
        frame = frame.f_back
    return frame is not None and not python.is_library(frame)
