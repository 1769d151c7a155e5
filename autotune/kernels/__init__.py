"""The norm kernels that a recipe can name."""

from autotune.kernels.base import Activation, Kernel, NormCall
from autotune.kernels.registry import KERNELS

__all__ = ["KERNELS", "Activation", "Kernel", "NormCall"]
