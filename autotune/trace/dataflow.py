"""Questions about a recording that rewrites and fusions ask."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from torch import nn

from autotune.rewrites.joins import join_of
from autotune.torch_utils.modules import within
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
        # The values that a caller, a hook or an attribute gets to see.
        self.exposed = recording.escaped | {i for _, visit in recording.networks for i in visit.outputs}
        self.exposed.update(i for v in recording.visits if v.hooked for i in (*v.inputs, *v.outputs))

    def only_reader(self, index: int) -> Op | None:
        """The op that reads a value, if nothing else does."""
        readers = self.readers[index]
        alone = len(readers) == self.recording.values[index].readers == 1
        return readers[0] if alone and index not in self.exposed else None

    def next_op(self, op: Op) -> Op | None:
        """The only op that reads the output of `op`, looking past those that change nothing."""
        reader = self.only_reader(op.outputs[0])
        if reader is None or reader.call.grad != op.call.grad:
            return None
        join = join_of(reader.call.func, reader.call.args, reader.call.kwargs)
        return self.next_op(reader) if join and join.name == "same" else reader

    def sum_after(self, op: Op) -> tuple[Op | None, int]:
        """The sum that alone reads the output of `op` and could be left to it, with the other term."""
        total = self.next_op(op)
        join = None if total is None else join_of(total.call.func, total.call.args, total.call.kwargs)
        if total is None or join is None or len(total.inputs) != 2:
            return None, 0
        last = op
        while (reader := self.readers[last.outputs[0]][0]) is not total:
            last = reader
        is_first = total.inputs[0] == last.outputs[0]
        if join.in_place and not is_first:  # It has to write to its first term.
            return None, 0
        return total, total.inputs[is_first]

    def is_overwritten(self, index: int, after: Op) -> bool:
        return self.recording.last_write.get(self.recording.values[index].family, -1) > after.time

    def scope(self, layer: str, chains: list[list[Op]]) -> str | None:
        """The parent of `layer` that runs each of these chains of ops from end to end, if one does."""
        if not all(chains) or any(self.is_excluded(op) for chain in chains for op in chain):
            return None
        names = {None if visit is None else visit.name for visit in map(self.enclosing, chains)}
        name = names.pop() if len(names) == 1 else None
        return name if name is not None and within(layer, name) else None

    def is_excluded(self, op: Op) -> bool:
        return any(visit.name in self.flow.excluded for visit in _callers(op))

    def enclosing(self, ops: Iterable[Op]) -> Visit | None:
        """The innermost call of a module within which all these ops run."""
        first, *others = map(_callers, ops)
        return next((visit for visit in first if all(visit in other for other in others)), None)


def _callers(op: Op) -> list[Visit]:
    """The calls that are in progress while `op` runs, innermost first."""
    visits, visit = [], op.visit
    while visit is not None:
        visits.append(visit)
        visit = visit.parent
    return visits
