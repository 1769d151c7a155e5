"""A BatchNorm in eval mode as a scale and a shift, computed from the live parameters on every call."""

import torch
from torch import Tensor

from autotune.kernels.base import Activation, Kernel, NormCall
from autotune.kernels.calls import well_formed, wide_dtype


def _run(x: Tensor, call: NormCall, activation: Activation | None = None) -> Tensor:
    assert call.running_mean is not None and call.running_var is not None
    wide = wide_dtype(x)
    shape = (-1,) + (1,) * (x.dim() - 2)
    mean = call.running_mean.to(wide)
    scale = torch.rsqrt(call.running_var.to(wide) + call.eps)
    if call.weight is not None:
        scale = scale * call.weight.to(wide)
    if x.dtype != wide or (call.weight is not None and call.weight.requires_grad):
        # At a large mean, a 16-bit shift or the weight's gradient would be a small difference of large
        # numbers. So first subtract as much of the mean as the input's dtype can hold.
        centre = mean.to(x.dtype)
        x, mean = x - centre.view(shape), mean - centre
    shift = -mean * scale if call.bias is None else call.bias.to(wide) - mean * scale
    return torch.addcmul(shift.to(x.dtype).view(shape), x, scale.to(x.dtype).view(shape))


def _takes(x: Tensor, call: NormCall) -> bool:
    return call.kind == "batch" and not call.use_input_stats and well_formed(x, call)


KERNEL = Kernel("affine", _run, _takes)
