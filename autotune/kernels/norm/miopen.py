"""MIOpen's BatchNorm, on ROCm."""

import torch
from torch import Tensor

from autotune.kernels.base import Activation, Kernel, NormCall
from autotune.kernels.calls import dense, direct_batch_norm, takes_vendor_batch_norm


def _run(x: Tensor, call: NormCall, activation: Activation | None = None) -> Tensor:
    return direct_batch_norm(torch.miopen_batch_norm, dense(x), call)


def _unavailable(device: torch.device) -> str | None:
    if not torch.version.hip:
        return "MIOpen needs a ROCm build of PyTorch"
    return None if torch.backends.cudnn.enabled else "torch.backends.cudnn.enabled is off"


KERNEL = Kernel("miopen", _run, takes_vendor_batch_norm, device_types=("cuda",), unavailable=_unavailable)
