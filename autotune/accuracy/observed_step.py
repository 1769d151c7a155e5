"""A step in which no error can spread, so that two versions of a model can be compared closely.

A deep network magnifies rounding errors until its 16-bit gradients have nothing in common with the exact
ones. So this step cuts the network at the input of every convolution and linear layer. It keeps a sample of
what arrives there, and passes on seeded noise instead. The backward pass does the same with the gradient.
Each stretch between two cuts thus gets the same data in both versions, and its result is sampled at once.
Shapes, strides and dtypes stay as they are, so the step runs the kernels of the real one.

Dropout is off, and other random ops draw the same values in both versions, so they hide nothing.
"""

import contextlib
import re
import weakref
import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from math import prod
from typing import Any, NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.autograd.graph import saved_tensors_hooks

from autotune.layers.ops import CONVOLUTIONS
from autotune.patch.sealed import map_raw, opened
from autotune.recording import Observer, Player
from autotune.recording.cuts import GRADIENT_SCALE
from autotune.recording.player import Play, Tensors
from autotune.recording.smaller import on_part_of_batch
from autotune.recording.tape import Block, Op
from autotune.torch_utils import private
from autotune.torch_utils.noise import noise
from autotune.torch_utils.private import is_in_backward
from autotune.torch_utils.tensors import PRECISION_OF, form_of, map_tensors, widened

INPUT, OUTPUT = "input", "output"

_SAMPLE_SIZE = 1 << 14
_VARIATION = 0.03  # Enough to give every value other roundings.
_MAP_SHIFT = 263  # A prime, so that neighbouring channels are far from alike at any width.
_DROPS = re.compile(r"dropout|rrelu|multi_head_attention_forward")  # Each has a `training` argument.
_DRAWS = re.compile(r"(randn?(_like)?|bernoulli|normal|uniform|exponential|poisson|gumbel_softmax|dropout)_?")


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
    real_data: bool = False  # Only take samples. This is for a model whose ops refuse noise.
    batch_part: int = 1
    in_fp32: bool = False  # Autocast is off.


def is_cut(module: nn.Module) -> bool:
    return isinstance(module, private.ConvBase | nn.Linear)


class ObservedStep(Observer):
    """Takes samples of activations, gradients and changes to buffers."""

    def __init__(self, player: Player, conditions: Conditions) -> None:
        recording = player.recording
        self._owners = {i: constant.owner for i, constant in recording.constants.items() if constant.owner}
        self._buffers = {
            index: player.constants[index]
            for index, (name, key) in self._owners.items()
            if key in player.modules[name]._buffers
        }
        if conditions.batch_part > 1:
            player = on_part_of_batch(player, conditions.batch_part)
        player = player.changed({index: buffer.clone() for index, buffer in self._buffers.items()})
        self._player = player.switched(None, "fp32") if conditions.in_fp32 else player
        self._conditions = conditions
        # The step differentiates these, or by them, so they must keep their place in autograd's graph.
        self._differentiated = {
            i for op in recording.ops if op.func is torch.autograd.grad for i in op.inputs
        }
        self._samples: Samples = {}
        self._counts: Counter[tuple[str, str]] = Counter()

    def run(self) -> Samples:
        """The samples are on the host."""
        player = self._player
        with contextlib.ExitStack() as stack:
            for index, (name, key) in self._owners.items():
                if (weight := player.constants[index]).requires_grad:
                    stack.enter_context(weight.register_hook(partial(self._record, name, f"{key} gradient")))
            player.step(self)
        for index, before in self._buffers.items():
            # The old value would hide a small update, but 16 bits cannot resolve one.
            after, as_change = player.constants[index], before.dtype in (torch.float32, torch.int64)
            self._record(*self._owners[index], after - before if as_change else after)
        samples = list(self._samples.values())
        flat = torch.cat([sample.to(player.device.torch) for sample in samples]).cpu()
        parts = flat.split([sample.numel() for sample in samples])
        return dict(zip(self._samples, parts, strict=True))

    def network(self, network: Block, tensors: Tensors, play: Play) -> None:
        """The loss may magnify any difference, so a network's outputs get noise for their gradients."""
        assert network.visit is not None
        name, given = network.visit.name, {index: tensors[index] for index in network.visit.inputs}
        for position, (index, x) in enumerate(given.items()):
            tensors[index] = x = self._varied(x)
            if x.requires_grad and torch.is_grad_enabled() and index not in self._differentiated:
                tensors[index] = x = x.view_as(x)
                x.register_hook(partial(self._record, name, f"argument {position}'s gradient"))
        play(tensors)
        tensors.update({index: x for index, x in given.items() if index in tensors})
        for position, index in enumerate(network.outputs):
            self._record(name, OUTPUT, y := tensors[index])
            if y.grad_fn is not None and form_of(y) and index not in self._differentiated:
                tensors[index] = y = y.view_as(y)
                y.register_hook(partial(self._replaced, name, f"{OUTPUT} {position} gradient"))

    def op(self, op: Op, func: Callable[..., Any], args: list[Any], kwargs: dict[str, Any]) -> Any:
        if func in CONVOLUTIONS or func is F.linear:
            if (
                op.visit
                and is_cut(self._player.modules[op.visit.name])
                and args
                and args[0].dtype in PRECISION_OF
            ):
                return self._cut(op.visit.name, func, args, kwargs)
        elif "training" in kwargs and _DROPS.search(op.name):
            kwargs = kwargs | {"training": False}
        elif func is F.scaled_dot_product_attention:
            args, kwargs = (
                ([*args[:4], 0.0, *args[5:]], kwargs) if args[4:] else (args, kwargs | {"dropout_p": 0.0})
            )
        elif _DRAWS.fullmatch(op.name):
            return _drawn_in_fp32(op, args, kwargs)
        return func(*args, **kwargs)

    def _varied(self, tensor: Tensor) -> Tensor:
        """Other seeds and jitter must also reach the stretch before the first cut."""
        seed, jitter = self._conditions.seed, self._conditions.jitter
        if tensor.dim() < 3 or form_of(tensor) is None:
            return tensor
        tensor = _perturbed(tensor, _VARIATION, seed) if seed else tensor
        return _perturbed(tensor, jitter, 0) if jitter else tensor

    def _replaced(self, name: str, quantity: str, gradient: Tensor | None) -> Tensor | None:
        return None if gradient is None else self._fill(name, quantity, torch.empty_like(gradient))

    def _cut(self, name: str, func: Callable[..., Any], args: list[Any], kwargs: dict[str, Any]) -> Any:
        fed: list[tuple[weakref.ref[Tensor], Callable[[], Tensor]]] = []

        def exchanged(raw: Tensor) -> Tensor:
            x = _Exchange.apply(raw, self, name, INPUT)
            blank = partial(torch.empty_strided, x.shape, x.stride(), dtype=x.dtype, device=x.device)
            fed.append((weakref.ref(x), blank))
            return x

        args = [map_raw(args[0], exchanged), *args[1:]]
        if self._conditions.real_data:
            return func(*args, **kwargs)
        # The real input may be kept as well, so the noise is made again when the backward pass needs it.
        x, blank = fed[0]
        with saved_tensors_hooks(
            lambda tensor: None if tensor is x() else tensor.detach(),
            lambda kept: self._fill(name, INPUT, blank()) if kept is None else kept,
        ):
            return func(*args, **kwargs)

    def exchange(self, name: str, quantity: str, tensor: Tensor) -> Tensor:
        """Sample `tensor`, and give what takes its place."""
        recomputed = quantity == INPUT and is_in_backward()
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
        return values if quantity == INPUT else values.mul_(GRADIENT_SCALE)

    def _record(self, name: str, quantity: str, tensor: Tensor | None) -> None:
        if tensor is None or tensor.layout != torch.strided or tensor.is_nested or tensor.is_complex():
            return
        sample = tensor.detach()[_grid(tuple(tensor.shape), tensor.device)].to(torch.float32, copy=True)
        self._samples[Place(name, quantity, self._counts[name, quantity])] = sample.flatten()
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


def _drawn_in_fp32(op: Op, args: list[Any], kwargs: dict[str, Any]) -> Tensor:
    """Another layout or dtype would get other random values."""
    args, kwargs = map_tensors(opened, (args, kwargs))
    first = args[0] if args and isinstance(args[0], Tensor) else None
    dtype = kwargs.get("dtype") or (torch.get_default_dtype() if first is None else first.dtype)
    wide_args, wide_kwargs = map_tensors(lambda x: widened(x).contiguous(), (args, kwargs))
    if "dtype" in kwargs and dtype in PRECISION_OF:
        wide_kwargs = wide_kwargs | {"dtype": torch.float32}
    drawn = op.func(*wide_args, **wide_kwargs)
    return first.copy_(drawn) if op.writes and first is not None and first is not drawn else drawn.to(dtype)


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
