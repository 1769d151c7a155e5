"""The NHWC kernels as the tuner sees them."""

import functools

import torch
from torch import Tensor

from autotune.kernels.base import Activation, Kernel, NormCall
from autotune.kernels.calls import well_formed
from autotune.kernels.context import is_eager, missing, needs_stock_operators
from autotune.kernels.norm.nhwc import ops
from autotune.kernels.norm.nhwc.spec import CENTRE, RESIDUAL, VARIANCE, Running, Spec

_DTYPES = (torch.float32, torch.bfloat16, torch.float16)


def _takes(device_type: str, x: Tensor, call: NormCall) -> bool:
    return (
        call.kind in ("batch", "instance", "group")
        and x.dim() in (4, 5)
        and x.dtype in _DTYPES
        and (x.is_cpu if device_type == "cpu" else x.is_cuda)
        and (call.use_input_stats or call.kind == "group")
        and well_formed(x, call)
        and not needs_stock_operators()
    )


def _run(kernel: str, x: Tensor, call: NormCall, activation: Activation | None = None) -> Tensor:
    groups = 0 if call.kind == "batch" else call.groups if call.kind == "group" else x.shape[1]
    spec = Spec(kernel, groups, call.eps, *(activation or ()))
    mean, var = call.running_mean, call.running_var
    if is_eager(x, call.weight, call.bias, mean, var):
        if mean is None or var is None:
            return ops.NhwcNorm.apply(x, call.weight, call.bias, None, spec)
        if not groups and mean.dtype == var.dtype == torch.float32 and mean.stride() == var.stride() == (1,):
            return ops.NhwcNorm.apply(x, call.weight, call.bias, Running(mean, var, call.momentum), spec)
    y, stats = ops.nhwc_norm(x, call.weight, call.bias, *spec)
    if mean is not None and var is not None:
        count = x.numel() // (stats.shape[0] * stats.shape[2])
        average = stats.mean(0)
        _blend(mean, average[CENTRE] + average[RESIDUAL], call.momentum)
        _blend(var, average[VARIANCE] * (count / (count - 1)), call.momentum)
    return y


def _blend(buffer: Tensor, value: Tensor, momentum: float) -> None:
    # Like stock, leave the version counter alone: an eval-mode call may have saved the buffer for backward.
    target = buffer if torch.compiler.is_compiling() else buffer.data
    target.copy_(buffer.float() * (1 - momentum) + value * momentum)


def _kernel(name: str, device_type: str, compiler: str) -> Kernel:
    return Kernel(
        name,
        functools.partial(_run, name),
        functools.partial(_takes, device_type),
        device_types=(device_type,),
        unavailable=functools.partial(missing, compiler),
        layouts=("nhwc",),
        fuses=True,
    )


KERNELS = (_kernel("numba", "cpu", "numba"), _kernel("triton", "cuda", "triton"))
