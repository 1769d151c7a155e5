"""One layer call on given data: run on the device at its real shape, and in part in fp64 on the host."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from autotune.kernels import Activation, NormCall
from autotune.layers import activations, ops
from autotune.plan import Choice
from autotune.torch_utils.noise import noise
from autotune.torch_utils.tensors import DTYPES, memory_format

Results = dict[str, Tensor]  # By quantity: the compared part, in fp64 on the host.

_CHANNELS = 6  # That the reference computes.
_ELEMENTS = 1 << 18  # Fewer channels, down to two groups, keep it near this size.
_WINDOW = 12  # Of a convolution's input, per spatial dimension, beyond the kernel's reach.
_KINK_MARGIN = 0.0625  # Closer to a kink than this, rounding alone can flip an activation's derivative.


def _host(tensor: Tensor) -> Tensor:
    return tensor.detach().to("cpu", torch.float64, memory_format=torch.contiguous_format, copy=True)


def _spread(count: int, wanted: int, favourite: int = 0) -> list[int]:
    """Some of `range(count)`, with both ends: the last channels are where vectorised code has its tail."""
    return sorted({favourite, *(round(i * (count - 1) / max(1, wanted - 1)) for i in range(wanted))})


def _gradients(output: Tensor, gradient: Tensor, inputs: dict[str, Tensor | None]) -> dict[str, Tensor]:
    given = {name: tensor for name, tensor in inputs.items() if tensor is not None}
    return dict(zip(given, torch.autograd.grad(output, list(given.values()), gradient), strict=True))


def _leaf(tensor: Tensor | None) -> Any:
    return None if tensor is None else tensor.detach().requires_grad_()


class NormCase:
    """Channels, or groups of them, are independent, so a few of them can be checked exactly."""

    def __init__(self, x: Tensor, call: NormCall, activation: Activation | None, nchw_gradient: bool) -> None:
        channels = x.shape[1]
        width = channels // call.groups if call.kind == "group" else 1
        sample = x[0].reshape(channels // width, -1)[:, :1024].float()
        worst = int((sample.mean(1).abs() / (sample.std(1, correction=0) + 1e-20)).argmax())
        groups = _spread(
            channels // width, max(2, min(_CHANNELS, _ELEMENTS * channels // x.numel()) // width), worst
        )
        self._picked = [group * width + i for group in groups for i in range(width)]
        self._x, self._activation, self._nchw_gradient, self._groups = (
            x,
            activation,
            nchw_gradient,
            len(groups),
        )

        def varied(tensor: Tensor | None, centre: float, seed: int) -> Tensor | None:
            """Real scales often start at zero, where any kernel would pass."""
            return (
                tensor
                if tensor is None
                else noise((channels,), tensor.dtype, x.device, seed=seed) / 4 + centre
            )

        self._call = call._replace(weight=varied(call.weight, 1, 2), bias=varied(call.bias, 0, 3))
        if call.use_input_stats and call.running_mean is not None and call.running_var is not None:
            # Starting from zero, the new statistics are not hidden behind the old ones.
            zeros = torch.zeros_like(call.running_mean)
            self._call = self._call._replace(running_mean=zeros, running_var=zeros, momentum=0.5)
        self._gradient: Tensor | None = None

    def reference(self, rounded_to: torch.dtype = torch.float64) -> Results:
        picked = self._picked
        call = ops.with_tensors(self._call, lambda tensor: _host(tensor[picked]))
        call = call._replace(groups=self._groups, weight=_leaf(call.weight), bias=_leaf(call.bias))
        x = _leaf(_host(self._x[:, picked].cpu().to(rounded_to)))
        plain = ops.run_norm("stock", x, call)
        gradient = noise(tuple(x.shape), torch.float32, x.device, seed=4)
        gradient = (gradient.abs() if self._nchw_gradient else gradient).to(self._x.dtype).double()
        for kink in activations.KINKS[self._activation.name] if self._activation else ():
            gradient[(plain - kink).abs() < _KINK_MARGIN] = 0
        self._gradient = gradient
        return self._results(activations.compute(self._activation, plain), gradient, x, call, slice(None))

    def run(self, choice: Choice) -> Results:
        assert self._gradient is not None, "the reference chooses the gradient"
        dtype = DTYPES[choice.precision]
        x = _leaf(self._x.to(dtype).contiguous(memory_format=memory_format(choice.layout, self._x.dim())))
        call = ops.with_tensors(self._call, lambda tensor: tensor.detach().clone())
        call = call._replace(weight=_leaf(call.weight), bias=_leaf(call.bias))
        if choice.fuse:
            output = ops.run_norm(choice.kernel, x, call, self._activation)
        else:
            output = activations.compute(self._activation, ops.run_norm(choice.kernel, x, call))
        if output.dtype != dtype:
            raise TypeError(f"the kernel returned {output.dtype} for {dtype}")
        # An NHWC kernel must also cope with a gradient in the other layout.
        gradient = noise(
            tuple(x.shape), dtype, x.device, "nchw" if self._nchw_gradient else choice.layout, seed=5
        )
        gradient[:, self._picked] = self._gradient.to(x.device, dtype)
        return self._results(output, gradient, x, call, self._picked)

    @staticmethod
    def _results(output: Tensor, gradient: Tensor, x: Tensor, call: NormCall, picked: Any) -> Results:
        inputs = {"input gradient": x, "weight gradient": call.weight, "bias gradient": call.bias}
        found = {"output": output, **_gradients(output, gradient, inputs)}
        if call.use_input_stats and call.running_mean is not None and call.running_var is not None:
            found |= {"running mean": call.running_mean, "running variance": call.running_var}
        return {
            name: _host(t.detach()[:, picked] if t.dim() > 1 else t.detach()[picked])
            for name, t in found.items()
        }


class ConvCase:
    """The gradient is zero outside a window of one sample, so the reference needs only that window."""

    def __init__(
        self,
        op: Callable[..., Tensor],
        x: Tensor,
        weight: Tensor,
        bias: Tensor | None,
        settings: dict[str, Any],
    ) -> None:
        if x.dim() < weight.dim():
            x = x.unsqueeze(0)
        if not weight.any():  # A zero-initialised layer would pass with any kernel.
            weight = (
                noise(tuple(weight.shape), weight.dtype, weight.device, seed=6) / weight[0].numel() ** 0.5
            )
        # Rounding the parameters is part of the precision, not an error of the choice.
        self._weight = weight.detach().to(x.dtype).to(weight.dtype)
        self._bias = None if bias is None else bias.detach().to(x.dtype).to(bias.dtype)
        self._op, self._x, self._settings = op, x, settings
        self._inside, self._outside = self._windows()

    def _windows(self) -> tuple[tuple[slice, ...], tuple[slice, ...]]:
        """A corner of the input, and the part of the output that depends on nothing else."""
        inside, outside = [], []
        for axis, (size, taps) in enumerate(zip(self._x.shape[2:], self._weight.shape[2:], strict=True)):
            stride, padding, dilation = (
                _along(self._settings[key], axis) for key in ("stride", "padding", "dilation")
            )
            reach = dilation * (taps - 1)
            padding = {"same": reach // 2, "valid": 0}.get(padding, padding)
            kept = reach + padding + max(_WINDOW // (self._x.dim() - 2), 2 * stride)
            if ops.is_transposed(self._op):
                complete = kept * stride - padding - (stride - 1)
                complete = min(complete, (kept - 1) * stride - 2 * padding + reach + 1)
            else:
                complete = (kept - 1 + padding - reach) // stride + 1
                complete = min(complete, kept)
            whole = kept >= size or complete < 1
            inside.append(slice(None if whole else kept))
            outside.append(slice(None if whole else complete))
        last = (slice(-1, None), slice(None))
        return (*last, *inside), (*last, *outside)

    def reference(self) -> Results:
        x, weight = _leaf(_host(self._x[self._inside])), _leaf(_host(self._weight))
        bias = None if self._bias is None else _leaf(_host(self._bias))
        return self._results(self._op(x, weight, bias, *self._settings.values()), x, weight, bias)

    def run(self, choice: Choice) -> Results:
        dtype = DTYPES[choice.precision]
        x = _leaf(self._x.to(dtype).contiguous(memory_format=memory_format(choice.layout, self._x.dim())))
        weight, bias = _leaf(self._weight), _leaf(self._bias)
        settings = tuple(self._settings.values())
        output = ops.run_conv(self._op, x, weight, bias, settings, choice.layout, dtype, choice.kernel)
        if output.dtype != dtype:
            raise TypeError(f"the convolution ran in {output.dtype}, not {dtype}")
        return self._results(output, x, weight, bias)

    def _results(self, output: Tensor, x: Tensor, weight: Tensor, bias: Tensor | None) -> Results:
        gradient = torch.zeros_like(output)
        window = gradient[self._outside]
        window.copy_(noise(tuple(window.shape), self._x.dtype, window.device, seed=4))
        found = _gradients(
            output, gradient, {"input gradient": x, "weight gradient": weight, "bias gradient": bias}
        )
        found |= {
            "output": output.detach()[self._outside],
            "input gradient": found["input gradient"][self._inside],
        }
        return {name: _host(tensor) for name, tensor in found.items()}


def _along(setting: Any, axis: int) -> Any:
    return setting[axis % len(setting)] if isinstance(setting, list | tuple) else setting
