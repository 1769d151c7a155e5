"""The patch on a norm."""

from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor, nn

from autotune.kernels import KERNELS, Activation, NormCall
from autotune.layers import KINDS, activations, ops
from autotune.layers.base import Reader
from autotune.patch.deferred import StandIn, Work, add, real, stand_in
from autotune.patch.layers import LayerPatch
from autotune.plan import STOCK
from autotune.torch_utils.device import current_autocast
from autotune.torch_utils.tensors import PRECISION_OF, convert


@dataclass(eq=False)
class NormPatch(LayerPatch):
    """Runs the chosen kernel, together with the bias before the norm and the sum and activation after it."""

    reader: Reader | None = field(default=None, init=False)

    def study(self, module: nn.Module) -> None:
        super().study(module)
        kind = KINDS[self.kind]
        # A kind that PyTorch has a function for may be read only from a forward method that is PyTorch's.
        self.reader = kind.reader(module) if self.forward or not kind.functions else None
        self.is_direct = self.reader is not None

    def direct(self, module: Any, x: Tensor) -> Tensor | None:
        folded = x.work if type(x) is StandIn and x.work.is_bias() else None
        x = real(x) if folded is None else folded.x
        if x.dtype not in PRECISION_OF or x.is_meta:
            return None
        if current_autocast("cuda" if x.is_cuda else x.device.type) not in self.under:
            # The precision is the caller's. Only stock's own kernel was checked in the chosen layout.
            x = x if folded is None else folded.result()
            layout = self.layout if self.kernel == STOCK else "nchw"
            return type(module).forward(module, convert(x, layout, x.dtype))
        call = self.reader(module, x)  # type: ignore[misc]
        if call is None:
            return None
        if folded is not None:
            folded.fused = True
        y = self._normalise(x, call, None if folded is None else folded.pre)
        for child in getattr(self.reader, "tail", ()):
            y = module._modules[child](y)
        return y

    def compute(self, x: Tensor, call: NormCall) -> Tensor | None:
        return self._normalise(x, call, None) if current_autocast(x.device.type) in self.under else None

    def _normalise(self, x: Tensor, call: NormCall, pre: Tensor | None) -> Tensor:
        frame = self.open_frame()
        if frame is None:
            return self(x, call, None, pre, None)
        if self in frame.waiting:  # The calls of one layer must update its statistics in their own order.
            frame.waiting[self].result()
        return stand_in(Work(frame, self.sums, convert(x, self.layout, self.dtype), pre, self, [call]))

    def __call__(
        self,
        x: Tensor,
        call: NormCall,
        activation: Activation | None,
        pre: Tensor | None,
        residual: Tensor | None,
    ) -> Tensor:
        """`activation(norm(x + pre) + residual)`, in as few kernels as the choice allows."""
        kernel, converted = KERNELS[self.kernel], convert(x, self.layout, self.dtype)
        if kernel.try_run is not None:
            y, name = kernel.try_run(converted, call, activation, pre, residual), STOCK
            if y is not None:
                if self.refusal:
                    self._note(None)
                return y
        else:
            name = ops.resolve_kernel(self.kernel, converted, call)
        if name != self.kernel:
            converted = convert(x, "nchw", self.dtype)  # Stock's kernel was never checked in this layout.
            self._note(f"the {self.kernel} kernel does not take its input")
        elif self.refusal:
            self._note(None)
        if call.batches is not None:
            call.batches.add_(1)
            call = call._replace(batches=None)
        if residual is None and KERNELS[name].fuses:
            return ops.run_norm(name, add(converted, pre), call, activation)
        y = ops.run_norm(name, add(converted, pre), call)
        return activations.compute(activation, add(y, residual))

    def _note(self, refusal: str | None) -> None:
        if not torch.compiler.is_compiling():
            self.refusal = refusal
            if refusal:
                self.switch.say(f"A norm runs stock, because {refusal}. autotune.status(model) names it.")
