"""The two passes as `torch.library` operators, and as a cheaper `autograd.Function` for eager mode."""

from typing import Any

import torch
from torch import Tensor

from autotune.kernels.context import is_eager, needs_stock_backward
from autotune.kernels.norm.nhwc import composite, passes
from autotune.kernels.norm.nhwc.spec import Running, Spec


@torch.library.custom_op("autotune::nhwc_norm", mutates_args=())
def nhwc_norm(
    x: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    kernel: str,
    groups: int,
    eps: float,
    activation: str,
    slope: float,
) -> tuple[Tensor, Tensor]:
    """The output and the statistics. The arguments after `bias` are a `Spec`."""
    spec = Spec(kernel, groups, eps, activation, slope)
    _check(x, weight, bias, spec)
    return passes.forward(x, weight, bias, None, spec)


@torch.library.custom_op("autotune::nhwc_norm_backward", mutates_args=())
def nhwc_norm_backward(
    dy: Tensor,
    x: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    stats: Tensor,
    kernel: str,
    groups: int,
    eps: float,
    activation: str,
    slope: float,
) -> tuple[Tensor, Tensor, Tensor]:
    """The gradients of the input, the weight and the bias."""
    spec = Spec(kernel, groups, eps, activation, slope)
    _check(x, weight, bias, spec)
    if (
        dy.shape != x.shape
        or stats.shape != passes.statistics_shape(x, groups)
        or stats.dtype != torch.float32
    ):
        raise ValueError(
            f"the gradient and the statistics must be those of an input of shape {tuple(x.shape)}"
        )
    return passes.backward(dy, x, weight, bias, stats, spec)


def _check(x: Tensor, weight: Tensor | None, bias: Tensor | None, spec: Spec) -> None:
    """Anyone can call an operator, and the backends trust the sizes that they are given."""
    if x.dim() not in (4, 5) or x.numel() == 0 or spec.groups < 0 or x.shape[1] % (spec.groups or 1):
        raise ValueError(f"cannot normalise an input of shape {tuple(x.shape)} in {spec.groups} groups")
    if any(p is not None and (p.shape != x.shape[1:2] or p.device != x.device) for p in (weight, bias)):
        raise ValueError(f"weight and bias must have {x.shape[1]} elements and be on {x.device}")
    if spec.kernel == "numba" and not x.is_cpu:
        raise ValueError(f"the numba kernel runs on the CPU, got an input on {x.device}")


@nhwc_norm.register_fake
def _(x: Tensor, weight: Any, bias: Any, kernel: str, groups: int, *rest: Any) -> tuple[Tensor, Tensor]:
    return passes.forward_outputs(x, groups)


@nhwc_norm_backward.register_fake
def _(
    dy: Tensor, x: Tensor, weight: Any, bias: Any, stats: Tensor, *rest: Any
) -> tuple[Tensor, Tensor, Tensor]:
    return passes.backward_outputs(x, stats)


def _gradients(ctx: Any, dy: Tensor) -> tuple[Tensor | None, ...]:
    x, weight, bias, stats = ctx.saved_tensors
    if needs_stock_backward(dy):
        dx, dweight, dbias = composite.backward(dy, x, weight, bias, ctx.spec)
    elif is_eager(dy, x):
        dx, dweight, dbias = passes.backward(dy, x, weight, bias, stats, ctx.spec)
    else:
        dx, dweight, dbias = nhwc_norm_backward(dy, x, weight, bias, stats, *ctx.spec)
    return dx, None if weight is None else dweight, None if bias is None else dbias


def _save(ctx: Any, inputs: tuple[Any, ...], output: tuple[Tensor, Tensor]) -> None:
    ctx.save_for_backward(*inputs[:3], output[1])
    ctx.mark_non_differentiable(output[1])
    ctx.spec = Spec(*inputs[3:])


def _backward(ctx: Any, dy: Tensor, dstats: Tensor) -> tuple[Tensor | None, ...]:
    return *_gradients(ctx, dy), *(None for _ in Spec._fields)


nhwc_norm.register_autograd(_backward, setup_context=_save)


class NhwcNorm(torch.autograd.Function):
    """`nhwc_norm` without the dispatcher, which costs more than a small layer's arithmetic."""

    @staticmethod
    def forward(
        ctx: Any, x: Tensor, weight: Tensor | None, bias: Tensor | None, running: Running | None, spec: Spec
    ) -> Tensor:
        y, stats = passes.forward(x, weight, bias, running, spec)
        ctx.save_for_backward(x, weight, bias, stats)
        ctx.spec = spec
        return y

    @staticmethod
    def backward(ctx: Any, dy: Tensor) -> tuple[Tensor | None, ...]:
        return *_gradients(ctx, dy), None, None
