"""A step in which no error can spread, so that two versions of a model can be compared closely.

A deep network magnifies rounding errors until its 16-bit gradients have nothing in common with the exact
ones. So this step cuts the network at the input of every convolution and linear layer. It keeps a sample of
what arrives there, and passes on seeded noise instead. The backward pass does the same with the gradient.
Each stretch between two cuts thus gets the same data in both versions, and its result is sampled at once.
Shapes, strides and dtypes stay as they are, so the step runs the kernels of the real one.
"""

import contextlib
import random
import weakref
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from math import prod
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.autograd.graph import saved_tensors_hooks
from torch.nn.modules.conv import _ConvNd

from autotune.patch.sealed import map_raw
from autotune.replay.replayer import Replayer
from autotune.torch_utils.modules import wrapped
from autotune.torch_utils.noise import noise
from autotune.torch_utils.tensors import PRECISION_OF, form_of, hidden_tensors, map_tensors, tensors_in

INPUT, OUTPUT = "input", "output"

_SAMPLE_SIZE = 1 << 14
_VARIATION = 0.03  # Enough to give every value other roundings.
_MAP_SHIFT = 263  # A prime, so that neighbouring channels are far from alike at any width.
_GRADIENT_SCALE = 2.0**-4  # Far from both ends of fp16's range, also after summing over a batch.


class Place(NamedTuple):
    """Where a sample was taken."""

    module: str
    quantity: str
    occurrence: int  # A module may be called several times, and may return several tensors.


Samples = dict[Place, Tensor]


@dataclass(frozen=True)
class Conditions:
    """Steps under equal conditions give equal samples, up to rounding."""

    seed: int = 0
    jitter: float = 0.0  # The size of further noise on the data and gradients that enter each stretch.
    real_data: bool = False  # Only take samples. This is for a model whose code refuses noise.
    batch_divisor: int = 1
    in_fp32: bool = False  # The caller turns autocast off.


def is_cut(module: nn.Module) -> bool:
    return isinstance(module, _ConvNd | nn.Linear)


class ObservedStep:
    """Takes samples of activations, gradients and changes to buffers. It leaves the model as it found it."""

    def __init__(self, replayer: Replayer, conditions: Conditions) -> None:
        self._replayer, self._conditions = replayer, conditions
        self._samples: Samples = {}
        self._counts: Counter[tuple[str, str]] = Counter()

    def run(self) -> Samples:
        """The samples are on the host."""
        replayer = self._replayer
        with contextlib.ExitStack() as stack:
            stack.enter_context(replayer.device.keeping_random_state())
            stack.callback(random.setstate, random.getstate())
            stack.callback(np.random.set_state, np.random.get_state())
            for name, module in replayer.modules.items():
                self._watch(name, module, stack)
            for name, method in {(call.module, call.method) for call in replayer.calls}:
                stack.enter_context(wrapped(replayer.modules[name], method, partial(self._network, name)))
            replayer.step()
        samples = list(self._samples.values())
        flat = torch.cat([sample.flatten().to(replayer.device.torch) for sample in samples]).cpu()
        parts = flat.split([sample.numel() for sample in samples])
        return dict(zip(self._samples, parts, strict=True))

    def _watch(self, name: str, module: nn.Module, stack: contextlib.ExitStack) -> None:
        if is_cut(module):
            stack.enter_context(wrapped(module, "forward", partial(self._cut, name)))
        for key, parameter in module._parameters.items():
            if parameter is not None and parameter.requires_grad and not nn.parameter.is_lazy(parameter):
                stack.enter_context(parameter.register_hook(partial(self._record, name, f"{key} gradient")))
        for key, buffer in module._buffers.items():
            if buffer is not None and not nn.parameter.is_lazy(buffer):
                stack.enter_context(self._watching_buffer(name, module, key, buffer))

    @contextlib.contextmanager
    def _watching_buffer(self, name: str, module: nn.Module, key: str, before: Tensor) -> Iterator[None]:
        module._buffers[key] = before.clone()
        try:
            yield
            if (after := getattr(module, key, None)) is not None:
                # The old value would hide a small update, but 16 bits cannot resolve one.
                as_change = after.dtype in (torch.float32, torch.int64) and after.shape == before.shape
                self._record(name, key, after - before if as_change else after)
        finally:
            module._buffers[key] = before

    def _network(self, name: str, original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        if (divisor := self._conditions.batch_divisor) > 1:
            size = next((len(t) for t in tensors_in((args, kwargs)) if t.dim() > 3), 0)
            part = slice(max(1, size // divisor))
            args, kwargs = map_tensors(lambda t: t[part] if t.shape[:1] == (size,) else t, (args, kwargs))
        if self._conditions.seed or self._conditions.jitter:
            args, kwargs = map_tensors(self._varied, (args, kwargs))
        for index, tensor in enumerate(tensors_in((args, kwargs))):
            if tensor.requires_grad:
                tensor.register_hook(partial(self._record, name, f"argument {index}'s gradient"))
        output = original(*args, **kwargs)
        for tensor in (*tensors_in(output), *hidden_tensors(output)):
            self._record(name, OUTPUT, tensor)
            if self._conditions.jitter and tensor.grad_fn is not None and form_of(tensor):
                tensor.register_hook(partial(_perturbed, size=self._conditions.jitter, seed=0))
        return output

    def _varied(self, tensor: Tensor) -> Tensor:
        """Other seeds and jitter must also reach the stretch before the first cut."""
        if tensor.dim() < 3 or form_of(tensor) is None:
            return tensor
        if seed := self._conditions.seed:
            tensor = _perturbed(tensor, _VARIATION, seed)
        return _perturbed(tensor, self._conditions.jitter, 0)

    def _cut(self, name: str, original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        if not args or not isinstance(args[0], Tensor) or args[0].dtype not in PRECISION_OF:
            return original(*args, **kwargs)
        raws: list[Tensor] = []
        x = map_raw(args[0], lambda raw: raws.append(_Exchange.apply(raw, self, name, INPUT)) or raws[0])  # type: ignore[func-returns-value]
        raw = raws.pop()
        if self._conditions.real_data:
            return original(x, *args[1:], **kwargs)
        # The real input may be kept as well, so the noise is made again when the backward pass needs it.
        fed, blank = (
            weakref.ref(raw),
            partial(torch.empty_strided, raw.shape, raw.stride(), dtype=raw.dtype, device=raw.device),
        )
        with saved_tensors_hooks(
            lambda tensor: None if tensor is fed() else tensor.detach(),
            lambda kept: self._fill(name, INPUT, blank()) if kept is None else kept,
        ):
            return original(x, *args[1:], **kwargs)

    def exchange(self, name: str, quantity: str, tensor: Tensor) -> Tensor:
        """Sample `tensor`, and give what takes its place."""
        recomputed = quantity == INPUT and torch._C._current_graph_task_id() != -1
        if not recomputed:
            self._record(name, quantity, tensor)
        if self._conditions.real_data:
            return _perturbed(tensor, self._conditions.jitter, 0)
        return self._fill(name, quantity, torch.empty_like(tensor))

    def _fill(self, name: str, quantity: str, values: Tensor) -> Tensor:
        """Fill `values` with noise that is the same in every layout and dtype."""
        conditions, shape, device = self._conditions, tuple(values.shape), values.device
        seed = zlib.crc32(f"{conditions.seed} {name} {quantity}".encode())
        values.copy_(_compact_noise(shape, device, seed))
        if conditions.jitter:
            values.add_(_compact_noise(shape, device, seed + 1), alpha=conditions.jitter)
        return values if quantity == INPUT else values.mul_(_GRADIENT_SCALE)

    def _record(self, name: str, quantity: str, tensor: Tensor | None) -> None:
        if tensor is None or tensor.layout != torch.strided or tensor.is_nested or tensor.is_complex():
            return
        sample = tensor.detach()[_grid(tuple(tensor.shape), tensor.device)].to(torch.float32, copy=True)
        self._samples[Place(name, quantity, self._counts[name, quantity])] = sample
        self._counts[name, quantity] += 1


class _Exchange(torch.autograd.Function):
    """A cut, in the forward pass and in backward passes of any order."""

    @staticmethod
    def forward(ctx: Any, tensor: Tensor, step: ObservedStep, name: str, quantity: str) -> Tensor:
        ctx.rest = step, name, f"{quantity} gradient"
        return step.exchange(name, quantity, tensor)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        return _Exchange.apply(gradient, *ctx.rest), None, None, None


def _perturbed(tensor: Tensor, size: float, seed: int) -> Tensor:
    """A copy in which each value has a relative error of about `size`."""
    errors = _compact_noise(tuple(tensor.shape), tensor.device, seed)
    return tensor.clone().addcmul_(tensor, errors, value=size)


def _compact_noise(shape: tuple[int, ...], device: torch.device, seed: int) -> Tensor:
    """Noise that takes little memory, because its feature maps are overlapping windows of one series."""
    maps, pixels = prod(shape[:2]), prod(shape[2:])
    shift = min(pixels, _MAP_SHIFT)
    series = noise((maps * shift + pixels,), torch.bfloat16, device, seed=seed)
    return series.as_strided((maps, pixels), (shift, 1)).view(shape)


def _grid(shape: tuple[int, ...], device: torch.device) -> tuple[Tensor, ...]:
    """Indices that take a sample of a tensor of `shape`, or none if the tensor is small."""
    if prod(shape) <= _SAMPLE_SIZE:
        return ()
    counts = list(shape)
    while prod(counts) > _SAMPLE_SIZE:
        counts[counts.index(max(counts))] = max(counts) * 3 // 4
    return tuple(
        _indices(size, count, device).view(-1, *[1] * (len(shape) - 1 - axis))
        for axis, (size, count) in enumerate(zip(shape, counts, strict=True))
    )


@lru_cache(maxsize=256)
def _indices(size: int, count: int, device: torch.device) -> Tensor:
    """A third lies at each end, since ops go wrong at the borders of a map and in the last channels."""
    edge = count // 3
    middle = np.linspace(edge, size - edge - 1, count - 2 * edge).round().astype(int)
    return torch.tensor([*range(edge), *middle.tolist(), *range(size - edge, size)], device=device)
