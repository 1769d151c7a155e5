"""Isolate a model's state, get its calls ready to replay, and trace its dataflow."""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import Tensor, nn

from autotune.core.graph import Call, Graph
from autotune.core.options import Options, autocast_of
from autotune.errors import AutotuneError, cause
from autotune.layers import kind_of
from autotune.layers.pins import require_known_kernels
from autotune.patch.install import uninstall
from autotune.patch.weights import restore_weights
from autotune.replay.aliases import isolated_state
from autotune.replay.guard import StepGuard
from autotune.replay.replayer import Replayer
from autotune.torch_utils.device import Device, autocast, device_of
from autotune.torch_utils.modules import is_compiled, named_modules
from autotune.torch_utils.tensors import map_tensors, tensors_in
from autotune.trace import Capture, Recorder, build_graph
from autotune.trace.record import Recording
from autotune.trace.shortcut import quick_convolutions


class OutOfMemory(AutotuneError):
    """Stock's own step does not fit beside what else is on the device."""


@dataclass(frozen=True)
class Session:
    """A traced model, whose state is isolated from the user's for as long as the session lasts."""

    model: nn.Module
    modules: dict[str, nn.Module]
    device: Device
    replayer: Replayer
    graph: Graph
    compiled: bool
    batch_part: int  # The calls have 1 / batch_part of the example's batch.
    step_seconds: float | None  # Of the real training step, where one was seen.


@dataclass(frozen=True)
class Captured:
    """Calls that were seen in real training steps, and how long such a step took."""

    calls: list[Call]
    step_seconds: float | None = None


def require_valid(model: nn.Module, options: Options) -> None:
    """Raise for options that do not suit this model."""
    modules = named_modules(model)
    if device_of(model).torch.type == "mps":
        raise AutotuneError(
            "The model is on mps, which has no fp64 to check accuracy with. Tune on cuda or cpu."
        )
    options.require_consistent(modules, [kind.name for kind in map(kind_of, modules.values()) if kind])
    require_known_kernels(options.pin)


@contextlib.contextmanager
def session(model: nn.Module, example: Any, options: Options, batch_part: int = 1) -> Iterator[Session]:
    require_valid(model, options)
    device, compiled, captured = device_of(model), is_compiled(model), isinstance(example, Captured)
    arguments = [(call.args, call.kwargs) for call in example.calls] if captured else example
    with isolated_state(model, device, arguments), autocast(device.torch.type, "fp32"):
        modules = named_modules(model)
        restore_weights(modules.values())  # A recipe that is already on the model is no part of stock.
        uninstall(modules.values())
        try:
            with _no_collectives(device), quick_convolutions(device):
                calls = example.calls if captured else _calls(model, example, options, device)
                calls = [_adapted(call, batch_part, options.inference) for call in calls]
                replayer, recording = _record(modules, calls, device)
        except AutotuneError:
            raise
        except Exception as error:
            kind = OutOfMemory if device.recover(error).cause == "out of memory" else AutotuneError
            raise kind(f"The model does not run on the example: {cause(error)}") from error
        graph = build_graph(recording, modules, options.exclude)
        step_seconds = example.step_seconds if captured and batch_part == 1 else None
        yield Session(model, modules, device, replayer, graph, compiled, batch_part, step_seconds)


def _record(
    modules: dict[str, nn.Module], calls: list[Call], device: Device, plain: bool = True
) -> tuple[Replayer, Recording]:
    """Subclasses of Tensor are replayed as plain tensors, unless the model needs what the subclass adds."""
    replayer = Replayer(modules, calls, device, plain=plain)
    try:
        recording = Recorder(modules, device.torch.type).record(calls, replayer.forward)
    except (AttributeError, TypeError, AssertionError):
        if not plain or all(
            type(x) is Tensor for call in calls for x in tensors_in((call.args, call.kwargs))
        ):
            raise
        return _record(modules, calls, device, plain=False)
    device.synchronize()
    return replayer, recording


def _adapted(call: Call, batch_part: int, inference: bool) -> Call:
    """The call without gradients for inference, and on a part of its batch where memory is short."""
    call = replace(call, grad=False) if inference else call
    tensors = tensors_in((call.args, call.kwargs))
    batch = max(tensors, key=Tensor.numel).shape[:1] if tensors else ()
    if batch_part == 1 or not batch:
        return call

    def cut(tensor: Tensor) -> Tensor:
        if tensor.shape[:1] != batch:
            return tensor
        part = tensor[: max(1, len(tensor) // batch_part)]
        vars(part).update(vars(tensor))  # A captured tensor records its device there.
        return part

    args, kwargs = map_tensors(cut, (call.args, call.kwargs))
    return replace(call, args=args, kwargs=kwargs)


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
        with autocast(device.torch.type, setting), torch.set_grad_enabled(not options.inference):
            loss = example(model)
        capture.differentiate(loss)
    for parameter in model.parameters():
        parameter.grad = None
    return capture.calls
