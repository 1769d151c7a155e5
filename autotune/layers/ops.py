"""Run one convolution or norm call with a given choice. Measuring and patching share this code."""

from collections.abc import Callable
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from autotune.kernels import KERNELS, Activation, NormCall
from autotune.kernels.conv import CONV_KERNELS
from autotune.kernels.conv.autograd import convolve
from autotune.plan import STOCK
from autotune.torch_utils import private
from autotune.torch_utils.tensors import convert, hold_gradient, layout_of, memory_format

CONVOLUTIONS: frozenset[Callable[..., Any]] = frozenset(
    {F.conv1d, F.conv2d, F.conv3d, F.conv_transpose1d, F.conv_transpose2d, F.conv_transpose3d}
)

_PLAIN = (Tensor, torch.nn.Parameter)
_CONV_DEFAULTS = {"stride": 1, "padding": 0, "dilation": 1, "groups": 1}
_TRANSPOSED_DEFAULTS = {"stride": 1, "padding": 0, "output_padding": 0, "groups": 1, "dilation": 1}


def is_transposed(op: Callable[..., Tensor]) -> bool:
    return op in (F.conv_transpose1d, F.conv_transpose2d, F.conv_transpose3d)


def conv_arguments(
    op: Callable[..., Tensor], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[Tensor, Tensor, Tensor | None, dict[str, Any]]:
    """The input, weight, bias and settings of a call. The settings are in positional order."""
    defaults = _TRANSPOSED_DEFAULTS if is_transposed(op) else _CONV_DEFAULTS
    given = dict(zip(("input", "weight", "bias", *defaults), args, strict=False)) | kwargs
    settings = {name: given.get(name, default) for name, default in defaults.items()}
    return given["input"], given["weight"], given.get("bias"), settings


def with_tensors(call: NormCall, change: Callable[[Any], Tensor]) -> NormCall:
    """`call` with `change` applied to each parameter and statistic that it has."""
    present = {name: getattr(call, name) for name in ("weight", "bias", "running_mean", "running_var")}
    changed: dict[str, Any] = {name: change(item) for name, item in present.items() if item is not None}
    return call._replace(**changed)


def in_2d(
    op: Callable[..., Tensor], settings: tuple[Any, ...]
) -> tuple[Callable[..., Tensor], tuple[Any, ...]]:
    """A 1D convolution as a 2D one of a single row. PyTorch's 1D functions first make their input NCHW."""
    defaults = _TRANSPOSED_DEFAULTS if is_transposed(op) else _CONV_DEFAULTS
    widened = [
        value if name == "groups" or isinstance(value, str) else (defaults[name], *_listed(value))
        for name, value in zip(defaults, settings, strict=True)
    ]
    return torch.conv_transpose2d if is_transposed(op) else torch.conv2d, tuple(widened)


def _listed(setting: Any) -> Any:
    return setting if isinstance(setting, tuple | list) else [setting]


def run_conv(
    op: Callable[..., Tensor],
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    settings: tuple[Any, ...],
    layout: str,
    dtype: torch.dtype,
    kernel: str = STOCK,
) -> Tensor:
    if layout == "nhwc" and x.dim() == weight.dim() == 3:
        op, settings = in_2d(op, settings)
        return run_conv(
            op, x.unsqueeze(2), weight.unsqueeze(2), bias, settings, layout, dtype, kernel
        ).squeeze(2)
    if x.dim() != weight.dim():  # Unbatched input has no layout.
        x, weight = x.to(dtype), weight.to(dtype)
    else:
        x = convert(x, layout, dtype)
        weight = nhwc_weight(weight, dtype) if layout == "nhwc" else convert(weight, layout, dtype)
    if bias is not None and bias.dtype != dtype:
        bias = bias.to(dtype)
    if kernel != STOCK and layout == "nhwc" and not is_transposed(op):
        return without_autocast(x.device.type, convolve, CONV_KERNELS[kernel], op, x, weight, bias, *settings)
    return without_autocast(x.device.type, op, x, weight, bias, *settings)


def nhwc_weight(weight: Tensor, dtype: torch.dtype) -> Tensor:
    """The weight for an NHWC input, such that its gradient gets the weight's own strides."""
    outer, channel, row = weight.stride()[:3]
    if channel == 1 and row != 1:  # It is stored in NHWC.
        return weight if weight.dtype is dtype else weight.to(dtype)
    # 1x1 and depthwise weights have the same bytes in both layouts, and the input alone selects NHWC.
    rearrange = channel not in (1, outer)
    if not rearrange and weight.dtype is dtype:
        return hold_gradient(weight)
    if type(weight) in _PLAIN and weight.is_contiguous() and not torch.compiler.is_compiling():
        return _Temporary.apply(weight, dtype, memory_format("nhwc", weight.dim()) if rearrange else None)
    return convert(weight, "nhwc", dtype) if rearrange else hold_gradient(weight).to(dtype)


class _Temporary(torch.autograd.Function):
    """A contiguous weight in another dtype and layout, by one copy in each direction, as autocast pays."""

    @staticmethod
    def forward(ctx: Any, weight: Tensor, dtype: torch.dtype, layout: torch.memory_format | None) -> Tensor:
        ctx.dtypes = weight.dtype, dtype
        return weight.to(dtype, memory_format=layout, copy=True)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        # A batch of gradients, as from a vectorised Jacobian, has no storage and cannot take a layout.
        layout = torch.contiguous_format if private.has_storage(gradient) else None
        return gradient.to(ctx.dtypes[0], memory_format=layout, copy=True), None, None

    @staticmethod
    def jvp(ctx: Any, tangent: Tensor, *unused: None) -> Tensor:
        return tangent.to(ctx.dtypes[1])


def resolve_kernel(name: str, x: Tensor, call: NormCall) -> str:
    """`name`, or stock if that kernel cannot take this call."""
    kernel = KERNELS[name]
    return name if kernel.is_for(x.device) and kernel.takes(x, call) else STOCK


def run_norm(kernel: str, x: Tensor, call: NormCall, activation: Activation | None = None) -> Tensor:
    if x.dim() == 3 and layout_of(x) == "nhwc" and not KERNELS[kernel].fuses and call.own_forward is None:
        return run_norm(kernel, x.unsqueeze(2), call, activation).squeeze(2)  # PyTorch keeps NHWC only there.
    return without_autocast(x.device.type, KERNELS[kernel].run, x, call, activation)


def without_autocast(device_type: str, op: Callable[..., Tensor], *args: Any) -> Tensor:
    if not torch.is_autocast_enabled(device_type):
        return op(*args)
    if torch.compiler.is_compiling():
        with torch.autocast(device_type, enabled=False):
            return op(*args)
    torch.set_autocast_enabled(device_type, False)  # A tenth of the context manager's cost.
    try:
        return op(*args)
    finally:
        torch.set_autocast_enabled(device_type, True)
