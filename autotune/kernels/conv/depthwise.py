"""A depthwise convolution on the CPU with a backward pass of its own.

Stock's forward pass is fast. Its backward pass is often several times slower than it need be: for large
kernels, strides, dilation and 3D.
"""

import functools
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from autotune.kernels.context import is_eager, missing
from autotune.kernels.conv.base import ConvKernel, Geometry, Gradients, geometry_of, stock_forward
from autotune.kernels.tensors import empty_nhwc, memory_format
from autotune.torch_utils import private


def _takes(weight: Sequence[int], geometry: Geometry) -> bool:
    return weight[1] == 1 and weight[0] == geometry.groups > 1


def _gradients(x: Tensor, weight: Tensor, needs_input: bool) -> tuple[Tensor, Tensor, Tensor]:
    dx = empty_nhwc(x.shape, x) if needs_input else x.new_empty(0)
    return dx, torch.empty_like(weight), weight.new_empty(weight.shape[0])


def _run_backward(
    dy: Tensor, x: Tensor, weight: Tensor, geometry: Geometry, needs_input: bool
) -> tuple[Tensor, Tensor, Tensor]:
    from autotune.kernels.conv import depthwise_launch

    if private.is_symbolic_zero(dy):  # Autograd's symbolic zero has no memory to read.
        dy = empty_nhwc(dy.shape, dy).zero_()
    dx, dweight, dbias = _gradients(x, weight, needs_input)
    depthwise_launch.backward(dy, x, weight, geometry, dx if needs_input else None, dweight, dbias)
    return dx, dweight, dbias


@torch.library.custom_op("autotune::depthwise_backward", mutates_args=(), device_types="cpu")
def depthwise_backward(
    dy: Tensor,
    x: Tensor,
    weight: Tensor,
    stride: list[int],
    padding: list[int],
    dilation: list[int],
    needs_input: bool,
) -> tuple[Tensor, Tensor, Tensor]:
    """The gradients of the input, empty unless it is needed, of the weight and of the bias."""
    # Anyone can call an operator, and the compiled code trusts the sizes that it is given.
    geometry = geometry_of(x.shape, weight.shape, (stride, padding, dilation, weight.shape[0]))
    if geometry is None or not _takes(weight.shape, geometry):
        raise ValueError(f"no depthwise convolution has the input {x.shape} and the weight {weight.shape}")
    if dy.shape != geometry.output_shape(x.shape, weight.shape) or dy.dtype != x.dtype:
        raise ValueError(f"a {dy.dtype} gradient of shape {tuple(dy.shape)} is not this convolution's")
    dy, x = (tensor.contiguous(memory_format=memory_format(x)) for tensor in (dy, x))
    return _run_backward(dy, x, weight, geometry, needs_input)


@depthwise_backward.register_fake
def _(dy: Tensor, x: Tensor, weight: Tensor, *rest: bool) -> tuple[Tensor, Tensor, Tensor]:
    return _gradients(x, weight, rest[-1])


def _backward(dy: Tensor, x: Tensor, weight: Tensor, geometry: Geometry, wanted: Sequence[bool]) -> Gradients:
    if is_eager(dy, x, weight):
        return _run_backward(dy, x, weight, geometry, wanted[0])
    return depthwise_backward(dy, x, weight, *geometry[:3], wanted[0])


@torch.library.custom_op("autotune::depthwise", mutates_args=(), device_types="cpu")
def depthwise(
    x: Tensor, weight: Tensor, bias: Tensor | None, stride: list[int], padding: list[int], dilation: list[int]
) -> Tensor:
    y = stock_forward(x, weight, bias, Geometry(stride, padding, dilation, weight.shape[0]))
    return y.as_strided(y.shape, empty_nhwc(y.shape, y.to("meta")).stride())  # Also in dimensions of size 1.


@depthwise.register_fake
def _(
    x: Tensor, weight: Tensor, bias: Tensor | None, stride: list[int], padding: list[int], dilation: list[int]
) -> Tensor:
    geometry = Geometry(stride, padding, dilation, weight.shape[0])
    return empty_nhwc(geometry.output_shape(x.shape, weight.shape), x)


def _save(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
    ctx.save_for_backward(*inputs[:2])
    ctx.settings = inputs[3:]


def _differentiate(ctx: Any, dy: Tensor) -> tuple[Tensor | None, ...]:
    wanted = ctx.needs_input_grad[:3]
    found = depthwise_backward(dy, *ctx.saved_tensors, *ctx.settings, wanted[0])
    return *(each if want else None for each, want in zip(found, wanted, strict=True)), None, None, None


depthwise.register_autograd(_differentiate, setup_context=_save)

KERNEL = ConvKernel(
    "depthwise",
    stock_forward,
    _backward,
    _takes,
    depthwise,
    device_types=("cpu",),
    unavailable=functools.partial(missing, "numba"),
)
