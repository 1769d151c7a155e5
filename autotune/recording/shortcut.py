"""Trace quickly on a processor that has no 16-bit instructions.

There a stock 16-bit convolution is up to a hundred times slower than an fp32 one, and one forward pass can
take the whole budget. A trace needs stock's shapes, dtypes and layouts, but not its pace or its last bits.
"""

import contextlib
from collections.abc import Callable
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from autotune.layers import ops
from autotune.torch_utils.device import Device, current_autocast
from autotune.torch_utils.tensors import DTYPES, layout_of


def quick_convolutions(device: Device) -> contextlib.AbstractContextManager[object]:
    slow = device.emulated_dtypes()
    return _InFp32(slow) if slow else contextlib.nullcontext()


class _InFp32(TorchFunctionMode):
    def __init__(self, slow: set[torch.dtype]) -> None:
        super().__init__()
        self._slow = slow

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Any,
        args: tuple[Any, ...] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> Any:
        kwargs = kwargs or {}
        if func in ops.CONVOLUTIONS and (dtype := DTYPES[current_autocast("cpu")]) in self._slow:
            x, weight, bias, settings = ops.conv_arguments(func, args, kwargs)
            # The emulated kernels have rules of their own for the output's layout, unless all is NCHW.
            if x.is_cpu and weight.dtype == torch.float32 and layout_of(x) == layout_of(weight) == "nchw":
                return ops.run_conv(func, x, weight, bias, tuple(settings.values()), "nchw", weight.dtype).to(
                    dtype
                )
        return func(*args, **kwargs)
