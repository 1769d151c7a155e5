"""Every kernel by name. To add one, write its file and list it here."""

from autotune.kernels.base import Kernel, KernelBase
from autotune.kernels.conv import CONV_KERNELS
from autotune.kernels.fused import kernels as fused
from autotune.kernels.norm import affine, cudnn, group_norm, miopen, native, stock

KERNELS: dict[str, Kernel] = {
    kernel.name: kernel
    for kernel in (
        stock.KERNEL,
        native.KERNEL,
        cudnn.KERNEL,
        miopen.KERNEL,
        group_norm.KERNEL,
        affine.KERNEL,
        *fused.KERNELS,
    )
}


def every_kernel() -> dict[str, KernelBase]:
    return {**KERNELS, **CONV_KERNELS}


def kernel_names(kind: str) -> list[str]:
    """What a layer of `kind` may name."""
    return [stock.KERNEL.name, *CONV_KERNELS] if kind == "conv" else list(KERNELS)
