"""What a model offers to the tuner, found without timing anything and if possible without any memory."""

import contextlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor, nn

from autotune.core.options import Options
from autotune.errors import cause
from autotune.pipeline.session import session
from autotune.recipe.trace import Trace
from autotune.recording import Observer
from autotune.recording.tape import Op
from autotune.torch_utils.private import FakeTensorMode, is_alias_of
from autotune.torch_utils.tensors import form_of, layout_of, map_tensors, tensors_in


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
            drops = _LayoutDrops(traced.player.constants)
            traced.player.switched("nhwc", None).step(drops)
            found.drops = list(drops.found.values())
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


class _LayoutDrops(Observer):
    """Lists the ops of a network that take NHWC and give NCHW."""

    forward_only = True

    def __init__(self, constants: Collection[int]) -> None:
        self.found: dict[tuple[str, str], dict[str, str]] = {}
        self._constants = constants

    def op(self, op: Op, func: Callable[..., Any], args: list[Any], kwargs: dict[str, Any]) -> Any:
        result = func(*args, **kwargs)
        inputs, outputs = tensors_in((args, kwargs)), tensors_in(result)
        if op.visit is None or op.role == "cut" or not outputs or form_of(y := outputs[0]) is None:
            return result
        made = [x for x, index in zip(inputs, op.inputs, strict=True) if index not in self._constants]
        arrives = any(form_of(x) and layout_of(x) == "nhwc" for x in made)
        copied = not any(is_alias_of(x, y) for x in inputs)
        distinct = y.dim() in (4, 5) and y.shape[1] > 1 and max(y.shape[2:]) > 1
        if arrives and copied and distinct and y.is_contiguous():
            self.found[op.visit.name, op.name] = {"module": op.visit.name, "op": op.name}
        return result
