"""How a patch attaches to a module.

A patch is `functools.partial(fn, module, spec, inner)`, stored on the instance under the method's name.
`inner` is what the instance held before, or None. Unlike a closure, a bound method or a swapped class, this
survives hooks, parametrizations, deepcopy, pickle, compilation and export.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeGuard

from torch import nn

from autotune.kernels.context import is_transformed

_REPLICATE = "_replicate_for_data_parallel"

Inner = Callable[..., Any] | None


@dataclass
class Switch:
    """State that all patches of one recipe share. It holds no module, so that a submodule copies alone."""

    paused: int = 0  # Above 0, everything runs stock.
    recast: bool = False  # The weights no longer have the traced dtype, so everything runs stock.

    def is_off(self) -> bool:
        return bool(self.paused) or self.recast or is_transformed()


def attach(module: nn.Module, method: str, fn: Callable[..., Any], spec: object) -> None:
    state = vars(module)
    patch = functools.partial(fn, module, spec, state.get(method))
    vars(patch)["__wrapped__"] = getattr(module, method)  # For `inspect.signature`.
    state[method] = patch
    if _REPLICATE not in state:
        state[_REPLICATE] = functools.partial(_replicate, module, None, None)


def detach(module: nn.Module) -> bool:
    """Remove every patch from `module`. Says whether there was one."""
    state = vars(module)
    methods = [name for name, value in state.items() if is_patch(value)]
    for name in methods:
        value = state.pop(name)
        while is_patch(value):
            value = value.args[2]
        if value is not None:
            state[name] = value
    return bool(methods)


def specs(module: nn.Module) -> list[Any]:
    found = []
    for value in vars(module).values():
        while is_patch(value):
            _, spec, value = value.args
            found.append(spec)
    return found


def is_patch(value: object) -> TypeGuard[functools.partial[Any]]:
    return isinstance(value, functools.partial) and getattr(value.func, "__module__", "").startswith(
        __package__
    )


def call_inner(
    module: nn.Module, method: str, inner: Inner, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Any:
    if inner is not None:
        return inner(*args, **kwargs)
    return getattr(type(module), method)(module, *args, **kwargs)


def _replicate(module: nn.Module, spec: None, inner: None) -> nn.Module:
    """Without this, DataParallel's replicas would compute with the original's weights."""
    replica = call_inner(module, _REPLICATE, None, (), {})

    def rebound(value: Any) -> Any:
        if not is_patch(value):
            return value
        return functools.partial(value.func, replica, value.args[1], rebound(value.args[2]))

    vars(replica).update({name: rebound(value) for name, value in vars(replica).items()})
    return replica
