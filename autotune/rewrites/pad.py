"""Reflection, replication, circular and zero padding in NHWC, also as a convolution's `padding_mode`."""

from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from autotune.kernels import spatial
from autotune.recipe.trace import TracedRewrite
from autotune.rewrites.base import Patcher
from autotune.rewrites.spatial import SpatialRewrite

if TYPE_CHECKING:
    from autotune.trace.dataflow import Dataflow
    from autotune.trace.record import Op


def _arguments(mode: str, module: Any) -> tuple[Any, ...]:
    return module.padding, mode, module.value if mode == "constant" else None


def _pad_for_convolution(x: Tensor, pad: Any, mode: str) -> Tensor | None:
    return None if torch.compiler.is_compiling() else spatial.pad(x, pad, mode)


def _pads_itself(module: nn.Module) -> bool:
    return getattr(module, "padding_mode", "zeros") != "zeros"


class Pad(SpatialRewrite):
    kind = "pad"
    describe = spatial.describe.padding
    functions: ClassVar = {F.pad: (4, 5)}
    modules: ClassVar = {
        nn.ReflectionPad2d.forward: (F.pad, partial(_arguments, "reflect")),  # The 3D modules share these.
        nn.ReplicationPad2d.forward: (F.pad, partial(_arguments, "replicate")),
        nn.CircularPad2d.forward: (F.pad, partial(_arguments, "circular")),
        nn.ConstantPad2d.forward: (F.pad, partial(_arguments, "constant")),
    }

    def layers(self, dataflow: "Dataflow", op: "Op") -> list[str] | None:
        if op.visit and op.visit.name in dataflow.layers and _pads_itself(dataflow.modules[op.visit.name]):
            return [op.visit.name]
        return super().layers(dataflow, op)

    def install(self, place: TracedRewrite, patcher: Patcher) -> None:
        if place.module in place.layers and _pads_itself(patcher.modules[place.module]):
            patcher.pad_with(place.module, _pad_for_convolution)
        else:
            super().install(place, patcher)
