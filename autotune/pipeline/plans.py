"""The plans that are known without any timing: the one that pins require, and the likeliest ones."""

import math
from dataclasses import replace

from autotune import graphs
from autotune.core.options import autocast_of
from autotune.errors import AutotuneError
from autotune.pipeline.baselines import own_precision
from autotune.pipeline.repair import make_accurate
from autotune.pipeline.session import OutOfMemory
from autotune.pipeline.tuning import Tuning
from autotune.plan import Choice, Form, Plan, Precision
from autotune.torch_utils.tensors import DTYPES

FP32_AFFORDABLE = 8.0  # A 16-bit GPU run also times fp32 if this multiple of the time spent is still left.

REQUIRED = "required plan"


def required_plan(run: Tuning) -> Plan:
    """The plan nearest to stock that pins, blocks and fp16's range allow. It applies even without a gain."""
    stock = run.graph.stock
    plan = Plan(run.constraints.nearest(stock.choices))
    if plan == stock and (own_precision(run.options) != "fp16" or run.budget.left <= 0):
        return stock
    if any(fixed.get("fuse") for fixed in run.options.pin.values()):
        plan = run.with_rewrites(plan)
    accurate = make_accurate(run, REQUIRED, plan, None)
    if accurate is None:
        reasons = "; ".join(dict.fromkeys(map(str, run.history.dropped.values())))
        raise AutotuneError(f"The model is not accurate with these pins and blocks: {reasons}")
    if accurate != stock:
        run.history.unlimited.add(accurate.key)
        if failure := run.history.warm_up(run.candidate(REQUIRED, accurate), math.inf).failure:
            error = OutOfMemory if failure.cause == "out of memory" else AutotuneError
            raise error(f"The model does not run with these pins and blocks: {failure}")
    return accurate


def why_no_graphs(run: Tuning) -> str | None:
    """Why CUDA graphs cannot be tried, even if the user asks for them."""
    if not graphs.available(run.device.torch):
        return "CUDA graphs need a GPU, so asking for them has no effect here."
    return "The model is compiled, so CUDA graphs are left to the compiler." if run.session.compiled else None


def timed_precisions(run: Tuning) -> tuple[Precision, ...]:
    """On a GPU fp32 hardly ever beats 16 bits, and each of its first uses takes time from better choices."""
    allowed, budget = run.options.allowed, run.budget
    affordable = run.options.budget is not None and budget.left > FP32_AFFORDABLE * budget.spent
    if not run.device.queues_work or (affordable and run.history.samples):
        return allowed
    return tuple(precision for precision in allowed if precision != "fp32") or allowed


def likely_precision(run: Tuning) -> Precision:
    """The run's own 16-bit type or another that is allowed, unless the device only emulates it."""
    native = [p for p in run.options.allowed if DTYPES[p] not in run.device.emulated_dtypes()]
    return max(native or run.options.allowed, key=lambda p: (p != "fp32", p == own_precision(run.options)))


def other_autocast(run: Tuning) -> Precision | None:
    """What autocast could be switched to inside the networks, if anything. fp32 stands for off."""
    options = run.options
    other: Precision = "bf16" if options.precision == "32-true" else "fp32"
    switchable = options.precision == "32-true" or autocast_of(options.precision) != "fp32"
    if not (switchable and other in options.allowed):
        return None
    layers = run.graph.trace.layers
    return (
        other
        if all(any(c.precision == other for c in run.constraints.admissible(n)) for n in layers)
        else None
    )


def nhwc_plan(run: Tuning, *, fused: bool) -> Plan:
    """NHWC and the likeliest precision everywhere, with fused kernels and all rewrites, or with neither."""
    return uniform_plan(run, Form("nhwc", likely_precision(run)), fused=fused)


def uniform_plan(run: Tuning, form: Form, *, fused: bool = False) -> Plan:
    """The plan that is nearest to one form everywhere. Unless it is `fused`, it does what the switches do."""
    constraints, (layout, precision) = run.constraints, form
    other_ops = precision if precision == other_autocast(run) else None
    wanted = {}
    for name, stock in run.graph.stock.choices.items():
        # As under the channels_last switch, stock kernels keep the precision that autocast gives them.
        plain = Choice(layout, stock.precision if precision == own_precision(run.options) else precision)
        if not constraints.has_layout(name):
            wanted[name] = plain._replace(layout="nchw")
        else:
            wanted[name] = constraints.fused(name, precision) if fused else plain
    plan = Plan(constraints.nearest(wanted), other_ops)
    return run.with_rewrites(plan) if fused else replace(plan, rewrites=frozenset())
