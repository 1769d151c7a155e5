"""Write down the ops of one step as they run."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from autotune.layers.activations import op_name
from autotune.patch.sealed import opened
from autotune.recording import playable
from autotune.recording.ledger import Ledger
from autotune.recording.regions import Region, enclosing_regions
from autotune.recording.tape import Block, Op, Recording, Ref, Role, State, Visit
from autotune.torch_utils.device import Device, current_autocast
from autotune.torch_utils.tensors import tensors_in


@dataclass
class _Open:
    """A block that is still being written."""

    block: Block
    region: Region | None
    layers_before: int
    began: float
    played_before: float


@dataclass
class Pending:
    """A call that is about to run."""

    op: Op
    tensors: list[Tensor]
    versions: list[int]
    can_be_played: bool
    began: float


class Writer:
    """Builds one step's block. Call its methods with torch functions off."""

    def __init__(self, recording: Recording, modules: Mapping[str, nn.Module], device: Device) -> None:
        self.step = Block("plain")
        self.ledger = Ledger(recording, modules, self._add_cut)
        self.visit: Visit | None = None
        self.layers_run = 0
        self.played_seconds = self.hidden_seconds = 0.0
        self._recording, self._device = recording, device
        self._open: list[_Open] = []
        self._time = 0
        self._last_op_ended = device.clock()

    @property
    def in_function(self) -> bool:
        return any(each.block.kind == "reentrant" for each in self._open)

    def catch_up(self) -> None:
        """Close the regions that have ended since the last op, and open those that have begun."""
        regions = enclosing_regions()
        while self._open and self._open[-1].region and self._open[-1].region not in regions:
            self.close_block()
        for region in regions:
            if all(region != each.region for each in self._open):
                self.open_block(Block(region.kind), region)

    def open_block(self, block: Block, region: Region | None = None) -> None:
        self._open.append(_Open(block, region, self.layers_run, self._last_op_ended, self.played_seconds))

    def close_block(self) -> None:
        """A custom Function that calls layers is taken for a checkpoint. Any other cannot be played."""
        closed = self._open.pop()
        block, ops = closed.block, closed.block.ops()
        made = [index for op in ops for index in op.outputs]
        if closed.region and block.kind == "reentrant" and closed.layers_before == self.layers_run:
            read = dict.fromkeys(index for op in ops for index in op.inputs)
            outside = read.keys() - made - self._recording.constants.keys()
            self.ledger.hide(made, closed.region.name, [index for index in read if index in outside])
            self.played_seconds = closed.played_before
            self._count_as_hidden(closed.began)
            return
        if block.kind == "reentrant" and not self.ledger.adopt(made):
            block.kind = "plain"
        for op in ops if block.kind == "reentrant" else ():
            # The first pass runs without autograd, which hides the parts that always do, such as a
            # spectral norm's update of its vectors.
            op.state = op.state._replace(grad=self._recording.constants.keys().isdisjoint(op.writes))
        for inner in block.walk() if block.kind == "reentrant" else ():
            if isinstance(inner, Block) and inner.call:
                inner.call.grad = True
        self._body.append(block)

    def mark(self, role: Role, visit: Visit, values: list[int]) -> None:
        self._append(Op(role, visit.name, None, (), {}, values, self._state(), visit))
        self._last_op_ended = self._device.clock()

    def before(self, func: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Pending:
        name, ledger = op_name(func), self.ledger
        inputs: list[int] = []
        tensors: list[Tensor] = []

        def refer(tensor: Tensor) -> Ref:
            is_mask = name in playable.TAKES_MASKS and tensor.dtype == torch.bool and bool(inputs)
            tensor = opened(tensor)
            inputs.append(ledger.constant(tensor) if is_mask else ledger.find(tensor))
            tensors.append(tensor)
            return Ref(inputs[-1])

        trusted = playable.is_hand_written_norm(func)
        op = Op(
            "hand-written" if trusted else "compute", name, func, (), {}, inputs, self._state(), self.visit
        )
        can_be_played = trusted or playable.is_pytorchs(func)
        try:
            op.args = [playable.written_down(item, refer, trusted=trusted) for item in args]
            op.kwargs = {k: playable.written_down(item, refer, trusted=trusted) for k, item in kwargs.items()}
        except playable.Unplayable:
            can_be_played, tensors = False, real_tensors((args, kwargs))
            op.inputs = list(map(ledger.find, tensors))
        return Pending(op, tensors, list(map(_version, tensors)), can_be_played, self._device.clock())

    def after(self, pending: Pending, result: Any) -> None:
        op, tensors, outputs = pending.op, pending.tensors, real_tensors(result)
        written = [i for i, tensor in enumerate(tensors) if _version(tensor) != pending.versions[i]]
        if tensors and 0 not in written and playable.looks_in_place(op.name, dict(op.kwargs)):
            written.insert(0, 0)
        op.writes = [op.inputs[i] for i in written]
        outputs = tensors[:1] if op.name == "__setitem__" else outputs
        if op.func in playable.BACKWARD:
            op.role = "backward"
        elif self.visit is None and not self.in_function and all(x.grad_fn is None for x in outputs):
            return  # Outside the networks, only what leads to a gradient belongs to the step.
        elif not (pending.can_be_played and (outputs or op.name in playable.QUESTIONS)):
            self._add_unplayable(pending, [*outputs, *(tensors[i] for i in written)])
            return
        elif not outputs:
            if all(index in self._recording.constants for index in op.inputs):
                return
            op.role, op.func = "ask", playable.as_written(op.func)
        self._append(op)
        # Indices and counts that come from data or from chance keep their recorded values, and with them
        # so do all shapes. A pool's indices are large, and are valid whatever the data.
        from_data = "pool" not in op.name and not (tensors and all(map(_is_integer, tensors)))
        for x in outputs:
            pinned = from_data and _is_integer(x)
            op.outputs.append(self.ledger.made(x, self._time, pinned=pinned, unchanged=not written))
        if op.role != "backward":
            self._device.synchronize()
            self.played_seconds += self._device.clock() - pending.began
        self._last_op_ended = self._device.clock()

    def add_backward(self, roots: list[Tensor], gradients: list[Tensor]) -> None:
        """Add a backward pass without running it."""
        self.after(self.before(torch.autograd.backward, (roots, gradients), {}), None)

    def add_hidden(self, name: str, inputs: list[int], outputs: list[Tensor], unchanged: bool = True) -> None:
        """Code that cannot be played has just made `outputs`."""
        made = [self.ledger.made(tensor, self._time, unchanged=unchanged) for tensor in outputs]
        self.ledger.hide(made, name, inputs)
        self._count_as_hidden(self._last_op_ended)

    def finish(self) -> None:
        while self._open:
            self.close_block()
        self.ledger.note_deaths(self._time)

    def _add_unplayable(self, pending: Pending, outputs: list[Tensor]) -> None:
        op, ledger = pending.op, self.ledger
        is_collective = playable.is_collective(op.func)
        if op.inputs:
            self._append(Op("look", op.name, None, (), {}, op.inputs, op.state, op.visit))
        if is_collective:
            for each in self._open:
                each.block.communicates = True
            for tensor in pending.tensors:
                ledger.outdate(tensor)
        elif outputs:
            self.add_hidden(op.name, op.inputs, outputs, unchanged=not op.writes)

    def _add_cut(
        self, name: str, func: Callable[..., Tensor], args: tuple[Any, ...], inputs: list[int], output: Tensor
    ) -> int:
        self._count_as_hidden(self._last_op_ended)
        state = self._state()._replace(grad=output.requires_grad)
        op = Op("cut", name, func, args, {}, inputs, state, self.visit)
        self._append(op)
        op.outputs = [self.ledger.made(output, self._time)]
        return op.outputs[0]

    def _count_as_hidden(self, since: float) -> None:
        self._device.synchronize()
        self._last_op_ended = self._device.clock()
        # Between the networks that time may as well have gone on loading data.
        self.hidden_seconds += self._last_op_ended - since if self.visit else 0.0

    def note_deaths(self) -> None:
        self.ledger.note_deaths(self._time)

    def _append(self, op: Op) -> None:
        self._time += 1
        op.time = self._time
        self._body.append(op)

    @property
    def _body(self) -> list[Op | Block]:
        return (self._open[-1].block if self._open else self.step).body

    def _state(self) -> State:
        autocast = current_autocast(self._device.torch.type)
        return State(torch.is_grad_enabled(), autocast, torch.get_default_dtype())


def real_tensors(tree: Any) -> list[Tensor]:
    """A paused recipe still hands a layer with a converted weight its input in a handle."""
    return list(map(opened, tensors_in(tree)))


def _version(tensor: Tensor) -> int:
    return 0 if tensor.is_inference() else tensor._version


def _is_integer(tensor: Tensor) -> bool:
    return not (tensor.is_floating_point() or tensor.is_complex() or tensor.dtype == torch.bool)
