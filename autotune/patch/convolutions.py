"""The patch on a convolution."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from autotune.kernels.context import is_subclass, through_subclass
from autotune.layers import ConvCall, ops
from autotune.patch.deferred import StandIn, Work, real
from autotune.patch.frames import Frame
from autotune.patch.layers import LayerPatch
from autotune.patch.scopes import offer
from autotune.plan import STOCK
from autotune.rewrites.base import Handler
from autotune.torch_utils.device import current_autocast
from autotune.torch_utils.tensors import PRECISION_OF, convert, stored

_OPS: dict[str | None, Callable[..., Tensor]] = {
    "Conv1d.forward": F.conv1d,
    "Conv2d.forward": F.conv2d,
    "Conv3d.forward": F.conv3d,
    "ConvTranspose1d.forward": F.conv_transpose1d,
    "ConvTranspose2d.forward": F.conv_transpose2d,
    "ConvTranspose3d.forward": F.conv_transpose3d,
}


@dataclass(eq=False)
class ConvPatch(LayerPatch):
    """Hands the op its input and a temporary of its weight in the chosen form. It may hold the bias back."""

    pad: Handler | None = None

    def study(self, module: nn.Module) -> None:
        super().study(module)
        self.is_direct = self.forward in _OPS

    def direct(self, module: Any, x: Tensor, frame: Frame | None) -> Tensor | None:
        if type(x) is StandIn:
            x = real(x)
        if x.dtype not in PRECISION_OF or x.is_meta:
            return None
        if module.transposed:
            settings = (module.stride, module.padding, module.output_padding, module.groups, module.dilation)
        elif module.padding_mode == "zeros":
            settings = (module.stride, module.padding, module.dilation, module.groups)  # type: ignore[assignment]
        else:
            x = self._padded(x, module._reversed_padding_repeated_twice, module.padding_mode)
            settings = (module.stride, 0, module.dilation, module.groups)  # type: ignore[assignment]
        op, weight, bias = _OPS[self.forward], stored(module, "weight"), stored(module, "bias")
        if self.scope is None or x.dim() != weight.dim() or (frame := self.own_frame(frame)) is None:
            return self._convolve(x, op, weight, bias, settings)
        return Work(frame, self.sums, self._convolve(x, op, weight, None, settings), bias).stand_in()

    def compute(self, x: Tensor, call: ConvCall) -> Tensor:
        return self._convolve(x, call.op, call.weight, call.bias, tuple(call.settings.values()))

    def _padded(self, x: Tensor, pad: list[int], mode: str) -> Tensor:
        padded = self.pad and offer(self._padded_in_form, x, pad, mode)
        return F.pad(x, pad, mode=mode) if padded is None else padded

    def _padded_in_form(self, x: Tensor, pad: list[int], mode: str) -> Tensor | None:
        dtype = self.dtype if current_autocast(x.device.type) in self.under else x.dtype
        return self.pad(convert(x, self.layout, dtype), pad, mode) if self.pad else None

    def _convolve(
        self, x: Tensor, op: Callable[..., Tensor], weight: Tensor, bias: Tensor | None, settings: Any
    ) -> Tensor:
        if type(x) is not Tensor and is_subclass(x):
            return through_subclass(self._convolve, x, op, weight, bias, settings)
        device, dtype = "cuda" if x.is_cuda else "cpu" if x.is_cpu else x.device.type, self.dtype
        ambient = torch.get_autocast_dtype(device) if torch.is_autocast_enabled(device) else weight.dtype
        if ambient is not dtype:
            dtype = dtype if current_autocast(device) in self.under else ambient
        elif self.kernel == STOCK and self.layout == "nhwc" and x.dtype is dtype:
            # The usual call: the input arrives as chosen, so only the weight needs anything.
            strides = x.stride()
            if len(strides) == weight.dim() > 3 and strides[1] == 1 and strides[2] > 1:
                return op(x, ops.nhwc_weight(weight, dtype), bias, *settings)
        return ops.run_conv(op, x, weight, bias, settings, self.layout, dtype, self.kernel)
