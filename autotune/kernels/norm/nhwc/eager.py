"""The usual call in eager mode: one look-up, and then an `autograd.Function` that calls the backend.

Many steps on a GPU wait for the host, so whatever follows from a call's metadata is worked out only once.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from autotune.kernels.base import Activation, NormCall
from autotune.kernels.context import PLAIN, is_eager, needs_stock_backward, plain
from autotune.kernels.gpu import BuildError
from autotune.kernels.norm.nhwc import ops, passes
from autotune.kernels.norm.nhwc.spec import NormPasses
from autotune.kernels.tensors import memory_format

_FLOAT = torch.float32
_saved_tensor_hooks = torch._C._autograd._top_saved_tensors_default_hooks


@dataclass(frozen=True, slots=True)
class _Prepared:
    both: NormPasses
    layout: torch.memory_format
    strides: tuple[int, ...]  # Of the output.
    is_dense: bool  # The input and the residual arrive with those strides.
    statistics: tuple[int, int, int]  # Their shape.


_known: dict[Hashable, _Prepared | None] = {}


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
    shape, device = x.shape, x.device
    channels = shape[1:2]
    for t in (weight, bias, mean, var):
        if t is not None and not (
            t.dtype is _FLOAT
            and t.shape == channels
            and t.device == device
            and t.is_contiguous()
            and type(t) in PLAIN
        ):
            return None
    if batches is not None and not (
        batches.dtype is torch.long
        and batches.device == device
        and batches.numel() == 1
        and type(batches) is Tensor
    ):
        return None
    absent = (weight is None, bias is None, mean is None, var is None, batches is None)
    terms = None if pre is None and residual is None else (_describe(pre), _describe(residual))
    key = (
        kernel,
        kind,
        use_input_stats,
        momentum,
        eps,
        groups,
        activation,
        absent,
        terms,
        shape,
        x.stride(),
        x.dtype,
        device,
    )
    try:
        prepared = _known[key]
    except KeyError:
        if len(_known) >= passes.MAX_PROBLEMS:
            _known.clear()
        prepared = _known[key] = _prepare(kernel, x, call, activation, pre, residual)
    if prepared is None:
        return None
    if not prepared.is_dense:
        x = x.contiguous(memory_format=prepared.layout)
        residual = None if residual is None else residual.contiguous(memory_format=prepared.layout)
    return _apply(x, weight, bias, pre, residual, (mean, var, batches), prepared)


def _describe(tensor: Tensor | None) -> Hashable:
    return (
        None if tensor is None else (type(tensor), tensor.shape, tensor.stride(), tensor.dtype, tensor.device)
    )


def _prepare(
    kernel: str,
    x: Tensor,
    call: NormCall,
    activation: Activation | None,
    pre: Tensor | None,
    residual: Tensor | None,
) -> _Prepared | None:
    if not is_eager(pre, residual) or not passes.computes(x, call):
        return None
    spec = passes.spec_of(kernel, x, call, activation)
    usable = (
        (call.running_mean is None or call.kind == "batch")
        and (pre is None or pre.is_contiguous())
        and passes.folds(x, pre, spec.groups)
        and passes.joins(x, residual, spec.activation, spec.slope)
    )
    if not usable:
        return None
    others = (residual, call.weight, call.bias, call.running_mean, call.running_var, call.batches)
    both = passes.passes_for(passes.problem_of(spec, x, pre, residual is not None, others, call.momentum))
    strides = torch.empty(x.shape, device="meta", memory_format=memory_format(x)).stride()
    is_dense = all(tensor is None or tensor.stride() == strides for tensor in (x, residual))
    return _Prepared(both, memory_format(x), strides, is_dense, passes.statistics_shape(x, spec.groups))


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
        prepared: _Prepared,
    ) -> Tensor:
        both, is_dense = prepared.both, prepared.is_dense
        y = torch.empty_like(x) if is_dense else torch.empty_like(x, memory_format=prepared.layout)
        stats = torch.empty(*prepared.statistics, dtype=_FLOAT, device=both.problem.device)
        both.forward(x, weight, bias, pre, residual, running, y, stats)
        ctx.save_for_backward(x, weight, bias, pre, y if both.problem.reads_output else None, stats)
        # A hook on saved tensors may give them back in another form.
        ctx.state = prepared, is_dense and _saved_tensor_hooks(True) is None
        return y

    @staticmethod
    def backward(ctx: Any, dy: Tensor) -> tuple[Tensor | None, ...]:
        x, weight, bias, pre, y, stats = saved = ctx.saved_tensors
        (prepared, is_dense), found = ctx.state, None
        both, dy = prepared.both, dy if type(dy) is Tensor else plain(dy)
        if is_eager(dy, x) and not needs_stock_backward(dy):
            try:
                # Assigning to `.data` may have given a saved tensor another layout since the forward pass.
                is_dense = is_dense and dy.stride() == x.stride() == prepared.strides
                if is_dense and (y is None or y.stride() == prepared.strides) and not dy._is_zerotensor():
                    found = passes.backward_outputs(torch.empty_like(x), weight, bias, pre, y)
                    both.backward(dy, both.problem.shape[1], x, weight, bias, y, stats, found)
                else:
                    found = passes.backward(both, dy, *saved)
            except BuildError:
                found = None
        if found is None:
            found = ops.gradients(ops.nhwc_norm_backward, dy, saved, both.problem.spec)
        if y is None and ctx.needs_input_grad[4]:
            found[4] = dy
        return *found, None, None


# `Function.apply` spends several microseconds on `torch.func`, whose transforms never get here.
_apply = super(torch.autograd.Function, NhwcNorm).apply
