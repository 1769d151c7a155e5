"""Every kernel by name. To add one, write its file and list it here."""

from autotune.kernels import affine, cudnn, group_norm, miopen, native, stock
from autotune.kernels.base import Kernel
from autotune.kernels.nhwc import family

KERNELS: dict[str, Kernel] = {
    kernel.name: kernel
    for kernel in (
        stock.KERNEL,
        native.KERNEL,
        cudnn.KERNEL,
        miopen.KERNEL,
        group_norm.KERNEL,
        affine.KERNEL,
        *family.KERNELS,
    )
}
