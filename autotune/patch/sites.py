"""The hook on a layer. It seals the layer's input, so that the layer's own call of its op comes here."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor, nn
from torch.compiler import is_dynamo_compiling

from autotune.kernels.context import PLAIN, is_subclass, is_transformed
from autotune.layers import KINDS
from autotune.patch import checkpoints, compiled, hooks
from autotune.patch.sealed import Content, Sealed, borrow, open_all, thread
from autotune.patch.steps import Step
from autotune.plan import Layout, Precision
from autotune.torch_utils import private
from autotune.torch_utils.tensors import DTYPES

if TYPE_CHECKING:
    from autotune.patch.networks import Network
    from autotune.patch.runtime import Runtime

_UNSEEN = "its op did not get its input, as after a hook or a function that replaces PyTorch's"
_SILENT = ""  # The reason of a layer that is off without anything being amiss, as in validation.


class Site(hooks.Hook):
    """One layer and its choice. It holds no module, so every copy of the layer can share it.

    Attributes:
        site: The name of the site that the layer belongs to.
        fuses: Whether an activation may join the layer's kernel.
        sums: Whether any other step may join it. A convolution then also leaves its bias to the next norm.
        feeds_a_norm: Whether a norm that is no layer runs in the fused kernel on this layer's output.
        autocast: The dtype of autocast in tuning. Under any other, precision is left to the caller.
        refusal: Why the last call in training did not run as chosen.
    """

    role = "layer"
    functions: frozenset[Callable[..., Any]] = frozenset()  # PyTorch's functions for the layer's op.
    network: "Network | None" = None
    step: Step | None = None  # The last one that it ran in.
    is_first = is_last = False  # In its network.
    keeps_rows_sealed = False  # Through linear layers, so that a chain can start where the map returns.

    def __init__(self, runtime: "Runtime", name: str, settings: dict[str, Any]) -> None:
        super().__init__(runtime, name)
        self.settings, self.site, self.kind = settings, settings["site"], KINDS[settings["kind"]]
        self.layout: Layout = settings["layout"]
        self.dtype, self.kernel = DTYPES[settings["precision"]], settings["kernel"]
        self.fuses, self.sums = settings["fuse"], settings["sums"]
        self.feeds_a_norm = settings.get("feeds_a_norm", False)
        self.training, self.is_changed = settings["training"], settings["changed"]
        self.autocast, self.stock_dtype = _autocast_dtype(settings["autocast"]), DTYPES[settings["gives"]]
        self.refusal: str | None = None

    def __call__(self, module: nn.Module, args: tuple[Any, ...]) -> tuple[Any, ...] | None:
        if not args:
            return None
        reason = self.obstacle(module)
        if is_dynamo_compiling():
            return compiled.enter(self, module, args) if reason is None else None
        if len(module._forward_pre_hooks) > 1:  # A later hook could open the input again.
            module._forward_pre_hooks.move_to_end(self.key)  # type: ignore[attr-defined]
        x = self.enter(args[0], module, reason)
        return None if x is args[0] else (x, *args[1:])

    def obstacle(self, module: nn.Module) -> str | None:
        """Why the layer runs stock in its present mode."""
        runtime = self.runtime
        if runtime.paused or (self.network is not None and self.network.is_validating):
            return _SILENT
        if module.training is self.training:
            return None
        if self.training and not runtime.is_training():
            return _SILENT
        if runtime.inference and module.training:
            return "the recipe is for inference, and the model is in training mode"
        if self.kind.depends_on_mode(module):
            mode = "training" if self.training else "eval"
            return f"its train or eval mode has changed, and it was tuned in {mode} mode"
        return None

    def enter(self, x: Any, module: nn.Module | None = None, reason: str | None = None) -> Any:
        """The input to hand to the layer."""
        if (region := thread.region) is not None:
            x, reason = region.admit(x), region.decided(region.numbered(("mode", self)), reason)
        if reason is not None:
            thread.site = None
            if reason:
                self.refuse(reason)
            return self.enter_off(x)
        if type(x) is not Sealed:
            if not self.can_borrow(x):
                thread.site = None
                return self.enter_off(x)
            x = borrow(x, self)
        self.begins(None)
        thread.site, self.refusal = self, _UNSEEN
        return x

    def begins(self, module: nn.Module | None) -> bool:
        """Note that the layer runs in this step, unless it is off for `module`."""
        if module is not None and self.obstacle(module) is not None:
            return False
        step = self.runtime.step
        if (step.is_over or (step.first is self and step.graph() is None)) and not private.is_in_backward():
            step = self.runtime.step = Step(self)
        self.step = step
        return True

    def enter_off(self, x: Any) -> Any:
        return x

    def can_borrow(self, x: Any) -> bool:
        return is_ordinary(x) and not private.is_in_forward_mode() and checkpoints.can_seal()

    def run(self, func: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """The layer's op on a handle. None leaves it to stock."""
        raise NotImplementedError

    def run_compiled(self, func: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """The layer's op on a plain tensor, with a result in stock's form. None leaves it to stock."""
        return None

    def norm_after(self, func: Callable[..., Any], content: Content) -> Any:
        """The `FunctionalNorm` for a call of `func` on this layer's `content`, or None."""
        if not self.feeds_a_norm or content.is_borrowed:
            return None
        return self.runtime.functional_norm(self, func, content.like.is_cpu)

    def is_as_tuned(self, x: Tensor, autocast: torch.dtype | None, dtype: torch.dtype) -> bool:
        """Whether a call whose result has `dtype` in stock is one that the choice was made for."""
        if self.is_first and self.network is not None and self.network.compares:
            self.network.compare(self, x, autocast)
        if dtype is torch.float64 or (dtype is not self.stock_dtype and autocast is self.autocast is None):
            self.refuse("the model has been cast to another dtype")
            return False
        self.refusal = None
        return True

    def finished(self, y: Any, raw: Tensor) -> Any:
        """`y`, the op's result. `raw` is a real tensor through which its gradient will pass."""
        step = self.runtime.step
        if step.graph() is None:
            step.watch(raw)
        # No hook sees the end of a method such as `encode`, so the last layer stands for it.
        if self.is_last and not thread.in_network and thread.region is None:
            open_all()
        return y

    def refuse(self, reason: str) -> None:
        self.refusal = reason
        if self.is_changed:
            self.runtime.say(f"A layer runs stock, because {reason}. autotune.status(model) names it.")

    def note_conversion(self, reason: object) -> None:
        self.runtime.step.conversions[self.name, reason] += 1

    def note_fusion(self, pre: Tensor | None, norm: object, steps: tuple[Any, ...]) -> None:
        step = self.runtime.step
        step.calls["bias" if norm is None else "fused"] += 1
        before = "" if pre is None else "bias" if pre.dim() == 1 else "embedding"
        step.fusions[before, "" if norm is None else "norm", *[each.op for each in steps]] += 1


def is_ordinary(x: Any) -> bool:
    """Whether a handle can stand for `x`, and no tracer or compiler has to see the tensor itself."""
    if type(x) not in PLAIN and (not is_subclass(x) or type(x).__basicsize__ != Tensor.__basicsize__):
        return False
    if x is None or x.layout is not torch.strided or x.is_nested or x.is_meta or x.dim() < 2:
        return False
    return x.is_floating_point() and not is_transformed() and not private.is_under_dynamo()


def _autocast_dtype(setting: Precision) -> torch.dtype | None:
    return None if setting == "fp32" else DTYPES[setting]
