"""Take a call's arguments or results apart into tensors and a description of everything else."""

import copy
import dataclasses
import enum
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

CONSTANTS = (
    type(None),
    bool,
    int,
    float,
    complex,
    str,
    bytes,
    enum.Enum,
    torch.dtype,
    torch.device,
    np.number,
    np.bool_,
)


class Obstacle(Exception):
    """Why a call cannot be replayed. The message completes a sentence about the network: "It ..."."""


class Flat(NamedTuple):
    structure: tuple[Hashable, ...]  # Equal for two trees that differ only in their tensors' values.
    tensors: list[Tensor]  # Each tensor once, however often it occurs.


def flatten(tree: Any) -> Flat:
    """Raises `Obstacle` for an object whose changes could go unnoticed."""
    structure: list[Any] = []
    tensors: dict[int, Tensor] = {}
    _visit(tree, structure, tensors)
    return Flat(tuple(structure), list(tensors.values()))


def _visit(value: Any, structure: list[Any], tensors: dict[int, Tensor]) -> None:
    inner: Iterable[Any] = ()
    if is_plain(value):
        if id(value) in tensors:
            structure.append(list(tensors).index(id(value)))
        else:
            tensors[id(value)] = value
            structure.append((value.shape, value.stride(), value.dtype, value.device, value.requires_grad))
    elif isinstance(value, CONSTANTS):
        structure.append((type(value), value))
    elif isinstance(value, list | tuple):
        structure.append((type(value), len(value)))
        inner = value
    elif isinstance(value, dict):
        structure.append((type(value), *value))
        inner = [*value.values(), getattr(value, "__dict__", None)]
    elif dataclasses.is_dataclass(value) and not isinstance(value, type) and hasattr(value, "__dict__"):
        structure.append(type(value))
        inner = [vars(value)]
    else:
        kind = "sparse or nested tensor" if type(value) is Tensor else type(value).__name__
        raise Obstacle(f"takes or returns a {kind}")
    for item in inner:
        _visit(item, structure, tensors)


def is_plain(value: object) -> bool:
    if not isinstance(value, Tensor) or type(value) not in (Tensor, nn.Parameter):
        return False
    return value.layout == torch.strided and not value.is_nested


def substituted(tree: Any, old: list[Tensor], new: Iterable[Tensor]) -> Any:
    """A copy of `tree` that shares no container with it, and has `new` tensors in the place of the `old`."""
    return copy.deepcopy(tree, dict(zip(map(id, old), new, strict=True)))
