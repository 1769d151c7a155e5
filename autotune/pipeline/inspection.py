"""What a model offers to the tuner, found without timing anything and if possible without any memory."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor, nn
from torch._subclasses.fake_tensor import FakeTensorMode

from autotune.core.options import Options
from autotune.errors import cause
from autotune.pipeline.session import Session, session
from autotune.recipe.trace import Trace
from autotune.torch_utils.tensors import map_tensors, memory_format
from autotune.trace import Recorder
from autotune.trace.record import Op


@dataclass
class Inspection:
    trace: Trace
    chains: dict[str, tuple[list[str], str]]
    drops: list[dict[str, str]] = field(default_factory=list)  # Where channels_last falls back to NCHW.
    channels_last_fails: str | None = None


def inspect_model(model: nn.Module, example: Any, options: Options) -> Inspection:
    with session(model, example, options) as traced:
        found = Inspection(traced.graph.trace, traced.graph.chains)
        try:
            found.drops = _layout_drops(traced)
        except (RuntimeError, ValueError, AssertionError) as error:
            found.channels_last_fails = cause(error)
    return found


@contextlib.contextmanager
def faked(model: nn.Module, example: Any, device: torch.device) -> Iterator[Any]:
    """Turn a model that was built on the meta device into a fake one on `device`. Gives the fake example.

    Unlike meta tensors, fake ones follow the device's own rules for autocast and for layouts.
    """
    twins: dict[int, tuple[Tensor, Tensor]] = {}

    def fake(tensor: Tensor) -> Tensor:
        if id(tensor) not in twins:
            twin = torch.empty_strided(tensor.shape, tensor.stride(), dtype=tensor.dtype, device=device)
            learning = isinstance(tensor, nn.Parameter)
            twins[id(tensor)] = tensor, nn.Parameter(twin, tensor.requires_grad) if learning else twin
        return twins[id(tensor)][1]

    with FakeTensorMode(allow_non_fake_inputs=True):
        for module in model.modules():
            tables: tuple[dict[str, Any], ...] = (module._parameters, module._buffers, vars(module))
            for table in tables:
                table.update(
                    {name: fake(value) for name, value in table.items() if isinstance(value, Tensor)}
                )
        yield map_tensors(fake, example)


def _layout_drops(traced: Session) -> list[dict[str, str]]:
    """Run with the channels_last switch, and list the ops that take NHWC and give NCHW."""
    for module in traced.modules.values():
        for name, weight in module._parameters.items():
            if weight is not None and weight.dim() in (4, 5):
                moved = weight.detach().clone(memory_format=memory_format("nhwc", weight.dim()))
                module._parameters[name] = nn.Parameter(moved, weight.requires_grad)
    with traced.replayer.switched("nhwc", None):
        recorder = Recorder(traced.modules, traced.device.torch.type)
        recording = recorder.record(traced.replayer.calls, traced.replayer.forward)
    drops = {}
    for op in recording.events:
        if not isinstance(op, Op) or op.visit is None or not op.outputs:
            continue
        output = recording.values[op.outputs[0]]
        sources = [recording.values[index] for index in op.inputs]
        arrives = any(value.form and value.form.layout == "nhwc" and value.producer for value in sources)
        copied = all(value.family != output.family for value in sources)
        distinct = len(output.shape) in (4, 5) and output.shape[1] > 1 and max(output.shape[2:]) > 1
        if arrives and copied and distinct and output.dense and output.form and output.form.layout == "nchw":
            drops[op.visit.name, op.call.name] = {"module": op.visit.name, "op": op.call.name}
    return list(drops.values())
