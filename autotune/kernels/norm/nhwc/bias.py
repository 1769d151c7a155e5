"""A convolution's bias and a residual sum in one pass, where no norm follows the convolution."""

import functools
from typing import Any

import torch
from torch import Tensor

from autotune.kernels import gpu
from autotune.kernels.context import (
    is_eager,
    is_subclass,
    needs_stock_backward,
    needs_stock_operators,
    plain,
    through_subclass,
)
from autotune.kernels.norm.nhwc import composite, passes
from autotune.kernels.norm.nhwc.spec import BiasPasses, Problem, Spec
from autotune.kernels.tensors import memory_format, pitched


def add_bias(x: Tensor, bias: Tensor, residual: Tensor | None = None) -> Tensor:
    """`x + bias + residual` in the dtype of `x`, with one bias for each channel."""
    if is_eager(x, bias, residual):
        if (y := _fused(x, bias, residual)) is not None:
            return y
    elif any(is_subclass(tensor) for tensor in (x, bias, residual)):
        return through_subclass(add_bias, x, bias, residual)
    y = x + composite.spread(bias, x)
    return (y if residual is None else y + residual).to(x.dtype)


def _fused(x: Tensor, bias: Tensor, residual: Tensor | None) -> Tensor | None:
    kernel = "triton" if gpu.takes(x) else "numba" if x.is_cpu else None
    if kernel is None or not passes.takes_data(x) or not passes.folds(x, bias, 0) or needs_stock_operators():
        return None
    if not passes.joins(x, residual):
        return None
    nhwc = memory_format(x)
    residual = None if residual is None else residual.contiguous(memory_format=nhwc)
    try:
        both = _passes(kernel, x.shape, x.device, x.dtype, residual is None)
        return _AddBias.apply(x.contiguous(memory_format=nhwc), passes.readable(bias), residual, both)
    except gpu.BuildError:
        return None


@functools.lru_cache(maxsize=passes.MAX_PROBLEMS)
def _passes(kernel: str, shape: torch.Size, device: torch.device, *dtypes: Any) -> BiasPasses:
    return passes.backend(kernel).Bias(Problem(Spec(kernel), shape, device, dtypes))


class _AddBias(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, bias: Tensor, residual: Tensor | None, both: BiasPasses) -> Tensor:
        y = torch.empty_like(x, memory_format=memory_format(x))
        both.forward(x, bias, residual, y)
        ctx.both = both
        return y

    @staticmethod
    def backward(ctx: Any, dy: Tensor) -> tuple[Tensor | None, ...]:
        _, wants_bias, wants_residual, _ = ctx.needs_input_grad
        dy, dbias = plain(dy), None
        if wants_bias and is_eager(dy) and not needs_stock_backward(dy):
            dy, pitch = pitched(dy)
            try:
                dbias = ctx.both.backward(dy, pitch)
            except gpu.BuildError:
                dbias = None
        if wants_bias and dbias is None:
            dbias = dy.sum((0, *range(2, dy.dim())), dtype=torch.float32)
        return dy, dbias, dy if wants_residual else None, None
