"""What a kind of layer is."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from math import prod
from typing import Any, Literal

import torch
from torch import Tensor, nn

from autotune.kernels import KERNELS, Activation, NormCall
from autotune.layers import ops
from autotune.plan import LAYOUTS, Choice, Form, Layout
from autotune.torch_utils.tensors import RANKS

Shape = tuple[int, ...]
# Gives the call that a module would make on an input, or None where the module's own forward must run.
Reader = Callable[[Any, Tensor], NormCall | None]


class Kind(ABC):
    """One kind of layer. Every stage asks the kind, so that no stage needs a list of kinds.

    The work of a layer is one op: a function of the input and of a *call*, a named tuple that holds the
    op's other arguments. A layer has one of two roles in a site, the convolution or the norm.
    """

    name: str  # As recipes spell it.
    role: Literal["conv", "norm"]
    functions: frozenset[Callable[..., Any]] = frozenset()  # PyTorch's functions for the op.
    has_modes = False  # Whether `train()` and `eval()` can change what the op computes.
    keeps_input_dtype = False  # Whether stock gives its input's dtype under autocast, on every device.

    @abstractmethod
    def recognises(self, module: nn.Module) -> bool:
        """Whether `module` is a layer of this kind."""

    def depends_on_mode(self, module: nn.Module) -> bool:
        """Whether `train()` and `eval()` change what this module computes."""
        return self.has_modes and getattr(module, "track_running_stats", True)

    def obstacle(self, module: nn.Module) -> str | None:
        """Why a module of this kind, or one that resembles it, cannot be tuned."""
        return None

    @abstractmethod
    def signature(self, module: Any) -> str:
        """What a recipe must find again in a layer, such as its number of channels."""

    def is_op(self, func: Callable[..., Any]) -> bool:
        return func in self.functions

    @abstractmethod
    def arguments(
        self, func: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> tuple[Any, Any]:
        """The input and the call of `func(*args, **kwargs)`. Slots may stand in for the tensors."""

    def reader(self, module: nn.Module) -> Reader | None:
        """For a norm that no function of PyTorch computes. The others are found by running their forward."""
        return None

    def forward_as_op(self, module: nn.Module) -> Callable[..., Any] | None:
        """A wrapper that makes the module's forward a call of the op, where PyTorch has none for it."""
        return None

    def kernel_suffix(self, module: Any, training: bool) -> str:
        """What the names of this layer's fused kernels end in, if it has kernels of its own."""
        return ""

    def layouts(self, shape: Shape, call: Any) -> tuple[Layout, ...]:
        """The layouts that an input of `shape` can have."""
        return LAYOUTS if len(shape) in RANKS else ("nchw",)

    @abstractmethod
    def choices(self, x: Tensor, call: Any, form: Form, fusable: bool) -> list[Choice]:
        """What this call can run with on `x`, which has `form`. The tensors' values are not read."""

    @abstractmethod
    def run(self, choice: Choice, x: Tensor, call: Any, activation: Activation | None = None) -> Tensor:
        """The op on an input that has the choice's form. `activation` is for a choice that fuses."""

    @abstractmethod
    def family(self, call: Any) -> str:
        """Calls of one family take about the same time for the same work."""

    @abstractmethod
    def work(self, shape: Shape, call: Any, output_shape: Shape) -> int:
        """Roughly what the time of a call is proportional to, within its family."""

    def smaller(self, shape: Shape, call: Any) -> Shape:
        """A part of the input on which a very slow choice shows itself sooner."""
        return shape


class NormKind(Kind):
    """A kind of norm. Its call is a `NormCall`, and every norm kernel that takes the call is a candidate."""

    role = "norm"
    per_sample = False  # Whether the output for one sample depends on no other sample.
    per_pixel = False  # Whether the output at one position depends on no other position.

    @abstractmethod
    def reference(self, x: Tensor, call: NormCall) -> Tensor:
        """The norm in plain arithmetic, to check kernels against. It must share no code with them.

        It updates the running statistics in `call`. `x` may hold just some whole groups of channels.
        """

    def group_width(self, call: NormCall, channels: int) -> int:
        """How many adjacent channels share their statistics."""
        return 1

    def signature(self, module: Any) -> str:
        return f"{module.num_features} channels"

    def choices(self, x: Tensor, call: NormCall, form: Form, fusable: bool) -> list[Choice]:
        return [
            Choice(*form, name, fuse)
            for name, kernel in KERNELS.items()
            if form.layout in kernel.layouts
            and ops.resolve_kernel(name, x, call) == name
            and kernel.unavailable(x.device) is None
            for fuse in ((False, True) if fusable and kernel.fuses else (False,))
        ]

    def run(self, choice: Choice, x: Tensor, call: NormCall, activation: Activation | None = None) -> Tensor:
        return ops.run_norm(choice.kernel, x, call, activation)

    def family(self, call: NormCall) -> str:
        return self.name

    def work(self, shape: Shape, call: NormCall, output_shape: Shape) -> int:
        return prod(shape)


def named_arguments(names: tuple[str, ...], args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
    """The arguments of a function whose parameters are `names`."""
    return dict(zip(names, args, strict=False)) | kwargs


def per_channel(values: Tensor, x: Tensor) -> Tensor:
    """`values`, one for each channel, in a shape that broadcasts against `x`."""
    return values.reshape(-1, *[1] * (x.dim() - 2))


def scaled_and_shifted(x: Tensor, call: NormCall) -> Tensor:
    """The last step of every reference."""
    if call.weight is not None:
        x = x * per_channel(call.weight, x)
    return x if call.bias is None else x + per_channel(call.bias, x)


def standardised(x: Tensor, dims: tuple[int, ...], call: NormCall) -> Tensor:
    """The reference of a norm over `dims` that can keep running statistics, before its scale and shift."""
    if not call.use_input_stats:
        assert call.running_mean is not None and call.running_var is not None
        return (x - per_channel(call.running_mean, x)) / (per_channel(call.running_var, x) + call.eps).sqrt()
    mean = x.mean(dims, keepdim=True)
    variance = (x - mean).square().mean(dims, keepdim=True)
    if call.running_mean is not None and call.running_var is not None:
        count = x.numel() // mean.numel()
        with torch.no_grad():
            call.running_mean.lerp_(mean.mean(0).flatten(), call.momentum)
            call.running_var.lerp_(variance.mean(0).flatten() * count / (count - 1), call.momentum)
    return (x - mean) / (variance + call.eps).sqrt()
