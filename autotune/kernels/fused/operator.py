"""A norm with pooled statistics as a `torch.library` operator, for the compiler, fake tensors and modes.

It computes `activation(norm(x + pre) + residual)`, and leaves any other steps to ordinary operators, which
the compiler fuses by itself. It allocates its own results, so the compiler adds no pass that fills them.
"""

import functools
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from autotune.kernels import gpu
from autotune.kernels.base import NormCall
from autotune.kernels.context import needs_stock_backward
from autotune.kernels.fused import composite
from autotune.kernels.fused.plan import MAX_PROBLEMS, Plan, StatisticsPlan
from autotune.kernels.fused.problem import STATISTICS, Problem, extent_of, problem_of
from autotune.kernels.simd import threads
from autotune.kernels.tensors import as_nhwc, empty_nhwc
from autotune.pointwise import OPS, Step

_Five = tuple[Tensor, Tensor, Tensor, Tensor, Tensor]


def try_run(
    x: Tensor, call: NormCall, steps: Sequence[Step], pre: Tensor | None, dtype: torch.dtype, mean: bool
) -> Any:
    """What the front end gives."""
    rest, residual, activation = list(steps), None, Step("")
    if rest and rest[0].op == "add" and extent_of(rest[0].operands[0], x) == "full":
        residual = rest.pop(0).operands[0] if rest[0].operands[0].dtype == x.dtype else None
    takes_numbers = bool(rest) and not any(isinstance(each, Tensor) for each in rest[0].operands)
    if takes_numbers and (residual is None or rest[0].saves_output()):
        activation = rest.pop(0)
    groups = {"batch": 0, "instance": x.shape[1], "group": call.groups}[call.kind]
    numbers = [float(each) for each in activation.operands]
    y, stats = nhwc_norm(x, call.weight, call.bias, pre, residual, groups, call.eps, activation.op, numbers)
    composite.update_buffers(x, call, stats)
    return composite.finished(y, rest, dtype, mean)


def _plan(tensors: Sequence[Any], groups: int, eps: float, activation: str, numbers: Sequence[float]) -> Plan:
    """Anyone can call an operator, and the kernels trust the sizes and the addresses that they are given."""
    x, weight, bias, pre, residual = tensors
    call = NormCall("group" if groups else "batch", weight, bias, None, None, True, 0.0, eps, groups)
    steps = [] if residual is None else [Step("add", (residual,))]
    if activation:
        if activation not in OPS or len(numbers) != len(OPS[activation].operands):
            raise ValueError(f"there is no activation {activation!r} that takes {len(numbers)} numbers")
        steps.append(Step(activation, tuple(numbers), in_place=True))
    problem = problem_of(x, call, steps, pre, x.dtype, False, learns=lambda tensor: True)
    fits = residual is None or (residual.shape == x.shape and (not activation or steps[-1].saves_output()))
    if problem is None or not fits or not (x.is_cpu or gpu.takes(x.device)):
        given = ", ".join(f"{tuple(each.shape)} on {each.device}" for each in tensors if each is not None)
        raise ValueError(f"no kernel computes a norm in {groups} groups from tensors of the shapes {given}")
    return _plan_of(problem, threads.count())


@functools.lru_cache(maxsize=MAX_PROBLEMS)
def _plan_of(problem: Problem, threads: int) -> Plan:
    return Plan(problem)


@functools.lru_cache(maxsize=MAX_PROBLEMS)
def _statistics_of(plan: Plan, *dtypes: torch.dtype | None) -> StatisticsPlan:
    return StatisticsPlan(plan.problem, dtypes, 0.0)


@torch.library.custom_op("autotune::nhwc_norm", mutates_args=())
def nhwc_norm(
    x: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    pre: Tensor | None,
    residual: Tensor | None,
    groups: int,
    eps: float,
    activation: str,
    numbers: Sequence[float],
) -> tuple[Tensor, Tensor]:
    """The output and the statistics. For a BatchNorm, `groups` is 0."""
    plan = _plan((x, weight, bias, pre, residual), groups, eps, activation, numbers)
    small = [None if each is None else each.float().contiguous() for each in (pre, weight, bias)]
    inputs = [as_nhwc(x), *small]
    given = [*inputs, None, None, None]
    stats = _statistics_of(plan, *(None if each is None else each.dtype for each in given))(given)
    terms = [] if residual is None else [as_nhwc(residual)]
    y, _ = plan.forward(stats, [*inputs, *terms, *[None] * len(numbers)])
    return y, stats


@torch.library.custom_op("autotune::nhwc_norm_backward", mutates_args=())
def nhwc_norm_backward(
    dy: Tensor,
    stats: Tensor,
    x: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    pre: Tensor | None,
    y: Tensor | None,
    groups: int,
    eps: float,
    activation: str,
    numbers: Sequence[float],
) -> _Five:
    """The gradients of x, weight, bias, pre and, given `y`, the residual. The absent ones are empty."""
    found = _gradients(dy, stats, (x, weight, bias, pre, y), groups, eps, activation, numbers)
    return tuple(stats.new_empty(0) if each is None else each for each in found)  # type: ignore[return-value]


def _gradients(
    dy: Tensor, stats: Tensor, tensors: Sequence[Any], *settings: Any, stock: bool = False
) -> list[Any]:
    plan, (x, weight, bias, pre, y) = _plan(tensors, *settings), tensors
    expected = ((STATISTICS, plan.problem.instances, x.shape[1]), torch.float32, x.device)
    if (dy.shape, dy.device) != (x.shape, x.device) or (stats.shape, stats.dtype, stats.device) != expected:
        raise ValueError(f"the gradient and the statistics do not suit an input of shape {tuple(x.shape)}")
    saved = [{"x": x, "y": y, "stats": stats}[name] for name in plan.saved]
    if stock:
        small = plan.small_inputs([x, pre, weight, bias, *[None] * len(plan.problem.sizes)])
        found = composite.backward(plan, dy, None, saved, small)
    else:
        found = list(plan.backward(dy.to(x.dtype), None, saved))
    named = dict(zip(plan.problem.spec.names, found, strict=True))
    return [
        named["x"],
        named["weight"],
        named["bias"],
        named["pre"],
        None if y is None else named["operand_0"],
    ]


@nhwc_norm.register_fake
def _fake_forward(x: Tensor, weight: Any, bias: Any, pre: Any, residual: Any, groups: int, *rest: Any) -> Any:
    stats = x.new_empty((STATISTICS, x.shape[0] if groups else 1, x.shape[1]), dtype=torch.float32)
    return empty_nhwc(x.shape, x), stats


@nhwc_norm_backward.register_fake
def _fake_backward(dy: Tensor, stats: Tensor, x: Tensor, *rest: Any) -> Any:
    small = [stats.new_empty(0) if each is None else each.new_empty(each.shape) for each in rest[:3]]
    return empty_nhwc(x.shape, x), *small, stats.new_empty(0) if rest[3] is None else empty_nhwc(x.shape, x)


def _save(ctx: Any, inputs: tuple[Any, ...], output: tuple[Tensor, Tensor]) -> None:
    x, weight, bias, pre, residual, *ctx.settings = inputs
    ctx.has_residual, (y, stats) = residual is not None, output
    ctx.save_for_backward(stats, x, weight, bias, pre, y if ctx.has_residual and ctx.settings[2] else None)
    ctx.mark_non_differentiable(stats)


def _differentiate(ctx: Any, dy: Tensor, dstats: Tensor) -> tuple[Any, ...]:
    stats, *tensors = ctx.saved_tensors
    if needs_stock_backward(dy):
        found = _gradients(dy, stats, tensors, *ctx.settings, stock=True)
    else:
        found = nhwc_norm_backward(dy, stats, *tensors, *ctx.settings)
    *gradients, dz = [None if given is None else each for given, each in zip(tensors, found, strict=True)]
    return *gradients, dy if ctx.has_residual and dz is None else dz, None, None, None, None


nhwc_norm.register_autograd(_differentiate, setup_context=_save)
