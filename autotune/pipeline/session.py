"""Get a step's recording, a player for it, and the graph of its layers."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import torch
from torch import nn

from autotune.core.graph import Graph
from autotune.core.options import Options
from autotune.errors import AutotuneError, cause
from autotune.layers import kind_of
from autotune.layers.pins import require_known_kernels
from autotune.recording import Player, Recording
from autotune.recording.example import has_batch, record_example
from autotune.recording.graph import build_graph, forward_passes
from autotune.recording.isolation import isolated_state
from autotune.recording.smaller import can_be_cut, on_part_of_batch
from autotune.torch_utils.device import Device, autocast, device_of
from autotune.torch_utils.modules import is_compiled, named_modules, require_unsharded


class OutOfMemory(AutotuneError):
    """Stock's own step does not fit beside what else is on the device."""


@dataclass(frozen=True)
class Session:
    """A recorded step, ready to be played. The model is only read."""

    model: nn.Module
    modules: dict[str, nn.Module]
    device: Device
    player: Player
    graph: Graph
    compiled: bool
    batch_part: int  # The step has 1 / batch_part of the example's batch.
    was_debugged: bool  # Anomaly detection was on. It is off for as long as the session lasts.


def require_valid(model: nn.Module, options: Options) -> None:
    """Raise for options that do not suit this model."""
    modules = named_modules(model)
    if device_of(model).torch.type == "mps":
        raise AutotuneError(
            "The model is on mps, which has no fp64 to check accuracy with. Tune on cuda or cpu."
        )
    require_unsharded(model)
    options.require_consistent(modules, [kind.name for kind in map(kind_of, modules.values()) if kind])
    require_known_kernels(options.pin)


def has_parts(example: Any) -> bool:
    """Whether a session can be had on a part of the example's batch."""
    return can_be_cut(example) if isinstance(example, Recording) else has_batch(example)


@contextlib.contextmanager
def session(model: nn.Module, example: Any, options: Options, batch_part: int = 1) -> Iterator[Session]:
    """`example` is a `Recording`, or what `tune` takes. The latter is called once."""
    require_valid(model, options)
    device, modules, was_debugged = device_of(model), named_modules(model), torch.is_anomaly_enabled()
    is_recorded = isinstance(example, Recording)
    with (
        device.keeping_random_state(),
        torch.inference_mode(False),
        torch.enable_grad(),
        torch.autograd.set_detect_anomaly(False),
        autocast(device.torch.type, "fp32"),
    ):
        # Lazy layers have their sizes only until the model is put back.
        with contextlib.nullcontext() if is_recorded else isolated_state(model, device, example):
            with _explained(device, "The model does not run on the example"):
                recording = (
                    example if is_recorded else record_example(model, example, options, device, batch_part)
                )
            graph = build_graph(forward_passes(recording), modules, options.exclude)
        with _explained(device, "The recorded step cannot be played"):
            player = Player(recording, modules, device)
        if is_recorded and batch_part > 1:
            player = on_part_of_batch(player, batch_part)
        yield Session(model, modules, device, player, graph, is_compiled(model), batch_part, was_debugged)


@contextlib.contextmanager
def _explained(device: Device, what: str) -> Iterator[None]:
    try:
        yield
    except AutotuneError:
        raise
    except Exception as error:
        kind = OutOfMemory if device.recover(error).cause == "out of memory" else AutotuneError
        raise kind(f"{what}: {cause(error)}") from error
