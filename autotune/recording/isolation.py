"""Call the user's own code without leaving a trace on the model.

`tune` does that once, to record its example. After that only the comparisons with CUDA graphs and with the
compiler do. Trials play the recording instead.
"""

import contextlib
import threading
from collections import OrderedDict
from collections.abc import Iterator
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.optim.optimizer import register_optimizer_step_pre_hook

from autotune.errors import AutotuneError
from autotune.patch import hooks, legacy, stand_ins, weights
from autotune.recording.snapshot import Snapshot
from autotune.signals import holding_requests, uninterrupted
from autotune.torch_utils.device import Device
from autotune.torch_utils.modules import eager


@contextlib.contextmanager
def isolated_state(model: nn.Module, device: Device, arguments: object = ()) -> Iterator[None]:
    """Within this block the model may be run, patched and differentiated freely.

    Parameters are swapped for aliases of the same memory, so that no gradient, hook or DDP reducer of the
    real ones is reached. Buffers are swapped for clones. A forward pass can still write through `.data` or
    to plain attributes and helper objects, also those among the `arguments`, so those are restored from
    copies on the host.
    """
    modules = list(model.modules())
    legacy.upgrade(modules)  # A recipe from an old pickle becomes hooks, which can be lifted.
    with holding_requests(), _restored(Snapshot(model, arguments)), contextlib.ExitStack() as stack:
        stack.enter_context(device.keeping_random_state())
        stack.enter_context(eager())
        stack.enter_context(torch.inference_mode(False))
        stack.enter_context(torch.enable_grad())
        stack.enter_context(register_optimizer_step_pre_hook(partial(_refuse_step, threading.get_ident())))
        _swap(modules)
        for module in modules:
            _lift_recipe(module)
        yield


@contextlib.contextmanager
def _restored(snapshot: Snapshot) -> Iterator[None]:
    try:
        yield
    finally:
        with uninterrupted():
            snapshot.restore()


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


def _lift_recipe(module: nn.Module) -> None:
    """A recipe on the model is no part of stock. Unlike `remove`, this changes only what is put back."""
    own = vars(module)
    if any(hooks.attached(module)):
        for name in ("_forward_pre_hooks", "_forward_hooks", "_forward_hooks_always_called"):
            own[name] = OrderedDict(pair for pair in own[name].items() if not isinstance(pair[1], hooks.Hook))
    stand_ins.detach(module)
    if weights.converted([module]):
        own["_state_dict_hooks"] = OrderedDict()
        for alias in weights.stored_weights(module):
            alias.data = alias.data.clone(memory_format=torch.contiguous_format)


def _silent(*args: Any, **kwargs: Any) -> None:
    pass


def _alias(tensor: Any) -> Tensor:
    if nn.parameter.is_lazy(tensor):
        lazy: Any = type(tensor)
        return lazy(tensor.requires_grad, tensor.data.device, tensor.data.dtype)
    if not isinstance(tensor, nn.Parameter):
        return tensor.detach().clone()
    alias = nn.Parameter(tensor.data, tensor.requires_grad)
    vars(alias).update(vars(tensor))
    return alias
