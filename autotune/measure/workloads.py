"""Recorded ops, made runnable on noise."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import prod
from typing import Any

import torch
from torch import Tensor
from torch.utils._pytree import tree_map_only

from autotune.core.graph import OpCall, Slot
from autotune.kernels import KERNELS, Activation, NormCall
from autotune.kernels.conv import CONV_KERNELS, geometry_of
from autotune.layers import ops
from autotune.plan import LAYOUTS, Choice, Form, Layout, Precision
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


def layouts_for(op: OpCall) -> tuple[Layout, ...]:
    x, *others = op.slots
    batched = op.func not in ops.CONVOLUTIONS or len(x.shape) == len(others[0].shape)
    return LAYOUTS if len(x.shape) in (4, 5) and batched else ("nchw",)


def choices_for(op: OpCall, precisions: tuple[Precision, ...], fusable: bool, device: Device) -> list[Choice]:
    """Everything that the layer could run with. Whether it works is found out by trying."""
    forms = [Form(layout, precision) for precision in precisions for layout in layouts_for(op)]
    if op.func in ops.CONVOLUTIONS:
        own = [Choice(*f, name) for name in _conv_kernels(op, device) for f in forms if f.layout == "nhwc"]
        return [Choice(*form) for form in forms] + own
    found = []
    for form in forms:
        x, call = _norm_inputs(op, form, device, _unwritten)
        for name, kernel in KERNELS.items():
            usable = form.layout in kernel.layouts and ops.resolve_kernel(name, x, call) == name
            if usable and kernel.unavailable(device.torch) is None:
                found += [
                    Choice(*form, name, fuse) for fuse in (False, True)[: 1 + (fusable and kernel.fuses)]
                ]
    return found


def _conv_kernels(op: OpCall, device: Device) -> list[str]:
    x, weight, _, settings = ops.conv_arguments(op.func, op.args, op.kwargs)
    if ops.is_transposed(op.func) or not (
        geometry := geometry_of(x.shape, weight.shape, [*settings.values()])
    ):
        return []
    return [
        name
        for name, kernel in CONV_KERNELS.items()
        if kernel.is_for(device.torch)
        and kernel.takes(weight.shape, geometry)
        and kernel.unavailable(device.torch) is None
    ]


def family_of(op: OpCall) -> str:
    if op.func not in ops.CONVOLUTIONS:
        return ops.NORMS[op.func]
    _, weight, _, settings = ops.conv_arguments(op.func, op.args, op.kwargs)
    if ops.is_transposed(op.func):
        return "transposed"
    if settings["groups"] > 1:
        return "depthwise" if weight.shape[1] == 1 else "grouped"
    return "pointwise" if prod(weight.shape[2:]) == 1 else "dense"


def work_of(op: OpCall, output_shape: tuple[int, ...]) -> int:
    """Roughly what time is proportional to, within a family."""
    if op.func not in ops.CONVOLUTIONS:
        return max(1, *(prod(slot.shape) for slot in op.slots))
    x, weight = op.slots[:2]
    return max(1, prod(x.shape if ops.is_transposed(op.func) else output_shape) * prod(weight.shape[1:]))


def shrunk(op: OpCall) -> tuple[OpCall, float]:
    """The convolution on a part of its input, and how many times larger the whole is."""
    x, weight = op.slots[:2]
    if len(x.shape) != len(weight.shape) or not op.args:
        return op, 1.0
    rows = x.shape[2] if x.shape[0] >= 8 else min(x.shape[2], max(16, x.shape[2] // 4))
    part = replace(x, shape=(1, x.shape[1], rows, *x.shape[3:]))
    return replace(op, args=(part, *op.args[1:])), prod(x.shape) / prod(part.shape)


def layer_workload(
    op: OpCall, choice: Choice, activation: Activation | None, convert_weights: bool, device: Device
) -> Workload:
    if op.func not in ops.CONVOLUTIONS:
        x, call = _norm_inputs(op, choice.form, device, _filled)
        fused = activation if choice.fuse else None
        return _plain(device, op, [x, *tensors_in(call)], lambda: ops.run_norm(choice.kernel, x, call, fused))
    x_slot, weight_slot, bias_slot, settings = ops.conv_arguments(op.func, op.args, op.kwargs)
    x = _filled(_in_form(x_slot, choice.form), device)
    stored: Any = weight_slot
    weight = _filled(
        replace(stored, layout="nhwc") if convert_weights and choice.layout == "nhwc" else stored, device
    )
    bias = None if bias_slot is None else _filled(bias_slot, device)
    arguments = (op.func, x, weight, bias, tuple(settings.values()), choice.layout, DTYPES[choice.precision])
    return _plain(device, op, tensors_in(arguments), lambda: ops.run_conv(*arguments, choice.kernel))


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


def _plain(device: Device, op: OpCall, tensors: list[Tensor], run: Callable[[], Tensor]) -> Workload:
    return Workload(device, lambda: run, tensors, op.grad)


def _in_form(slot: Any, form: Form) -> Slot:
    return replace(slot, layout=form.layout, dtype=DTYPES[form.precision])


def _norm_inputs(
    op: OpCall, form: Form, device: Device, make: Callable[[Slot, Device], Tensor]
) -> tuple[Tensor, NormCall]:
    x, call = ops.norm_arguments(ops.NORMS[op.func], op.args, op.kwargs)
    call = ops.with_tensors(call, lambda slot: make(slot, device))
    if call.running_var is not None:
        call.running_var.detach().fill_(1)
    return make(_in_form(x, form), device), call


def _filled(slot: Any, device: Device) -> Tensor:
    return noise(slot.shape, slot.dtype, device.torch, slot.layout).requires_grad_(slot.needs_grad)


def _unwritten(slot: Slot, device: Device) -> Tensor:
    stored = memory_format(slot.layout, len(slot.shape))
    return torch.empty(slot.shape, dtype=slot.dtype, device=device.torch, memory_format=stored)
