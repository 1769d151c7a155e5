"""Convolutions of any rank, transposed ones too."""

from collections.abc import Callable
from math import prod
from typing import Any, NamedTuple

from torch import Tensor, nn

from autotune.kernels import Activation
from autotune.kernels.conv import CONV_KERNELS, geometry_of
from autotune.layers import ops
from autotune.layers.base import Kind, Shape
from autotune.plan import Choice, Form, Layout
from autotune.torch_utils import private
from autotune.torch_utils.tensors import DTYPES, shape_text

_LARGE_BATCH = 8  # One sample of such a batch is a small enough part. Otherwise rows are dropped too.
_FEWEST_ROWS = 16


class ConvCall(NamedTuple):
    """The arguments of one convolution, less the input."""

    op: Callable[..., Tensor]
    weight: Tensor
    bias: Tensor | None
    settings: dict[str, Any]  # In the order of the op's positional parameters.


class Convolution(Kind):
    name = "conv"
    role = "conv"
    functions = ops.CONVOLUTIONS

    def recognises(self, module: nn.Module) -> bool:
        return isinstance(module, private.ConvBase)

    def signature(self, module: Any) -> str:
        groups = f" in {module.groups} groups" if module.groups > 1 else ""
        return f"{module.in_channels} to {module.out_channels}{groups}, {shape_text(module.kernel_size)}"

    def arguments(
        self, func: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> tuple[Any, ConvCall]:
        x, weight, bias, settings = ops.conv_arguments(func, args, kwargs)
        return x, ConvCall(func, weight, bias, settings)

    def layouts(self, shape: Shape, call: ConvCall) -> tuple[Layout, ...]:
        return super().layouts(shape, call) if len(shape) == len(call.weight.shape) else ("nchw",)

    def choices(self, x: Tensor, call: ConvCall, form: Form, fusable: bool) -> list[Choice]:
        found = [Choice(*form)]
        if form.layout == "nhwc" and not ops.is_transposed(call.op):
            weight, settings = call.weight, tuple(call.settings.values())
            if x.dim() == 3:
                x, weight, (_, settings) = x.unsqueeze(2), weight.unsqueeze(2), ops.in_2d(call.op, settings)
            geometry = geometry_of(x.shape, weight.shape, settings)
            found += [
                Choice(*form, name)
                for name, kernel in CONV_KERNELS.items()
                if geometry
                and kernel.is_for(x.device)
                and kernel.takes(weight.shape, geometry)
                and kernel.unavailable(x.device) is None
            ]
        return found

    def run(self, choice: Choice, x: Tensor, call: ConvCall, activation: Activation | None = None) -> Tensor:
        settings, dtype = tuple(call.settings.values()), DTYPES[choice.precision]
        return ops.run_conv(call.op, x, call.weight, call.bias, settings, choice.layout, dtype, choice.kernel)

    def family(self, call: ConvCall) -> str:
        if ops.is_transposed(call.op):
            return "transposed"
        if call.settings["groups"] > 1:
            return "depthwise" if call.weight.shape[1] == 1 else "grouped"
        return "pointwise" if prod(call.weight.shape[2:]) == 1 else "dense"

    def work(self, shape: Shape, call: ConvCall, output_shape: Shape) -> int:
        return prod(shape if ops.is_transposed(call.op) else output_shape) * prod(call.weight.shape[1:])

    def smaller(self, shape: Shape, call: ConvCall) -> Shape:
        if len(shape) != len(call.weight.shape):
            return shape
        samples, channels, rows, *others = shape
        if samples < _LARGE_BATCH:
            rows = min(rows, max(_FEWEST_ROWS, rows // 4))
        return 1, channels, rows, *others
