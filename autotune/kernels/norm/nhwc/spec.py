"""What the front end and the backends of the NHWC kernels agree on."""

from typing import NamedTuple, Protocol

from torch import Tensor

ACTIVATIONS = ("none", "relu", "relu6", "leaky_relu", "silu", "hardswish")

# Statistics are fp32, of shape (instances, STATISTICS, channels). The mean is CENTRE + RESIDUAL, because
# one fp32 number is too coarse for a mean of many deviations. VARIANCE is the biased one.
CENTRE, RESIDUAL, INVERSE_DEVIATION, VARIANCE = range(4)
STATISTICS = 4


class Spec(NamedTuple):
    """Everything about a call that is not a tensor."""

    kernel: str
    groups: int  # 0 for BatchNorm, whose whole batch is one instance. InstanceNorm has one per channel.
    eps: float
    activation: str = "none"
    slope: float = 0.0


class Running(NamedTuple):
    """A BatchNorm's running statistics: contiguous, fp32 and updated in place."""

    mean: Tensor
    var: Tensor
    momentum: float


class Backend(Protocol):
    """Fills the outputs that it is given. Data is dense NHWC; everything else is contiguous fp32."""

    def forward(
        self,
        x: Tensor,
        weight: Tensor | None,
        bias: Tensor | None,
        running: Running | None,
        spec: Spec,
        y: Tensor,
        stats: Tensor,
    ) -> None: ...

    def backward(
        self,
        dy: Tensor,
        x: Tensor,
        weight: Tensor | None,
        bias: Tensor | None,
        stats: Tensor,
        spec: Spec,
        dx: Tensor,
        dweight: Tensor,
        dbias: Tensor,
    ) -> None:
        """`dy` may be `dx` itself."""
