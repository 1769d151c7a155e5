"""A network is an outermost call of a module that runs layers. This file finds and describes such calls."""

import inspect
from collections.abc import Mapping
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn

from autotune.core.graph import Call
from autotune.layers import kind_of
from autotune.torch_utils.code import is_named
from autotune.torch_utils.device import current_autocast
from autotune.torch_utils.modules import ancestors
from autotune.torch_utils.tensors import copy_tensors

_FRAMEWORKS = ("torch.", "lightning.", "pytorch_lightning.", "lightning_fabric.")
_TRAINS = frozenset({"backward", "manual_backward", "zero_grad"})  # A method that names these is no network.


def entrances(modules: Mapping[str, nn.Module]) -> set[tuple[str, str]]:
    """The methods that may enclose a network. `net.encode(x)` bypasses hooks, so hooks will not do."""
    layers = {name for name, module in modules.items() if kind_of(module)}
    holders: dict[str, type] = {
        holder: type(modules[holder]) for name in layers for holder in ancestors(name)[1:]
    }
    # A layer's other methods stay as they are, since a hand-written norm is recognised by what it reads.
    found = {(name, method) for name, cls in holders.items() for method in _methods(cls)}
    return found | {(name, "forward") for name in layers}


def gives_way(module: nn.Module, method: str) -> bool:
    """Whether a call of this method that only wraps one call of a network leaves the title to that one."""
    return method != "forward" or is_named(type(module), "LightningModule")


def describe(name: str, module: nn.Module, method: str, arguments: Any, device_type: str) -> Call:
    """The call as it begins, with its tensors on the host."""
    args, kwargs = copy_tensors(_parked, arguments)
    parts = list(module.modules())
    return Call(
        name,
        method,
        args,
        kwargs,
        current_autocast(device_type),
        torch.is_grad_enabled(),
        modes=[(part, part.training) for part in parts],
        learning=[
            (part, key, parameter.requires_grad)
            for part in parts
            for key, parameter in part._parameters.items()
            if parameter is not None
        ],
        backward=set(),
        default_dtype=torch.get_default_dtype(),
    )


def identity(call: Call) -> tuple[str, str, bool]:
    """Equal for calls of one network in one mode."""
    return call.module, call.method, call.modes[0][1]


def evaluations(calls: list[Call]) -> list[Call]:
    """The eval-mode calls of layers that also train, such as a preview. A recipe serves one mode."""
    training = {id(part) for call in calls for part, mode in call.modes if mode and kind_of(part)}
    found = [
        call
        for call in calls
        if call.backward == set() and any(id(part) in training for part, mode in call.modes if not mode)
    ]
    return found if len(found) < len(calls) else []


def _parked(tensor: Tensor) -> Tensor:
    with torch.inference_mode(False):
        copy = tensor.detach().to("cpu", copy=True).requires_grad_(tensor.requires_grad)
    copy.autotune_home = tensor.device  # type: ignore[attr-defined]
    return copy


@cache
def _methods(cls: type) -> tuple[str, ...]:
    if issubclass(cls, torch.jit.ScriptModule):
        return ()
    names = {"forward"}
    if not is_named(cls, "LightningModule"):  # Its other methods log and step optimizers.
        for base in cls.__mro__:
            if not base.__module__.startswith(_FRAMEWORKS):
                names.update(
                    name for name in vars(base) if not name.startswith("_") and _is_network(cls, name)
                )
    return tuple(sorted(names))


def _is_network(cls: type, name: str) -> bool:
    function = inspect.getattr_static(cls, name)
    if not inspect.isfunction(function) or hasattr(nn.Module, name):
        return False
    return not _TRAINS.intersection(inspect.unwrap(function).__code__.co_names)
