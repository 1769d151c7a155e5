"""A model's own `.contiguous()`, skipped on an NHWC tensor whose readers all accept NHWC."""

from functools import partial
from math import ceil, prod
from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor

from autotune.kernels.tensors import memory_format
from autotune.patch.source import NEEDS_LAYOUT, names_used
from autotune.recipe.trace import TracedRewrite
from autotune.rewrites.base import Patcher
from autotune.rewrites.calls import CallRewrite, channels_of
from autotune.rewrites.reach import is_written_later, reach, source

if TYPE_CHECKING:
    from autotune.trace.dataflow import Dataflow
    from autotune.trace.record import Op

# Some of stock's NHWC kernels refuse tensors of this size, and models call `.contiguous()` to avoid them.
STOCK_NHWC_LIMIT = 2**31 - 1


class Contiguous(CallRewrite):
    """The `growth` setting is the size of the largest tensor that then stays in NHWC, over the input's."""

    kind = "contiguous"
    functions = (Tensor.contiguous,)

    def layers(self, dataflow: "Dataflow", op: "Op") -> list[str] | None:
        before = dataflow.recording.values[op.inputs[0]]
        if op.call.kwargs or not before.dense or op.inputs[0] in dataflow.flow.scrambled:
            return None
        if is_written_later(dataflow, op):
            return None
        # A branch that the trace did not take may be the one for which the model makes the copy.
        if op.visit and NEEDS_LAYOUT & names_used(dataflow.modules[op.visit.name]):
            return None
        start, reached = source(dataflow, op.inputs[0]), reach(dataflow, op.outputs[0], "layout")
        return [start, *reached[0]] if start and reached else None

    def settings(self, dataflow: "Dataflow", ops: "list[Op]") -> dict[str, Any]:
        def size(index: int) -> int:
            return max(1, prod(dataflow.recording.values[index].shape))

        reached = {op: reach(dataflow, op.outputs[0], "layout") or ([], []) for op in ops}
        return {"growth": max(ceil(size(each) / size(op.inputs[0])) for op in ops for each in reached[op][1])}

    def install(self, place: TracedRewrite, patcher: Patcher) -> None:
        growth = place.settings.get("growth")
        limit = STOCK_NHWC_LIMIT // max(1, growth) if isinstance(growth, int) else 0
        patcher.intercept(place.module, {Tensor.contiguous: partial(_keep_nhwc, channels_of(place), limit)})


def _keep_nhwc(
    channels: frozenset[int], limit: int, x: Tensor, /, *args: Any, **kwargs: Any
) -> Tensor | None:
    if args or kwargs or x.dim() not in (4, 5) or x.size(1) not in channels or x.numel() >= limit:
        return None
    # Only the forward of a custom autograd.Function switches this off, and it may pass the memory on.
    if not torch._C._is_fwd_grad_enabled() and not torch.is_inference_mode_enabled():
        return None
    return x if x.is_contiguous(memory_format=memory_format(x)) else None
