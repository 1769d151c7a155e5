"""What the front end and the backends of the NHWC kernels agree on."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple, Protocol

import torch
from torch import Tensor

ACTIVATIONS = ("none", "relu", "relu6", "leaky_relu", "silu", "hardswish")

# Statistics are fp32, of shape (instances, STATISTICS, channels). A channel of x is centred by subtracting
# CENTRE + REMAINDER, because one fp32 number is too coarse for a mean of many deviations. EXCESS is the mean
# that the channel has after that. MEAN and the biased VARIANCE are those of its group of x + pre.
CENTRE, REMAINDER, INVERSE_DEVIATION, EXCESS, MEAN, VARIANCE = range(6)
STATISTICS = 6


class Spec(NamedTuple):
    """The settings of a call."""

    kernel: str
    groups: int = 0  # 0 for BatchNorm, whose whole batch is one instance. InstanceNorm has one per channel.
    eps: float = 0.0
    activation: str = "none"
    slope: float = 0.0


class Problem(NamedTuple):
    """Everything about a call but its data."""

    spec: Spec
    shape: Sequence[int]
    device: torch.device
    dtypes: Hashable  # Of all tensors, with None for those that are absent.
    momentum: float = 0.0
    pre_per_sample: bool = False
    reads_output: bool = False  # After a residual sum, the backward pass reads the activation's output.
    traced: bool = False  # The compiler is looking on, and sizes may be symbolic.

    @property
    def instances(self) -> int:
        """How many parts of the batch have statistics of their own."""
        return self.shape[0] if self.spec.groups else 1


class NormPasses(Protocol):
    """A backend's two passes for one `Problem`. They fill the outputs that they are given.

    Data is dense NHWC, except that the pixels of `dy` are `pitch` elements apart. `pre` is contiguous, and
    all other floating-point tensors are contiguous fp32.
    """

    problem: Problem

    def forward(
        self,
        x: Tensor,
        weight: Tensor | None,
        bias: Tensor | None,
        pre: Tensor | None,
        residual: Tensor | None,
        running: Sequence[Tensor | None],
        y: Tensor,
        stats: Tensor,
    ) -> None:
        """`running` holds a BatchNorm's mean, variance and batch counter, which are updated in place."""

    def backward(
        self,
        dy: Tensor,
        pitch: int,
        x: Tensor,
        weight: Tensor | None,
        bias: Tensor | None,
        y: Tensor | None,
        stats: Tensor,
        gradients: Sequence[Tensor | None],
    ) -> None:
        """`gradients` are those of x, weight, bias, pre and, if `y` is given, the residual.

        `dy` may be the first of them.
        """


class BiasPasses(Protocol):
    """The same for `x + bias + residual`."""

    def forward(self, x: Tensor, bias: Tensor, residual: Tensor | None, y: Tensor) -> None: ...

    def backward(self, dy: Tensor, pitch: int) -> Tensor:
        """The gradient of the bias."""


class Backend(Protocol):
    def Norm(self, problem: Problem) -> NormPasses: ...

    def Bias(self, problem: Problem) -> BiasPasses: ...
