"""Give tensors stock's form back, where code that the recipe does not control will see them."""

import functools
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from autotune.patch.wrappers import Inner, Switch, attach, call_inner
from autotune.torch_utils.device import current_autocast
from autotune.torch_utils.modules import has_user_hooks
from autotune.torch_utils.tensors import (
    DTYPES,
    PRECISION_OF,
    hold_gradient,
    layout_of,
    map_tensors,
    memory_format,
    tensors_in,
)

# A layout and a precision, either of which may be None to leave it alone.
Target = tuple[str | None, str | None]
KEEP: Target = (None, None)


@dataclass(frozen=True)
class BoundarySpec:
    switch: Switch
    targets: tuple[Target, ...]  # By position among the tensors.
    autocast: str  # Under any other setting, stock's dtype is unknown and no site has changed it.
    ranks: tuple[int, ...] = ()  # Of the traced tensors. Empty if any will do.
    layout: str | None = None  # For tensors that are not the traced ones.


def restore(tree: Any, spec: BoundarySpec) -> Any:
    ranks = tuple(tensor.dim() for tensor in tensors_in(tree))
    as_traced = ranks == spec.ranks if spec.ranks else len(ranks) == len(spec.targets)
    targets = list(spec.targets) if as_traced else [_guessed(spec, rank) for rank in ranks]
    return map_tensors(lambda tensor: _restored(tensor, targets.pop(0), spec.autocast), tree)


def _guessed(spec: BoundarySpec, rank: int) -> Target:
    """For an untraced tensor, the dtype that traced ones of its rank share. A new loss is never rounded."""
    alike = [target[1] for target, traced in zip(spec.targets, spec.ranks, strict=False) if traced == rank]
    agreed = rank > 0 and alike and all(precision == alike[0] for precision in alike)
    return spec.layout, alike[0] if agreed else None


def _restored(tensor: Tensor, target: Target, autocast: str) -> Tensor:
    layout, precision = target
    if target == KEEP or tensor.layout != torch.strided:
        return tensor
    dtype = tensor.dtype
    if precision and dtype in PRECISION_OF and current_autocast(tensor.device.type) == autocast:
        dtype = DTYPES[precision]  # type: ignore[index]
    if layout is None:
        return tensor.to(dtype)
    rank = tensor.dim()
    wanted = memory_format(layout, rank)
    if tensor.is_contiguous(memory_format=wanted) and (rank not in (4, 5) or layout_of(tensor) == layout):
        return tensor.to(dtype)
    return hold_gradient(tensor).to(dtype, memory_format=wanted, copy=True)


def patch_boundary(module: nn.Module, side: str, spec: BoundarySpec) -> None:
    attach(module, "forward", _restoring_input if side == "input" else _restoring_output, spec)


def _restoring_input(module: nn.Module, spec: BoundarySpec, inner: Inner, *args: Any, **kwargs: Any) -> Any:
    if not spec.switch.is_off():
        args, kwargs = restore((args, kwargs), spec)
    return call_inner(module, "forward", inner, args, kwargs)


def _restoring_output(module: nn.Module, spec: BoundarySpec, inner: Inner, *args: Any, **kwargs: Any) -> Any:
    output = call_inner(module, "forward", inner, args, kwargs)
    return output if spec.switch.is_off() else restore(output, spec)


def guard_hooks(layer: nn.Module, takes: BoundarySpec, gives: BoundarySpec) -> None:
    """Make the user's hooks on `layer` see stock's forms, by running ahead of them."""
    _remove_guards(layer._forward_pre_hooks)
    _remove_guards(layer._forward_hooks)
    layer.register_forward_pre_hook(functools.partial(_before_hooks, takes), prepend=True)
    layer.register_forward_hook(functools.partial(_after_forward, gives), prepend=True)


def is_guarded(layer: nn.Module) -> bool:
    return all(
        _is_guard(next(iter(hooks.values()), None))
        for hooks in (layer._forward_pre_hooks, layer._forward_hooks)
    )


def unguard_hooks(layer: nn.Module) -> None:
    _remove_guards(layer._forward_pre_hooks)
    _remove_guards(layer._forward_hooks)


def _is_guard(hook: object) -> bool:
    return getattr(hook, "func", None) in (_before_hooks, _after_forward)


def _remove_guards(hooks: dict[int, Any]) -> None:
    for key in [key for key, hook in hooks.items() if _is_guard(hook)]:
        del hooks[key]


def _before_hooks(spec: BoundarySpec, layer: nn.Module, args: tuple[Any, ...]) -> Any:
    if spec.switch.is_off() or not args or not _is_watched(layer):
        return None
    return (restore(args[0], spec), *args[1:])


def _after_forward(spec: BoundarySpec, layer: nn.Module, args: tuple[Any, ...], output: Any) -> Any:
    if spec.switch.is_off() or not _is_watched(layer):
        return None
    return restore(output, spec)


def _is_watched(layer: nn.Module) -> bool:
    return torch.compiler.is_compiling() or has_user_hooks(layer)
