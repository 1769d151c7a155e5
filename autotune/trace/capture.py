"""Note the outermost network calls of a real step, while changing nothing about the step."""

import contextlib
import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.autograd.graph import Node

from autotune.core.graph import Call
from autotune.errors import AutotuneError, cause
from autotune.layers import kind_of
from autotune.replay.aliases import graph_nodes, is_reentrant_checkpoint
from autotune.torch_utils.device import current_autocast
from autotune.torch_utils.modules import ancestors, eager, named_modules, within, wrapped
from autotune.torch_utils.tensors import hidden_tensors, map_tensors, tensors_in

_FRAMEWORKS = ("torch.", "lightning.", "pytorch_lightning.", "lightning_fabric.")
_TRAINS = frozenset({"backward", "manual_backward", "zero_grad"})  # A method that names these is no network.


@dataclass
class _Open:
    """An outermost call in progress."""

    call: Call
    soft: bool  # If it turns out to wrap a single network call, that one is captured instead.
    layers_run: int
    children: int = 0
    child: Call | None = None


class Capture:
    """Collects calls while `watching`. Their tensors are kept on the host."""

    def __init__(self, model: nn.Module, device_type: str, *, each_once: bool = False) -> None:
        """With `each_once` only a network's first call is kept, since a sliding window makes hundreds."""
        self._each_once = each_once
        self.calls: list[Call] = []
        self._model, self._device_type = model, device_type
        self._open: list[_Open | None] = []
        self._layers_run = 0
        self._outputs: list[tuple[Node, Call, int]] = []
        self._failure: str | None = None

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        """Watch one step. Of later steps, only the calls of networks that are new are kept."""
        modules = named_modules(self._model)
        holders = {
            holder for name, module in modules.items() if kind_of(module) for holder in ancestors(name)
        }
        known = set(map(_identity, self.calls))
        earlier = len(self.calls)
        with contextlib.ExitStack() as stack:
            stack.enter_context(eager())
            for name in holders:
                cls: type = type(modules[name])
                for method in _methods(cls):
                    around = partial(self._around, name, modules[name], method)
                    stack.enter_context(wrapped(modules[name], method, around))
            try:
                yield
            finally:
                self._outputs.clear()
                self.calls[earlier:] = [c for c in self.calls[earlier:] if _identity(c) not in known]
                self.calls[:] = _without_evaluation(self.calls)

    @contextlib.contextmanager
    def deferring_failure(self) -> Iterator[None]:
        """A fault in our own bookkeeping must not break the user's step. `require_complete` reports it."""
        try:
            yield
        except Exception as error:
            self._failure = self._failure or cause(error)

    def require_complete(self) -> None:
        if self._failure:
            raise AutotuneError(f"The step could not be captured: {self._failure}")

    def differentiate(self, loss: Any) -> None:
        """Find the outputs that `loss` depends on, without paying for a backward pass where possible."""
        self.require_complete()
        roots = [tensor for tensor in tensors_in(loss) if tensor.grad_fn is not None]
        nodes = graph_nodes(roots)
        if any(map(is_reentrant_checkpoint, nodes)):  # It makes its calls only during the backward pass.
            torch.autograd.backward(roots, [torch.ones_like(root) for root in roots])
        for node, call, index in self._outputs:
            if node in nodes:
                _note_gradient(call, index, None)

    def _around(
        self,
        name: str,
        module: nn.Module,
        method: str,
        original: Callable[..., Any],
        /,
        *args: Any,
        **kwargs: Any,
    ) -> Any:
        if not self._open and self._is_recomputed(name):
            return original(*args, **kwargs)
        parent = self._open[-1] if self._open else None
        eligible = not self._open or (parent is not None and parent.soft)
        entry, encloses = None, True
        with self.deferring_failure():
            encloses = not eligible or method == "forward" or bool(tensors_in((args, kwargs)))
            if encloses and eligible and (parent is None or parent.children == 0):
                soft = method != "forward" or _is_lightning_module(type(module))
                entry = _Open(self._describe(name, module, method, args, kwargs), soft, self._layers_run)
        if not encloses:
            return original(*args, **kwargs)
        before = self._layers_run
        self._layers_run += kind_of(module) is not None
        self._open.append(entry)
        try:
            output = original(*args, **kwargs)
        finally:
            self._open.pop()
        if self._layers_run == before:
            return output
        call = None
        if entry is not None:
            with self.deferring_failure():
                self._watch_outputs(entry.call, output)
            call = entry.child if entry.children == 1 and entry.child else entry.call
        if not self._open and call is not None:
            if not self._each_once or _identity(call) not in map(_identity, self.calls):
                self.calls.append(call)
        elif parent is not None and parent.soft:
            parent.children += 1
            parent.child = None if kind_of(module) else call
        return output

    def _is_recomputed(self, name: str) -> bool:
        """Checkpointing calls parts of a network again during backward. Its replay will do the same."""
        in_backward = torch._C._current_graph_task_id() != -1
        return in_backward and any(call.grad and within(name, call.module) for call in self.calls)

    def _describe(
        self, name: str, module: nn.Module, method: str, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Call:
        args, kwargs = map_tensors(_parked, (args, kwargs))
        parts = list(module.modules())
        return Call(
            name,
            method,
            _fresh_containers(args),
            _fresh_containers(kwargs),
            current_autocast(self._device_type),
            torch.is_grad_enabled(),
            modes=[(part, part.training) for part in parts],
            learning=[
                (part, key, parameter.requires_grad)
                for part in parts
                for key, parameter in part._parameters.items()
                if parameter is not None
            ],
            backward=set(),
            default_dtype=torch.get_default_dtype(),
        )

    def _watch_outputs(self, call: Call, output: Any) -> None:
        for index, tensor in enumerate([*tensors_in(output), *hidden_tensors(output)]):
            if tensor.grad_fn is not None:
                tensor.register_hook(partial(_note_gradient, call, index))
                self._outputs.append((tensor.grad_fn, call, index))


def _identity(call: Call) -> tuple[str, str, bool]:
    return call.module, call.method, call.modes[0][1]


def _without_evaluation(calls: list[Call]) -> list[Call]:
    """Drop eval-mode calls of layers that also train, such as a preview. A recipe serves one mode."""
    training = {id(part) for call in calls for part, mode in call.modes if mode and kind_of(part)}
    return [
        call
        for call in calls
        if call.backward or not any(id(part) in training for part, mode in call.modes if not mode)
    ] or calls


def _note_gradient(call: Call, index: int, gradient: Tensor | None) -> None:
    if call.backward is not None:
        call.backward.add(index)


def _parked(tensor: Tensor) -> Tensor:
    copy = tensor.detach().to("cpu", copy=True).requires_grad_(tensor.requires_grad)
    copy.autotune_home = tensor.device  # type: ignore[attr-defined]
    return copy


def _fresh_containers(tree: Any) -> Any:
    """Later changes to the caller's lists and dicts must not reach the copy."""
    if type(tree) in (list, tuple):
        return type(tree)(map(_fresh_containers, tree))
    return {key: _fresh_containers(item) for key, item in tree.items()} if type(tree) is dict else tree


def _is_lightning_module(cls: type) -> bool:
    return any(base.__name__ == "LightningModule" for base in cls.__mro__)


@cache
def _methods(cls: type) -> tuple[str, ...]:
    """The methods that may enclose a network. `net.encode(x)` bypasses hooks, so hooks will not do."""
    if issubclass(cls, torch.jit.ScriptModule):
        return ()
    names = {"forward"}
    if not _is_lightning_module(cls):  # Its other methods log and step optimizers.
        for base in cls.__mro__:
            if not base.__module__.startswith(_FRAMEWORKS):
                names.update(
                    name for name in vars(base) if not name.startswith("_") and _is_network(cls, name)
                )
    return tuple(sorted(names))


def _is_network(cls: type, name: str) -> bool:
    function = inspect.getattr_static(cls, name)
    if not inspect.isfunction(function) or hasattr(nn.Module, name):
        return False
    return not _TRAINS.intersection(inspect.unwrap(function).__code__.co_names)
