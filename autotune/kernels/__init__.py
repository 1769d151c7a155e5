"""The kernels that a recipe can name."""

from autotune.kernels.base import Activation, Kernel, NormCall
from autotune.kernels.gpu import compiling_ahead
from autotune.kernels.registry import KERNELS, every_kernel, kernel_names

__all__ = [
    "KERNELS",
    "Activation",
    "Kernel",
    "NormCall",
    "compiling_ahead",
    "every_kernel",
    "kernel_names",
]
