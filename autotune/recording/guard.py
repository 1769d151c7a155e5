"""Watch every op of a plan's first step: its time, its memory, its copies and its collectives."""

import weakref
from collections.abc import Collection
from typing import Any

import torch
from torch import Tensor

from autotune.errors import AutotuneError
from autotune.torch_utils import private
from autotune.torch_utils.device import Device
from autotune.torch_utils.tensors import layout_of, tensors_in

_OPS_BETWEEN_LOOKS = 32  # Waiting for a GPU and reading its allocator cost more than most ops.
_aten = torch.ops.aten
_COPIES = (_aten._to_copy.default, _aten.clone.default, _aten.convolution.default)


def _would_crash(x: Tensor, needs_gradient: bool) -> bool:
    return x.is_cpu and not needs_gradient and layout_of(x) == "nhwc" and torch.__version__ < "2.14"


class TooSlow(Exception):
    pass


class TooLarge(Exception):
    pass


class StepGuard(private.TorchDispatchMode):
    """Stops a step at the first op past `seconds` or `max_bytes`, and before any collective."""

    observes_only = True  # Kernels and patches therefore take the same path as without it.

    def __init__(
        self,
        device: Device,
        seconds: float = float("inf"),
        max_bytes: float = float("inf"),
        resident: int = 0,
        weight_shapes: Collection[torch.Size] = (),
    ) -> None:
        super().__init__()
        self.conversions = 0  # Activations and gradients that were copied into the other layout.
        self._device, self._max_bytes, self._weight_shapes = device, max_bytes, weight_shapes
        self._deadline = device.clock() + seconds
        self._ops = 0
        self._live: dict[int, int] = {}
        self._bytes = self._peak = resident
        device.reset_peak()
        self._counted_by_allocator = device.peak_bytes() is not None

    @property
    def seconds_left(self) -> float:
        return self._deadline - self._device.clock()

    @property
    def peak_bytes(self) -> int:
        return self._device.peak_bytes() or self._peak

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if "c10d" in func.namespace:
            raise AutotuneError(
                f"The network starts a collective ({func}), which other ranks would not join."
            )
        if self.seconds_left < 0:
            raise TooSlow
        if func is _aten.native_group_norm_backward.default and _would_crash(args[1], args[-1][0]):
            raise RuntimeError(
                "this version of torch crashes in an NHWC GroupNorm whose input needs no gradient"
            )
        result = func(*args, **(kwargs or {}))
        if func in _COPIES or func is _aten.copy_.default:
            self._count_conversion(args[1] if func is _aten.copy_.default else args[0], result)
        if not self._counted_by_allocator:
            self._count_memory(tensors_in((args, kwargs)), tensors_in(result))
        self._ops += 1
        if not self._device.queues_work or self._ops % _OPS_BETWEEN_LOOKS == 0:
            self.look()
        return result

    def look(self) -> None:
        """Let the device catch up with the clock, and check its memory."""
        self._device.synchronize()
        if self.peak_bytes > self._max_bytes:
            raise TooLarge

    def _count_conversion(self, source: object, result: Tensor) -> None:
        if (
            not isinstance(source, Tensor)
            or source.dim() not in (4, 5)
            or source.shape in self._weight_shapes
        ):
            return
        both = source.shape[1] == 1 or source.shape[2:].numel() == 1 or 0 in source.stride()
        self.conversions += not both and layout_of(source) != layout_of(result)

    def _count_memory(self, inputs: list[Tensor], outputs: list[Tensor]) -> None:
        old = {private.address(tensor) for tensor in inputs if tensor.layout == torch.strided}
        for tensor in outputs:
            key = private.address(tensor) if tensor.layout == torch.strided else None
            if key is not None and key not in old and key not in self._live:
                storage = tensor.untyped_storage()
                self._live[key] = storage.nbytes()
                self._bytes += storage.nbytes()
                weakref.finalize(storage, self._freed, key)
        self._peak = max(self._peak, self._bytes)

    def _freed(self, key: int) -> None:
        self._bytes -= self._live.pop(key, 0)
