"""Recorded ops, made runnable on noise."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from math import prod
from typing import Any

import torch
from torch import Tensor
from torch.utils._pytree import tree_map_only

from autotune.core.graph import OpCall, Slot
from autotune.kernels import Activation
from autotune.layers import Kind, bind
from autotune.plan import Choice, Form, Precision
from autotune.torch_utils.device import Device, autocast
from autotune.torch_utils.noise import noise, noise_like
from autotune.torch_utils.tensors import DTYPES, convert, form_of, memory_format, tensors_in

_BATCH_BYTES = 32 << 20  # On a GPU, small ops are timed several at once, up to this much input.
_MOST_AT_ONCE = 8


@dataclass
class Workload:
    """One op with its data. `prepare` does what must not be timed and returns the op itself."""

    device: Device
    prepare: Callable[[], Callable[[], Any]]
    tensors: list[Tensor]
    grad: bool
    gives: Form | None = None
    _gradient: Tensor | None = None

    def time(self) -> float:
        """Forward and backward, in seconds. The first call also builds caches and is not representative."""
        leaves = [tensor for tensor in self.tensors if tensor.requires_grad] if self.grad else []
        size = max(1, sum(tensor.nbytes for tensor in self.tensors))
        count = max(1, min(_MOST_AT_ONCE, _BATCH_BYTES // size)) if self.device.queues_work else 1
        with torch.set_grad_enabled(self.grad):
            runs = [self.prepare() for _ in range(count)]

            def work() -> None:
                outputs = [tensors_in(run())[0] for run in runs]
                if self._gradient is None:
                    self.gives, self._gradient = form_of(outputs[0]), noise_like(outputs[0].detach(), seed=1)
                if leaves and outputs[0].requires_grad:
                    torch.autograd.grad(outputs, leaves, [self._gradient] * count, allow_unused=True)

            return self.device.time(work) / count


def choices_for(op: OpCall, precisions: tuple[Precision, ...], fusable: bool, device: Device) -> list[Choice]:
    """Everything that the layer could run with. Whether it works is found out by trying."""
    kind, x, call = _layer_op(op)
    call = tree_map_only(Slot, partial(_unwritten, device=device), call)
    forms = [Form(layout, precision) for precision in precisions for layout in kind.layouts(x.shape, call)]
    return [
        choice
        for form in forms
        for choice in kind.choices(_unwritten(_in_form(x, form), device), call, form, fusable)
    ]


def family_of(op: OpCall) -> str:
    kind, _, call = _layer_op(op)
    return kind.family(call)


def work_of(op: OpCall, output_shape: tuple[int, ...]) -> int:
    """Roughly what the time of any op is proportional to, within a family."""
    if bound := bind(op.func, op.args, op.kwargs):
        kind, x, call = bound
        return max(1, kind.work(x.shape, call, output_shape))
    return max(1, *(prod(slot.shape) for slot in op.slots))


def shrunk(op: OpCall) -> tuple[OpCall, float]:
    """The layer's op on a part of its input, and how many times larger the whole is."""
    if not op.args:
        return op, 1.0
    kind, x, call = _layer_op(op)
    part = replace(x, shape=kind.smaller(x.shape, call))
    return replace(op, args=(part, *op.args[1:])), prod(x.shape) / prod(part.shape)


def layer_workload(
    op: OpCall, choice: Choice, activation: Activation | None, convert_weights: bool, device: Device
) -> Workload:
    kind, slot, call = _layer_op(op)

    def parameter(slot: Slot) -> Tensor:
        if len(slot.shape) == 1:  # It may be a variance, which must not be negative.
            return _unwritten(slot, device).fill_(1).requires_grad_(slot.needs_grad)
        return _filled(
            replace(slot, layout="nhwc") if convert_weights and choice.layout == "nhwc" else slot, device
        )

    x, call = _filled(_in_form(slot, choice.form), device), tree_map_only(Slot, parameter, call)
    run = partial(kind.run, choice, x, call, activation if choice.fuse else None)
    return Workload(device, lambda: run, [x, *tensors_in(call)], op.grad)


def op_workload(op: OpCall, form: Form, device: Device) -> Workload:
    """An op between layers, with all its activations in `form`."""

    def made(slot: Slot) -> Tensor:
        return _filled(_in_form(slot, form) if len(slot.shape) > 3 else slot, device)

    args, kwargs = tree_map_only(Slot, made, (op.args, op.kwargs))

    def prepare() -> Callable[[], Any]:
        given = (args[0].clone(), *args[1:]) if op.in_place else args

        def run() -> Any:
            with autocast(device.torch.type, op.autocast):
                return op.func(*given, **kwargs)

        return run

    return Workload(device, prepare, tensors_in((args, kwargs)), op.grad)


def conversion_workload(shape: tuple[int, ...], device: Device, change: tuple[Form, Form]) -> Workload:
    source, target = change
    x = noise(shape, DTYPES[source.precision], device.torch, source.layout).requires_grad_()
    return Workload(device, lambda: lambda: convert(x, target.layout, DTYPES[target.precision]), [x], True)


def idle_workload(device: Device) -> Workload:
    """What every timing includes, but a step pays only once: starting the autograd engine."""
    x = noise((1,), torch.float32, device.torch).requires_grad_()
    return Workload(device, lambda: lambda: x, [x], True)


def _layer_op(op: OpCall) -> tuple[Kind, Slot, Any]:
    bound = bind(op.func, op.args, op.kwargs)
    if bound is None:
        raise ValueError(f"{op.name} is not the op of any kind of layer")
    return bound


def _in_form(slot: Any, form: Form) -> Slot:
    return replace(slot, layout=form.layout, dtype=DTYPES[form.precision])


def _filled(slot: Any, device: Device) -> Tensor:
    return noise(slot.shape, slot.dtype, device.torch, slot.layout).requires_grad_(slot.needs_grad)


def _unwritten(slot: Slot, device: Device) -> Tensor:
    stored = memory_format(slot.layout, len(slot.shape))
    return torch.empty(slot.shape, dtype=slot.dtype, device=device.torch, memory_format=stored)
