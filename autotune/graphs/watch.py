"""Watch one of the loop's own eager calls for anything that a replay would leave out."""

import pickle
import random
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.hooks import RemovableHandle

from autotune.graphs.reads import recording
from autotune.graphs.state import State
from autotune.graphs.trees import flatten, is_plain
from autotune.torch_utils import private
from autotune.torch_utils.modules import eager, has_hooks, has_user_hooks
from autotune.torch_utils.private import address

_aten = torch.ops.aten
_INDEXING = (_aten.index.Tensor, _aten.index_put.default, _aten.index_put_.default)
_READS_DATA = {torch.Tag.data_dependent_output, torch.Tag.dynamic_output_shape}


class Watched(NamedTuple):
    output: Any
    state: State
    obstacle: str | None


def watch(
    network: nn.Module, run: Callable[..., Any], args: Any, kwargs: Any, device: torch.device
) -> Watched:
    """Make the call. It is a real one, so nothing has to be undone, whatever it does."""
    state, ops = State(), Ops(device)
    arguments, host_random, hook_count = (
        flatten((args, kwargs)),
        _host_random_state(),
        RemovableHandle.next_id,
    )
    with eager(), recording(state, network, run, arguments.structure), ops:
        output = run(*args, **kwargs)

    if found := ops.obstacle or state.obstacle or hook_obstacle(network, state.modules):
        return Watched(output, state, found)
    buffers = {address(buffer) for buffer in state.tensors("_buffers")}
    buffers -= {address(tensor) for tensor in (*state.loose_tensors, *arguments.tensors)}
    checks = {
        "draws random numbers on the host": _host_random_state() != host_random,
        "changes Python state, such as an attribute or a list": not state.is_unchanged(),
        "changes a list or a dict that it is given": not _is_intact((args, kwargs), arguments),
        "writes in place to an argument, a parameter or a tensor that is no buffer": ops.written - buffers,
        "registers hooks while it runs": RemovableHandle.next_id != hook_count,
    }
    return Watched(output, state, next((reason for reason, found in checks.items() if found), None))


def hook_obstacle(network: nn.Module, modules: Iterable[nn.Module]) -> str | None:
    """Hooks on the network itself run outside its graph, so they are no obstacle."""
    for module in modules:
        if module is not network and has_hooks(module) and has_user_hooks(module):
            return f"has a hook on a {type(module).__name__}"
    return None


def has_saved_tensor_hooks() -> bool:
    """Activation checkpointing and offloading work through these."""
    return private.saved_tensor_hooks(False) is not None


def _host_random_state() -> object:
    return random.getstate(), pickle.dumps(np.random.get_state())


def _is_intact(tree: Any, before: Any) -> bool:
    try:
        structure, tensors = flatten(tree)
    except Exception:
        return False
    return structure == before.structure and list(map(id, tensors)) == list(map(id, before.tensors))


class Ops(private.TorchDispatchMode):
    """Notes the first op that cannot be captured, and the older memory that ops write to."""

    observes_only = True  # Kernels and patches therefore take the path that a capture will record.

    def __init__(self, device: torch.device) -> None:
        super().__init__()
        self.obstacle: str | None = None
        self.written: set[int] = set()
        self._device = device
        self._fresh: set[int] = set()

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        result = func(*args, **kwargs)
        inputs, outputs = _tensors((args, kwargs)), _tensors(result)
        self.obstacle = self.obstacle or self._objection(func, args, kwargs, inputs, outputs)
        self._fresh |= set(map(address, outputs)) - set(map(address, inputs))
        for position, argument in enumerate(private.schema_of(func).arguments):
            if argument.alias_info is not None and argument.alias_info.is_write:
                value = args[position] if position < len(args) else kwargs.get(argument.name)
                self.written |= set(map(address, _tensors(value))) - self._fresh
        return result

    def _objection(
        self, func: Any, args: Any, kwargs: Any, inputs: list[Tensor], outputs: list[Tensor]
    ) -> str | None:
        if func in _INDEXING:
            waits = any(index is not None and index.dtype in (torch.bool, torch.uint8) for index in args[1])
        else:
            waits = func is _aten.is_nonzero.default or not _READS_DATA.isdisjoint(func.tags)
        if waits:
            return f"waits for the device to learn a value or a shape ({func})"
        if "c10d" in func.namespace:
            return f"communicates with other ranks ({func})"
        # Attention returns its seed on the host, beside its results on the device.
        elsewhere = any(tensor.device != self._device and tensor.numel() for tensor in inputs + outputs[:1])
        if elsewhere or func is _aten.lift_fresh.default:
            return f"computes on the host or copies data from or to it ({func})"
        if kwargs.get("generator") is not None:
            return "draws random numbers from a generator of its own"
        if has_saved_tensor_hooks():
            return "checkpoints or offloads its activations"
        return None


def _tensors(tree: Any) -> list[Tensor]:
    return [leaf for leaf in private.tree_leaves(tree) if is_plain(leaf)]
