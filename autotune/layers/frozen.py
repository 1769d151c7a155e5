"""BatchNorm with fixed statistics, as the backbones of detectors have it."""

from torch import Tensor, nn

from autotune.kernels import NormCall
from autotune.layers.base import scaled_and_shifted, standardised
from autotune.layers.custom import CustomNorm


class FrozenBatchNorm(CustomNorm):
    name = "frozen_batch"
    use_input_stats = False
    per_sample = True
    role_sets = (
        ("weight", "bias", "running_mean", "running_var"),
        ("weight", "bias"),  # The statistics are already folded in.
        ("running_mean", "running_var"),
    )

    def kernel_suffix(self, module: nn.Module, training: bool) -> str:
        return "_frozen"

    def reference(self, x: Tensor, call: NormCall) -> Tensor:
        return scaled_and_shifted(x if call.running_mean is None else standardised(x, (), call), call)
