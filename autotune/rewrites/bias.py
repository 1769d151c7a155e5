"""A convolution's bias, and a time embedding, added by the norm that follows or together with a residual sum.

On a GPU, stock adds a bias in a pass of its own, and takes another pass for its gradient.
"""

from collections.abc import Iterator
from math import prod
from typing import TYPE_CHECKING

import torch

from autotune.layers import NormKind, kind_of
from autotune.plan import Plan
from autotune.recipe.trace import Trace, TracedRewrite
from autotune.rewrites.base import Patcher, Rewrite
from autotune.rewrites.residual import takes_sums

if TYPE_CHECKING:
    from autotune.trace.dataflow import Dataflow
    from autotune.trace.record import Op


class Bias(Rewrite):
    """Its layers are the convolution and, unless the bias joins a residual sum, the norm."""

    kind = "bias"

    def find(self, dataflow: "Dataflow") -> Iterator[TracedRewrite]:
        for name, calls in dataflow.layers.items():
            module = dataflow.modules[name]
            if isinstance(kind_of(module), NormKind) or not type(module).forward.__module__.startswith(
                "torch.nn."
            ):
                continue
            chains = [_chain(dataflow, op, module.bias is not None) for op in calls]
            if (scope := dataflow.scope(name, chains)) is not None:
                norms = {dataflow.flow.layer_of.get(chain[-1]) for chain in chains}
                if len(norms) == 1:
                    yield TracedRewrite(kind=self.kind, module=scope, layers=[name, *filter(None, norms)])

    def usable(self, place: TracedRewrite, trace: Trace, plan: Plan, device: torch.device) -> bool:
        choices = [plan.choices[name] for name in place.layers]
        in_nhwc = bool(choices) and choices[0].layout == "nhwc"
        return in_nhwc and all(takes_sums(norm, device) for norm in choices[1:])

    def install(self, place: TracedRewrite, patcher: Patcher) -> None:
        patcher.defer(place.module, place.layers[0], sums=True)


def _chain(dataflow: "Dataflow", conv: "Op", has_bias: bool) -> "list[Op]":
    """The ops from the convolution to the one that takes over its bias. Empty if there is none."""
    values, chain = dataflow.recording.values, [conv]
    shape = values[conv.outputs[0]].shape
    total, other = dataflow.sum_after(conv)
    if total is not None:
        added = values[other].shape
        if added == shape:
            return [conv, total] if has_bias and not dataflow.is_overwritten(other, total) else []
        if len(added) != len(shape) or added[1] != shape[1] or prod(added[2:]) != 1:
            return []
        chain.append(total)  # One value for each sample and channel, such as a time embedding.
    norm = dataflow.next_op(chain[-1])
    if norm not in dataflow.flow.layer_of or not (has_bias or total):
        return []
    module = dataflow.modules[dataflow.flow.layer_of[norm]]
    kind = kind_of(module)
    return [*chain, norm] if isinstance(kind, NormKind) and kind.reader(module) else []
