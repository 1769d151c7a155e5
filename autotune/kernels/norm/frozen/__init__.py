"""A norm with fixed statistics, its residual sum and its activation, in one pass over NHWC data.

    y = activation((x - mean) * weight / sqrt(var + eps) + bias + residual)

The mean is subtracted first. Folding it into the bias would cost the digits of data with a large mean.
"""

import torch
from torch import Tensor

from autotune.kernels.base import NormCall
from autotune.kernels.norm.pixelwise.function import Method, Spec, Vectors, kernels


def _computes(x: Tensor, call: NormCall) -> bool:
    mean, var = call.running_mean, call.running_var
    if mean is None or var is None:
        return call.kind == "frozen_batch" and mean is var
    fixed = not (call.use_input_stats or mean.requires_grad or var.requires_grad)
    return call.kind in ("batch", "frozen_batch") and fixed and call.eps > 0


def _standardise(x: Tensor, vectors: Vectors, spec: Spec) -> Tensor:
    mean, var = vectors[2:]
    return x if mean is None or var is None else (x - mean) * torch.rsqrt(var.float() + spec.eps)


KERNELS = kernels("frozen", Method(__name__, _computes, _standardise, is_linear=True))
