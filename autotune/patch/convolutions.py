"""A convolution's op, on its input and a temporary of its weight in the chosen form."""

from collections.abc import Callable
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from autotune.kernels.context import is_subclass, through_subclass
from autotune.layers import ops
from autotune.patch import chains, forms
from autotune.patch.rules.base import result
from autotune.patch.sealed import Sealed, borrow, opened, seal, thread
from autotune.patch.sites import Site, is_ordinary
from autotune.plan import STOCK
from autotune.torch_utils import private
from autotune.torch_utils.device import autocast_dtype
from autotune.torch_utils.tensors import convert, layout_of


class ConvSite(Site):
    functions = ops.CONVOLUTIONS

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.is_converted = self.settings["converted"]  # Stock's weight is NCHW, however it is stored now.
        self.is_plain = self.kernel == STOCK and self.layout == "nhwc"

    def enter_off(self, x: Any) -> Any:
        """A weight that is stored in NHWC would make stock's output NHWC."""
        if self.is_converted and (type(x) is Sealed or is_ordinary(x)):
            thread.site = _InStock(self)  # type: ignore[assignment]
            return x if type(x) is Sealed else borrow(x, self)
        return x

    def run(self, func: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if len(args) > 6:
            handle, weight, bias, *settings = args
        else:
            handle, weight, bias, named = ops.conv_arguments(func, args, kwargs)
            settings = list(named.values())
        content = handle._content
        x = content.read()
        autocast = autocast_dtype(x)
        stock = content.dtype if autocast is None or content.dtype is torch.float64 else autocast
        if not self.is_as_tuned(x, autocast, stock) or (autocast is None and weight.dtype is not stock):
            return self.in_stock(func, args, kwargs)
        dtype = self.dtype if autocast is self.autocast else stock
        own, stored = x.stride(), weight.stride()
        is_stored_in_nhwc = len(stored) > 3 and stored[1] == 1 and stored[2] > 1
        holds_bias = self.sums and len(own) == len(stored)
        added = None if holds_bias else bias
        # This is the usual call. Its input arrives as chosen, and autocast casts what is left to cast.
        if (
            self.is_plain
            and dtype is stock is x.dtype
            and len(own) == len(stored) > 3
            and own[1] == 1 < own[2]
        ):
            y = func(x, weight if is_stored_in_nhwc else ops.nhwc_weight(weight, dtype), added, *settings)
        else:
            y = self.convolve(x, func, weight, added, settings, dtype)
        strides = None
        if (is_stored_in_nhwc and not self.is_converted) or (len(own) > 3 and forms.is_nhwc(content.strides)):
            weights = weight.shape, None if self.is_converted else stored
            given = (x.shape, content.strides), weights, _frozen(settings)
            strides = forms.convolved_strides(func, *given, stock, x.device)
        if holds_bias:
            chain = chains.Chain(self, y, None if bias is None else bias.clone())
            return self.finished(seal(chains.waiting(chain, stock, strides)), y)
        return self.finished(result(y, stock, strides, self), y)

    def run_compiled(self, func: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        x, weight, bias, settings = ops.conv_arguments(func, args, kwargs)
        autocast = autocast_dtype(x)
        stock = x.dtype if autocast is None else autocast
        if autocast is None and (
            weight.dtype != stock or (self.autocast is None and stock != self.stock_dtype)
        ):
            return None
        y = self.convolve(
            x, func, weight, bias, settings.values(), self.dtype if autocast == self.autocast else stock
        )
        is_nhwc = layout_of(x) == "nhwc" or (layout_of(weight) == "nhwc" and not self.is_converted)
        return convert(y, "nhwc" if is_nhwc and y.dim() > 3 else "nchw", stock)

    def convolve(
        self,
        x: Tensor,
        func: Callable[..., Tensor],
        weight: Tensor,
        bias: Any,
        settings: Any,
        dtype: torch.dtype,
    ) -> Tensor:
        if type(x) is not Tensor and is_subclass(x):
            return through_subclass(self.convolve, x, func, weight, bias, settings, dtype)
        return ops.run_conv(func, x, weight, bias, tuple(settings), self.layout, dtype, self.kernel)

    def in_stock(self, func: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if not self.is_converted:
            return None
        x, weight, bias, settings = ops.conv_arguments(func, args, kwargs)
        return func(opened(x, func), convert(weight, "nchw", weight.dtype), bias, *settings.values())


def _frozen(settings: list[Any]) -> tuple[Any, ...]:
    return tuple([tuple(each) if type(each) is list else each for each in settings])


class _InStock:
    """Takes the place of a site that is off."""

    functions = ops.CONVOLUTIONS

    def __init__(self, site: ConvSite) -> None:
        self.run, self.can_borrow, self._site = site.in_stock, is_ordinary, site

    def __hash__(self) -> int:
        return hash(self._site)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _InStock) and other._site is self._site


class LinearSite(Site):
    """All linear layers of a recipe that has `other_ops`. Their result has stock's dtype again."""

    functions = frozenset({F.linear})

    def obstacle(self, module: nn.Module) -> str | None:
        return None if module.training is self.training and not self.runtime.paused else ""

    def run(self, func: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        content = args[0]._content
        x = content.read()
        return self.multiply(x, content.dtype, *args[1:], **kwargs)

    def multiply(
        self, x: Tensor, dtype: torch.dtype, weight: Tensor, bias: Tensor | None = None
    ) -> Tensor | None:
        autocast = autocast_dtype(x)
        if (
            autocast is not self.autocast
            or (autocast or dtype) is not self.stock_dtype
            or dtype is torch.float64
        ):
            return None
        operands = (None if each is None else each.to(self.dtype) for each in (x, weight, bias))
        return ops.without_autocast(x.device.type, private.linear, *operands).to(self.stock_dtype)
