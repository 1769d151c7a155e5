"""The common part of the rewrites that take over calls of a torch function inside one module."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, cast

import torch

from autotune.core.graph import Slot
from autotune.layers import KINDS
from autotune.plan import Plan
from autotune.recipe.trace import Trace, TracedRewrite
from autotune.rewrites.base import Rewrite

if TYPE_CHECKING:
    from autotune.trace.dataflow import Dataflow
    from autotune.trace.record import Op, Visit


class CallRewrite(Rewrite):
    """A place is a module whose forward calls one of `functions` on a tensor of rank 4 or 5.

    While the module runs, its calls are told apart by the input's number of channels. The place's `channels`
    setting lists those numbers for which every traced call may be rewritten. All other calls run stock.
    """

    functions: ClassVar[Collection[Callable[..., Any]]]

    @abstractmethod
    def layers(self, dataflow: "Dataflow", op: "Op") -> list[str] | None:
        """The layers whose choices the rewritten call depends on, or None if it must stay as it is."""

    def find(self, dataflow: "Dataflow") -> Iterator[TracedRewrite]:
        calls = [op for op in dataflow.ops if op.call.func in self.functions and _channels(op)]
        needs = {op: None if dataflow.is_excluded(op) else self.layers(dataflow, op) for op in calls}
        for name, ops in _by_module(calls).items():
            own = {_channels(op) for op in ops if cast("Visit", op.visit).name == name}
            channels = own - {_channels(op) for op in ops if needs[op] is None}
            taken = [op for op in ops if _channels(op) in channels]
            layers = list(dict.fromkeys(layer for op in taken for layer in needs[op] or ()))
            if layers:
                settings = {"channels": sorted(channels), **self.settings(dataflow, taken)}
                yield TracedRewrite(kind=self.kind, module=name, layers=layers, settings=settings)

    def settings(self, dataflow: "Dataflow", ops: "list[Op]") -> dict[str, Any]:
        """What else the kind wants to remember of the calls that it takes."""
        return {}

    def usable(self, place: TracedRewrite, trace: Trace, plan: Plan, device: torch.device) -> bool:
        return all(plan.choices[layer].layout == "nhwc" for layer in place.layers)


def is_norm(trace: Trace, layer: str) -> bool:
    return KINDS[trace.layers[layer].kind].role == "norm"


def channels_of(place: TracedRewrite) -> frozenset[int]:
    channels = place.settings.get("channels")
    return frozenset(channels if isinstance(channels, list) else ())


def _channels(op: "Op") -> int:
    """Of the call's first argument. Zero unless that is a tensor of rank 4 or 5."""
    x = op.call.args[0] if op.call.args else None
    return x.shape[1] if isinstance(x, Slot) and len(x.shape) in (4, 5) else 0


def _by_module(ops: "list[Op]") -> "dict[str, list[Op]]":
    """For each module whose forward itself makes one of these calls: all that are made while it runs."""
    found: dict[str, list[Op]] = {
        op.visit.name: [] for op in ops if op.visit and op.visit.method == "forward"
    }
    for op in ops:
        visit = op.visit
        while visit is not None:
            if visit.name in found:
                found[visit.name].append(op)
            visit = visit.parent
    return found
