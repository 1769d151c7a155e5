"""Call the real networks again. Only the comparisons with CUDA graphs and with the compiler need that."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any

import torch
from torch import Tensor, nn

from autotune.core.graph import Call
from autotune.recording.cuts import GRADIENT_SCALE
from autotune.recording.isolation import isolated_state
from autotune.recording.player import Player
from autotune.torch_utils.autograd import graph_nodes, is_reentrant_checkpoint
from autotune.torch_utils.device import Device, autocast, has_process_group
from autotune.torch_utils.modules import parameters_of
from autotune.torch_utils.noise import noise_like
from autotune.torch_utils.tensors import copy_tensors, hidden_tensors, layout_of, tensors_in


@contextlib.contextmanager
def live_calls(model: nn.Module, player: Player) -> Iterator["Caller"]:
    """Within this block the recorded calls can be made on the isolated model. No other rank takes part."""
    calls = player.recording.calls
    with isolated_state(model, player.device, [(call.args, call.kwargs) for call in calls]), _without_ranks():
        yield Caller(player.modules, calls, player.device)


@contextlib.contextmanager
def _without_ranks() -> Iterator[None]:
    """Code that asks finds no process group. Code that does not ask raises, instead of waiting for ever."""
    if not has_process_group():
        yield
        return
    members = torch.distributed.GroupMember
    world, members.WORLD = members.WORLD, None
    try:
        yield
    finally:
        members.WORLD = world


class Caller:
    """Makes the networks' calls, forward and backward, with made-up gradients for their outputs."""

    def __init__(self, modules: Mapping[str, nn.Module], calls: list[Call], device: Device) -> None:
        self.modules, self.calls, self.device = modules, calls, device
        self._inputs = {id(call): copy_tensors(_fetched, (call.args, call.kwargs)) for call in calls}
        self._gradients: dict[tuple[object, ...], Tensor] = {}
        self._reentrant: dict[int, bool] = {}
        self._own: dict[int, list[nn.Parameter]] = {}
        # With one state for all calls, as is usual, a step spends no time on setting it.
        self._states_differ = _differ(calls)
        for call in calls:
            _set_state(call)

    def forward(self, call: Call) -> Any:
        return self._forward(call, [])

    def step(self) -> None:
        """Every call, forward and backward."""
        for call in self.calls:
            leaves: list[Tensor] = []
            output = self._forward(call, leaves)
            roots = [
                tensor
                for index, tensor in enumerate([*tensors_in(output), *hidden_tensors(output)])
                if tensor.grad_fn is not None and (call.backward is None or index in call.backward)
            ]
            del output
            if roots:
                self._backward(call, roots, leaves)

    def _forward(self, call: Call, leaves: list[Tensor]) -> Any:
        if self._states_differ:
            _set_state(call)

        def fresh(tensor: Tensor) -> Tensor:
            """A copy, since a network may write to its input."""
            if tensor.requires_grad:
                leaves.append(tensor)
            return tensor.clone()

        module = self.modules[call.module]
        function = module if call.method == "forward" else getattr(module, call.method)
        with torch.set_grad_enabled(call.grad):
            args, kwargs = copy_tensors(fresh, self._inputs[id(call)])
            default_dtype = torch.get_default_dtype()
            try:
                torch.set_default_dtype(call.default_dtype or default_dtype)
                with autocast(self.device.torch.type, call.autocast):
                    return function(*args, **kwargs)
            finally:
                torch.set_default_dtype(default_dtype)
                torch.clear_autocast_cache()

    def _backward(self, call: Call, roots: list[Tensor], leaves: list[Tensor]) -> None:
        if id(call) not in self._reentrant:
            self._reentrant[id(call)] = any(map(is_reentrant_checkpoint, graph_nodes(roots)))
            self._own[id(call)] = list(parameters_of(self.modules[call.module]))
        leaves += [parameter for parameter in self._own[id(call)] if parameter.requires_grad]
        # Naming the inputs keeps gradients from tensors that are not ours; reentrant checkpoints forbid it.
        inputs = None if self._reentrant[id(call)] else leaves
        try:
            if leaves:
                with autocast(self.device.torch.type, "fp32"):
                    torch.autograd.backward(roots, [self._gradient(root) for root in roots], inputs=inputs)
        finally:
            for leaf in leaves:
                leaf.grad = None

    def _gradient(self, output: Tensor) -> Tensor:
        key = (output.shape, output.dtype, layout_of(output))
        if key not in self._gradients:
            self._gradients[key] = noise_like(output.detach()).mul_(GRADIENT_SCALE)
        return self._gradients[key]


def _fetched(tensor: Tensor) -> Tensor:
    """It keeps its class, since graphs and the compiler may refuse a subclass."""
    home = getattr(tensor, "autotune_home", tensor.device)
    return tensor.detach().to(home).requires_grad_(tensor.requires_grad)


def _set_state(call: Call) -> None:
    for module, training in call.modes:
        vars(module)["training"] = training
    for module, name, learning in call.learning:
        if (parameter := module._parameters.get(name)) is not None:
            parameter.requires_grad = learning


def _differ(calls: list[Call]) -> bool:
    states: dict[tuple[int, str], bool] = {}
    for call in calls:
        for module, name, state in (*((m, "", mode) for m, mode in call.modes), *call.learning):
            if states.setdefault((id(module), name), state) != state:
                return True
    return False
