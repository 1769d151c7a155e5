"""The patch on a call that encloses sites: nothing outside it can tell that a recipe is at work."""

from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils.hooks import RemovableHandle

from autotune.errors import warn
from autotune.patch.boundaries import BoundarySpec, guard_hooks, is_guarded, restore
from autotune.patch.wrappers import Inner, Switch, attach, call_inner
from autotune.plan import Precision
from autotune.torch_utils.device import current_autocast
from autotune.torch_utils.modules import has_hooks, has_user_hooks
from autotune.torch_utils.tensors import (
    DTYPES,
    PRECISION_OF,
    hold_gradient,
    map_tensors,
    shape_text,
    tensors_in,
    widened,
)


@dataclass
class NetworkSpec:
    switch: Switch
    name: str
    method: str
    device_type: str
    training: bool
    weights: Precision | None
    autocast: Precision
    other_ops: Precision | None
    exit: BoundarySpec
    # Each layer, with the forms that a hook on it must see.
    layers: list[tuple[nn.Module, BoundarySpec, BoundarySpec]]
    inputs: list[str] | None  # The traced shapes, until the first call has been compared with them.
    hooked: list[nn.Module] = field(default_factory=list)
    hooks_seen: int = -1


def patch_network(module: nn.Module, spec: NetworkSpec) -> None:
    _watch_hooks(spec)
    attach(module, spec.method, _network, spec)


def input_shapes(args: Any, kwargs: Any) -> str:
    return ", ".join(shape_text(tensor.shape) for tensor in tensors_in((args, kwargs)))


def _network(module: nn.Module, spec: NetworkSpec, inner: Inner, *args: Any, **kwargs: Any) -> Any:
    switch = spec.switch
    if not torch.compiler.is_compiling() and not switch.paused:
        _look_around(module, spec, args, kwargs)
    if switch.is_off():
        return call_inner(module, spec.method, inner, args, kwargs)
    if module.training != spec.training:
        # Frozen layers have the traced flag in both modes, but this mode may take code that was never traced.
        switch.paused += 1
        try:
            return call_inner(module, spec.method, inner, args, kwargs)
        finally:
            switch.paused -= 1

    args, kwargs = map_tensors(_entering, (args, kwargs))
    if spec.other_ops is None or spec.hooked or current_autocast(spec.device_type) != spec.autocast:
        output = call_inner(module, spec.method, inner, args, kwargs)
    elif spec.other_ops == "fp32":
        with torch.autocast(spec.device_type, enabled=False):
            args, kwargs = map_tensors(widened, (args, kwargs))
            output = call_inner(module, spec.method, inner, args, kwargs)
    else:
        with torch.autocast(spec.device_type, DTYPES[spec.other_ops]):
            output = call_inner(module, spec.method, inner, args, kwargs)
    return restore(output, spec.exit)


def _entering(tensor: Tensor) -> Tensor:
    plain = type(tensor) is Tensor and tensor.layout == torch.strided and tensor.dim() > 2
    return hold_gradient(tensor) if plain else tensor


def _look_around(module: nn.Module, spec: NetworkSpec, args: Any, kwargs: Any) -> None:
    """Notice what the user has changed since the recipe was applied."""
    if not getattr(module, "_is_replica", False):
        weight = next(module.parameters(), None)
        spec.switch.recast = weight is not None and PRECISION_OF.get(weight.dtype) != spec.weights
        spec.device_type = spec.device_type if weight is None else weight.device.type
    if spec.hooked or spec.hooks_seen != RemovableHandle.next_id:  # The counter moves with every new hook.
        _watch_hooks(spec)
    if spec.inputs is not None and module.training == spec.training:
        traced, spec.inputs = spec.inputs, None
        differences = []
        if spec.switch.recast:
            differences.append(f"{spec.weights} weights, which have another dtype now, so it runs stock")
        elif (setting := current_autocast(spec.device_type)) != spec.autocast:
            was, now = (name if name != "fp32" else "off" for name in (spec.autocast, setting))
            differences.append(f"the precision of autocast {was}, now {now}, so only its layouts apply")
        if traced and (shapes := input_shapes(args, kwargs)) not in traced:
            differences.append(f"input shape {' or '.join(traced)}, now {shapes}")
        if differences:
            warn(f"The recipe for {spec.name} was measured with {'; and with '.join(differences)}.")


def _watch_hooks(spec: NetworkSpec) -> None:
    spec.hooked = []
    for layer, takes, gives in spec.layers:
        if has_hooks(layer) and has_user_hooks(layer):
            spec.hooked.append(layer)
            if not is_guarded(layer):
                guard_hooks(layer, takes, gives)
    spec.hooks_seen = RemovableHandle.next_id
