"""Whether Triton works on a device."""

import torch
from torch import Tensor

from autotune.errors import AutotuneError
from autotune.kernels.context import missing

DEVICE_TYPES = ["cuda"]  # A stand-in for the GPU, such as Triton's interpreter, adds "cpu".


class BuildError(AutotuneError):
    """A kernel could not be imported, compiled or loaded. Nothing was launched."""


def takes(x: Tensor) -> bool:
    """Whether Triton's programs run on the device of `x`."""
    return x.is_cuda or ("cpu" in DEVICE_TYPES and x.is_cpu)


def unavailable(device: torch.device, package: str = __name__) -> str | None:
    """Why Triton cannot build a trial program for `device`, or has failed to build one of `package`."""
    if reason := missing("triton", device):
        return reason
    from autotune.kernels.gpu import build

    return build.failure(device, package)
