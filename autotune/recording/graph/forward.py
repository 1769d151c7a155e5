"""The networks' forward passes in a recording, as ops and the values that connect them."""

from dataclasses import dataclass, field

from autotune.core.graph import Call, OpCall
from autotune.kernels import Activation
from autotune.layers import activations
from autotune.plan import Form
from autotune.recording import playable, tape


@dataclass
class Seen:
    """One state of a tensor. An op that writes in place starts a new one."""

    shape: tuple[int, ...]
    form: Form | None
    dense: bool
    needs_grad: bool
    family: int  # Shared by tensors that share memory: the index of the first of them.
    producer: "Op | None"
    readers: int = 0


@dataclass(eq=False)
class Visit:
    """One call of a module's method."""

    name: str
    method: str
    parent: "Visit | None"
    inputs: list[int]
    training: bool
    autocast: str
    outputs: list[int] = field(default_factory=list)
    end: int = 0


@dataclass(eq=False)
class Op:
    call: OpCall
    inputs: list[int]
    outputs: list[int]
    visit: Visit | None
    activation: Activation | None


@dataclass
class ForwardPasses:
    values: list[Seen] = field(default_factory=list)
    events: list[Op | Visit] = field(default_factory=list)  # A visit stands where it ends.
    visits: list[Visit] = field(default_factory=list)
    networks: list[tuple[Call, Visit]] = field(default_factory=list)
    opaque: dict[int, str] = field(default_factory=dict)  # Values that code we cannot see has read.
    escaped: set[int] = field(default_factory=set)  # Values that outlived their network's call.


def forward_passes(recording: tape.Recording) -> ForwardPasses:
    found = ForwardPasses()
    for network in recording.networks:
        _Reader(recording, found).read(network)
    return found


class _Reader:
    """Reads one network's call. Whatever that is given has stock's form, so it counts as new."""

    def __init__(self, recording: tape.Recording, found: ForwardPasses) -> None:
        self._recording, self._found = recording, found
        self._indices: dict[int, int] = {}
        self._families: dict[int, int] = {}
        self._visit: Visit | None = None

    def read(self, network: tape.Block) -> None:
        assert network.call is not None and network.visit is not None
        found = self._found
        for op in network.ops():
            if op.role == "enter" and op.visit:
                self._enter(op.visit)
            elif op.role == "leave" and op.visit:
                self._leave(op.visit)
            elif op.role == "cut":
                self._hide(op.inputs, op.name)
            elif op.role != "ask" or op.name in playable.READS_VALUES:
                self._add_op(op)
        for block in network.walk():
            if isinstance(block, tape.Block) and block.kind == "reentrant":
                self._hide(block.outputs, "a reentrant checkpoint")
        found.networks.append((network.call, self._leave(network.visit)))
        kept = {index for op in network.ops() for index in op.outputs} - set(network.frees)
        found.escaped.update(map(self._index, kept))

    def _enter(self, visit: tape.Visit) -> None:
        inputs = list(map(self._index, visit.inputs))
        self._visit = Visit(visit.name, visit.method, self._visit, inputs, visit.training, visit.autocast)
        self._found.visits.append(self._visit)

    def _leave(self, visit: tape.Visit) -> Visit:
        own = self._visit
        assert own is not None
        own.outputs, own.end = list(map(self._index, visit.outputs)), len(self._found.events)
        self._found.events.append(own)
        self._visit = own.parent
        return own

    def _hide(self, values: list[int], reader: str) -> None:
        for index in map(self._index, values):
            self._found.opaque[index] = reader
            self._found.values[index].readers += 1

    def _add_op(self, recorded: tape.Op) -> None:
        call, inputs = self._recording.described(recorded), list(map(self._index, recorded.inputs))
        op = Op(call, inputs, [], self._visit, activations.recognise(call.func, call.args, call.kwargs))
        op.outputs = [self._index(index, op) for index in recorded.outputs]
        self._found.events.append(op)
        for index in inputs:
            self._found.values[index].readers += 1

    def _index(self, recorded: int, producer: Op | None = None) -> int:
        if recorded not in self._indices:
            values, value = self._found.values, self._recording.values[recorded]
            index = self._indices[recorded] = len(values)
            family = self._families.setdefault(value.family, index)
            values.append(Seen(value.shape, value.form, value.dense, value.needs_grad, family, producer))
        return self._indices[recorded]
