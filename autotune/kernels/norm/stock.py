"""PyTorch's own functions, with whichever backend they pick."""

import torch
import torch.nn.functional as F
from torch import Tensor

from autotune.kernels.base import Activation, Kernel, NormCall
from autotune.kernels.calls import cast, wide_dtype, with_wide_parameters

# An InstanceNorm may run in this function, and must not reach what a user has put in its place.
_GROUP_NORM = torch.group_norm


def group_norm(x: Tensor, groups: int, weight: Tensor | None, bias: Tensor | None, eps: float) -> Tensor:
    """`torch.group_norm` for parameters of any dtype. Only the CPU takes fp32 ones with a 16-bit input."""
    dtype = x.dtype
    if (
        x.is_cpu
        and not x.requires_grad
        and torch.is_grad_enabled()
        and (weight is not None or bias is not None)
    ):
        x = (
            x.contiguous()
        )  # In torch 2.11 the NHWC backward crashes when only the parameters need a gradient.
    if x.device.type == "cpu" and any(p is not None and p.dtype != dtype for p in (weight, bias)):
        dtype = wide_dtype(x)
    return _GROUP_NORM(x, groups, cast(weight, dtype), cast(bias, dtype), eps)


def _batch_or_instance_norm(x: Tensor, call: NormCall) -> Tensor:
    function = F.batch_norm if call.kind == "batch" else F.instance_norm
    weight, mean = call.weight, call.running_mean
    if call.kind == "instance" and weight is None and mean is not None and mean.dtype != x.dtype:
        weight = torch.ones_like(mean)  # With no weight, the buffers would be rounded to the input's dtype.
    return function(
        x, mean, call.running_var, weight, call.bias, call.use_input_stats, call.momentum, call.eps
    )


def _run(x: Tensor, call: NormCall, activation: Activation | None = None) -> Tensor:
    if call.own_forward is not None:
        return call.own_forward(x, call)
    if call.kind == "group":
        if x.numel() <= call.groups:  # PyTorch refuses a single value for each group.
            return F.group_norm(x, call.groups, call.weight, call.bias, call.eps)
        return group_norm(x, call.groups, call.weight, call.bias, call.eps)
    if call.kind not in ("batch", "instance"):
        raise ValueError(f"PyTorch has no function for a norm of the kind {call.kind!r}")
    tensors = (call.weight, call.bias, call.running_mean, call.running_var)
    if all(tensor is None or tensor.dtype == x.dtype for tensor in tensors):
        return _batch_or_instance_norm(x, call)
    return with_wide_parameters(_batch_or_instance_norm, x, call)


def _takes(x: Tensor, call: NormCall) -> bool:
    return True


KERNEL = Kernel("stock", _run, _takes)
