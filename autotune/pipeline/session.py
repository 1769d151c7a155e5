"""A model on loan, with its calls ready to replay and its dataflow traced."""

import contextlib
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from autotune.accuracy.layers import LayerChecker
from autotune.core.graph import Call, Graph
from autotune.core.options import Options, autocast_of
from autotune.errors import AutotuneError, cause
from autotune.kernels import kernel_names
from autotune.patch.install import uninstall
from autotune.patch.weights import restore_weights
from autotune.replay.aliases import isolated_state
from autotune.replay.guard import StepGuard
from autotune.replay.replayer import Replayer
from autotune.torch_utils.device import Device, autocast, device_of
from autotune.torch_utils.modules import is_compiled, kind_of, named_modules
from autotune.trace import Capture, Recorder, build_graph
from autotune.trace.shortcut import quick_convolutions


@dataclass(frozen=True)
class Session:
    model: nn.Module
    modules: dict[str, nn.Module]
    device: Device
    replayer: Replayer
    graph: Graph
    compiled: bool

    def forward_seconds(self) -> float:
        with quick_convolutions(self.device):
            calls, grad = self.replayer.calls, self.graph.differentiates
            return sum(self.device.time(partial(self.replayer.forward, call, grad=grad)) for call in calls)

    def audit(
        self, checker: LayerChecker, *, in_fp32: bool, modules: Mapping[str, nn.Module] | None = None
    ) -> None:
        """Stream the real activations past `checker`, without keeping them for a backward pass."""
        try:
            with (
                self.replayer.switched(None, "fp32" if in_fp32 else None),
                checker.watching(modules or self.modules),
            ):
                for call in self.replayer.calls:
                    self.replayer.forward(call, grad=self.graph.differentiates)
        except RuntimeError as error:
            reason = self.device.recover(error)
            if not in_fp32:
                raise AutotuneError(f"The model's own step fails when it is replayed: {reason}") from error
            self.audit(checker, in_fp32=False, modules=modules)


@dataclass(frozen=True)
class Captured:
    """Calls that were seen in real training steps, and how long such a step took."""

    calls: list[Call]
    step_seconds: float | None = None


def require_valid(model: nn.Module, options: Options) -> None:
    """Raise for options that do not suit this model."""
    modules = named_modules(model)
    options.require_consistent(modules, filter(None, map(kind_of, modules.values())))
    for glob, fixed in options.pin.items():
        for key, known in (("kernel", kernel_names("norm")), ("conv_kernel", kernel_names("conv"))):
            if fixed.get(key, "stock") not in known:
                raise AutotuneError(
                    f"pin[{glob!r}][{key!r}] must be one of {', '.join(known)}; got {fixed[key]!r}."
                )


@contextlib.contextmanager
def session(model: nn.Module, example: Any, options: Options) -> Iterator[Session]:
    require_valid(model, options)
    device, compiled = device_of(model), is_compiled(model)
    with isolated_state(model, device), autocast(device.torch.type, "fp32"):
        modules = named_modules(model)
        restore_weights(modules.values())  # A recipe that is already on the model is no part of stock.
        uninstall(modules.values())
        try:
            with _no_collectives(device), quick_convolutions(device):
                calls = (
                    example.calls
                    if isinstance(example, Captured)
                    else _calls(model, example, options, device)
                )
                replayer = Replayer(modules, calls, device)
                start = time.perf_counter()
                recording = Recorder(modules, device.torch.type).record(calls, replayer.forward)
                device.synchronize()
        except AutotuneError:
            raise
        except Exception as error:
            device.recover(error)
            raise AutotuneError(f"The model does not run on the example: {cause(error)}") from error
        graph = build_graph(recording, modules, options.exclude, time.perf_counter() - start)
        yield Session(model, modules, device, replayer, graph, compiled)


def _no_collectives(device: Device) -> contextlib.AbstractContextManager[object]:
    distributed = torch.distributed.is_available() and torch.distributed.group.WORLD is not None
    return StepGuard(device) if distributed else contextlib.nullcontext()


def _calls(model: nn.Module, example: Any, options: Options, device: Device) -> list[Call]:
    setting = autocast_of(options.precision)
    if isinstance(example, Tensor | list):
        return [Call("", "forward", (example,), {}, setting, True)]
    if isinstance(example, tuple):
        return [Call("", "forward", example, {}, setting, True)]
    if isinstance(example, Mapping):
        return [Call("", "forward", (), dict(example), setting, True)]
    if not callable(example):
        raise AutotuneError(
            "The example must be a tensor, a tuple of arguments, a dict of keyword arguments, or a function "
            f"that takes the model and returns a loss; got {type(example).__name__}."
        )
    capture = Capture(model, device.torch.type)
    with capture.watching():
        with autocast(device.torch.type, setting):
            loss = example(model)
        capture.differentiate(loss)
    for parameter in model.parameters():
        parameter.grad = None
    return capture.calls
