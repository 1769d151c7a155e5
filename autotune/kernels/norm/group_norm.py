"""InstanceNorm as a GroupNorm with one group per channel, which keeps NHWC on some devices."""

from torch import Tensor

from autotune.kernels.base import Activation, Kernel, NormCall
from autotune.kernels.calls import well_formed
from autotune.kernels.norm import stock


def _run(x: Tensor, call: NormCall, activation: Activation | None = None) -> Tensor:
    return stock.group_norm(x, x.shape[1], call.weight, call.bias, call.eps)


def _takes(x: Tensor, call: NormCall) -> bool:
    return call.kind == "instance" and call.running_mean is None and well_formed(x, call)


KERNEL = Kernel("group_norm", _run, _takes)
