"""The kernels that a recipe can name."""

from autotune.kernels.base import Activation, Kernel, NormCall
from autotune.kernels.registry import KERNELS, every_kernel, kernel_names

__all__ = ["KERNELS", "Activation", "Kernel", "NormCall", "every_kernel", "kernel_names"]
