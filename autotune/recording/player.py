"""Run a recorded step again, on tensors of its own and without any of the user's code."""

import copy
from collections import Counter, deque
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint

from autotune.patch.install import runtime_for
from autotune.patch.placement import Placement
from autotune.patch.runtime import Runtime
from autotune.patch.sealed import open_all, opened, thread
from autotune.plan import Layout, Plan, Precision
from autotune.recording import shortcuts
from autotune.recording.tape import Block, Nested, Op, Recording, Ref, State, filled
from autotune.torch_utils.device import Device
from autotune.torch_utils.noise import set_random_state
from autotune.torch_utils.tensors import DTYPES, memory_format, tensors_in, widened

Tensors = dict[int, Any]  # By value.
Play = Callable[[Tensors], None]

_NARROW = (torch.bfloat16, torch.float16)


class Observer:
    """Stands around the ops and the networks of a step. This one changes nothing."""

    forward_only = False  # Skip the backward passes that give no tensor, and compute nothing twice.

    def op(self, op: Op, func: Callable[..., Any], args: list[Any], kwargs: dict[str, Any]) -> Any:
        return func(*args, **kwargs)

    def network(self, network: Block, tensors: Tensors, play: Play) -> None:
        play(tensors)


class Player:
    """Plays one recording as stock. `switched`, `under` and `changed` give players for other variants.

    It reads the model's large weights where they lie, and writes to no part of the model.

    Attributes:
        constants: The tensors that each step begins with.
        copied_bytes: What this variant holds beside the model's own weights, which training would not need.
    """

    def __init__(self, recording: Recording, modules: Mapping[str, nn.Module], device: Device) -> None:
        self.recording, self.modules, self.device = recording, modules, device
        self.constants: Tensors = {}
        self.copied_bytes = 0
        self.observer = Observer()
        values = recording.values
        written = {values[index].family for op in recording.ops for index in op.writes}
        reads = Counter(values[index].family for op in recording.ops if op.func for index in op.inputs)
        self._written = [index for index in recording.constants if values[index].family in written]
        self._first_values: Tensors = {}  # Of the constants that a step changes and then reads.
        for index, constant in recording.constants.items():
            family = values[index].family
            data = constant.data.to(constant.device, copy=family in written or not constant.borrowed)
            self.constants[index] = data.detach().requires_grad_(values[index].needs_grad)
            if family in written and reads[family] > 1:
                self._first_values[index] = constant.data.to(constant.device)
        self._setting: Precision | None = None
        self._runtime: Runtime | None = None
        self._layers: dict[str, str] = {}  # The runtime's name for each of the model's layers.
        self._excluded: set[str] = set()
        self._shortcuts: dict[Op, shortcuts.Shortcut] = {}

    def changed(self, constants: Tensors) -> "Player":
        """A player with these tensors in the places of those constants."""
        twin = copy.copy(self)
        twin.constants = self.constants | {
            index: tensor.detach().requires_grad_(self.constants[index].requires_grad)
            for index, tensor in constants.items()
        }
        return twin

    def switched(
        self, layout: Layout | None, setting: Precision | None, only: Collection[int] | None = None
    ) -> "Player":
        """As under the global switches: weights and inputs have `layout`, and `setting` is autocast's."""
        copies = {}
        for index in self.constants if only is None else only:
            new = old = self.constants[index].detach()
            if layout and old.dim() in (4, 5) and old.is_floating_point():
                new = old.to(memory_format=memory_format(layout, old.dim()))
            if (new := widened(new) if setting == "fp32" else new) is not old:
                copies[index] = new
        twin = self.changed(copies)
        twin._setting = setting or self._setting
        twin.copied_bytes += sum(self.constants[index].nbytes for index in copies)
        return twin

    def under(self, placement: Placement, plan: Plan, *, convert_weights: bool = False) -> "Player":
        """A player that runs the plan's runtime. Call `close` when done with it."""
        names, trace = self.names_in(placement), placement.trace
        layers = {names[name]: name for name in trace.layers}
        in_nhwc = {(own, "weight") for own, name in layers.items() if plan.choices[name].layout == "nhwc"}
        stored = [
            i for i, each in self.recording.constants.items() if convert_weights and each.owner in in_nhwc
        ]
        twin = self.switched("nhwc", None, stored)
        twin._runtime, twin._layers = runtime_for(trace, plan, self.device.torch.type), layers
        twin._excluded = {names[name] for name in trace.excluded_modules() if name in names}
        sites = twin._runtime.sites
        twin._shortcuts = shortcuts.find(
            self.recording, self.modules, {own: sites[name] for own, name in layers.items() if name in sites}
        )
        return twin

    def names_in(self, placement: Placement) -> dict[str, str]:
        """The recording's name for each of a recipe's modules."""
        names = {id(module): name for name, module in self.modules.items()}
        return {name: names[id(module)] for name, module in placement.modules.items() if id(module) in names}

    def close(self) -> None:
        if self._runtime is not None:
            self._runtime.release()

    def step(self, observer: Observer | None = None) -> Tensors:
        """One step. Gives the values that the real step still held at its end, such as its loss."""
        kind, outer = self.device.torch.type, self.observer
        before = torch.is_autocast_enabled(kind), torch.get_autocast_dtype(kind), torch.get_default_dtype()
        self.observer, tensors = observer or outer, self._beginning()
        try:
            with torch.enable_grad():
                self._play(self.recording.step.body, tensors, True, None)
            return {index: tensor for index, tensor in tensors.items() if index not in self.constants}
        finally:
            self.observer = outer
            thread.handles, thread.site, thread.in_network = [], None, False  # An error may have left them.
            for tensor in self.constants.values():
                tensor.grad = None
            torch.set_autocast_enabled(kind, before[0])
            torch.set_autocast_dtype(kind, before[1])
            torch.set_default_dtype(before[2])
            torch.clear_autocast_cache()

    def _beginning(self) -> Tensors:
        tensors = dict(self.constants)
        with torch.no_grad():
            for index, first in self._first_values.items():
                tensors[index].copy_(first[: len(tensors[index])] if first.dim() else first)
        for index in self._written:  # After `total += loss`, the tensor would keep this step's graph.
            tensors[index] = tensors[index] if tensors[index].requires_grad else tensors[index].detach()
        return tensors

    def _play(self, body: Sequence[Any], tensors: Tensors, grad: bool, runtime: Runtime | None) -> None:
        """This loop stands in for the Python of the user's modules, so it should cost no more than that."""
        state, skips_backward = None, self.observer.forward_only
        callers: Tensors = {}  # A layer's hook replaces its input for that layer alone.
        # An observer that looks at ops must see them all.
        direct = self._shortcuts if runtime and type(self.observer).op is Observer.op else {}
        for op in (ops := iter(body)):
            if type(op) is Block:
                self._play_block(op, tensors, grad, runtime)
                state = None
                continue
            if op.func is not None and not (skips_backward and op.role == "backward" and not op.outputs):
                if op.state != state:
                    self._switch_to(state := op.state, grad)
                self._compute(op, tensors, runtime)
            elif runtime is not None:
                if (shortcut := direct.get(op)) is not None:
                    if shortcut.state != state:
                        self._switch_to(state := shortcut.state, grad)
                    if shortcut.take(tensors):
                        deque(islice(ops, shortcut.length), maxlen=0)
                        continue
                self._run_hooks(op, tensors, callers, runtime)
            for index in op.frees:
                tensors.pop(index, None)

    def _compute(self, op: Op, tensors: Tensors, runtime: Runtime | None) -> None:
        func, kwargs = op.func, op.kwargs
        args = [
            tensors[a] if type(a) is Ref else filled(a, tensors) if type(a) is Nested else a for a in op.args
        ]
        kwargs = {
            key: tensors[a] if type(a) is Ref else filled(a, tensors) if type(a) is Nested else a
            for key, a in kwargs.items()
        }
        if self._setting == "fp32":  # Code such as `.to(x.dtype)` was recorded with the dtype that `x` had.
            args, kwargs = list(map(_wide, args)), {key: _wide(item) for key, item in kwargs.items()}
        if runtime is not None and op.visit is not None:
            if op.role == "cut":
                open_all(f"{op.name} ran")
            elif op.role == "hand-written" and op.visit.name in self._layers:
                func = partial(runtime.stand_in, self._layers[op.visit.name])
            elif func is F.linear and args:
                args[0] = runtime.enter_linear(args[0])
        result = self.observer.op(op, func, args, kwargs)
        if op.outputs:
            outputs = [result] if isinstance(result, Tensor) else tensors_in(result) or args[:1]
            tensors.update(zip(op.outputs, outputs, strict=True))

    def _run_hooks(self, op: Op, tensors: Tensors, callers: Tensors, runtime: Runtime) -> None:
        """Do what the recipe does as a module is entered or left, or as other code reads a map."""
        if op.role == "look" or (op.role == "enter" and op.name in self._excluded):
            for index in op.inputs:
                opened(tensors[index], op.name)
        elif op.role == "enter" and op.name in self._layers and op.inputs:
            if runtime.sites and runtime.sites[self._layers[op.name]].functions:
                index = op.inputs[0]
                callers[index] = tensors[index]
                tensors[index] = runtime.enter(self._layers[op.name], tensors[index])
        elif op.role == "leave" and op.name in self._layers and callers:
            index, x = callers.popitem()
            if index in tensors:
                tensors[index] = x

    def _play_block(self, block: Block, tensors: Tensors, grad: bool, runtime: Runtime | None) -> None:
        if block.kind == "network":
            set_random_state(block.random_state, self.device.torch)
            self._switch_to(block.state, grad)
            self.observer.network(block, tensors, partial(self._play_network, block, grad))
        elif self.observer.forward_only:
            self._play(block.body, tensors, grad, runtime)
        else:
            self._play_checkpoint(block, tensors, grad, runtime)
        for index in block.frees:
            tensors.pop(index, None)

    def _play_network(self, network: Block, grad: bool, tensors: Tensors) -> None:
        thread.in_network = True
        self._play(network.body, tensors, grad, self._runtime)
        thread.in_network = False
        open_all()

    def _play_checkpoint(self, block: Block, tensors: Tensors, grad: bool, runtime: Runtime | None) -> None:
        # A reentrant checkpoint has a backward pass only if an argument needs one, and that may be a weight.
        reentrant = block.kind == "reentrant"
        state = {index: tensors[index] for index in block.inputs if index in self.constants}
        given = [i for i in block.inputs if i not in state or (reentrant and state[i].requires_grad)]

        def compute(*inputs: Tensor) -> tuple[Tensor, ...]:
            own = state | dict(zip(given, inputs, strict=True))
            self._play(block.body, own, torch.is_grad_enabled(), runtime)
            return tuple(own[index] for index in block.outputs)

        self._switch_to(block.state._replace(grad=True), grad)
        outputs = checkpoint(compute, *(tensors[index] for index in given), use_reentrant=reentrant)
        tensors.update(zip(block.outputs, outputs, strict=True))

    def _switch_to(self, state: State, grad: bool) -> None:
        kind, precision = self.device.torch.type, self._setting or state.autocast
        torch.set_grad_enabled(state.grad and grad)
        torch.set_autocast_enabled(kind, precision != "fp32")
        if precision != "fp32":
            torch.set_autocast_dtype(kind, DTYPES[precision])
        torch.set_default_dtype(state.default_dtype)
        torch.clear_autocast_cache()


def _wide(item: Any) -> Any:
    return torch.float32 if type(item) is torch.dtype and item in _NARROW else item
