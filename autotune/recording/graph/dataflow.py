"""Questions about a recording that the search for rewrites and fusions asks."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import torch
from torch import nn

from autotune.core.graph import Slot
from autotune.layers import NormKind, kind_of
from autotune.op_table import OPS, changes_nothing
from autotune.recording.graph.flow import Flow
from autotune.recording.graph.forward import ForwardPasses, Op, Visit
from autotune.torch_utils.tensors import RANKS


class Dataflow:
    """A recording, together with its tunable layers and the readers of each value."""

    def __init__(self, recording: ForwardPasses, modules: Mapping[str, nn.Module], flow: Flow) -> None:
        self.recording, self.modules, self.flow = recording, modules, flow
        self.layers = flow.layers  # The calls of each tunable layer.
        self.ops = [event for event in recording.events if isinstance(event, Op)]
        self.readers: dict[int, list[Op]] = defaultdict(list)
        self._unseen_readers = [value.readers for value in recording.values]
        for op in self.ops:
            for index in op.inputs:
                self._unseen_readers[index] -= 1
                if not (entry := OPS.get(op.call.func)) or entry.role != "factory":
                    self.readers[index].append(op)
        # The values that outlive their network's call.
        self.exposed = recording.escaped | {i for _, visit in recording.networks for i in visit.outputs}

    def only_reader(self, index: int) -> Op | None:
        """The op that reads a value, if nothing else does and it may take a handle."""
        readers = self.readers[index]
        if len(readers) != 1 or self._unseen_readers[index] or index in self.exposed:
            return None
        return readers[0] if readers[0] in self.flow.layer_of or not self.flow.obstacle(readers[0]) else None

    def next_op(self, op: Op) -> Op | None:
        """The only op that reads the output of `op`, looking past those that change nothing."""
        reader = self.only_reader(op.outputs[0])
        if reader is None or reader.call.grad != op.call.grad:
            return None
        call, entry = reader.call, OPS.get(reader.call.func)
        is_idle = entry is not None and changes_nothing(entry, call.args, call.kwargs)
        if entry is not None and entry.role == "cast" and entry.name not in ("contiguous", "float"):
            is_idle = self.recording.values[reader.outputs[0]].form is not None and op in self.flow.layer_of
        return self.next_op(reader) if is_idle else reader

    def position_in(self, reader: Op, op: Op) -> int:
        """Which argument of `reader`, the `next_op` of `op`, has the output of `op`."""
        while (following := self.readers[op.outputs[0]][0]) is not reader:
            op = following
        slots = [position for position, each in enumerate(reader.call.args) if isinstance(each, Slot)]
        return (*slots, len(reader.call.args))[min(len(slots), reader.inputs.index(op.outputs[0]))]

    def is_norm(self, layer: str | None) -> bool:
        return layer is not None and isinstance(kind_of(self.modules[layer]), NormKind)

    def normalised_map(self, op: Op) -> int | None:
        """The map that `op` normalises, if it is a norm that is no layer and that a fused kernel can take."""
        entry, values = OPS.get(op.call.func), self.recording.values
        if entry is None or op.visit is None or kind_of(self.modules[op.visit.name]) or not op.inputs:
            return None
        index = op.inputs[0]
        if entry.name == "layer_norm":
            view = values[index].producer
            if view is None or not _moves_channels_last(view) or len(op.call.args) < 2:
                return None
            return (
                view.inputs[0]
                if op.call.args[1] in (values[index].shape[-1:], list(values[index].shape[-1:]))
                else None
            )
        return (
            index
            if entry.role == "layer" and "norm" in entry.name and len(values[index].shape) in RANKS
            else None
        )

    def source(self, index: int) -> str | None:
        """The nearest layer from which a value can have its layout."""
        values, pending = self.recording.values, [index]
        for each in pending:  # The list grows.
            if (op := values[each].producer) in self.flow.layer_of:
                return self.flow.layer_of[op]
            if op is not None:
                pending += [i for i in op.inputs if i not in pending and len(values[i].shape) in RANKS]
        return None

    def reaches_only_layers(self, index: int) -> bool:
        """Whether a value, and all that is computed from it up to the next layers, stays sealed."""
        pending = [index]
        for each in pending:  # The list grows.
            if each in self.exposed or each in self.recording.opaque:
                return False
            for op in self.readers[each]:
                if op not in self.flow.layer_of:
                    if self.flow.obstacle(op):
                        return False
                    if OPS[op.call.func].role not in ("rows", "reduction"):
                        pending += [output for output in op.outputs if output not in pending]
        return True

    def enclosing(self, ops: Iterable[Op]) -> str:
        """The innermost module whose call runs all these ops."""
        first, *others = map(_callers, ops)
        return next((visit.name for visit in first if all(visit in other for other in others)), "")


def _moves_channels_last(op: Op) -> bool:
    call = op.call
    if call.name not in ("permute", "movedim", "transpose") or len(shape := call.slots[0].shape) not in RANKS:
        return False
    probe = torch.empty((shape[0], *shape[2:], shape[1]), device="meta")
    return call.func(probe.movedim(-1, 1), *call.args[1:], **call.kwargs).stride() == probe.stride()


def _callers(op: Op) -> list[Visit]:
    """The calls that are in progress while `op` runs, innermost first."""
    visits, visit = [], op.visit
    while visit is not None:
        visits.append(visit)
        visit = visit.parent
    return visits
