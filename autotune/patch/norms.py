"""A norm's op, in the chosen kernel. A fused kernel takes the bias before it and waits for what follows."""

import functools
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

from autotune.kernels import KERNELS, NormCall
from autotune.layers import NormKind, ops
from autotune.patch import chains, checkpoints, compiled, forms
from autotune.patch.rules.base import result
from autotune.patch.rules.layers import stock_layer
from autotune.patch.sealed import Content, Sealed, seal, thread
from autotune.patch.sites import Site
from autotune.plan import STOCK
from autotune.torch_utils.device import autocast_dtype
from autotune.torch_utils.tensors import convert, layout_of

_FLOAT = torch.float32


class NormSite(Site):
    kind: NormKind

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.functions, self.begin = self.kind.functions, KERNELS[self.kernel].begin
        self.reads_16_bits = self.settings["widens"]  # It may skip the model's own `.float()`.
        self.is_plain = (self.kind.name, self.layout, self.kernel) == ("batch", "nhwc", STOCK)

    def run(self, func: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        y = self.normalise(args[0]._content, self.kind.arguments(func, args, kwargs)[1])
        return stock_layer(func, args, kwargs) if y is None else y

    def with_call(self, x: Sealed, call: NormCall) -> Any:
        """The norm of an input that has just entered the site. None leaves it to the module's own code."""
        return self.normalise(x._content, call)

    def _in_stocks_kernel(self, content: Content, call: NormCall) -> Any:
        """A BatchNorm whose input arrives as chosen. Its kernel is the one that stock calls."""
        x = content.read()
        own = x.stride()
        if not (x.dtype is self.dtype is content.dtype and len(own) > 3 and own[1] == 1 < own[2]):
            return None
        if (
            x.numel() <= x.shape[1]
            or not call.eps > 0
            or not self.is_as_tuned(x, autocast_dtype(x), self.dtype)
        ):
            return None
        if call.batches is not None:
            call.batches.add_(1)
        y = torch.batch_norm(x, *call[1:8], torch.backends.cudnn.enabled)
        return self.finished(result(y, y.dtype, None, self), y)

    def normalise(self, content: Content, call: NormCall) -> Any:
        """None, with nothing changed, for a call that is left to stock."""
        if (
            self.is_plain
            and content.strides is None
            and (y := self._in_stocks_kernel(content, call)) is not None
        ):
            return y
        like = content.like
        autocast = autocast_dtype(like)
        form = self._stock_form(content, call)
        if form is None or not self.is_as_tuned(like, autocast, form[0]):
            return None
        # A recomputation may stop within stock's op, before that has moved the statistics a second time.
        if thread.region is not None and call.kind == "instance" and call.running_mean is not None:
            return self.refuse("it keeps running statistics within a checkpoint")
        if autocast is not self.autocast and self.kernel != STOCK:
            return self.refuse("autocast is not as it was in tuning")
        dtype = self.dtype if autocast is self.autocast else content.dtype
        strides = None if form[1] == "nchw" else forms.contiguous_strides(like.shape, "nhwc")
        if self.begin is not None and (chain := self._begun(content, call, dtype)) is not None:
            made = chains.waiting(chain, form[0], strides, content)
            if content.is_borrowed and chain.x is content.raw:  # The model could write to it.
                return self.finished(result(made.computed(), form[0], strides, self), chain.x)
            return self.finished(seal(made), chain.x)
        x = self._input(content, content.read(), call, dtype)
        if ops.resolve_kernel(self.kernel, x, call) != self.kernel:
            return self.refuse(f"the {self.kernel} kernel does not take its input")
        if call.batches is not None:
            call.batches.add_(1)
        y = ops.run_norm(self.kernel, x, call._replace(batches=None)).to(dtype)
        if self.begin is not None:  # A dispatch mode has to see it as one operator.
            self.note_fusion(None, self, ())
        return self.finished(result(y, form[0], strides, self), y)

    def _begun(self, content: Content, call: NormCall, dtype: torch.dtype) -> chains.Chain | None:
        source: Content | None
        before, begun = content.chain, None
        if before is not None and (before.is_bias() or (before.is_cast and self.reads_16_bits)):
            x, pre, source = self._input(content, before.x, call, dtype), before.pre, content
            begun = self.begin(x, call, pre)  # type: ignore[misc]
        if begun is None:
            x, pre, source = self._input(content, content.read(), call, dtype), None, None
            begun = self.begin(x, call, None)  # type: ignore[misc]
        if begun is None:
            return None
        chain = chains.Chain(self, x, pre)
        chain.begun, chain.source, chain.dtype = begun, source, dtype
        return chain

    def _input(self, content: Content, raw: Tensor, call: NormCall, dtype: torch.dtype) -> Tensor:
        """Rounding a norm's input would ruin data with a large mean, so only its output is rounded."""
        x = convert(raw, self.layout, _FLOAT if raw.dtype is _FLOAT else dtype)
        if call.own_forward is None or x is not raw:
            return x
        # The kernel saves its input. Hand-written code may not, and so leaves the model free to overwrite it.
        if content.is_borrowed:
            return x.clone()
        (content.base or content).is_shared = True
        return x

    def _stock_form(self, content: Content, call: NormCall) -> Any:
        """The dtype and the layout of stock's result. None if stock raises."""
        is_nhwc, weight = forms.is_nhwc(content.strides), call.weight
        if self.kind.keeps_input_dtype and not is_nhwc:
            return content.dtype, "nchw"
        if call.own_forward is not None:
            return call.own_forward.gives("nhwc" if is_nhwc else "nchw")  # type: ignore[attr-defined]
        key = (self.kind, weight is not None and weight.dtype)
        as_stock = functools.partial(compiled.STOCK_NORMS[call.kind], weight=weight)
        return forms.tried(key, as_stock, content.like, content.dtype, is_nhwc)

    def run_compiled(self, func: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        x, call = self.kind.arguments(func, args, kwargs)
        # On the CPU, the compiler runs 2D networks in NHWC by itself, and its own norms fuse with more.
        if self.kernel == STOCK or x.dim() not in (4, 5) or (x.is_cpu and x.dim() == 4):
            return None
        autocast = autocast_dtype(x)
        if autocast != self.autocast or (autocast is None and x.dtype != self.stock_dtype):
            return None
        dtype, layout = compiled.stock_form(self.kind.name, x.dtype, layout_of(x), x.dim(), x.device)
        x = convert(x, self.layout, _FLOAT if x.dtype == _FLOAT else self.dtype)
        if ops.resolve_kernel(self.kernel, x, call) != self.kernel:
            return None
        return convert(ops.run_norm(self.kernel, x, call), layout, dtype)


class HandWrittenSite(NormSite):
    """A norm whose whole forward is its op. A stand-in for that forward calls `stand_in`."""

    reader: Any = None

    def enter(self, x: Any, module: nn.Module | None = None, reason: str | None = None) -> Any:
        thread.called = module
        return super().enter(x, module, reason)

    def stand_in(self, module: nn.Module, own: Callable[..., Any], args: Any, kwargs: Any) -> Any:
        """The module's own code runs, unless the reader knows that nothing which it reads has changed."""
        if thread.site is not self or len(args) != 1 or kwargs or type(args[0]) is not Sealed:
            return own(*args, **kwargs)
        self.reader = self.reader or self.kind.reader(module)
        reader: Any = self.reader
        if reader is None or (call := reader(module, args[0])) is None:
            thread.site = None
            self.refuse((reader and reader.refusal) or "its code no longer computes the norm that was tuned")
            return own(*args, **kwargs)
        if (y := self.with_call(args[0], call)) is None:
            return own(*args, **kwargs)
        for child in reader.tail:
            y = module._modules[child](y)  # type: ignore[misc]
        return y

    def with_call(self, x: Sealed, call: NormCall) -> Any:
        try:
            return checkpoints.run_in_context(lambda *_: self.normalise(x._content, call), self, (x,), {})
        finally:
            thread.site = None
