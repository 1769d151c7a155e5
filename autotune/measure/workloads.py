"""Recorded ops, made runnable on noise."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import prod
from typing import Any

import torch
from torch import Tensor

from autotune.core.graph import OpCall, Slot
from autotune.kernels import Activation
from autotune.layers import Kind, bind
from autotune.measure.workload import Workload
from autotune.plan import Choice, Form, Precision
from autotune.torch_utils import private
from autotune.torch_utils.device import Device, autocast
from autotune.torch_utils.noise import noise
from autotune.torch_utils.tensors import DTYPES, convert, empty_in, tensors_in


def choices_for(op: OpCall, precisions: tuple[Precision, ...], fusable: bool, device: Device) -> list[Choice]:
    """Everything that the layer could run with. Whether it works is found out by trying."""
    kind, x, call = _layer_op(op)
    call = private.tree_map_only(Slot, partial(_unwritten, device=device), call)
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

    x, call = _filled(_in_form(slot, choice.form), device), private.tree_map_only(Slot, parameter, call)
    run = partial(kind.run, choice, x, call, activation if choice.fuse else None)
    return Workload(device, lambda: run, [x, *tensors_in(call)], op.grad)


def op_workload(op: OpCall, form: Form, device: Device) -> Workload:
    """An op between layers, with all its activations in `form`."""
    rank = max(len(slot.shape) for slot in op.slots)

    def made(slot: Slot) -> Tensor:
        return _filled(_in_form(slot, form) if len(slot.shape) >= min(4, rank) > 2 else slot, device)

    args, kwargs = private.tree_map_only(Slot, made, (op.args, op.kwargs))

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
    return empty_in(slot.layout, slot.shape, dtype=slot.dtype, device=device.torch)
