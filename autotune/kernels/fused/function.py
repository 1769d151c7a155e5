"""The front end: from a call to its plans, with autograd.

Many steps on a GPU wait for the host, so whatever follows from a call's metadata is worked out only once.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import torch
from torch import Tensor

from autotune.kernels import context, gpu
from autotune.kernels.base import NormCall
from autotune.kernels.fused import composite, operator
from autotune.kernels.fused.plan import MAX_PROBLEMS, Plan, StatisticsPlan
from autotune.kernels.fused.problem import NORM_INPUTS, POOLED, folds, inputs_of, problem_of, statistics_of
from autotune.kernels.simd import threads
from autotune.kernels.tensors import as_nhwc, nhwc_strides
from autotune.pointwise import Step

# The positions of the inputs that a plan cannot take as they are, and what to do to them.
_Changes = list[tuple[int, Callable[[Any], Any]]]


def takes(x: Tensor, call: NormCall | None) -> bool:
    """Whether the kernels compute this norm of `x`, here and now."""
    is_supported = x.is_cpu or gpu.takes(x.device)
    return is_supported and statistics_of(x, call) is not None and not context.needs_stock_operators()


def run(
    x: Tensor,
    call: NormCall | None,
    steps: Sequence[Step] = (),
    pre: Tensor | None = None,
    dtype: torch.dtype | None = None,
    mean: bool = False,
) -> Any:
    """The `steps` applied to `norm(x + pre)`, in NHWC. Ordinary operators do what the kernels do not take.

    Without a `call` there is no norm. `pre` has the shape (C,) or (N, C). The arithmetic is fp32 under any
    autocast setting, and the result has `dtype`, or that of `x`. With `mean`, the result comes in a pair with
    its mean over the pixels, of shape (N, C). Running statistics change as in stock.
    """
    found = try_run(x, call, steps, pre, dtype, mean)
    return composite.with_stock(x, call, steps, pre, dtype or x.dtype, mean) if found is None else found


def try_run(
    x: Tensor,
    call: NormCall | None,
    steps: Sequence[Step] = (),
    pre: Tensor | None = None,
    dtype: torch.dtype | None = None,
    mean: bool = False,
) -> Any:
    """What `run` gives, or None, with nothing changed, if the kernels do not take the norm."""
    if context.is_eager(context.plain(x)):
        begun = begin(x, call, pre)
        return None if begun is None else begun.finish(x, pre, steps, dtype, mean)
    if call is None or not takes(x, call):
        return None
    if (statistics := statistics_of(x, call)) in POOLED and folds(x, pre, statistics):
        return operator.try_run(x, call, steps, pre, dtype or x.dtype, mean)
    return composite.with_stock(x, call, steps, pre, dtype or x.dtype, mean)


def begin(x: Tensor, call: NormCall | None, pre: Tensor | None = None) -> "Begun | None":
    """Take the statistics of `x + pre` now, and leave the pass that writes the result for later.

    The running statistics move now, and later changes to the parameters do not reach the result. None, with
    nothing changed, if the kernels do not take the norm or may not use the tensors' memory directly.
    """
    if type(x) is not Tensor or (pre is not None and type(pre) not in context.PLAIN):
        x, pre = context.plain(x), context.plain(pre)
    if not context.is_eager() or context.needs_stock_operators():
        return None
    inputs = [x, pre] if call is None else [x, pre, *call[1:5]]
    key = (call and (call.kind, *call[5:9]), threads.count(), *map(_describe, inputs))
    if (norm := _norms.get(key)) is None:
        try:
            norm = _prepare_norm(inputs, call)
        except gpu.StillCompiling:
            with torch.no_grad():
                composite.with_stock(x, call, (), pre, x.dtype, False)  # For the running statistics.
            return Begun(_Norm(None, [], False), call, None)
        except gpu.BuildError:
            return None
        if norm is None:
            return None
        if len(_norms) >= MAX_PROBLEMS:
            _norms.clear()
        _norms[key] = norm
    if norm.statistics is None or call is None:
        return Begun(norm, call, None)
    for position, change in norm.changes:
        inputs[position] = change(inputs[position])
    stats = norm.statistics(inputs)
    if norm.leaves_buffers:
        composite.update_buffers(x, call, stats)
    return Begun(norm, call, stats)


@dataclass(slots=True)
class _Norm:
    """What is known of the calls that have one norm and the same kinds of tensors."""

    statistics: StatisticsPlan | None
    changes: _Changes
    leaves_buffers: bool  # The kernels write only to a BatchNorm's buffers, and only to ordinary ones.
    chains: dict[Hashable, tuple[Plan, _Changes]] = field(default_factory=dict)


_norms: dict[Hashable, _Norm] = {}


class Begun(NamedTuple):
    """A norm whose statistics have been taken."""

    norm: _Norm
    call: NormCall | None
    stats: Tensor | None  # None without a norm, and while its programs are being compiled.

    def finish(
        self,
        x: Tensor,
        pre: Tensor | None = None,
        steps: Sequence[Step] = (),
        dtype: torch.dtype | None = None,
        mean: bool = False,
    ) -> Any:
        """What `run` gives. It may be called any number of times, with the values that `begin` got."""
        norm, call, stats = self
        dtype, inputs = dtype or x.dtype, inputs_of(x, call, steps, pre)
        key = (
            dtype,
            mean,
            torch.is_grad_enabled(),
            *[(step.op, step.in_place) for step in steps],
            *[each is not None and each.requires_grad for each in inputs[2 : len(NORM_INPUTS)]],
            *map(_describe, (x, pre, *inputs[len(NORM_INPUTS) :])),
        )
        if (chain := norm.chains.get(key)) is None:
            if any(map(context.is_subclass, inputs)):
                return self._through_subclass(x, pre, steps, dtype, mean)
            if (chain := _prepare_chain(inputs, call, steps, dtype, mean)) is not None:
                if len(norm.chains) >= _MAX_CHAINS:
                    norm.chains.clear()
                norm.chains[key] = chain
        is_direct = context.is_eager() and not context.needs_stock_operators()
        if chain is None or not is_direct or (stats is None and call is not None):
            return composite.resumed(x, call, stats, steps, pre, dtype, mean)
        plan, changes = chain
        for position, change in changes:
            inputs[position] = change(inputs[position])
        results = _apply(plan, stats, *inputs)
        return (results[0], results[-1]) if mean else results[0]

    def _through_subclass(
        self, x: Tensor, pre: Tensor | None, steps: Sequence[Step], dtype: torch.dtype, mean: bool
    ) -> Any:
        def on_plain(x: Tensor, pre: Tensor | None, *operands: Any) -> Any:
            rest = iter(operands)
            plain = [step._replace(operands=tuple(next(rest) for _ in step.operands)) for step in steps]
            return self.finish(x, pre, plain, dtype, mean)

        return context.through_subclass(on_plain, x, pre, *(each for step in steps for each in step.operands))


_MAX_CHAINS = 64  # Of one norm. A number that changes at every step makes a new one, but compiles nothing.


def _describe(value: Any) -> Hashable:
    if isinstance(value, Tensor):
        return type(value), value.shape, value.stride(), value.dtype, value.device, value.requires_grad
    return value


def _prepare_norm(inputs: Sequence[Any], call: NormCall | None) -> _Norm | None:
    x, pre = inputs[:2]
    if not takes(x, call) or not context.is_eager(*inputs):
        return None
    if (problem := problem_of(x, call, (), pre, x.dtype, False, learns=lambda tensor: False)) is None:
        return None
    if call is None:
        return _Norm(None, [], False)
    running = [each for each in inputs[len(NORM_INPUTS) :] if each is not None]
    is_ordinary = call.kind == "batch" and all(map(_is_readable, running))
    leaves_buffers = problem.spec.statistics in POOLED and bool(running) and not is_ordinary
    changes: _Changes = [] if x.stride() == nhwc_strides(x.shape) else [(0, as_nhwc)]
    dtypes = [None if each is None else each.dtype for each in inputs]
    for position, tensor in enumerate(inputs[1:], 1):
        if position >= len(NORM_INPUTS) and leaves_buffers:
            changes.append((position, _nothing))
            dtypes[position] = None
        elif tensor is not None and not _is_readable(
            tensor, in_16_bits=position == 1 and gpu.takes(x.device)
        ):
            changes.append((position, _readable))
            dtypes[position] = torch.float32
    return _Norm(StatisticsPlan(problem, dtypes, float(call.momentum)), changes, leaves_buffers)


def _is_readable(vector: Tensor, in_16_bits: bool = False) -> bool:
    """On a GPU, a cast of `pre` would be a launch. On the CPU it spares a compilation."""
    return (in_16_bits or vector.dtype is torch.float32) and vector.is_contiguous()


def _readable(vector: Tensor) -> Tensor:
    return vector.detach().float().contiguous()


def _nothing(value: Any) -> None:
    return None


def _prepare_chain(
    inputs: Sequence[Any], call: NormCall | None, steps: Sequence[Step], dtype: torch.dtype, mean: bool
) -> tuple[Plan, _Changes] | None:
    def learns(tensor: Tensor) -> bool:
        return tensor.requires_grad and torch.is_grad_enabled()

    if not context.is_eager(*(each for each in inputs if isinstance(each, Tensor))):
        return None
    if (problem := problem_of(inputs[0], call, steps, inputs[1], dtype, mean, learns)) is None:
        return None
    try:
        plan = Plan(problem)
    except gpu.BuildError:
        return None
    changes: _Changes = []
    for position, (value, operand) in enumerate(zip(inputs, problem.spec.inputs, strict=True)):
        if operand is None:
            continue
        if operand.extent == "number":  # The plan holds it.
            changes.append((position, _nothing))
        elif operand.extent == "full" and value.stride() != plan.strides:
            changes.append((position, as_nhwc))
        elif operand.extent != "full" and not value.is_contiguous():
            changes.append((position, Tensor.contiguous))
    return plan, changes


class Fused(torch.autograd.Function):
    """The copy of a map is an output too, so that a second derivative reaches its original."""

    @staticmethod
    def forward(ctx: Any, plan: Plan, stats: Tensor | None, *inputs: Tensor | None) -> tuple[Tensor, ...]:
        results, saved = plan.forward(stats, inputs)
        ctx.save_for_backward(*saved)
        ctx.state = plan, [None if is_map else each for each, is_map in zip(inputs, plan.maps, strict=True)]
        if plan.copied:
            ctx.set_materialize_grads(False)
        return tuple(results)

    @staticmethod
    def backward(ctx: Any, dy: Any, *others: Any) -> tuple[Tensor | None, ...]:
        (plan, small), saved, dmean = ctx.state, ctx.saved_tensors, None
        problem = plan.problem
        if type(dy) is not Tensor:
            dy = _plain_or_zeros(dy, problem.shape, plan)
        if problem.spec.mean:
            dmean = _plain_or_zeros(others[-1], problem.shape[:2], plan).contiguous()
        is_direct = context.is_eager(dy, dmean, *saved) and not context.needs_stock_backward(dy)
        if is_direct and (dmean is None or not context.needs_stock_backward(dmean)):
            gradients = plan.backward(dy, dmean, saved)
        else:
            gradients = composite.backward(plan, dy, dmean, saved, small)
        for name, gradient in zip(plan.copied, others, strict=False):
            if gradient is not None and gradients[position := problem.spec.names.index(name)] is not None:
                gradients[position] = gradients[position] + gradient
        return None, None, *gradients


def _plain_or_zeros(gradient: Tensor | None, shape: torch.Size, plan: Plan) -> Tensor:
    if gradient is None or gradient._is_zerotensor():
        return torch.zeros(shape, dtype=plan.problem.spec.dtype, device=plan.problem.device)
    return context.plain(gradient)


# `Function.apply` spends several microseconds on `torch.func`, whose transforms never get here.
_apply = super(torch.autograd.Function, Fused).apply
