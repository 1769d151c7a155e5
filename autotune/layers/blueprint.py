"""Describe a small module well enough to run its code on another object."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from types import BuiltinFunctionType, FunctionType
from typing import Any

import torch
from torch import Tensor, nn

_SIMPLE = (type(None), int, float, str, torch.dtype, Enum, FunctionType, BuiltinFunctionType)
_OF_EVERY_MODULE = frozenset(vars(nn.Module())) | {"forward"}
_HIDDEN = _OF_EVERY_MODULE - {"training", "forward"} | {"__dict__"}
_MOST_TENSORS = 4  # A scale, a shift, a mean and a variance.
_LARGEST_EPS = 0.01


@dataclass(frozen=True)
class Blueprint:
    """All that the result of a small module's forward can depend on, apart from its tensors' values."""

    cls: type[nn.Module]
    forward: Callable[..., Any]
    settings: tuple[tuple[str, Any], ...]  # The attributes that are numbers, text and the like.
    shapes: tuple[tuple[str, torch.Size], ...]  # Of the tensors with one value for each channel.
    learned: frozenset[str]  # Those of them that are parameters.
    absent: tuple[str, ...]  # The parameters, buffers and children that are None.
    children: tuple[str, ...]
    others: frozenset[str]  # The attributes that are none of these, and that a probe therefore lacks.


def blueprint_of(module: nn.Module) -> Blueprint | None:
    """None unless the module is built like a norm. Only such a module's code is ever tried out."""
    forward = getattr(type(module), "forward", None)
    if not isinstance(forward, FunctionType) or str(forward.__module__).startswith(
        ("torch.nn.", "torch.jit.")
    ):
        return None
    children = {name: child for name, child in module._modules.items() if child is not None}
    if any(child._modules for child in children.values()):
        return None
    own = {name: value for name, value in vars(module).items() if name not in _OF_EVERY_MODULE}
    held = {**module._parameters, **module._buffers, **module._modules}
    tensors = {name: value for name, value in (own | held).items() if isinstance(value, Tensor)}
    if any(nn.parameter.is_lazy(tensor) or tensor.is_nested for tensor in tensors.values()):
        return None
    shapes = {name: t.shape for name, t in tensors.items() if t.is_floating_point() and t.numel() > 1}
    settings = {name: tuple(v) if type(v) is list else v for name, v in own.items() if is_simple(v)}
    if shapes:
        sizes = {size for shape in shapes.values() for size in (shape.numel(), max(shape))}
        if len(shapes) > _MOST_TENSORS or len(sizes) > 1:
            return None
    elif not any(map(_may_be_eps, (*settings.values(), *forward.__code__.co_consts))):
        return None
    return Blueprint(
        type(module),
        forward,
        tuple(settings.items()),
        tuple(shapes.items()),
        frozenset(name for name in shapes if name in module._parameters or tensors[name].requires_grad),
        tuple(name for name, value in held.items() if value is None),
        tuple(children),
        frozenset((own.keys() | tensors.keys()) - settings.keys() - shapes.keys()) | _HIDDEN,
    )


def is_simple(value: object) -> bool:
    if isinstance(value, tuple | list):
        return all(isinstance(item, _SIMPLE) for item in value)
    return isinstance(value, _SIMPLE)


def _may_be_eps(value: object) -> bool:
    return isinstance(value, float) and 0 < value <= _LARGEST_EPS
