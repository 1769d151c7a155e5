"""PyTorch's own BatchNorm on a GPU, where stock would pick the vendor's."""

import torch
from torch import Tensor

from autotune.kernels.base import Activation, Kernel, NormCall
from autotune.kernels.calls import direct_batch_norm, well_formed


def _run(x: Tensor, call: NormCall, activation: Activation | None = None) -> Tensor:
    return direct_batch_norm(torch.native_batch_norm, x, call)


def _takes(x: Tensor, call: NormCall) -> bool:
    return call.kind == "batch" and well_formed(x, call)


KERNEL = Kernel("native", _run, _takes, device_types=("cuda",))
