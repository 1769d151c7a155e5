"""Questions about a recording that rewrites and fusions ask."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from torch import nn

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
