"""What a norm kernel is."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor

from autotune.pointwise import OPS, Step


class NormCall(NamedTuple):
    """The arguments of one call of a norm, such as `batch_norm`, less the input."""

    kind: str  # The kind of layer, such as "batch", "instance" or "group".
    weight: Tensor | None
    bias: Tensor | None
    running_mean: Tensor | None
    running_var: Tensor | None
    use_input_stats: bool
    momentum: float
    eps: float
    groups: int = 0  # GroupNorm only.
    batches: Tensor | None = None  # BatchNorm's counter. The fused kernels add one, which spares a launch.
    # The layer's own code, for the kinds that no function of PyTorch computes.
    own_forward: Callable[[Tensor, "NormCall"], Tensor] | None = None


class Activation(NamedTuple):
    """A pointwise function that a kernel may compute together with the norm."""

    name: str  # A row of `autotune.pointwise.OPS`.
    slope: float = 0.0  # The operand of the rows that have one, such as "leaky_relu" and "elu".

    def step(self) -> Step:
        if self.name not in OPS:
            raise ValueError(f"the activation must be one of {', '.join(OPS)}; got {self.name!r}")
        return Step(self.name, (self.slope,) * len(OPS[self.name].operands), in_place=True)


def _everywhere(device: torch.device) -> str | None:
    return None


@dataclass(frozen=True)
class KernelBase:
    """What the kernels of norms and of convolutions have in common.

    `unavailable(device)` gives the reason why the kernel cannot be used on a device at all.
    """

    name: str
    _: KW_ONLY
    device_types: Sequence[str] | None = None  # None: all. Elsewhere it is not even mentioned.
    unavailable: Callable[[torch.device], str | None] = _everywhere

    def is_for(self, device: torch.device) -> bool:
        return self.device_types is None or device.type in self.device_types


@dataclass(frozen=True)
class Kernel(KernelBase):
    """One way to compute a norm.

    `run(x, call, activation)` gets a batched input that already has the chosen layout and dtype, with
    autocast off. It returns the output in that dtype and updates running statistics as stock does.
    `activation` is None unless `fuses` is set.

    `takes(x, call)` says, cheaply and from metadata alone, whether the kernel computes this very call.
    It is asked for every call at run time, where a refusal falls back to stock. Whether the device can
    run it is not its business: the tuner finds that out by trying.

    `begin(x, call, pre)` is `fused.begin`, for the kernels that can leave their last pass for later.
    """

    run: Callable[..., Tensor]
    takes: Callable[[Tensor, NormCall], bool]
    layouts: tuple[str, ...] = ("nchw", "nhwc")
    fuses: bool = False
    begin: Callable[..., Any] | None = None
