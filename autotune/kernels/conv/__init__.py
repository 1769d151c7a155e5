"""Other ways to compute some NHWC convolutions. PyTorch's own goes by the name `stock`, and is not listed."""

from autotune.kernels.conv import depthwise, matmul
from autotune.kernels.conv.base import ConvKernel, Geometry, geometry_of

CONV_KERNELS: dict[str, ConvKernel] = {kernel.name: kernel for kernel in (matmul.KERNEL, depthwise.KERNEL)}

__all__ = ["CONV_KERNELS", "ConvKernel", "Geometry", "geometry_of"]
