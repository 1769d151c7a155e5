"""A model's own `.float()` before a norm, skipped where the norm's kernel computes in fp32 anyway."""

from functools import partial
from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor

from autotune.kernels import KERNELS
from autotune.plan import Plan
from autotune.recipe.trace import Trace, TracedRewrite
from autotune.rewrites.base import Patcher
from autotune.rewrites.calls import CallRewrite, channels_of, is_norm
from autotune.rewrites.reach import is_written_later

if TYPE_CHECKING:
    from autotune.trace.dataflow import Dataflow
    from autotune.trace.record import Op

_CASTS = ("to", "type", "type_as", "half", "bfloat16")


class Upcast(CallRewrite):
    """Takes `norm(x.float()).to(x.dtype)`, also inside a norm's own forward, as in `GroupNorm32`.

    The norm then reads and writes 16 bits, and the cast back has nothing left to do.
    """

    kind = "float"
    functions = (Tensor.float,)

    def layers(self, dataflow: "Dataflow", op: "Op") -> list[str] | None:
        norm = dataflow.only_reader(op.outputs[0])
        if norm not in dataflow.flow.layer_of or norm is None or is_written_later(dataflow, op):
            return None
        back = dataflow.only_reader(norm.outputs[0])
        if back is None or back.call.name not in _CASTS or back.inputs[0] != norm.outputs[0]:
            return None
        before, after = (dataflow.recording.values[index].form for index in (op.inputs[0], back.outputs[0]))
        returns = before is not None and after is not None and before.precision == after.precision
        return [dataflow.flow.layer_of[norm]] if returns else None

    def usable(self, place: TracedRewrite, trace: Trace, plan: Plan, device: torch.device) -> bool:
        choices = [plan.choices[name] for name in place.layers if is_norm(trace, name)]
        # The kernels that can fuse are this package's own, and all their arithmetic is in fp32.
        return len(choices) == len(place.layers) and all(
            choice.precision != "fp32" and choice.kernel in KERNELS and KERNELS[choice.kernel].fuses
            for choice in choices
        )

    def install(self, place: TracedRewrite, patcher: Patcher) -> None:
        patcher.intercept(place.module, {Tensor.float: partial(_keep_dtype, channels_of(place))})


def _keep_dtype(channels: frozenset[int], x: Tensor, /, *args: Any, **kwargs: Any) -> Tensor | None:
    is_half = x.dtype in (torch.bfloat16, torch.float16)
    return x if is_half and not (args or kwargs) and x.dim() in (4, 5) and x.size(1) in channels else None
