"""The patch on a norm."""

from dataclasses import dataclass, field
from typing import Any

from torch import Tensor, nn
from torch.compiler import is_dynamo_compiling

from autotune.kernels import KERNELS, Activation, NormCall
from autotune.layers import KINDS, activations, ops
from autotune.layers.base import Reader
from autotune.patch.deferred import StandIn, Work, add, real
from autotune.patch.frames import Frame
from autotune.patch.layers import LayerPatch
from autotune.plan import STOCK
from autotune.torch_utils.device import current_autocast
from autotune.torch_utils.tensors import PRECISION_OF, convert


@dataclass(eq=False)
class NormPatch(LayerPatch):
    """Runs the chosen kernel, together with the bias before the norm and the sum and activation after it."""

    reader: Reader | None = field(default=None, init=False)
    tail: tuple[str, ...] = field(default=(), init=False)  # The children that its forward calls after the op.

    def study(self, module: nn.Module) -> None:
        super().study(module)
        kind = KINDS[self.kind]
        # A kind that PyTorch has a function for may be read only from a forward method that is PyTorch's.
        self.reader = kind.reader(module) if self.forward or not kind.functions else None
        self.is_direct, self.tail = self.reader is not None, tuple(getattr(self.reader, "tail", ()))

    def direct(
        self, module: Any, x: Tensor, frame: Frame | None, activation: Activation | None = None
    ) -> Tensor | None:
        folded = None
        if type(x) is StandIn:
            folded = x.work if x.work.is_bias() else None
            x = real(x) if folded is None else folded.x
        device = "cuda" if x.is_cuda else "cpu" if x.is_cpu else x.device.type
        if x.dtype not in PRECISION_OF or device == "meta":
            return None
        if current_autocast(device) not in self.under:
            # The precision is the caller's. Only stock's own kernel was checked in the chosen layout.
            if self.kernel != STOCK and not is_dynamo_compiling():
                self.refusal = "autocast is not as it was in tuning"
            x = x if folded is None else folded.result()
            layout = self.layout if self.kernel == STOCK else "nchw"
            return activations.compute(activation, type(module).forward(module, convert(x, layout, x.dtype)))
        call = self.reader(module, x)  # type: ignore[misc]
        if call is None:
            return None
        x, pre = convert(x, self.layout, self.dtype), None
        if folded is not None:
            folded.fused, pre = True, folded.pre
        if activation is not None:
            return self.run_kernel(x, call, activation, pre, None)
        y = self._normalise(x, call, pre, frame)
        for child in self.tail:
            y = module._modules[child](y)
        return y

    def compute(self, x: Tensor, call: NormCall) -> Tensor | None:
        if x.dtype not in PRECISION_OF or current_autocast(x.device.type) not in self.under:
            return None
        return self._normalise(convert(x, self.layout, self.dtype), call, None, self.switch.calls.frame)

    def _normalise(self, x: Tensor, call: NormCall, pre: Tensor | None, frame: Frame | None) -> Tensor:
        frame = self.own_frame(frame)
        if frame is None:
            return self.run_kernel(x, call, None, pre, None)
        if self in frame.waiting:  # The calls of one layer must update its statistics in their own order.
            frame.waiting[self].result()
        return Work(frame, self.sums, x, pre, self, [call]).stand_in()

    def run_kernel(
        self,
        x: Tensor,
        call: NormCall,
        activation: Activation | None,
        pre: Tensor | None,
        residual: Tensor | None,
    ) -> Tensor:
        """`activation(norm(x + pre) + residual)`, in as few kernels as the choice allows."""
        try_run = KERNELS[self.kernel].try_run
        # On the CPU, the compiler runs 2D networks in NHWC by itself, and its own norms fuse with more.
        left_to_compiler = is_dynamo_compiling() and x.is_cpu and x.dim() == 4
        if (
            try_run
            and not left_to_compiler
            and (y := try_run(x, call, activation, pre, residual)) is not None
        ):
            if self.refusal:
                self._note(None)
            return y
        name = STOCK if try_run else ops.resolve_kernel(self.kernel, x, call)
        if name != self.kernel:
            x = convert(x, "nchw", self.dtype)  # Stock's kernel was never checked in this layout.
            self._note(f"the {self.kernel} kernel does not take its input")
        elif self.refusal:
            self._note(None)
        if call.batches is not None:
            call.batches.add_(1)
            call = call._replace(batches=None)
        if residual is None and KERNELS[name].fuses:
            return ops.run_norm(name, add(x, pre), call, activation)
        return activations.compute(activation, add(ops.run_norm(name, add(x, pre), call), residual))

    def _note(self, refusal: str | None) -> None:
        if not is_dynamo_compiling():
            self.refusal = refusal
            if refusal:
                self.switch.say(f"A norm runs stock, because {refusal}. autotune.status(model) names it.")
