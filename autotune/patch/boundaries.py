"""Give tensors stock's form back, where code that the recipe does not control will see them."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from autotune.patch.deferred import real
from autotune.patch.switch import Switch
from autotune.patch.wrappers import Args, Inner, Kwargs, Patch
from autotune.torch_utils.device import current_autocast
from autotune.torch_utils.modules import has_user_hooks
from autotune.torch_utils.tensors import (
    DTYPES,
    PRECISION_OF,
    hold_gradient,
    layout_of,
    memory_format,
    replace_tensors,
    tensors_in,
)

# A layout and a precision, either of which may be None to leave it alone.
Target = tuple[str | None, str | None]
KEEP: Target = (None, None)


@dataclass(frozen=True)
class Forms:
    """The forms that stock gives to the tensors at one place."""

    targets: tuple[Target, ...]  # By position among the tensors.
    autocast: str  # Under any other setting, stock's dtype is unknown and no site has changed it.
    ranks: tuple[int, ...] = ()  # Of the traced tensors. Empty if any will do.
    layout: str | None = None  # For tensors that are not the traced ones.

    def targets_of(self, tensors: Sequence[Tensor]) -> list[Target]:
        ranks = tuple(tensor.dim() for tensor in tensors)
        as_traced = ranks == self.ranks if self.ranks else len(ranks) == len(self.targets)
        return list(self.targets) if as_traced else [self._guessed(rank) for rank in ranks]

    def _guessed(self, rank: int) -> Target:
        """For an untraced tensor, the dtype that traced ones of its rank share. No new loss is rounded."""
        alike = [
            target[1] for target, traced in zip(self.targets, self.ranks, strict=False) if traced == rank
        ]
        agreed = rank > 0 and alike and all(precision == alike[0] for precision in alike)
        return self.layout, alike[0] if agreed else None

    def restoring(self, tree: Any) -> Callable[[Tensor], Tensor]:
        """A function that restores the tensors of `tree`, if it is called on each in turn."""
        targets = self.targets_of(tensors_in(tree))
        return lambda tensor: self.restored(tensor, targets.pop(0))

    def restore(self, tree: Any) -> Any:
        return replace_tensors(self.restoring(tree), tree)

    def restored(self, tensor: Tensor, target: Target) -> Tensor:
        """`tensor` itself if it has that form, and otherwise a copy."""
        layout, precision = target
        if target == KEEP or tensor.layout != torch.strided:
            return tensor
        tensor = real(tensor)
        dtype, rank = tensor.dtype, tensor.dim()
        if precision and dtype in PRECISION_OF and current_autocast(tensor.device.type) == self.autocast:
            dtype = DTYPES[precision]  # type: ignore[index]
        if layout is not None:
            wanted = memory_format(layout, rank)
            if not tensor.is_contiguous(memory_format=wanted) or (
                rank in (4, 5) and layout_of(tensor) != layout
            ):
                return hold_gradient(tensor).to(dtype, memory_format=wanted, copy=True)
        return tensor if tensor.dtype == dtype else tensor.to(dtype)


class Loan:
    """Substitutes for some tensors among a call's arguments.

    The caller's lists and dicts are not copied, since the call may write to them. They hold the substitutes
    until `end`.
    """

    def __init__(self, args: Args, kwargs: Kwargs, substitute: Callable[[Tensor], Tensor]) -> None:
        self.pairs: list[tuple[Tensor, Tensor]] = []
        self.given: list[Tensor] = []
        self._substitute = substitute
        self.is_flat = not kwargs and all(isinstance(argument, Tensor) for argument in args)
        if self.is_flat:
            self.args, self.kwargs = tuple(self._lent(argument) for argument in args), kwargs
        else:
            self.args, self.kwargs = replace_tensors(self._lent, (args, kwargs))

    def _lent(self, tensor: Tensor) -> Tensor:
        self.given.append(tensor)
        lent = self._substitute(tensor)
        if lent is not tensor:
            for original, earlier in self.pairs:  # A tensor that is passed twice stays one tensor.
                if original is tensor and earlier.dtype == lent.dtype:
                    return earlier
            self.pairs.append((tensor, lent))
        return lent

    def original(self, tensor: Tensor) -> Tensor:
        for original, lent in self.pairs:
            if lent is tensor:
                return original
        return tensor

    def end(self) -> None:
        if self.pairs and not self.is_flat:
            replace_tensors(self.original, (self.args, self.kwargs))


@dataclass(eq=False)
class Boundary(Patch):
    """Restores the inputs or the outputs of a module inside a network."""

    side: str
    forms: Forms

    def run(self, module: Any, inner: Inner, args: Args, kwargs: Kwargs) -> Any:
        if not self.switch.current().on:
            return self.stock(module, inner, args, kwargs)
        if self.side == "output":
            return self.forms.restore(self.stock(module, inner, args, kwargs))
        loan = Loan(args, kwargs, self.forms.restoring((args, kwargs)))
        try:
            return self.stock(module, inner, loan.args, loan.kwargs)
        finally:
            loan.end()


def guard_hooks(layer: nn.Module, switch: Switch, takes: Forms, gives: Forms) -> None:
    """Make the user's hooks on `layer` see stock's forms, by running ahead of them."""
    if not all(_is_guard(next(iter(hooks.values()), None)) for hooks in _hooks_of(layer)):
        unguard_hooks(layer)
        layer.register_forward_pre_hook(functools.partial(_before, switch, takes), prepend=True)
        layer.register_forward_hook(functools.partial(_after, switch, gives), prepend=True)


def unguard_hooks(layer: nn.Module) -> None:
    for hooks in _hooks_of(layer):
        for key in [key for key, hook in hooks.items() if _is_guard(hook)]:
            del hooks[key]


def _hooks_of(layer: nn.Module) -> tuple[dict[int, Any], ...]:
    return layer._forward_pre_hooks, layer._forward_hooks


def _is_guard(hook: object) -> bool:
    return getattr(getattr(hook, "func", None), "__module__", "").startswith(f"{__package__}.")


def _before(switch: Switch, takes: Forms, layer: nn.Module, args: Args) -> Any:
    return (takes.restore(args[0]), *args[1:]) if args and _is_watched(switch, layer) else None


def _after(switch: Switch, gives: Forms, layer: nn.Module, args: Args, output: Any) -> Any:
    return gives.restore(output) if _is_watched(switch, layer) else None


def _is_watched(switch: Switch, layer: nn.Module) -> bool:
    return switch.current().on and (torch.compiler.is_compiling() or has_user_hooks(layer))
