"""The two passes as `torch.library` operators, for the compiler, fake tensors and dispatch modes."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from autotune.kernels.context import needs_stock_backward
from autotune.kernels.gpu import BuildError
from autotune.kernels.norm.nhwc import composite, passes
from autotune.kernels.norm.nhwc.spec import NormPasses, Spec
from autotune.kernels.tensors import empty_nhwc, memory_format

Five = tuple[Tensor, Tensor, Tensor, Tensor, Tensor]


def _passes(spec: Spec, x: Tensor, pre: Tensor | None, full: Tensor | None, *affine: Any) -> NormPasses:
    """Anyone can call an operator, and the backends trust the sizes that they are given.

    `full` is the residual, or in the backward pass the output.
    """
    if x.dim() not in (4, 5) or x.numel() == 0 or spec.groups < 0 or x.shape[1] % (spec.groups or 1):
        raise ValueError(f"cannot normalise an input of shape {tuple(x.shape)} in {spec.groups} groups")
    if any(p is not None and (p.shape != x.shape[1:2] or p.device != x.device) for p in affine):
        raise ValueError(f"weight and bias must have {x.shape[1]} elements and be on {x.device}")
    if not (passes.folds(x, pre, spec.groups) and passes.joins(x, full, spec.activation, spec.slope)):
        raise ValueError(f"pre or the residual cannot be fused with an input of shape {tuple(x.shape)}")
    if spec.kernel == "numba" and not x.is_cpu:
        raise ValueError(f"the numba kernel runs on the CPU, got an input on {x.device}")
    problem = passes.problem_of(spec, x, pre, full is not None, (full, *affine, *passes.NOT_RUNNING))
    if type(x).__torch_dispatch__ is Tensor.__torch_dispatch__:
        return passes.passes_for(problem)
    return passes.backend(spec.kernel).Norm(problem._replace(traced=True))


def _forward(
    x: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    kernel: str,
    groups: int,
    eps: float,
    activation: str,
    slope: float,
    pre: Tensor | None = None,
    residual: Tensor | None = None,
) -> tuple[Tensor, Tensor]:
    """The output and the statistics."""
    both = _passes(Spec(kernel, groups, eps, activation, slope), x, pre, residual, weight, bias)
    x = x.contiguous(memory_format=memory_format(x))
    weight, bias = passes.readable(weight), passes.readable(bias)
    pre = None if pre is None else pre.contiguous()
    residual = None if residual is None else residual.contiguous(memory_format=memory_format(x))
    y, stats = passes.forward_outputs(x, groups)
    both.forward(x, weight, bias, pre, residual, passes.NOT_RUNNING, y, stats)
    return y, stats


def _backward(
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
    pre: Tensor | None = None,
    y: Tensor | None = None,
) -> Five:
    """The gradients of x, weight, bias, pre and, given `y`, the residual. The absent ones are empty."""
    both = _passes(Spec(kernel, groups, eps, activation, slope), x, pre, y, weight, bias)
    if dy.shape != x.shape or stats.shape != passes.statistics_shape(x, groups) or stats.dtype != torch.float:
        raise ValueError(f"the gradient and the statistics do not suit an input of shape {tuple(x.shape)}")
    return _filled(passes.backward(both, dy, x, weight, bias, pre, y, stats), stats)


def _filled(gradients: Sequence[Tensor | None], stats: Tensor) -> Any:
    return tuple(stats.new_empty(0) if gradient is None else gradient for gradient in gradients)


def _fake_forward(x: Tensor, weight: Any, bias: Any, kernel: str, groups: int, *rest: Any) -> Any:
    return passes.forward_outputs(x, groups)


def _fake_backward(dy: Tensor, x: Tensor, weight: Any, bias: Any, stats: Tensor, *rest: Any) -> Five:
    pre, y = (*rest[len(Spec._fields) :], None, None)[:2]
    affine = [None if p is None else stats.new_empty(p.shape) for p in (weight, bias)]
    dpre, dz = (
        None if pre is None else pre.new_empty(pre.shape),
        None if y is None else empty_nhwc(x.shape, x),
    )
    return _filled([empty_nhwc(x.shape, x), *affine, dpre, dz], stats)


def _save(ctx: Any, inputs: tuple[Any, ...], output: tuple[Tensor, Tensor]) -> None:
    x, weight, bias, *settings, pre, residual = inputs
    ctx.spec, ctx.has_residual = Spec(*settings), residual is not None
    y = output[0] if ctx.has_residual and ctx.spec.activation != "none" else None
    ctx.save_for_backward(x, weight, bias, pre, y, output[1])
    ctx.mark_non_differentiable(output[1])


def gradients(operator: Callable[..., Five], dy: Tensor, saved: Any, spec: Spec) -> list[Tensor | None]:
    """What `passes.backward` gives, through the backward `operator` or else through ordinary ones."""
    x, weight, bias, pre, y, stats = saved
    if not needs_stock_backward(dy):
        try:
            found = operator(dy, x, weight, bias, stats, *spec, pre, y)
            return [None if given is None else each for given, each in zip(saved, found, strict=False)]
        except BuildError:
            pass
    return composite.backward(dy, saved[:4], y, spec)


def define(name: str, kind: Callable[..., Any]) -> tuple[Any, Any]:
    """Register both operators with `kind`, which is `custom_op` or `triton_op`."""
    forward = kind(name, _forward, mutates_args=())
    backward = kind(f"{name}_backward", _backward, mutates_args=())

    def differentiate(ctx: Any, dy: Tensor, dstats: Tensor) -> tuple[Tensor | None, ...]:
        dx, dweight, dbias, dpre, dz = gradients(backward, dy, ctx.saved_tensors, ctx.spec)
        dresidual = dy if ctx.has_residual and dz is None else dz
        return dx, dweight, dbias, *(None for _ in Spec._fields), dpre, dresidual

    forward.register_fake(_fake_forward)
    backward.register_fake(_fake_backward)
    forward.register_autograd(differentiate, setup_context=_save)
    return forward, backward


nhwc_norm, nhwc_norm_backward = define("autotune::nhwc_norm", torch.library.custom_op)
