"""A fused call from ordinary operators: slow, but it always works and can be differentiated again."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from autotune.kernels.base import NormCall
from autotune.kernels.fused.plan import Plan
from autotune.kernels.fused.problem import BIAS, CENTRE, MEAN, POOLED, PRE, VARIANCE, WEIGHT, statistics_of
from autotune.kernels.norm import stock
from autotune.kernels.tensors import as_nhwc
from autotune.pointwise import Step


def with_stock(
    x: Tensor,
    call: NormCall | None,
    steps: Sequence[Step],
    pre: Tensor | None,
    dtype: torch.dtype,
    mean: bool,
) -> Any:
    """What the front end gives. Stock's norm is known to be accurate in NCHW."""
    statistics = statistics_of(x, call)
    if call is None:
        z = x if pre is None else x + _spread(pre, x).to(x.dtype)
    elif statistics is None or statistics in POOLED:
        z = stock.KERNEL.run((x if pre is None else x.float() + _spread(pre, x)).contiguous(), call, None)
        if call.batches is not None:
            call.batches.add_(1)
    else:
        z = _norm(statistics, (x, pre, *call[1:5]), 1, call.eps)
    return finished(z, steps, dtype, mean)


def resumed(
    x: Tensor,
    call: NormCall | None,
    stats: Tensor | None,
    steps: Sequence[Step],
    pre: Tensor | None,
    dtype: torch.dtype,
    mean: bool,
) -> Any:
    """The same for a norm that has begun: its buffers stay, and its parameters are as `stats` has them."""
    statistics = statistics_of(x, call)
    if call is not None and statistics in POOLED:
        call = call._replace(running_mean=None, running_var=None, batches=None)
    if call is not None and stats is not None:
        weight, bias = _as_copied(call.weight, stats[WEIGHT, 0]), _as_copied(call.bias, stats[BIAS, 0])
        call, pre = call._replace(weight=weight, bias=bias), _as_copied(pre, stats[PRE])
        if statistics == "given":
            call = call._replace(running_mean=stats[CENTRE, 0], running_var=stats[VARIANCE, 0])
    return with_stock(x, call, steps, pre, dtype, mean)


def _as_copied(original: Tensor | None, rows: Tensor) -> Any:
    """The values of the copy in `rows`, with the gradient going to the `original`."""
    if original is None:
        return None
    return rows.flatten()[: original.numel()].view(original.shape) + (original - original.detach())


def finished(z: Tensor, steps: Sequence[Step], dtype: torch.dtype, mean: bool) -> Any:
    for step in steps:
        z = step.reference(z)
    y = as_nhwc(z.to(dtype)) if z.dim() in (3, 4, 5) else z.to(dtype)
    return (y, y.mean(tuple(range(2, y.dim())))) if mean else y


def update_buffers(x: Tensor, call: NormCall, stats: Tensor) -> None:
    """Move a norm's running statistics and its counter, where the kernels cannot."""
    if call.running_mean is not None and call.running_var is not None:
        count, average = x.numel() // (stats.shape[1] * stats.shape[2]), stats.mean(1)
        _blend(call.running_mean, average[MEAN], call.momentum)
        _blend(call.running_var, average[VARIANCE] * (count / (count - 1)), call.momentum)
    if call.batches is not None:
        call.batches.add_(1)


def _blend(buffer: Tensor, value: Tensor, momentum: float) -> None:
    # Like stock, leave the version counter alone: an eval-mode call may have saved the buffer for backward.
    target = buffer if torch.compiler.is_compiling() else buffer.data
    target.copy_(buffer.float() * (1 - momentum) + value * momentum)


def _spread(term: Tensor, x: Tensor) -> Tensor:
    """A term of shape (C,) or (N, C), shaped so that it broadcasts against `x`."""
    return term.reshape(*term.shape, *[1] * (x.dim() - 2))


def _norm(statistics: str, inputs: Sequence[Any], group_size: int, eps: float) -> Tensor:
    """In fp32. The first mean that is taken off keeps the digits of data with a large one."""
    x, pre, weight, bias, running_mean, running_var = inputs
    z = (x.float() if pre is None else x.float() + _spread(pre, x)).movedim(1, -1)
    if statistics == "given":
        z = (z - running_mean) * torch.rsqrt(running_var.float() + eps)
    elif statistics not in ("none", "affine"):
        grouped, axes = z, (-1,)
        if statistics in POOLED:
            grouped = z.reshape(
                len(z) if statistics == "group" else 1, -1, z.shape[-1] // group_size, group_size
            )
            axes = (1, 3)  # type: ignore[assignment]
        if statistics != "rms":
            grouped = grouped - grouped.detach().mean(axes, keepdim=True)
            grouped = grouped - grouped.mean(axes, keepdim=True)
        # Where the data is zero and eps is tiny, the derivative of rsqrt would overflow.
        z = (grouped / (grouped.square().mean(axes, keepdim=True) + eps).sqrt()).reshape(z.shape)
    z = z if weight is None else z * weight
    return (z if bias is None else z + bias).movedim(-1, 1)


def backward(
    plan: Plan, dy: Tensor, dmean: Tensor | None, saved: Sequence[Tensor], small: Sequence[Tensor | None]
) -> list[Any]:
    """What `plan.backward` gives. `small` has the plan's small inputs, whose values may have changed."""
    problem, spec, known = plan.problem, plan.problem.spec, dict(zip(plan.saved, saved, strict=True))
    create_graph, originals = torch.is_grad_enabled(), dict(zip(plan.small, small, strict=True))
    with torch.enable_grad(), torch.autocast(problem.device.type, enabled=False):
        inputs = [
            _restored(plan, known, position, originals.get(position)) for position in range(len(spec.inputs))
        ]
        steps, dz = spec.with_operands(inputs), dy.float()
        if dmean is not None:
            dz = dz + _spread(dmean, dz) * problem.numbers["pixel_share"]
        if spec.reads_output:
            y = known["y"].detach().float().requires_grad_()
            (dz,) = torch.autograd.grad(steps.pop().reference(y), y, dz, create_graph=create_graph)
        given = [known["stats"][row, 0] if spec.statistics == "given" else None for row in (CENTRE, VARIANCE)]
        z = _norm(spec.statistics, (*inputs[:4], *given), problem.group_size, problem.eps)
        for step in steps:
            z = step.reference(z)
    learns = [operand is not None and operand.learns for operand in spec.inputs]
    learners = [each for each, wanted in zip(inputs, learns, strict=True) if wanted]
    found = iter(torch.autograd.grad(z, learners, dz, create_graph=create_graph))
    return [next(found) if wanted else None for wanted in learns]


def _restored(plan: Plan, known: dict[str, Tensor], position: int, original: Tensor | None) -> Any:
    """An input in fp32. One that was not saved does not enter any gradient, so zeros stand for it."""
    spec, size = plan.problem.spec, plan.problem.sizes[position]
    name, operand = spec.names[position], spec.inputs[position]
    if operand is None or operand.extent == "number":
        return size
    place = plan.passes.kept.get(name)
    tensor = known.get(name if place is None else place.name)
    if tensor is None:
        tensor = torch.zeros(size, device=plan.problem.device)
    elif place is not None and place.extent != "full":
        samples, channels = (None if axis in operand.extent else 1 for axis in ("sample", "channel"))
        tensor = tensor[place.row, :samples, :channels].reshape(size)
        if operand.learns and original is not None:
            return _as_copied(original, tensor)
    if (
        operand.learns
    ):  # Through an alias, the original's hooks stay silent and a shared weight is counted once.
        tensor = tensor.view_as(tensor) if tensor.requires_grad else tensor.detach().requires_grad_()
    return tensor.float()
