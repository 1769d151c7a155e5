"""Two shortcuts past `__torch_function__`, for activations that are PyTorch's own modules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

from torch import nn

from autotune.kernels import Activation
from autotune.patch.deferred import StandIn
from autotune.patch.norms import NormPatch
from autotune.patch.source import STOCK_METHODS
from autotune.patch.wrappers import Args, Inner, Kwargs, Patch, patches

_RELU, _RELU6, _SILU, _HARDSWISH = map(Activation, ("relu", "relu6", "silu", "hardswish"))
# What each of these modules computes. None where its settings make it something else.
_ACTIVATIONS: dict[type, Callable[[Any], Activation | None]] = {
    nn.ReLU: lambda module: _RELU,
    nn.ReLU6: lambda module: _RELU6 if (module.min_val, module.max_val) == (0, 6) else None,
    nn.LeakyReLU: lambda module: Activation("leaky_relu", float(module.negative_slope)),
    nn.SiLU: lambda module: _SILU,
    nn.Hardswish: lambda module: _HARDSWISH,
}


@dataclass(eq=False)
class ActivationPatch(Patch):
    """Hands the activation straight to a norm that waits for it."""

    def run(self, module: Any, inner: Inner, args: Args, kwargs: Kwargs) -> Any:
        # Where a stand-in exists, the survey has found no override of this module's code.
        if args and type(args[0]) is StandIn and (read := _ACTIVATIONS.get(type(module))):
            activation = read(module)
            if activation and (result := args[0].activated(activation, module.inplace)) is not None:
                return result
        return self.stock(module, inner, args, kwargs)


def is_sequence(module: nn.Module) -> bool:
    cls: Any = type(module)
    return STOCK_METHODS.get(cls.forward) == "Sequential.forward" and cls.__iter__ is nn.Sequential.__iter__


def activations_of(module: nn.Module) -> list[nn.Module]:
    """The children of a scope that are worth an `ActivationPatch`."""
    if is_sequence(module):
        return []
    return [
        child for child in module.children() if type(child) in _ACTIVATIONS and "forward" not in vars(child)
    ]


def fusable_children(module: nn.Module, scope: str) -> dict[str, NormPatch]:
    """The norms of a plain sequence that an activation follows, by their keys. They need no stand-in."""
    if not is_sequence(module):
        return {}
    found = {}
    for (key, child), (_, following) in pairwise(module._modules.items()):
        if child is not None and type(following) in _ACTIVATIONS and not patches(following):  # type: ignore[arg-type]
            match patches(child):
                case [NormPatch(is_direct=True, tail=()) as patch] if patch.scope == scope:
                    found[key] = patch
    return found


def run_sequence(module: nn.Module, fusable: Mapping[str, NormPatch], x: Any) -> Any:
    """`nn.Sequential.forward`, for a module in which the survey found no hook and no other foreign code."""
    children: Any = iter(module._modules.items())
    for key, child in children:
        patch = fusable.get(key)
        if patch is None:
            x = child(x)
            continue
        following, y = next(children)[1], None
        read = _ACTIVATIONS.get(type(following))
        usual = child.training is patch.training and type(child.__dict__.get("forward")) is partial
        if usual and read and (activation := read(following)) and patch.is_plain(child, x):
            y = patch.direct(child, x, None, activation)
        x = following(child(x)) if y is None else y
    return x
