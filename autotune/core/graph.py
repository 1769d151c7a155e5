"""What a trace hands to the later stages: the networks' calls and the dataflow within them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from typing import Any, Literal

import torch

from autotune.plan import Form, Layout, Plan, Precision
from autotune.recipe.trace import Trace


@dataclass
class Call:
    """One call of a top-level network, with all that is needed to make it again."""

    module: str
    method: str
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    autocast: Precision
    grad: bool
    modes: list[tuple[torch.nn.Module, bool]] = field(default_factory=list)
    learning: list[tuple[torch.nn.Module, str, bool]] = field(default_factory=list)  # `requires_grad`
    backward: set[int] | None = None  # The outputs that received a gradient; None for all.
    default_dtype: torch.dtype | None = None  # Lightning changes it within a step at bf16-true and 16-true.


@dataclass(frozen=True)
class Slot:
    """A tensor argument of a recorded op, without its data."""

    shape: tuple[int, ...]
    dtype: torch.dtype
    layout: Layout
    needs_grad: bool


def _slots_in(item: object) -> list[Slot]:
    if isinstance(item, list | tuple):
        return [slot for each in item for slot in _slots_in(each)]
    return [item] if isinstance(item, Slot) else []


@dataclass(frozen=True)
class OpCall:
    """An op that can be run again on made-up data. Slots stand where its tensors stood."""

    func: Callable[..., Any]
    name: str
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    autocast: Precision
    grad: bool
    in_place: bool

    @property
    def slots(self) -> list[Slot]:
        return _slots_in((*self.args, *self.kwargs.values()))

    @cached_property
    def key(self) -> str:
        """Equal for calls that do the same work."""
        return repr((self.name, self.args, sorted(self.kwargs.items()), self.autocast, self.grad))


@dataclass(frozen=True)
class Value:
    """An activation as stock produced it."""

    shape: tuple[int, ...]
    form: Form
    varies: frozenset[str] = frozenset()  # Of "layout" and "precision": what a plan can change.
    needs_grad: bool = False

    @property
    def size(self) -> int:
        return prod(self.shape)


@dataclass(frozen=True)
class Node:
    """A layer, another op, or a return to stock's form."""

    kind: Literal["layer", "op", "restore"]
    inputs: tuple[int, ...]
    output: int
    layer: str = ""
    op: OpCall | None = None  # None for an op that is not worth timing.
    in_place: bool = False
    joins: bool = False  # A concatenation, which is NHWC only if all its inputs are.
    absorbed_by: str = ""  # The norm whose kernel can take over this activation.


@dataclass
class Graph:
    trace: Trace
    values: list[Value]
    nodes: list[Node]
    # For each layer, the ops that can join its kernel, and why the next one cannot.
    chains: dict[str, tuple[list[str], str]] = field(default_factory=dict)

    @property
    def stock(self) -> Plan:
        return self.trace.stock
