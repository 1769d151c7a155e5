"""A norm, the residual sum after it and the activation after that, as one kernel."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import torch

from autotune.kernels import KERNELS
from autotune.layers import NormKind, kind_of
from autotune.plan import Choice, Plan
from autotune.recipe.trace import Trace, TracedRewrite
from autotune.rewrites.base import Patcher, Rewrite

if TYPE_CHECKING:
    from autotune.trace.dataflow import Dataflow
    from autotune.trace.record import Op


class Residual(Rewrite):
    kind = "residual"

    def find(self, dataflow: "Dataflow") -> Iterator[TracedRewrite]:
        taken: set[Op] = set()
        for name, calls in dataflow.layers.items():
            if isinstance(kind_of(dataflow.modules[name]), NormKind):
                chains = [_chain(dataflow, op) for op in calls]
                if (scope := dataflow.scope(name, chains)) is not None and taken.isdisjoint(
                    c[1] for c in chains
                ):
                    taken.update(
                        chain[1] for chain in chains
                    )  # Of two norms that are added, one takes the sum.
                    yield TracedRewrite(kind=self.kind, module=scope, layers=[name])

    def usable(self, place: TracedRewrite, trace: Trace, plan: Plan, device: torch.device) -> bool:
        return all(takes_sums(plan.choices[name], device) for name in place.layers)

    def install(self, place: TracedRewrite, patcher: Patcher) -> None:
        for name in place.layers:
            patcher.defer(place.module, name, sums=True)


def takes_sums(choice: Choice, device: torch.device) -> bool:
    """Whether a norm's kernel can add something before and after the norm."""
    kernel = KERNELS[choice.kernel]
    return choice.layout == "nhwc" and kernel.try_run is not None and kernel.is_for(device)


def _chain(dataflow: "Dataflow", norm: "Op") -> "list[Op]":
    """The norm, the sum and the activation if there is one. Empty if there is no such sum."""
    values = dataflow.recording.values
    total, other = dataflow.sum_after(norm)
    if total is None or values[other].shape != values[norm.outputs[0]].shape:
        return []
    if dataflow.is_overwritten(norm.inputs[0], norm) or dataflow.is_overwritten(other, total):
        return []
    activation = dataflow.next_op(total)
    return [norm, total, activation] if activation and activation.activation else [norm, total]
