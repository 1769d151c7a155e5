"""cuDNN's BatchNorm."""

import torch
from torch import Tensor

from autotune.kernels.base import Activation, Kernel, NormCall
from autotune.kernels.calls import dense, direct_batch_norm, takes_vendor_batch_norm

# cuDNN's limits. They are checked per call because a batch that tuning never saw may pass them.
_MAX_TRAINING_BATCH = 880_801
_MAX_EVAL_BATCH = 65_535
_MAX_ELEMENTS = 2**31 - 2


def _run(x: Tensor, call: NormCall, activation: Activation | None = None) -> Tensor:
    return direct_batch_norm(torch.cudnn_batch_norm, dense(x), call)


def _takes(x: Tensor, call: NormCall) -> bool:
    limit = _MAX_TRAINING_BATCH if call.use_input_stats else _MAX_EVAL_BATCH
    return takes_vendor_batch_norm(x, call) and x.shape[0] <= limit and x.numel() <= _MAX_ELEMENTS


def _unavailable(device: torch.device) -> str | None:
    if torch.version.hip or not torch.backends.cudnn.is_available():
        return "this build of PyTorch has no cuDNN"
    return None if torch.backends.cudnn.enabled else "torch.backends.cudnn.enabled is off"


KERNEL = Kernel("cudnn", _run, _takes, device_types=("cuda",), unavailable=_unavailable)
