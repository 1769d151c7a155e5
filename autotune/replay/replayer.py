"""Make the captured calls."""

import contextlib
import copy
import dataclasses
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from autotune.core.graph import Call
from autotune.plan import Layout, Precision
from autotune.replay.aliases import graph_nodes, is_reentrant_checkpoint
from autotune.torch_utils.device import Device, autocast
from autotune.torch_utils.noise import noise_like
from autotune.torch_utils.tensors import (
    hidden_tensors,
    layout_of,
    map_tensors,
    memory_format,
    tensors_in,
    widened,
)

_GRADIENT_SCALE = 2.0**-4  # Far from both ends of fp16's range, also after summing over a batch.


class Replayer:
    """Makes the captured calls again, forward and backward. Use it only inside `isolated_state`."""

    def __init__(
        self, modules: Mapping[str, nn.Module], calls: list[Call], device: Device, *, plain: bool = True
    ) -> None:
        """With `plain`, subclasses of Tensor are replayed as plain tensors, which take the same kernels."""
        self.modules, self.calls, self.device = modules, calls, device
        fetch = partial(_fetched, plain=plain)
        self._inputs = {id(call): _copied(fetch, (call.args, call.kwargs)) for call in calls}
        self._gradients: dict[tuple[object, ...], Tensor] = {}
        self._reentrant: dict[int, bool] = {}
        self._own: dict[int, list[nn.Parameter]] = {}
        self._setting: Precision | None = None
        self._layout: Layout | None = None
        # With one state for all calls, as is usual, a step spends no time on setting it.
        self._states_differ = _differ(calls)
        for call in calls:
            _set_state(call)

    @contextlib.contextmanager
    def switched(self, layout: Layout | None, setting: Precision | None) -> Iterator[None]:
        """Within this block, inputs are in `layout` and `setting` replaces each call's autocast."""
        self._layout, self._setting = layout, setting
        try:
            yield
        finally:
            self._layout = self._setting = None
            self._gradients.clear()

    def forward(self, call: Call, *, grad: bool = True) -> Any:
        return self._forward(call, [], grad)

    def step(self) -> None:
        """Every call, forward and backward."""
        for call in self.calls:
            leaves: list[Tensor] = []
            output = self._forward(call, leaves, grad=True)
            roots = [
                tensor
                for index, tensor in enumerate([*tensors_in(output), *hidden_tensors(output)])
                if tensor.grad_fn is not None and (call.backward is None or index in call.backward)
            ]
            del output
            if roots:
                self._backward(call, roots, leaves)

    def _forward(self, call: Call, leaves: list[Tensor], grad: bool) -> Any:
        if self._states_differ:
            _set_state(call)

        def fresh(tensor: Tensor) -> Tensor:
            """A copy, since a network may write to its input."""
            if tensor.requires_grad:
                leaves.append(tensor)
            if self._layout and tensor.is_floating_point() and tensor.dim() in (4, 5):
                tensor = tensor.clone(memory_format=memory_format(self._layout, tensor.dim()))
            else:
                tensor = tensor.clone()
            return widened(tensor) if self._setting == "fp32" != call.autocast else tensor

        module = self.modules[call.module]
        function = module if call.method == "forward" else getattr(module, call.method)
        with torch.set_grad_enabled(call.grad and grad):
            args, kwargs = _copied(fresh, self._inputs[id(call)])
            default_dtype = torch.get_default_dtype()
            try:
                torch.set_default_dtype(call.default_dtype or default_dtype)
                with autocast(self.device.torch.type, self._setting or call.autocast):
                    return function(*args, **kwargs)
            finally:
                torch.set_default_dtype(default_dtype)
                torch.clear_autocast_cache()

    def _backward(self, call: Call, roots: list[Tensor], leaves: list[Tensor]) -> None:
        if id(call) not in self._reentrant:
            self._reentrant[id(call)] = any(map(is_reentrant_checkpoint, graph_nodes(roots)))
            self._own[id(call)] = list(self.modules[call.module].parameters())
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
            self._gradients[key] = noise_like(output.detach()).mul_(_GRADIENT_SCALE)
        return self._gradients[key]


def _fetched(tensor: Tensor, plain: bool) -> Tensor:
    home, needs_grad = getattr(tensor, "autotune_home", tensor.device), tensor.requires_grad
    if plain and type(tensor) is not Tensor and type(tensor).__torch_dispatch__ is Tensor.__torch_dispatch__:
        with torch._C.DisableTorchFunctionSubclass():
            tensor = tensor.as_subclass(Tensor)
    return tensor.detach().to(home).requires_grad_(needs_grad)


def _copied(change: Callable[[Tensor], Tensor], tree: Any) -> Any:
    """Like `map_tensors`, but every list and dict is new, since a network may write into its arguments."""
    if isinstance(tree, Tensor):
        return change(tree)
    if isinstance(tree, list | tuple):
        items = [_copied(change, item) for item in tree]
        return type(tree)(*items) if hasattr(tree, "_fields") else type(tree)(items)
    if isinstance(tree, dict) and not dataclasses.is_dataclass(tree):
        twin = copy.copy(tree)
        for key, item in tree.items():
            twin[key] = _copied(change, item)
        return twin
    return map_tensors(change, tree)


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
