"""What several kernels need to know about a call, or do to it."""

from collections.abc import Callable

import torch
from torch import Tensor

from autotune.kernels.base import NormCall
from autotune.kernels.tensors import memory_format


def well_formed(x: Tensor, call: NormCall) -> bool:
    """Whether stock computes this call. What it would refuse is left to it, for its usual error."""
    if x.dim() < 2 or x.numel() == 0 or not call.eps > 0:
        return False
    samples, channels = x.shape[0], x.shape[1]
    for tensor in (call.weight, call.bias, call.running_mean, call.running_var):
        if tensor is not None and (tensor.shape != (channels,) or tensor.device != x.device):
            return False
    if (call.running_mean is None) != (call.running_var is None):
        return False
    if call.kind == "group":
        return call.groups > 0 and channels % call.groups == 0 and x.numel() > call.groups
    if not call.use_input_stats:
        return call.running_mean is not None
    return x.numel() > (channels if call.kind == "batch" else samples * channels)


def wide_dtype(x: Tensor) -> torch.dtype:
    """The dtype of the statistics of `x`."""
    return torch.float64 if x.dtype == torch.float64 else torch.float32


def cast(tensor: Tensor | None, dtype: torch.dtype) -> Tensor | None:
    return tensor if tensor is None or tensor.dtype == dtype else tensor.to(dtype)


def with_wide_parameters(compute: Callable[[Tensor, NormCall], Tensor], x: Tensor, call: NormCall) -> Tensor:
    """`compute` on fp32 temporaries of the parameters and buffers that are stored in another dtype."""
    dtype = wide_dtype(x)
    mean, var = cast(call.running_mean, dtype), cast(call.running_var, dtype)
    weight, bias = cast(call.weight, dtype), cast(call.bias, dtype)
    y = compute(x, NormCall(call.kind, weight, bias, mean, var, *call[5:]))
    if call.use_input_stats:
        for buffer, updated in ((call.running_mean, mean), (call.running_var, var)):
            if buffer is not None and updated is not None and buffer.dtype != dtype:
                buffer.copy_(updated)
    return y


def direct_batch_norm(op: Callable[..., tuple[Tensor, ...]], x: Tensor, call: NormCall) -> Tensor:
    """Call one BatchNorm backend. `torch.batch_norm` would choose its own, whatever it is told."""

    def compute(x: Tensor, c: NormCall) -> Tensor:
        return op(x, c.weight, c.bias, c.running_mean, c.running_var, c.use_input_stats, c.momentum, c.eps)[0]

    return with_wide_parameters(compute, x, call)


def takes_vendor_batch_norm(x: Tensor, call: NormCall) -> bool:
    """What cuDNN and MIOpen both require."""
    return (
        call.kind == "batch"
        and x.is_cuda
        and 3 <= x.dim() <= 5
        and call.weight is not None
        and call.bias is not None
        and well_formed(x, call)
    )


def dense(x: Tensor) -> Tensor:
    """`x` without gaps or overlaps, in NHWC if it already is."""
    if x.dim() in (4, 5) and x.is_contiguous(memory_format=memory_format(x)):
        return x
    return x.contiguous()
