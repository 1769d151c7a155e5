"""Questions about a recording that the search for rewrites and fusions asks."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from torch import nn

from autotune import pointwise
from autotune.op_table import OPS, changes_nothing
from autotune.trace.flow import Flow
from autotune.trace.record import Op, Recording, Visit


class Dataflow:
    """A recording, together with its tunable layers and the readers of each value."""

    def __init__(self, recording: Recording, modules: Mapping[str, nn.Module], flow: Flow) -> None:
        self.recording, self.modules, self.flow = recording, modules, flow
        self.layers = flow.layers  # The calls of each tunable layer.
        self.ops = [event for event in recording.events if isinstance(event, Op)]
        self.readers: dict[int, list[Op]] = defaultdict(list)
        for op in self.ops:
            for index in op.inputs:
                self.readers[index].append(op)
        # The values that outlive their network's call.
        self.exposed = recording.escaped | {i for _, visit in recording.networks for i in visit.outputs}

    def only_reader(self, index: int) -> Op | None:
        """The op that reads a value, if nothing else does and it may take a handle."""
        readers = self.readers[index]
        if len(readers) != 1 or self.recording.values[index].readers != 1 or index in self.exposed:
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

    def sum_after(self, op: Op) -> tuple[Op | None, int]:
        """The sum that alone reads the output of `op` and could be left to it, with the other term."""
        total = self.next_op(op)
        if total is None or len(total.inputs) != 2:
            return None, 0
        last = op
        while (reader := self.readers[last.outputs[0]][0]) is not total:
            last = reader
        position = total.inputs.index(last.outputs[0])
        step = pointwise.match(total.call.func, total.call.args, total.call.kwargs, position)
        return (total, total.inputs[1 - position]) if step and step.op == "add" else (None, 0)

    def source(self, index: int) -> str | None:
        """The nearest layer from which a value can have its layout."""
        values, pending = self.recording.values, [index]
        for each in pending:  # The list grows.
            if (op := values[each].producer) in self.flow.layer_of:
                return self.flow.layer_of[op]
            if op is not None:
                pending += [i for i in op.inputs if i not in pending and len(values[i].shape) in (4, 5)]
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


def _callers(op: Op) -> list[Visit]:
    """The calls that are in progress while `op` runs, innermost first."""
    visits, visit = [], op.visit
    while visit is not None:
        visits.append(visit)
        visit = visit.parent
    return visits
