"""LayerNorm and RMS norm over the channels of each pixel, with their activation, in one pass over NHWC data.

    d = x - mean(x) for LayerNorm, and x for RMS norm
    n = d / sqrt(mean(d * d) + eps)
    y = activation(n * weight + bias)

With g the gradient of n, the input's is (g - mean(g) - n * mean(g * n)) / sqrt(mean(d * d) + eps), without
mean(g) for RMS norm. The backward pass computes a pixel's statistics again, since it reads the pixel anyway.
"""

from torch import Tensor

from autotune.kernels.base import NormCall
from autotune.kernels.norm.pixelwise.function import Method, Spec, Vectors, kernels

MOST_CHANNELS = 8192  # A GPU holds a whole pixel in the registers of one program.


def _computes(x: Tensor, call: NormCall) -> bool:
    return call.kind in ("layer", "rms") and x.shape[1] <= MOST_CHANNELS


def _standardise(x: Tensor, vectors: Vectors, spec: Spec) -> Tensor:
    if spec.kind == "layer":
        x = x - x.detach().mean(-1, keepdim=True)  # Keeps the digits at a large mean.
        x = x - x.mean(-1, keepdim=True)
    # Where a pixel is zero and eps is tiny, the derivative of rsqrt would overflow.
    return x / (x.square().mean(-1, keepdim=True) + spec.eps).sqrt()


KERNELS = kernels("channel", Method(__name__, _computes, _standardise))
