"""Every kernel by name. To add one, write its file and list it here."""

from typing import TypeVar

from autotune.kernels.base import Kernel, KernelBase
from autotune.kernels.conv import CONV_KERNELS
from autotune.kernels.fused import kernels as fused
from autotune.kernels.norm import affine, cudnn, group_norm, miopen, native, stock

_K = TypeVar("_K", bound=KernelBase)

_FORMER_NAMES = {"triton_wide": "triton", "triton_fine": "triton"}  # Old recipes and pins may hold these.


def current_name(name: str) -> str:
    return _FORMER_NAMES.get(name, name)


class _Registry(dict[str, _K]):
    """Kernels by name. A former name can be looked up, but is not listed."""

    def __missing__(self, name: str) -> _K:
        if name not in _FORMER_NAMES:
            raise KeyError(name)
        return self[_FORMER_NAMES[name]]


KERNELS: dict[str, Kernel] = _Registry(
    (kernel.name, kernel)
    for kernel in (
        stock.KERNEL,
        native.KERNEL,
        cudnn.KERNEL,
        miopen.KERNEL,
        group_norm.KERNEL,
        affine.KERNEL,
        *fused.KERNELS,
    )
)


def every_kernel() -> dict[str, KernelBase]:
    return _Registry({**KERNELS, **CONV_KERNELS})


def kernel_names(kind: str) -> list[str]:
    """What a layer of `kind` may name."""
    return [stock.KERNEL.name, *CONV_KERNELS] if kind == "conv" else [*KERNELS, *_FORMER_NAMES]
