"""The patch on a convolution."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from autotune.kernels.context import is_subclass, is_transformed, through_subclass
from autotune.layers import ConvCall, ops
from autotune.patch.deferred import StandIn, Work, real
from autotune.patch.frames import Frame
from autotune.patch.layers import Intercept, LayerPatch, are_transforms_active
from autotune.patch.scopes import offer
from autotune.patch.weights import converted
from autotune.patch.wrappers import Args, Inner, Kwargs
from autotune.plan import STOCK
from autotune.rewrites.base import Handler
from autotune.torch_utils.device import current_autocast
from autotune.torch_utils.tensors import DTYPES, PRECISION_OF, convert, stored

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
    rank: int = 0  # Of the inputs for which `run` has a shortcut.

    def study(self, module: nn.Module) -> None:
        super().study(module)
        self.is_direct = self.forward in _OPS
        if self.kernel == STOCK and self.layout == "nhwc":
            self.rank = {"Conv2d.forward": 4, "Conv3d.forward": 5}.get(self.forward or "", 0)

    def run(self, module: Any, inner: Inner, args: Args, kwargs: Kwargs) -> Any:
        """The usual call, flat for speed. Its input arrives as chosen, so only the weight needs anything."""
        state = self.switch.calls.state
        x = args[0] if len(args) == 1 else None
        if (
            self.rank
            and state is not None
            and state.on
            and type(x) is Tensor
            and x.dtype is self.dtype
            and inner is None
            and not kwargs
            and self.is_plain(module, x)
        ):
            parameters, strides = module._parameters, x.stride()
            weight = parameters.get("weight") if "bias" in parameters else None  # Unless either is computed.
            device = "cuda" if x.is_cuda else "cpu"
            if (
                weight is not None
                and len(strides) == self.rank
                and strides[1] == 1
                and strides[2] > 1
                and module.padding_mode == "zeros"
                and not are_transforms_active()
            ):
                dtype = (
                    torch.get_autocast_dtype(device) if torch.is_autocast_enabled(device) else weight.dtype
                )
                if dtype is self.dtype:
                    _, channel, row, *_ = weight.stride()
                    if channel != 1 or row == 1:  # Otherwise it is stored in NHWC, and autocast casts it.
                        weight = ops.nhwc_weight(weight, dtype)
                    op, bias = _OPS[self.forward], parameters["bias"]
                    settings = (module.stride, module.padding, module.dilation, module.groups)
                    if self.scope is None or (frame := self.own_frame(self.switch.calls.frame)) is None:
                        return op(x, weight, bias, *settings)
                    return Work(frame, self.sums, op(x, weight, None, *settings), bias).stand_in()
        return super().run(module, inner, args, kwargs)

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

    def compute(self, x: Tensor, call: ConvCall) -> Tensor | None:
        if x.dtype not in PRECISION_OF:
            return None
        return self._convolve(x, call.op, call.weight, call.bias, tuple(call.settings.values()))

    def off(self, module: nn.Module, inner: Inner, args: Args, kwargs: Kwargs) -> Any:
        if not converted([module]) or torch.compiler.is_compiling() or is_transformed():
            return self.stock(module, inner, args, kwargs)
        with Intercept(self.kind, _with_nchw_weight):  # A weight in NHWC would make the output NHWC.
            return self.stock(module, inner, args, kwargs)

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
        setting = current_autocast(x.device.type)
        dtype = (
            self.dtype if setting in self.under else weight.dtype if setting == "fp32" else DTYPES[setting]
        )
        return ops.run_conv(op, x, weight, bias, settings, self.layout, dtype, self.kernel)


def _with_nchw_weight(x: Tensor, call: ConvCall) -> Tensor:
    return call.op(x, convert(call.weight, "nchw", call.weight.dtype), call.bias, *call.settings.values())
