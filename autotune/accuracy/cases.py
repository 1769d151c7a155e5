"""One layer call on given data. A choice runs at the real shape, and fp64 computes a part of the result.

Everything stays on the device. Only gradients of tensors that require one are computed, so that a case asks
the device for nothing that the real step does not ask for.
"""

import contextlib
from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor

from autotune.kernels import Activation, NormCall
from autotune.layers import ConvCall, Kind, NormKind, activations, ops
from autotune.plan import Choice
from autotune.torch_utils.noise import noise
from autotune.torch_utils.tensors import in_layout

Results = dict[str, Tensor]  # In fp64, by the name that a message gives them.

_GROUPS = 6  # Groups of channels are independent, so a few suffice and fp64 stays cheap.
_FILTERS = 16  # The same for the output channels of a convolution without groups.
_ELEMENTS = 1 << 18  # A norm's reference takes a smaller part of a large input, to stay near this size.
_WINDOW = 12  # Pixels of a convolution's input beyond the kernel's reach, summed over the dimensions.
_KINK_MARGIN = 0.0625  # Closer to a kink than this, rounding alone can flip an activation's derivative.


@contextlib.contextmanager
def cudnn_without(flag: str) -> Iterator[None]:
    """Within this block, that flag of `torch.backends.cudnn` is off. MIOpen obeys the same flags."""
    before = getattr(torch.backends.cudnn, flag)
    setattr(torch.backends.cudnn, flag, False)
    try:
        yield
    finally:
        setattr(torch.backends.cudnn, flag, before)


class NormCase:
    """A norm, and the activation that its kernel absorbs. The reference takes a few groups of channels."""

    offsets = (100, 1000)  # The means to try, in deviations. Centred data hides a careless variance.

    def __init__(
        self, kind: NormKind, x: Tensor, call: NormCall, activation: Activation | None, offset: int = 0
    ) -> None:
        self._kind, self._x, self._activation = kind, x, activation
        self._call = _with_telling_parameters(call)
        channels = x.shape[1]
        width = kind.group_width(call, channels)
        affordable = _ELEMENTS * channels // x.numel()
        groups = _spread(channels // width, max(2, min(_GROUPS, affordable) // width))
        if not offset:
            groups = sorted({*groups, _least_centred(x, channels // width)})
        self._groups, self._channels = len(groups), _channels_of(groups, width, x.device)
        self._part = self._independent_part()

        # An NHWC kernel must also cope with a gradient in the other layout, and with one that is not centred.
        self._nchw_gradient = offset == self.offsets[0]
        shape = (len(x[self._part]), len(self._channels), *x[self._part].shape[2:])
        gradient = noise(shape, x.dtype, x.device, seed=4)
        self._gradient = gradient.abs() if self._nchw_gradient else gradient

    def _independent_part(self) -> tuple[slice, ...]:
        """The samples and pixels that the reference takes. The gradient is zero at all others."""
        x, whole = self._x, slice(None)
        if x.numel() // x.shape[1] * len(self._channels) <= _ELEMENTS:
            return (whole,)
        averaged = self._call.use_input_stats and self._call.running_mean is not None
        ends = slice(None, None, max(1, len(x) - 1))
        samples = ends if self._kind.per_sample and not averaged else whole
        return samples, whole, *[slice(-_WINDOW, None) if self._kind.per_pixel else whole] * (x.dim() - 2)

    def reference(self, rounded_to: torch.dtype = torch.float64) -> Results:
        """Call this before `run`, since it also clears the gradient near the activation's kinks."""
        call = ops.with_tensors(self._call, lambda tensor: _leaf(tensor[self._channels], torch.float64))
        call = call._replace(groups=self._groups)
        x = _leaf(self._x[self._part][:, self._channels].to(rounded_to), torch.float64)
        plain = self._kind.reference(x, call)
        for kink in activations.KINKS[self._activation.name] if self._activation else ():
            self._gradient.masked_fill_((plain.detach() - kink).abs() < _KINK_MARGIN, 0)
        output = activations.compute(self._activation, plain)
        return _results(output, self._gradient.double(), x, call) | _statistics(call)

    def run(self, choice: Choice) -> Results:
        x = _in_layout(self._x, choice)
        call = ops.with_tensors(self._call, lambda tensor: _leaf(tensor.clone()))
        if choice.fuse:
            output = self._kind.run(choice, x, call, self._activation)
        else:
            output = activations.compute(self._activation, self._kind.run(choice, x, call))
        _require_dtype(output, x.dtype)
        layout = "nchw" if self._nchw_gradient else choice.layout
        gradient = noise(tuple(x.shape), x.dtype, x.device, layout, seed=5).index_fill_(1, self._channels, 0)
        gradient[self._part].index_copy_(1, self._channels, self._gradient)
        found = _results(output, gradient, x, call) | _statistics(call)
        return {
            name: (t[self._part][:, self._channels] if t.dim() > 1 else t[self._channels]).double()
            for name, t in found.items()
        }


class ConvCase:
    """A convolution. The gradient is zero outside a window of a few channels, which the reference takes."""

    offsets = (1000,)

    def __init__(
        self, kind: Kind, x: Tensor, call: ConvCall, activation: Activation | None, offset: int = 0
    ) -> None:
        weight, bias = call.weight, call.bias
        # A layer that starts at zero would pass with any kernel.
        drawn = noise(tuple(weight.shape), weight.dtype, weight.device, seed=6) / weight[0].numel() ** 0.5
        values = torch.empty_like(weight).copy_(torch.where(weight.any(), weight, drawn))
        # Rounding the parameters is part of the precision, not an error of the choice.
        self._call = call._replace(
            weight=_leaf(values.to(x.dtype), weight.dtype).requires_grad_(weight.requires_grad),
            bias=None if bias is None else _leaf(bias.to(x.dtype), bias.dtype),
        )
        self._kind, self._x = kind, x if x.dim() == weight.dim() else x.unsqueeze(0)
        self._inside, self._outside = self._windows()

        groups, transposed = call.settings["groups"], ops.is_transposed(call.op)
        inputs = self._x.shape[1]
        outputs = weight.shape[1] * groups if transposed else len(weight)
        picked = _spread(groups, _GROUPS)
        self._groups, self._inputs = len(picked), _channels_of(picked, inputs // groups, x.device)
        if groups == 1:
            self._outputs = _channels_of(_spread(outputs, _FILTERS), 1, x.device)
            self._filters = int(transposed), self._outputs
        else:
            self._outputs = _channels_of(picked, outputs // groups, x.device)
            self._filters = 0, self._inputs if transposed else self._outputs

    def _windows(self) -> tuple[tuple[slice, ...], tuple[slice, ...]]:
        """A corner of the last sample, and the part of the output that depends on nothing else."""
        op, weight, _, settings = self._call
        inside, outside = [], []
        for axis, (size, taps) in enumerate(zip(self._x.shape[2:], weight.shape[2:], strict=True)):
            stride, padding, dilation = (
                _along(settings[key], axis) for key in ("stride", "padding", "dilation")
            )
            reach = dilation * (taps - 1)
            padding = {"same": reach // 2, "valid": 0}.get(padding, padding)
            kept = reach + padding + max(_WINDOW // (self._x.dim() - 2), 2 * stride)
            if ops.is_transposed(op):
                complete = kept * stride - padding - (stride - 1)
                complete = min(complete, (kept - 1) * stride - 2 * padding + reach + 1)
            else:
                complete = min(kept, (kept - 1 + padding - reach) // stride + 1)
            whole = kept >= size or complete < 1
            inside.append(slice(None if whole else kept))
            outside.append(slice(None if whole else complete))
        last = (slice(-1, None), slice(None))
        return (*last, *inside), (*last, *outside)

    def reference(self) -> Results:
        op, weight, bias, settings = self._call
        x = _leaf(self._x[self._inside][:, self._inputs], torch.float64)
        call = self._call._replace(
            weight=_leaf(weight.index_select(*self._filters), torch.float64),
            bias=None if bias is None else _leaf(bias[self._outputs], torch.float64),
        )
        with cudnn_without("enabled"):  # It would search for algorithms, or build them, for each new shape.
            output = op(x, call.weight, call.bias, *(settings | {"groups": self._groups}).values())
            gradient = self._gradient(output, torch.arange(output.shape[1], device=x.device))
            return _results(output, gradient, x, call) | {"output": output.detach()[self._outside]}

    def run(self, choice: Choice) -> Results:
        x = _in_layout(self._x, choice)
        output = self._kind.run(choice, x, self._call)
        _require_dtype(output, x.dtype)
        parts = {
            "output": lambda t: t[self._outside][:, self._outputs],
            "input gradient": lambda t: t[self._inside][:, self._inputs],
            "weight gradient": lambda t: t.index_select(*self._filters),
            "bias gradient": lambda t: t[self._outputs],
        }
        found = _results(output, self._gradient(output, self._outputs), x, self._call)
        return {name: parts[name](tensor).double() for name, tensor in found.items()}

    def _gradient(self, output: Tensor, channels: Tensor) -> Tensor:
        gradient = torch.zeros_like(output)
        window = gradient[self._outside]
        values = noise((1, len(channels), *window.shape[2:]), self._x.dtype, window.device, seed=4)
        window.index_copy_(1, channels, values.to(window.dtype))
        return gradient


CASES: dict[str, Any] = {"conv": ConvCase, "norm": NormCase}  # By the role of a kind.


def _with_telling_parameters(call: NormCall) -> NormCall:
    """Real scales often start at zero, and old running statistics would hide the new ones."""

    def varied(tensor: Tensor | None, centre: float, seed: int) -> Tensor | None:
        if tensor is None:
            return None
        values = noise(tuple(tensor.shape), tensor.dtype, tensor.device, seed=seed) / 4 + centre
        return values.requires_grad_(tensor.requires_grad)

    call = call._replace(weight=varied(call.weight, 1, 2), bias=varied(call.bias, 0, 3))
    if call.use_input_stats and call.running_mean is not None:
        zeros = torch.zeros_like(call.running_mean)
        counter = zeros.new_zeros((), dtype=torch.int64)  # Without one, Triton would build another program.
        call = call._replace(running_mean=zeros, running_var=zeros, momentum=0.5, batches=counter)
    return call


def _least_centred(x: Tensor, groups: int) -> int:
    """The group whose mean is largest against its deviation, judged on the start of one sample."""
    deviation, mean = torch.std_mean(x[0].detach().reshape(groups, -1)[:, :1024].float(), 1, correction=0)
    return int((mean.abs() / (deviation + 1e-20)).argmax())


def _spread(count: int, wanted: int) -> list[int]:
    """Some of `range(count)`, with both ends: the last channels are where vectorised code has its tail."""
    return sorted({round(i * (count - 1) / (wanted - 1)) for i in range(wanted)})


def _channels_of(groups: list[int], width: int, device: torch.device) -> Tensor:
    return torch.tensor([group * width + i for group in groups for i in range(width)], device=device)


def _leaf(tensor: Tensor, dtype: torch.dtype | None = None) -> Tensor:
    return tensor.detach().to(dtype or tensor.dtype).requires_grad_(tensor.requires_grad)


def _in_layout(x: Tensor, choice: Choice) -> Tensor:
    return _leaf(in_layout(x, choice.layout))


def _require_dtype(output: Tensor, dtype: torch.dtype) -> None:
    if output.dtype != dtype:
        raise TypeError(f"the kernel returned {output.dtype} for {dtype}")


def _results(output: Tensor, gradient: Tensor, x: Tensor, call: NormCall | ConvCall) -> Results:
    inputs = {"input gradient": x, "weight gradient": call.weight, "bias gradient": call.bias}
    needed = {name: tensor for name, tensor in inputs.items() if tensor is not None and tensor.requires_grad}
    gradients = torch.autograd.grad(output, list(needed.values()), gradient) if needed else ()
    return {"output": output.detach(), **dict(zip(needed, gradients, strict=True))}


def _statistics(call: NormCall) -> Results:
    if call.use_input_stats and call.running_mean is not None and call.running_var is not None:
        return {"running mean": call.running_mean, "running variance": call.running_var}
    return {}


def _along(setting: Any, axis: int) -> Any:
    return setting[axis % len(setting)] if isinstance(setting, list | tuple) else setting
