"""LayerNorm and RMS norm over the channels of a feature map, as in ConvNeXt and in video autoencoders."""

from torch import Tensor, nn

from autotune.kernels import NormCall
from autotune.layers.base import scaled_and_shifted
from autotune.layers.custom import CustomNorm


class RMSNorm(CustomNorm):
    name = "rms"
    use_input_stats = True
    per_sample = per_pixel = True
    role_sets = (("weight", "bias"), ("weight",), ())

    def group_width(self, call: NormCall, channels: int) -> int:
        return channels

    def kernel_suffix(self, module: nn.Module, training: bool) -> str:
        return "_channel"

    def reference(self, x: Tensor, call: NormCall) -> Tensor:
        return scaled_and_shifted(x / (x.square().mean(1, keepdim=True) + call.eps).sqrt(), call)


class LayerNorm(RMSNorm):
    """The RMS norm of the centred channels."""

    name = "layer"

    def reference(self, x: Tensor, call: NormCall) -> Tensor:
        return super().reference(x - x.mean(1, keepdim=True), call)


KINDS = (LayerNorm(), RMSNorm())
