"""The front end: from a call to its plans, with autograd.

Many steps on a GPU wait for the host, so whatever follows from a call's metadata is worked out only once.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from autotune.kernels import context, gpu
from autotune.kernels.base import NormCall
from autotune.kernels.fused import composite, operator
from autotune.kernels.fused.plan import MAX_PROBLEMS, Plan, StatisticsPlan
from autotune.kernels.fused.problem import NORM_INPUTS, POOLED, folds, problem_of, statistics_of
from autotune.kernels.simd import threads
from autotune.kernels.tensors import as_nhwc, nhwc_strides
from autotune.pointwise import Step
from autotune.torch_utils import private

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
    if not context.is_eager() or context.needs_stock_operators():
        return None
    if call is None:
        return Begun(_NO_NORM, None, None, None)
    if type(x) is not Tensor or type(pre) not in context.PLAIN:
        x, pre = context.plain(x), context.plain(pre)
    kind, weight, bias, running_mean, running_var, *settings, batches, _ = call
    inputs = [x, pre, weight, bias, running_mean, running_var, batches]
    forms = [t is None or (type(t), t.shape, t.is_contiguous(), t.dtype, t.device) for t in inputs]
    if (norm := _norms.get(key := (kind, threads.count(), x.stride(), *settings, *forms))) is None:
        try:
            norm = _prepare_norm(inputs, call)
        except gpu.StillCompiling:
            with torch.no_grad():
                composite.with_stock(x, call, (), pre, x.dtype, False)  # For the running statistics.
            return Begun(_Norm(None, [], False), call, None, None)
        except gpu.BuildError:
            return None
        if norm is None:
            return None
        _remember(_norms, key, norm)
    for position, change in norm.changes:
        inputs[position] = change(inputs[position])
    stats = norm.statistics(inputs)
    if norm.leaves_buffers:
        composite.update_buffers(x, call, stats)
    return Begun(norm, call, stats, x)


@dataclass(slots=True, eq=False)
class _Norm:
    """What is known of the calls that have one norm and the same kinds of tensors."""

    statistics: Any  # A `StatisticsPlan`.
    changes: _Changes
    leaves_buffers: bool  # The kernels write only to a BatchNorm's buffers, and only to ordinary ones.


_NO_NORM = _Norm(None, [], False)
_norms: dict[Hashable, _Norm] = {}
_chains: dict[Hashable, tuple[Plan, _Changes]] = {}


def _remember(known: dict[Hashable, Any], key: Hashable, value: Any) -> None:
    """A shape or a number that changes at every step makes a new plan each time, but compiles nothing."""
    if len(known) >= MAX_PROBLEMS:
        known.clear()
    known[key] = value


@dataclass(slots=True)
class Begun:
    """A norm whose statistics have been taken."""

    norm: _Norm
    call: NormCall | None
    stats: Tensor | None  # None without a norm, and while its programs are being compiled.
    x: Tensor | None  # What `norm` describes.

    def finish(
        self,
        x: Tensor,
        pre: Tensor | None = None,
        steps: Sequence[Step] = (),
        dtype: torch.dtype | None = None,
        mean: bool = False,
    ) -> Any:
        """What `run` gives. It may be called any number of times, with the values that `begin` got."""
        call, stats, dtype = self.call, self.stats, dtype or x.dtype
        weight, bias = (None, None) if call is None else (call.weight, call.bias)
        inputs = [x, pre, weight, bias]
        key = [
            self.norm,
            dtype,
            mean,
            torch.is_grad_enabled(),
            x.requires_grad if x is self.x else (threads.count(), _describe(x)),
            pre is None or _describe(pre),
            weight is None or weight.requires_grad,
            bias is None or bias.requires_grad,
        ]
        for op, operands, in_place in steps:
            key += op, in_place, *map(_describe, operands)
            inputs += operands
        if (chain := _chains.get(whole_key := tuple(key))) is None:
            if any(map(context.is_subclass, (x, pre, *inputs[len(NORM_INPUTS) :]))):
                return self._through_subclass(x, pre, steps, dtype, mean)
            if (chain := _prepare_chain(inputs, call, steps, dtype, mean)) is not None:
                _remember(_chains, whole_key, chain)
        is_direct = context.is_eager() and not context.needs_stock_operators()
        if chain is None or not is_direct or (stats is None and call is not None):
            return composite.resumed(x, call, stats, steps, pre, dtype, mean)
        plan, changes = chain
        for position, change in changes:
            inputs[position] = change(inputs[position])
        results = _apply(plan, stats, *inputs)
        return results if type(results) is Tensor else (results[0], results[-1]) if mean else results[0]

    def _through_subclass(
        self, x: Tensor, pre: Tensor | None, steps: Sequence[Step], dtype: torch.dtype, mean: bool
    ) -> Any:
        def on_plain(x: Tensor, pre: Tensor | None, *operands: Any) -> Any:
            rest = iter(operands)
            plain = [step._replace(operands=tuple(next(rest) for _ in step.operands)) for step in steps]
            return self.finish(x, pre, plain, dtype, mean)

        return context.through_subclass(on_plain, x, pre, *(each for step in steps for each in step.operands))


def _describe(value: Any) -> Hashable:
    if isinstance(value, Tensor):
        return type(value), value.shape, value.stride(), value.dtype, value.device, value.requires_grad
    return value


def _prepare_norm(inputs: Sequence[Any], call: NormCall) -> _Norm | None:
    x, pre = inputs[:2]
    if not takes(x, call) or not context.is_eager(*inputs):
        return None
    if (problem := problem_of(x, call, (), pre, x.dtype, False, learns=lambda tensor: False)) is None:
        return None
    running, counter = (
        [each for each in (call.running_mean, call.running_var) if each is not None],
        inputs[-1],
    )
    is_ordinary = call.kind == "batch" and all(map(_is_readable, running))
    if counter is not None:
        is_ordinary &= (counter.dtype, counter.device, counter.numel()) == (torch.long, x.device, 1)
    leaves_buffers = problem.spec.statistics in POOLED and bool(running) and not is_ordinary
    changes: _Changes = [] if x.stride() == nhwc_strides(x.shape) else [(0, as_nhwc)]
    dtypes = [None if each is None else each.dtype for each in inputs]
    for position, tensor in enumerate(inputs[1:], 1):
        if position >= len(NORM_INPUTS) and leaves_buffers:
            changes.append((position, _nothing))
            dtypes[position] = None
        elif tensor is None or tensor is counter:
            continue
        elif not _is_readable(tensor, in_16_bits=position == 1 and gpu.takes(x.device)):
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

    if not takes(inputs[0], call) or not context.is_eager(
        *(each for each in inputs if isinstance(each, Tensor))
    ):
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
    def forward(ctx: Any, plan: Plan, stats: Tensor | None, *inputs: Tensor | None) -> Any:
        results, saved = plan.forward(stats, inputs)
        ctx.save_for_backward(*saved)
        ctx.state = plan, plan.small_inputs(inputs)
        if plan.copied:
            ctx.set_materialize_grads(False)
        return results

    @staticmethod
    def backward(ctx: Any, dy: Any, *others: Any) -> tuple[Tensor | None, ...]:
        (plan, small), saved, dmean = ctx.state, ctx.saved_tensors, None
        if type(dy) is not Tensor:
            dy = _plain_or_zeros(dy, plan.problem.shape, plan)
        is_direct = context.is_eager(dy, *saved) and not context.needs_stock_backward(dy)
        if plan.has_mean:
            dmean = _plain_or_zeros(others[-1], plan.problem.shape[:2], plan).contiguous()
            is_direct = is_direct and context.is_eager(dmean) and not context.needs_stock_backward(dmean)
        gradients = (
            plan.backward(dy, dmean, saved)
            if is_direct
            else composite.backward(plan, dy, dmean, saved, small)
        )
        if plan.copied:
            gradients = list(gradients)
            for position, gradient in zip(plan.copied, others, strict=False):
                if gradient is not None and gradients[position] is not None:
                    gradients[position] = gradients[position] + gradient
        return None, None, *gradients


def _plain_or_zeros(gradient: Tensor | None, shape: torch.Size, plan: Plan) -> Tensor:
    if gradient is None or private.is_symbolic_zero(gradient):
        return torch.zeros(shape, dtype=plan.problem.spec.dtype, device=plan.problem.device)
    return context.plain(gradient)


# `Function.apply` spends several microseconds on `torch.func`, whose transforms never get here.
_apply = super(torch.autograd.Function, Fused).apply
