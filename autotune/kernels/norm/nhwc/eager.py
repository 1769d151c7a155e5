"""The usual call in eager mode: one look-up, and then an `autograd.Function` that calls the backend."""

from collections.abc import Hashable, Sequence
from operator import attrgetter
from typing import Any

import torch
from torch import Tensor

from autotune.kernels.base import Activation, NormCall
from autotune.kernels.context import is_eager, needs_stock_backward, plain
from autotune.kernels.gpu import BuildError
from autotune.kernels.norm.nhwc import ops, passes
from autotune.kernels.norm.nhwc.spec import NormPasses
from autotune.kernels.tensors import memory_format

_describe = attrgetter("__class__", "shape", "dtype", "device")
_known: dict[Hashable, NormPasses | None] = {}


def run(
    kernel: str,
    x: Tensor,
    call: NormCall,
    activation: Activation | None,
    pre: Tensor | None,
    residual: Tensor | None,
) -> Tensor | None:
    """The result, or None unless the backend can use all of the tensors as they are."""
    kind, weight, bias, mean, var, use_input_stats, momentum, eps, groups, batches, _ = call
    key = (
        *(kernel, kind, use_input_stats, momentum, eps, groups, activation, _describe(x)),
        None if residual is None else _describe(residual),
        *[
            t if t is None else (_describe(t), t.is_contiguous())
            for t in (weight, bias, mean, var, batches, pre)
        ],
    )
    try:
        both = _known[key]
    except KeyError:
        if len(_known) >= passes.MAX_PROBLEMS:
            _known.clear()
        both = _known[key] = _prepare(kernel, x, call, activation, pre, residual)
    if both is None:
        return None
    nhwc = memory_format(x)
    if residual is not None:
        residual = residual.contiguous(memory_format=nhwc)
    x = x.contiguous(memory_format=nhwc)
    return _apply(x, weight, bias, pre, residual, (mean, var, batches), both)


def _prepare(
    kernel: str,
    x: Tensor,
    call: NormCall,
    activation: Activation | None,
    pre: Tensor | None,
    residual: Tensor | None,
) -> NormPasses | None:
    vectors, batches = (call.weight, call.bias, call.running_mean, call.running_var), call.batches
    if not is_eager(x, pre, residual, batches, *vectors) or not passes.computes(x, call):
        return None
    spec = passes.spec_of(kernel, x, call, activation)
    usable = (
        all(passes.readable(vector) is vector for vector in vectors)
        and (call.running_mean is None or call.kind == "batch")
        and (batches is None or (batches.shape, batches.dtype, batches.device) == ((), torch.long, x.device))
        and (pre is None or pre.is_contiguous())
        and passes.folds(x, pre, spec.groups)
        and passes.joins(x, residual, spec.activation, spec.slope)
    )
    if not usable:
        return None
    others = (residual, *vectors, batches)
    return passes.passes_for(passes.problem_of(spec, x, pre, residual is not None, others, call.momentum))


class NhwcNorm(torch.autograd.Function):
    """`ops.nhwc_norm` without the dispatcher, which costs more than a small layer's arithmetic."""

    @staticmethod
    def forward(
        ctx: Any,
        x: Tensor,
        weight: Tensor | None,
        bias: Tensor | None,
        pre: Tensor | None,
        residual: Tensor | None,
        running: Sequence[Tensor | None],
        both: NormPasses,
    ) -> Tensor:
        problem = both.problem
        y, stats = passes.forward_outputs(x, problem.spec.groups)
        both.forward(x, weight, bias, pre, residual, running, y, stats)
        ctx.save_for_backward(x, weight, bias, pre, y if problem.reads_output else None, stats)
        ctx.both = both
        return y

    @staticmethod
    def backward(ctx: Any, dy: Tensor) -> tuple[Tensor | None, ...]:
        saved, both, dy, found = ctx.saved_tensors, ctx.both, plain(dy), None
        if is_eager(dy, saved[0]) and not needs_stock_backward(dy):
            try:
                found = passes.backward(both, dy, *saved)
            except BuildError:
                found = None
        if found is None:
            found = ops.gradients(ops.nhwc_norm_backward, dy, saved, both.problem.spec)
        if found[4] is None and ctx.needs_input_grad[4]:
            found[4] = dy
        return *found, None, None


# `Function.apply` spends several microseconds on `torch.func`, whose transforms never get here.
_apply = super(torch.autograd.Function, NhwcNorm).apply
