"""What the patches of convolutions and of norms have in common."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor, nn
from torch.compiler import is_dynamo_compiling

from autotune.layers import KINDS
from autotune.patch.boundaries import Forms
from autotune.patch.deferred import real
from autotune.patch.frames import Frame
from autotune.patch.source import STOCK_METHODS
from autotune.patch.wrappers import Args, Inner, Kwargs, Patch
from autotune.plan import Layout, Precision

are_transforms_active = torch._C._are_functorch_transforms_active
_HELPERS = ("_conv_forward", "_apply_instance_norm")  # PyTorch's layers call these, and people override them.


@dataclass(eq=False)
class LayerPatch(Patch):
    """Runs one layer with its choice.

    While the module's code is PyTorch's own, `direct` does that code's work. Any override is run as it is,
    and only the layer's op within it is changed, by `compute`.
    """

    kind: str
    layout: Layout
    dtype: torch.dtype
    kernel: str
    training: bool
    under: tuple[Precision, ...]  # Under any other autocast setting, precision is left to the caller.
    stock_input: Forms  # What to undo of a neighbour's changes, when this layer runs stock.
    site: str = ""
    scope: str | None = None  # Within this scope, the layer may return a stand-in.
    sums: bool = False  # Whether a sum may join that stand-in.
    forward: str | None = field(default=None, init=False)  # The stock method that `direct` replaces.
    helpers: tuple[str, ...] = field(default=(), init=False)
    is_direct: bool = field(default=False, init=False)
    refusal: str | None = field(default=None, init=False)  # Why the last call did not get its choice.

    def study(self, module: nn.Module) -> None:
        """Look at the module once, before the first call."""
        self.forward = STOCK_METHODS.get(type(module).forward)
        self.helpers = tuple(name for name in _HELPERS if hasattr(module, name))

    def direct(self, module: Any, x: Tensor, frame: Frame | None) -> Tensor | None:
        """None where the module's own forward has to run."""
        raise NotImplementedError

    def compute(self, x: Tensor, call: Any) -> Tensor | None:
        """The op, which was found within an overridden forward. None where stock's has to run."""
        raise NotImplementedError

    def run(self, module: Any, inner: Inner, args: Args, kwargs: Kwargs) -> Any:
        frame = self.switch.calls.frame
        # Within a scope the recipe is on, and asking the switch would cost as much as all of this method.
        if frame is None or are_transforms_active() or module.training is not self.training:
            state = self.switch.current()
            if not state.on:
                return self.off(module, inner, args, kwargs)
            # Outside a call of the network, the layer's own mode is all that tells of validation.
            validating = state.network is None and self.training
            if module.training is not self.training and validating:
                return self.off(module, inner, self._restored(args), kwargs)
            if module.training is not self.training and mode_matters(self.kind, module):
                return self.unchanged(module, inner, args, kwargs)
        if inner is None and len(args) == 1 and not kwargs and self.is_plain(module, args[0]):
            result = self.direct(module, args[0], frame)
            return self.unchanged(module, inner, args, kwargs) if result is None else result
        if is_dynamo_compiling() or KINDS[self.kind].obstacle(module):
            return self.unchanged(module, inner, args, kwargs)
        with Intercept(self.kind, self.compute):
            return self.stock(module, inner, tuple(map(real, args)), kwargs)

    def is_plain(self, module: nn.Module, x: object) -> bool:
        """Whether the module's code is still the one that `direct` stands for."""
        cls = type(module)
        for name in self.helpers:
            if name in module.__dict__ or getattr(cls, name, None) not in STOCK_METHODS:
                return False
        return self.is_direct and STOCK_METHODS.get(cls.forward) == self.forward and isinstance(x, Tensor)

    def unchanged(self, module: nn.Module, inner: Inner, args: Args, kwargs: Kwargs) -> Any:
        """Stock's forward, on an input in a form that it is known to take."""
        return self.stock(module, inner, self._restored(args), kwargs)

    def off(self, module: nn.Module, inner: Inner, args: Args, kwargs: Kwargs) -> Any:
        """The call while the recipe is off."""
        return self.stock(module, inner, args, kwargs)

    def _restored(self, args: Args) -> Args:
        return (self.stock_input.restore(real(args[0])), *args[1:]) if args else args

    def own_frame(self, frame: Frame | None) -> Frame | None:
        """The call of this layer's scope, if it may return a stand-in now. `frame` is the innermost."""
        if frame is None or self.scope is None or is_dynamo_compiling():
            return None
        while frame is not None and frame.name != self.scope:
            frame = frame.outer
        return frame if frame is not None and frame.deferring and frame.is_innermost() else None


def mode_matters(kind: str, module: nn.Module) -> bool:
    """Whether `train()` and `eval()` change what this layer computes."""
    return KINDS[kind].has_modes and getattr(module, "track_running_stats", True)


class Intercept(torch.overrides.TorchFunctionMode):
    """Offers each op of one kind to `compute`."""

    def __init__(self, kind: str, compute: Callable[[Tensor, Any], Tensor | None]) -> None:
        super().__init__()
        self._kind, self._compute = KINDS[kind], compute

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Args = (), kwargs: Kwargs | None = None
    ) -> Any:
        kwargs = kwargs or {}
        if func in self._kind.functions:
            x, call = self._kind.arguments(func, args, kwargs)
            if (result := self._compute(real(x), call)) is not None:
                return result
        return func(*args, **kwargs)
