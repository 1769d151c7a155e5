"""Write down every op of a forward pass, with the tensors that connect them. Nothing is judged here."""

import contextlib
import gc
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.autograd.graph import Node
from torch.overrides import TorchFunctionMode
from torch.utils.weak import WeakIdKeyDictionary

from autotune.core.graph import Call, OpCall, Slot
from autotune.kernels import Activation
from autotune.layers import activations, as_ops
from autotune.plan import Form
from autotune.replay.aliases import is_reentrant_checkpoint
from autotune.torch_utils.device import current_autocast
from autotune.torch_utils.modules import has_user_hooks, wrapped
from autotune.torch_utils.tensors import form_of, hidden_tensors, is_dense, layout_of, map_tensors, tensors_in


@dataclass
class Seen:
    """One state of a tensor. An op that writes in place starts a new one."""

    shape: tuple[int, ...]
    form: Form | None
    dense: bool
    needs_grad: bool
    family: int  # Shared by tensors that share memory: the index of the first of them.
    producer: "Op | None"
    born: int  # The number of events before it.
    readers: int = 0


@dataclass(eq=False)
class Visit:
    """One call of a module's method."""

    name: str
    method: str
    parent: "Visit | None"
    inputs: list[int]
    start: int
    training: bool
    autocast: str
    hooked: bool
    outputs: list[int] = field(default_factory=list)
    end: int = 0


@dataclass(eq=False)
class Op:
    call: OpCall
    inputs: list[int]
    outputs: list[int]
    visit: Visit | None
    time: int
    activation: Activation | None


@dataclass
class Recording:
    values: list[Seen] = field(default_factory=list)
    events: list[Op | Visit] = field(default_factory=list)  # A visit stands here twice: entry and exit.
    visits: list[Visit] = field(default_factory=list)
    networks: list[tuple[Call, Visit]] = field(default_factory=list)
    last_write: dict[int, int] = field(default_factory=dict)  # By family.
    opaque: dict[int, str] = field(default_factory=dict)  # Values that code we cannot see has read.
    escaped: set[int] = field(default_factory=set)  # Values that outlived their network's call.


class Recorder(TorchFunctionMode):
    def __init__(self, modules: Mapping[str, nn.Module], device_type: str) -> None:
        super().__init__()
        self.recording = Recording()
        self._modules, self._device_type = modules, device_type
        self._ids: WeakIdKeyDictionary = WeakIdKeyDictionary()
        self._nodes: dict[Node, int | None] = {}
        self._visit: Visit | None = None
        self._busy = False

    def record(self, calls: list[Call], forward: Callable[[Call], Any]) -> Recording:
        """Make each call through `forward`, and record it."""
        with contextlib.ExitStack() as stack:
            stack.enter_context(as_ops(self._modules.values()))
            methods = {(name, "forward") for name in self._modules} | {(c.module, c.method) for c in calls}
            for name, method in methods:
                module = self._modules[name]
                stack.enter_context(wrapped(module, method, partial(self._around, name, module, method)))
            for call in calls:
                self._record_call(call, forward)
        return self.recording

    def _record_call(self, call: Call, forward: Callable[[Call], Any]) -> None:
        recording = self.recording
        first_visit = len(recording.visits)
        # Autograd keeps detached twins, so that only the model's own references keep a tensor alive.
        with torch.autograd.graph.saved_tensors_hooks(self._detached, lambda tensor: tensor), self:
            output = forward(call)
        visit = next(
            v for v in recording.visits[first_visit:] if (v.name, v.method) == (call.module, call.method)
        )
        recording.networks.append((call, visit))
        recording.escaped.update([self._id(tensor) for tensor in hidden_tensors(output)])
        del output
        self._nodes.clear()
        if any(recording.values[index].producer for index in self._ids.values()):
            gc.collect()
        recording.escaped.update(self._ids.values())
        self._ids.clear()

    def _detached(self, tensor: Tensor) -> Tensor:
        with self._unrecorded():
            return tensor.detach()

    @contextlib.contextmanager
    def _unrecorded(self) -> Iterator[None]:
        busy, self._busy = self._busy, True
        try:
            yield
        finally:
            self._busy = busy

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
        if self._busy:  # Recomputation for a gradient that the forward pass asked for.
            return original(*args, **kwargs)
        recording = self.recording
        with self._unrecorded():
            inputs = [self._id(tensor) for tensor in tensors_in((args, kwargs))]
        if isinstance(module, torch.jit.ScriptModule):
            recording.opaque.update(dict.fromkeys(inputs, "TorchScript"))
        state = (module.training, current_autocast(self._device_type), has_user_hooks(module))
        visit = self._visit = Visit(name, method, self._visit, inputs, len(recording.events), *state)
        recording.visits.append(visit)
        recording.events.append(visit)
        try:
            output = original(*args, **kwargs)
            with self._unrecorded():
                visit.outputs = [self._id(tensor) for tensor in tensors_in(output)]
                if visit.parent is None:  # The caller keeps what a network wrote into its arguments.
                    recording.escaped.update({*map(self._id, tensors_in((args, kwargs)))} - {*inputs})
            return output
        finally:
            self._visit, visit.end = visit.parent, len(recording.events)
            recording.events.append(visit)

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Any,
        args: tuple[Any, ...] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> Any:
        kwargs = kwargs or {}
        if self._busy or activations.reads_only_metadata(func):
            return func(*args, **kwargs)
        with self._unrecorded():
            tensors = tensors_in((args, kwargs))
            if any(map(nn.parameter.is_lazy, tensors)):
                return func(*args, **kwargs)
            return self._run(func, args, kwargs, tensors)

    def _run(
        self, func: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any], tensors: list[Tensor]
    ) -> Any:
        recording = self.recording
        inputs = [self._id(tensor) for tensor in tensors]
        slots = map_tensors(_slot, (args, kwargs))
        versions = [_version(tensor) for tensor in tensors]
        result = func(*args, **kwargs)

        written = [i for i, tensor in enumerate(tensors) if _version(tensor) != versions[i]]
        name = activations.op_name(func)
        if not str(getattr(func, "_qualified_op_name", getattr(func, "_name", "aten::"))).startswith(
            "aten::"
        ):
            name = f"custom op {func}"
        setting, grad = current_autocast(self._device_type), torch.is_grad_enabled()
        call = OpCall(func, name, slots[0], slots[1], setting, grad, in_place=0 in written)
        op = Op(
            call, inputs, [], self._visit, len(recording.events), activations.recognise(func, args, kwargs)
        )
        recording.events.append(op)
        for index in inputs:
            recording.values[index].readers += 1
        for i in written:
            recording.last_write[recording.values[inputs[i]].family] = op.time
        families = {
            _storage(tensor): recording.values[i].family for tensor, i in zip(tensors, inputs, strict=True)
        }
        for tensor in tensors[:1] if name == "__setitem__" else tensors_in(result):
            op.outputs.append(self._add(tensor, op, families.get(_storage(tensor))))
        return result

    def _id(self, tensor: Tensor) -> int:
        if nn.parameter.is_lazy(tensor):
            return self._add(torch.empty(0), None, None)
        if tensor.grad_fn is not None and tensor.grad_fn not in self._nodes:
            self._follow_unseen(tensor.grad_fn)
        index = self._ids.get(tensor)
        return self._add(tensor, None, None) if index is None else index

    def _add(self, tensor: Tensor, producer: Op | None, family: int | None) -> int:
        values = self.recording.values
        index = self._ids[tensor] = len(values)
        form = form_of(tensor)
        dense = form is not None and is_dense(tensor)
        family = index if family is None else family
        shape = () if tensor.is_nested else tuple(tensor.shape)
        values.append(
            Seen(shape, form, dense, tensor.requires_grad, family, producer, len(self.recording.events))
        )
        if tensor.grad_fn is not None:
            self._nodes[tensor.grad_fn] = index
        return index

    def _follow_unseen(self, start: Node) -> None:
        """Custom functions, extensions and TorchScript bypass this mode. Autograd knows what they read."""
        pending = [start]
        self._nodes[start] = None
        while pending:
            node = pending.pop()
            for source, _ in node.next_functions:
                if source is not None and source not in self._nodes:
                    self._nodes[source] = None
                    pending.append(source)
                elif source is not None and (index := self._nodes[source]) is not None:
                    self.recording.values[index].readers += 1
                    if not is_reentrant_checkpoint(node):
                        self.recording.opaque[index] = node.name().removesuffix("Backward")


def _slot(tensor: Tensor) -> Slot:
    if tensor.layout != torch.strided or tensor.is_nested:
        return Slot((), torch.bool, "nchw", False)
    return Slot(tuple(tensor.shape), tensor.dtype, layout_of(tensor), tensor.requires_grad)


def _version(tensor: Tensor) -> int:
    return 0 if tensor.is_inference() else tensor._version


def _storage(tensor: Tensor) -> int:
    return tensor.untyped_storage()._cdata if tensor.layout == torch.strided else id(tensor)
