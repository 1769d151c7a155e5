"""Whether Triton works on a device."""

import torch

from autotune.kernels.context import missing


def takes(device: torch.device) -> bool:
    """Whether the kernels for `device` are Triton's."""
    return device.type == "cuda"


def processors(device: torch.device) -> int:
    """The number of multiprocessors."""
    return torch.cuda.get_device_properties(device).multi_processor_count


def unavailable(device: torch.device, package: str = __name__) -> str | None:
    """Why Triton cannot build a trial program for `device`, or has failed to build one of `package`."""
    if reason := missing("triton", device):
        return reason
    from autotune.kernels.gpu import build

    return build.failure(device, package)
