"""The NHWC kernels as the tuner and the patch see them: `activation(norm(x + pre) + residual)`."""

from functools import partial
from typing import Any

import torch
from torch import Tensor

from autotune.kernels import gpu
from autotune.kernels.base import Activation, Kernel, NormCall
from autotune.kernels.context import is_eager, is_subclass, missing, needs_stock_operators, through_subclass
from autotune.kernels.norm import stock
from autotune.kernels.norm.nhwc import composite, eager, ops, passes
from autotune.kernels.norm.nhwc.spec import MEAN, VARIANCE


def _runs_here(kernel: str, x: Tensor) -> bool:
    return (x.is_cpu if kernel == "numba" else gpu.takes(x)) and not needs_stock_operators()


def _takes(kernel: str, x: Tensor, call: NormCall) -> bool:
    return _runs_here(kernel, x) and passes.computes(x, call)


def _try_run(
    kernel: str,
    x: Tensor,
    call: NormCall,
    activation: Activation | None = None,
    pre: Tensor | None = None,
    residual: Tensor | None = None,
) -> Tensor | None:
    return _attempt(kernel, x, call, activation, pre, residual) if _runs_here(kernel, x) else None


def _attempt(
    kernel: str,
    x: Tensor,
    call: NormCall,
    activation: Activation | None,
    pre: Tensor | None,
    residual: Tensor | None,
) -> Tensor | None:
    try:
        if is_eager(x) and (y := eager.run(kernel, x, call, activation, pre, residual)) is not None:
            return y
        if any(is_subclass(tensor) for tensor in (x, pre, residual)):
            return through_subclass(_attempt, kernel, x, call, activation, pre, residual)
        return (
            _adapt_and_run(kernel, x, call, activation, pre, residual) if passes.computes(x, call) else None
        )
    except gpu.BuildError:
        return None


def _run(
    kernel: str,
    x: Tensor,
    call: NormCall,
    activation: Activation | None = None,
    pre: Tensor | None = None,
    residual: Tensor | None = None,
) -> Tensor:
    if kernel == "numba" and not x.is_cpu:
        raise ValueError(f"the numba kernel runs on the CPU, got an input on {x.device}")
    if (
        not needs_stock_operators()
        and (y := _attempt(kernel, x, call, activation, pre, residual)) is not None
    ):
        return y
    # For instance, Triton could not build a program. Stock's norm is known to be accurate in NCHW.
    y = stock.KERNEL.run(_plus(x, pre).contiguous(), call, None)
    if call.batches is not None:
        call.batches.add_(1)
    return composite.activate(y if residual is None else y + residual, *(activation or ())).to(x.dtype)


def _plus(x: Tensor, pre: Tensor | None) -> Tensor:
    return x if pre is None else x.float() + composite.spread(pre, x).float()


def _adapt_and_run(
    kernel: str,
    x: Tensor,
    call: NormCall,
    activation: Activation | None,
    pre: Tensor | None,
    residual: Tensor | None,
) -> Tensor:
    """Leave to ordinary operators what the backends cannot fuse, and run the rest."""
    spec = passes.spec_of(kernel, x, call, activation)
    if residual is not None and not passes.joins(x, residual, spec.activation, spec.slope):
        z = _adapt_and_run(kernel, x, call, None, pre, None) + residual
        return composite.activate(z, spec.activation, spec.slope).to(x.dtype)
    if not passes.folds(x, pre, spec.groups):
        wide_residual = None if residual is None else residual.float()
        return _adapt_and_run(kernel, _plus(x, pre), call, activation, None, wide_residual).to(x.dtype)
    weight, bias = passes.readable(call.weight), passes.readable(call.bias)
    if is_eager(x):
        readable, pre = call._replace(weight=weight, bias=bias), None if pre is None else pre.contiguous()
        if (y := eager.run(kernel, x, readable, activation, pre, residual)) is not None:
            return y
    if kernel == "triton" and torch.compiler.is_compiling():
        from autotune.kernels.norm.nhwc.gpu.ops import triton_norm

        y, stats = triton_norm(x, weight, bias, *spec, pre, residual)
    else:
        y, stats = ops.nhwc_norm(x, weight, bias, *spec, pre, residual)
    if call.running_mean is not None and call.running_var is not None:
        count = x.numel() // (stats.shape[0] * stats.shape[2])
        average = stats.mean(0)
        _blend(call.running_mean, average[MEAN], call.momentum)
        _blend(call.running_var, average[VARIANCE] * (count / (count - 1)), call.momentum)
    if call.batches is not None:
        call.batches.add_(1)
    return y


def _blend(buffer: Tensor, value: Tensor, momentum: float) -> None:
    # Like stock, leave the version counter alone: an eval-mode call may have saved the buffer for backward.
    target = buffer if torch.compiler.is_compiling() else buffer.data
    target.copy_(buffer.float() * (1 - momentum) + value * momentum)


def _kernel(name: str, **where: Any) -> Kernel:
    run, takes, try_run = partial(_run, name), partial(_takes, name), partial(_try_run, name)
    return Kernel(name, run, takes, layouts=("nhwc",), fuses=True, try_run=try_run, **where)


KERNELS = (
    _kernel("numba", device_types=("cpu",), unavailable=partial(missing, "numba")),
    _kernel(
        "triton",
        device_types=gpu.DEVICE_TYPES,
        unavailable=partial(gpu.unavailable, package="autotune.kernels.norm.nhwc"),
    ),
)
