"""Record the one call that `tune` makes of the user's example."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from autotune.core.options import Options, autocast_of
from autotune.errors import AutotuneError
from autotune.recording import playable
from autotune.recording.guard import StepGuard
from autotune.recording.recorder import Recorder
from autotune.recording.shortcut import quick_convolutions
from autotune.recording.tape import Recording
from autotune.torch_utils import private
from autotune.torch_utils.device import Device, autocast, has_process_group
from autotune.torch_utils.tensors import copy_tensors, tensors_in


def record_example(
    model: nn.Module, example: Any, options: Options, device: Device, batch_part: int = 1
) -> Recording:
    """Use it inside `isolated_state`. A backward pass is added unless the example has one."""
    step = example if callable(example) and not has_batch(example) else _calling_with(example, batch_part)
    recorder = Recorder(model, inference=options.inference)
    with _alone(device), quick_convolutions(device), contextlib.closing(recorder):
        recorder.begin()
        setting = autocast_of(options.precision)
        with autocast(device.torch.type, setting), torch.set_grad_enabled(not options.inference):
            result = step(model)
        recorder.differentiate(result)
        del result
        recorder.end()
    return recorder.recording()


def has_batch(example: Any) -> bool:
    """Whether the example is the model's arguments, so that a part of its batch can be taken."""
    return isinstance(example, Tensor | list | tuple | Mapping)


def _calling_with(example: Any, batch_part: int) -> Callable[[nn.Module], Any]:
    if not has_batch(example):
        raise AutotuneError(
            "The example must be a tensor, a tuple of arguments, a dict of keyword arguments, or a function "
            f"that takes the model and returns a loss; got {type(example).__name__}."
        )
    kwargs = dict(example) if isinstance(example, Mapping) else {}
    args = () if isinstance(example, Mapping) else example if isinstance(example, tuple) else (example,)
    tensors = tensors_in((args, kwargs))
    batch = max(tensors, key=Tensor.numel).shape[:1] if tensors and batch_part > 1 else ()

    def fresh(tensor: Tensor) -> Tensor:
        """A copy, since a network may write to its input."""
        part = tensor[: max(1, len(tensor) // batch_part)] if batch and tensor.shape[:1] == batch else tensor
        return part.detach().requires_grad_().clone() if tensor.requires_grad else part.clone()

    def step(model: nn.Module) -> Any:
        own_args, own_kwargs = copy_tensors(fresh, (args, kwargs))
        return model(*own_args, **own_kwargs)

    return step


@contextlib.contextmanager
def _alone(device: Device) -> Iterator[None]:
    """The other ranks may not be calling `tune`, so nothing is sent. The process group stays visible."""
    if not has_process_group():
        yield
        return
    with StepGuard(device), _AllRanksAlike():  # The guard refuses any collective that gets past the mode.
        yield


class _AllRanksAlike(TorchFunctionMode):
    """Skips each collective. A gather gets this rank's data from every rank."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if (
            not playable.is_collective(func)
            or kwargs.get("async_op")
            or func.__module__.startswith(private.OPS_MODULE)
        ):
            return func(*args, **kwargs)
        if "all_gather" in func.__name__:
            *outputs, own = tensors_in((args, kwargs))
            for output in outputs:
                output.detach().view(-1, own.numel()).copy_(own.detach().flatten())
        return None
