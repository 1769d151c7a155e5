"""One real step as data: its ops in order, the values that connect them, and the tensors it began with."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

import torch
from torch import Tensor

from autotune.core.graph import Call, OpCall, Slot
from autotune.plan import Form, Precision


class Ref(int):
    """Stands in an op's arguments where a tensor stood. It is an index into the recording's values."""


class Nested(NamedTuple):
    """Stands for a container that holds tensors."""

    make: Callable[[list[Any]], Any]
    items: Sequence[Any]


def filled(item: Any, tensors: Mapping[int, Any]) -> Any:
    """A recorded argument, with `tensors` in the places of its references."""
    if type(item) is Ref:
        return tensors[item]
    return item.make([filled(each, tensors) for each in item.items]) if type(item) is Nested else item


@dataclass
class Value:
    """One state of a tensor. An op that writes in place starts a new one."""

    slot: Slot
    form: Form | None
    dense: bool
    family: int  # Shared by tensors that share memory: the index of the first of them.

    @property
    def shape(self) -> tuple[int, ...]:
        return self.slot.shape

    @property
    def needs_grad(self) -> bool:
        return self.slot.needs_grad


@dataclass(frozen=True)
class Constant:
    """A tensor that the step read and no recorded op made, such as a weight, a batch or a label."""

    data: Tensor  # A copy on the host. For a large weight it is the model's own memory, and is only read.
    device: torch.device
    borrowed: bool
    owner: tuple[str, str] | None  # The module and the name of a parameter or a buffer.


class State(NamedTuple):
    """The global switches that an op ran under."""

    grad: bool
    autocast: Precision
    default_dtype: torch.dtype


@dataclass(eq=False)
class Visit:
    """One call of a module's method."""

    name: str
    method: str
    parent: "Visit | None"
    inputs: list[int]
    training: bool
    autocast: Precision
    is_layer: bool
    outputs: list[int] = field(default_factory=list)


Role = Literal[
    "compute",  # A function of PyTorch's that gives or changes tensors.
    "hand-written",  # The whole forward of a hand-written norm, which a kernel may stand in for.
    "ask",  # One that gives a shape or a number. It is played for its cost, and its answer is ignored.
    "look",  # Code that must not run again has read the inputs: a hook, a collective or `numpy()`.
    "cut",  # Such code has made the output. The recorded value stands for it, with a made-up gradient.
    "backward",
    "enter",  # These two mark a visit, and run nothing.
    "leave",
]


@dataclass(eq=False, slots=True)
class Op:
    role: Role
    name: str
    func: Any
    args: Sequence[Any]
    kwargs: Mapping[str, Any]
    inputs: list[int]
    state: State
    visit: Visit | None
    outputs: list[int] = field(default_factory=list)
    writes: list[int] = field(default_factory=list)  # The inputs that it changed in place.
    frees: list[int] = field(default_factory=list)  # The values that the step's code then let go of.
    time: int = 0


@dataclass(eq=False)
class Block:
    """Ops that are played as a whole: a network's call, or what a checkpoint computes twice."""

    kind: Literal["network", "checkpoint", "reentrant", "plain"]
    body: list["Op | Block"] = field(default_factory=list)
    inputs: list[int] = field(default_factory=list)  # Read within, and made before.
    outputs: list[int] = field(default_factory=list)  # Made within, and read afterwards.
    frees: list[int] = field(default_factory=list)
    communicates: bool = False  # A collective ran within it.
    # The rest is for a network.
    visit: Visit | None = None
    call: Call | None = None
    random_state: Sequence[Tensor] = ()

    @property
    def state(self) -> State:
        """That of its first op."""
        return self.body[0].state

    def walk(self) -> Iterator["Op | Block"]:
        """All that lies within, at any depth, in order."""
        for item in self.body:
            yield item
            if isinstance(item, Block):
                yield from item.walk()

    def ops(self) -> list[Op]:
        return [item for item in self.walk() if isinstance(item, Op)]

    def networks(self) -> list["Block"]:
        return [item for item in self.walk() if isinstance(item, Block) and item.kind == "network"]


@dataclass(eq=False)
class Recording:
    """What a `Recorder` gives. It holds none of the user's code, and nothing in it refers to a gradient."""

    step: Block = field(default_factory=lambda: Block("plain"))
    values: list[Value] = field(default_factory=list)
    constants: dict[int, Constant] = field(default_factory=dict)
    hidden_share: float = 0.0  # Of the forward pass's time, what went on code that cuts stand for.

    @cached_property
    def ops(self) -> list[Op]:
        return self.step.ops()

    @cached_property
    def networks(self) -> list[Block]:
        return self.step.networks()

    @property
    def calls(self) -> list[Call]:
        return [network.call for network in self.networks if network.call]

    @property
    def has_backward(self) -> bool:
        """Whether a gradient flows through any network."""
        return any(call.backward is None or call.backward for call in self.calls)

    @property
    def cuts(self) -> Counter[str]:
        return Counter(op.name for op in self.ops if op.role == "cut")

    def described(self, op: Op) -> OpCall:
        """`op` in the form in which it can be run on made-up data."""
        slots = {index: self.values[index].slot for index in op.inputs}
        args = tuple(filled(item, slots) for item in op.args)
        kwargs = {key: filled(item, slots) for key, item in op.kwargs.items()}
        in_place = bool(op.inputs) and op.inputs[0] in op.writes
        return OpCall(op.func, op.name, args, kwargs, op.state.autocast, op.state.grad, in_place)
