"""The common part of the rewrites that run padding, interpolation and pooling in NHWC."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

import torch
from torch import Tensor, nn

from autotune.kernels import spatial
from autotune.kernels.spatial.resampling import Resampling
from autotune.plan import Plan
from autotune.recipe.trace import Trace, TracedRewrite
from autotune.rewrites.base import Patcher
from autotune.rewrites.calls import CallRewrite, channels_of, is_norm
from autotune.rewrites.reach import reach, source

if TYPE_CHECKING:
    from autotune.trace.dataflow import Dataflow
    from autotune.trace.record import Op

Describe = Callable[..., Resampling | None]


class SpatialRewrite(CallRewrite):
    """Hands NHWC calls of one kind to the spatial kernel, whose output has the input's layout and dtype.

    Stock's output may have neither: it pads into NCHW on CUDA, and autocast runs some of these ops in fp32.
    Where the trace shows such a change, the call is rewritten only if every reader accepts the input's form.

    `functions` gives the ranks of input that each function is rewritten for. `modules` gives, for each of
    PyTorch's own forward methods, the function that it calls and a way to read its arguments from the module.
    """

    describe: ClassVar[Describe]
    functions: ClassVar[Mapping[Callable[..., Any], tuple[int, ...]]]
    modules: ClassVar[
        Mapping[Callable[..., Any], tuple[Callable[..., Any], Callable[[Any], tuple[Any, ...]]]]
    ]

    def layers(self, dataflow: "Dataflow", op: "Op") -> list[str] | None:
        before, after = (dataflow.recording.values[index] for index in (op.inputs[0], op.outputs[0]))
        if before.form is None or after.form is None or not self._takes(op, before.shape):
            return None
        layers = list(filter(None, [source(dataflow, op.inputs[0])]))
        for aspect in ("layout", "precision"):
            if getattr(before.form, aspect) != getattr(after.form, aspect):
                if (reached := reach(dataflow, op.outputs[0], aspect)) is None:
                    return None
                layers += reached[0]
        return layers

    def _takes(self, op: "Op", shape: tuple[int, ...]) -> bool:
        call = op.call
        fits = len(shape) in self.functions[call.func] and min(shape) > 0
        return fits and type(self).describe(shape, *call.args[1:], **call.kwargs) is not None

    def settings(self, dataflow: "Dataflow", ops: "list[Op]") -> dict[str, Any]:
        values = dataflow.recording.values
        forms = [(values[op.inputs[0]].form, values[op.outputs[0]].form) for op in ops]
        return {"narrows": 1} if any(a and b and a.precision != b.precision for a, b in forms) else {}

    def usable(self, place: TracedRewrite, trace: Trace, plan: Plan, device: torch.device) -> bool:
        # Autocast makes a convolution cast its input. A norm left in fp32 would pass the new dtype on.
        norms = [plan.choices[name] for name in place.layers if is_norm(trace, name)]
        if place.settings.get("narrows") and any(choice.precision == "fp32" for choice in norms):
            return False
        return super().usable(place, trace, plan, device) and spatial.unavailable(device) is None

    def install(self, place: TracedRewrite, patcher: Patcher) -> None:
        describe, channels = type(self).describe, channels_of(place)
        if known := self.modules.get(type(patcher.modules[place.module]).forward):
            function, arguments = known
            handler = partial(_forward, describe, self.functions[function], channels, arguments)
            patcher.replace_forward(place.module, handler)
        else:
            handlers = {
                each: partial(_call, describe, ranks, channels) for each, ranks in self.functions.items()
            }
            patcher.intercept(place.module, handlers)


def _call(
    describe: Describe,
    ranks: tuple[int, ...],
    channels: frozenset[int],
    x: Any = None,
    /,
    *args: Any,
    **kwargs: Any,
) -> Tensor | None:
    if isinstance(x, Tensor) and x.dim() in ranks and x.size(1) in channels:
        return spatial.run(describe, x, *args, **kwargs)
    return None


def _forward(
    describe: Describe,
    ranks: tuple[int, ...],
    channels: frozenset[int],
    arguments: Callable[[Any], tuple[Any, ...]],
    module: nn.Module,
    /,
    *args: Any,
    **kwargs: Any,
) -> Tensor | None:
    if kwargs or len(args) != 1 or torch.compiler.is_compiling():  # The compiler has fused code of its own.
        return None
    return _call(describe, ranks, channels, args[0], *arguments(module))
