"""A convolution kernel as a differentiable function."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from autotune.kernels.context import (
    is_subclass,
    needs_stock_backward,
    needs_stock_operators,
    plain,
    through_subclass,
)
from autotune.kernels.conv.base import ConvKernel, Geometry, geometry_of
from autotune.kernels.tensors import memory_format


def convolve(
    kernel: ConvKernel,
    stock: Callable[..., Tensor],
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    *settings: Any,
) -> Tensor:
    """`stock(x, weight, bias, *settings)`, through `kernel` where that takes the call."""
    if is_subclass(x):
        return through_subclass(convolve, kernel, stock, x, weight, bias, *settings)
    geometry = geometry_of(x.shape, weight.shape, settings)
    if (
        geometry is None
        or not kernel.takes(weight.shape, geometry)
        or not kernel.is_for(x.device)
        or not (weight.device == x.device and weight.is_contiguous())
        or not (bias is None or (bias.device == x.device and bias.shape == weight.shape[:1]))
        or needs_stock_operators()
    ):
        return stock(x, weight, bias, *settings)
    if torch.compiler.is_compiling():  # torch 2.11 traces the Function below into gradients of zero.
        if kernel.operator is None:
            return stock(x, weight, bias, *settings)
        return kernel.operator(x, weight, bias, *geometry[:3])
    return _Convolution.apply(x.contiguous(memory_format=memory_format(x)), weight, bias, kernel, geometry)


class _Convolution(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, x: Tensor, weight: Tensor, bias: Tensor | None, kernel: ConvKernel, geometry: Geometry
    ) -> Tensor:
        ctx.save_for_backward(x, weight)
        ctx.kernel, ctx.geometry = kernel, geometry
        return kernel.forward(x, weight, bias, geometry)

    @staticmethod
    def backward(ctx: Any, dy: Tensor) -> tuple[Tensor | None, ...]:
        x, weight = ctx.saved_tensors
        dy, wanted, geometry = plain(dy), ctx.needs_input_grad[:3], ctx.geometry
        if needs_stock_backward(dy):
            settings = (*geometry[:3], False, [0] * (x.dim() - 2), geometry.groups)
            found = torch.ops.aten.convolution_backward(dy, x, weight, weight.shape[:1], *settings, wanted)
        else:  # A hook on saved tensors may have given them back in other strides.
            dy, x = (tensor.contiguous(memory_format=memory_format(x)) for tensor in (dy, x))
            found = ctx.kernel.backward(dy, x, weight.contiguous(), geometry, wanted)
        return *(each if want else None for each, want in zip(found, wanted, strict=True)), None, None
