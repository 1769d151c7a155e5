"""Swap a model's state for aliases and clones, and put everything back afterwards."""

import contextlib
import threading
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.autograd.graph import Node
from torch.optim.optimizer import register_optimizer_step_pre_hook

from autotune.errors import AutotuneError
from autotune.replay.snapshot import Snapshot
from autotune.signals import uninterrupted
from autotune.torch_utils.device import Device
from autotune.torch_utils.modules import eager, wrapped


@contextlib.contextmanager
def isolated_state(model: nn.Module, device: Device, arguments: object = ()) -> Iterator[None]:
    """Within this block the model may be run, patched and differentiated freely.

    Parameters are swapped for aliases of the same memory, so that no gradient, hook or DDP reducer of the
    real ones is reached. Buffers are swapped for clones. A forward pass can still write through `.data` or
    to plain attributes and helper objects, also those among the `arguments`, so those are restored from
    copies on the host.
    """
    modules = list(model.modules())
    snapshot = Snapshot(model, arguments)
    try:
        with contextlib.ExitStack() as stack:
            stack.enter_context(device.keeping_random_state())
            stack.enter_context(eager())
            stack.enter_context(torch.inference_mode(False))
            stack.enter_context(torch.enable_grad())
            stack.enter_context(
                register_optimizer_step_pre_hook(partial(_refuse_step, threading.get_ident()))
            )
            if torch.distributed.is_available() and torch.distributed.is_initialized():
                # SyncBatchNorm and most other code ask this before they start a collective.
                stack.enter_context(wrapped(torch.distributed, "is_initialized", lambda original: False))
            _swap(modules)
            yield
    finally:
        with uninterrupted():
            snapshot.restore()


def graph_nodes(roots: Iterable[Tensor]) -> set[Node]:
    pending = [root.grad_fn for root in roots if root.grad_fn is not None]
    seen = set(pending)
    while pending:
        for node, _ in pending.pop().next_functions:
            if node is not None and node not in seen:
                seen.add(node)
                pending.append(node)
    return seen


def is_reentrant_checkpoint(node: Node) -> bool:
    return node.name() == "CheckpointFunctionBackward"


def _refuse_step(thread: int, optimizer: torch.optim.Optimizer, args: Any, kwargs: Any) -> None:
    if threading.get_ident() == thread:
        raise AutotuneError("The example steps an optimizer. It must only compute the loss.")


def _swap(modules: list[nn.Module]) -> None:
    aliases: dict[int, Any] = {}  # Tied tensors stay tied.
    for module in modules:
        if hasattr(module, "training_step") and hasattr(module, "log_dict"):
            vars(module).update(log=_silent, log_dict=_silent)
        for table in (module._parameters, module._buffers):
            for name, tensor in list(table.items()):
                if tensor is not None:
                    if id(tensor) not in aliases:
                        aliases[id(tensor)] = (tensor, _alias(tensor))
                    table[name] = aliases[id(tensor)][1]


def _silent(*args: Any, **kwargs: Any) -> None:
    pass


def _alias(tensor: Any) -> Tensor:
    if nn.parameter.is_lazy(tensor):
        lazy: Any = type(tensor)
        return lazy(tensor.requires_grad, tensor.data.device, tensor.data.dtype)
    if not isinstance(tensor, nn.Parameter):
        return tensor.detach().clone()
    if type(tensor).__name__ in ("DTensor", "FlatParameter"):
        raise AutotuneError("Sharded parameters cannot be tuned. Tune the model before it is sharded.")
    alias = nn.Parameter(tensor.data, tensor.requires_grad)
    vars(alias).update(vars(tensor))
    return alias
