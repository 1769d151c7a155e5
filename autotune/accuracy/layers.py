"""Check choices against fp64 on each layer's real activations, one layer at a time as they stream past."""

import contextlib
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from autotune.accuracy.references import ConvCase, NormCase, Results
from autotune.core.budget import Stage
from autotune.layers import activations, ops
from autotune.plan import STOCK, Choice, Precision
from autotune.recipe.trace import Layer
from autotune.torch_utils.device import Device, autocast
from autotune.torch_utils.modules import wrapped
from autotune.torch_utils.noise import noise_like
from autotune.torch_utils.tensors import DTYPES, map_tensors

BOUND = 10.0  # Times the error of stock in NCHW at the same precision.
FP16_LIMIT = 65504 / 4  # Activations grow during training, so leave room.
# Means, in deviations, that the data is moved to. Zero-mean data hides a careless variance.
_NORM_OFFSETS, _CONV_OFFSETS = (100, 1000), (1000,)
_AWKWARD_OFFSET = 100  # This case also gets an all-positive gradient in NCHW.

Queues = Sequence[Sequence[Choice]]  # Each queue is checked in order until one choice passes.


def is_reference(choice: Choice) -> bool:
    """Stock in NCHW sets the bound, so it cannot exceed it."""
    return choice.kernel == STOCK and choice.layout == "nchw"


class LayerChecker(TorchFunctionMode):
    """Checks the choices in `queues` during a forward pass. Layers in `required` are checked at any cost."""

    def __init__(
        self,
        layers: Mapping[str, Layer],
        queues: Mapping[str, Queues],
        required: set[str],
        device: Device,
        stage: Stage,
    ) -> None:
        super().__init__()
        self.passed: dict[str, set[Choice]] = defaultdict(set)
        self.rejected: dict[str, dict[Choice, str]] = defaultdict(dict)
        self.unfit: dict[str, dict[Precision, str]] = defaultdict(dict)  # Whole precisions, with the reason.
        self.seen: set[str] = set()
        self._layers, self._queues, self._required = layers, queues, required
        self._device, self._stage = device, stage
        self._at_offsets: dict[tuple[str, Choice], str | None] = {}
        self._current: str | None = None
        self._shapes: set[tuple[str, torch.Size]] = set()

    @contextlib.contextmanager
    def watching(self, modules: Mapping[str, nn.Module]) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            for name in self._layers:
                stack.enter_context(wrapped(modules[name], "forward", partial(self._around, name)))
            with self:
                yield

    def _around(self, name: str, original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        outer, self._current = self._current, name
        try:
            return original(*args, **kwargs)
        finally:
            self._current = outer

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Any,
        args: tuple[Any, ...] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> Any:
        kwargs = kwargs or {}
        result = func(*args, **kwargs)
        name, kind = self._current, "conv" if func in ops.CONVOLUTIONS else ops.NORMS.get(func)
        if name is not None and kind == self._layers[name].kind:
            unpacked = torch.autograd.graph.saved_tensors_hooks(Tensor.detach, lambda tensor: tensor)
            with autocast(self._device.torch.type, "fp32"), torch.enable_grad(), unpacked:
                self._audit(name, func, args, kwargs, result.detach())
        return result

    def _audit(
        self,
        name: str,
        func: Callable[..., Any],
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
        result: Tensor,
    ) -> None:
        layer = self._layers[name]
        make: Callable[[Tensor, bool], ConvCase | NormCase]
        if layer.kind == "conv":
            x, *rest = ops.conv_arguments(func, args, kwargs)
            make = lambda data, nchw_gradient: ConvCase(func, data, *rest)  # type: ignore[arg-type]  # noqa: E731
        else:
            x, call = ops.norm_arguments(layer.kind, args, kwargs)
            fused = any(choice.fuse for queue in self._queues[name] for choice in queue)
            activation = activations.from_text(layer.activation) if fused and layer.activation else None
            make = lambda data, nchw_gradient: NormCase(data, call, activation, nchw_gradient)  # noqa: E731
        x = x.detach()
        if x.numel() == 0:
            return
        largest = max(map(_magnitude, (x, result)))
        self.seen.add(name)
        if not largest < FP16_LIMIT:
            self.unfit[name]["fp16"] = f"range: activations reach {largest:.3g}, and fp16 ends at 65504"
        if (name, x.shape) in self._shapes:
            return
        first = name not in self.passed
        self._shapes.add((name, x.shape))
        if not math.isfinite(largest) or not (name in self._required or self._stage.allows()):
            self.passed[name] = set()  # What held at one shape is unproven at this one.
            return

        judge = _Judge(x, make, tf32=layer.kind == "conv" and self._device.convolves_in_tf32())
        # The same op on the same shapes: its behaviour at a large mean need be checked only once.
        twin = repr((func, map_tensors(lambda t: (t.shape, t.dtype), (args, kwargs)), layer.activation))
        earlier, self.passed[name] = self.passed[name], set()
        for queue in self._queues[name]:
            for choice in queue:
                if choice in self.rejected[name] or choice.precision in self.unfit[name]:
                    continue
                if not (first or choice in earlier or is_reference(choice)):
                    continue
                if choice in self.passed[name] or self._check(name, twin, judge, choice):
                    self.passed[name].add(choice)
                    break

    def _check(self, name: str, twin: str, judge: "_Judge", choice: Choice) -> bool:
        layer, reason = self._layers[name], None
        try:
            coarser = layer.takes.precision == layer.runs.precision == "fp32" != choice.precision
            if coarser and layer.kind != "conv" and (reason := judge.rounding(choice.precision)):
                self.unfit[name][choice.precision] = reason
                return False
            if not is_reference(choice) or name in self._required:
                if (twin, choice) not in self._at_offsets:
                    offsets = _CONV_OFFSETS if layer.kind == "conv" else _NORM_OFFSETS
                    reasons = (judge.verdict(choice, offset) for offset in offsets)
                    self._at_offsets[twin, choice] = next(filter(None, reasons), None)
                reason = self._at_offsets[twin, choice] or judge.verdict(choice, 0)
        except Exception as error:
            reason = str(self._device.recover(error))
        if reason:
            self.rejected[name][choice] = reason
        return reason is None


class _Judge:
    """Holds the references of one layer call, so that all its choices share them."""

    def __init__(self, x: Tensor, make: Callable[[Tensor, bool], ConvCase | NormCase], tf32: bool) -> None:
        self._x, self._make, self._tf32 = x, make, tf32
        self._precision: Precision | None = None
        self._cases: dict[int, tuple[ConvCase | NormCase, Results]] = {}
        self._stock: dict[int, dict[str, float]] = {}

    def verdict(self, choice: Choice, offset: int) -> str | None:
        """Why the choice is too inaccurate with the mean moved to `offset` deviations, or left at 0."""
        case, exact = self._case(choice.precision, offset)
        for quantity, error in _errors(case.run(choice), exact).items():
            least = BOUND * self._resolution(choice.precision, quantity)
            if error <= least:
                continue
            if offset not in self._stock:
                self._stock[offset] = _errors(case.run(Choice("nchw", choice.precision)), exact)
            bound = max(least, BOUND * self._stock[offset][quantity])
            if error > bound:
                where = f"at a mean of {offset} deviations" if offset else "on the real activations"
                return f"inaccurate: {quantity} is off by {error:.1e} {where}; the bound is {bound:.1e}"
        return None

    def _resolution(self, precision: Precision, quantity: str) -> float:
        """The least error that stock is assumed to make, since it can be exact by luck."""
        if quantity.startswith("running") or (precision == "fp32" and not self._tf32):
            return torch.finfo(torch.float32).eps
        # The typical error of one rounding. TF32 has fp16's digits.
        return torch.finfo(torch.float16 if precision == "fp32" else DTYPES[precision]).eps / 4

    def rounding(self, precision: Precision) -> str | None:
        """Why the real activations do not survive a precision that stock does not round them to."""
        case = self._make(self._x, False)
        assert isinstance(case, NormCase)
        error = _errors(case.reference(rounded_to=DTYPES[precision]), case.reference())["output"]
        if error <= BOUND * torch.finfo(DTYPES[precision]).eps:
            return None
        return f"inaccurate: rounding the input to {precision} changes the output by {error:.1e}"

    def _case(self, precision: Precision, offset: int) -> tuple[ConvCase | NormCase, Results]:
        if precision != self._precision:  # Spare the device: hold the inputs of one precision at a time.
            self._precision, self._cases, self._stock = precision, {}, {}
        if offset not in self._cases:
            data = _moved(self._x, offset) if offset else self._x
            case = self._make(data.to(DTYPES[precision]), offset == _AWKWARD_OFFSET)
            self._cases[offset] = case, case.reference()
        return self._cases[offset]


def _moved(x: Tensor, offset: int) -> Tensor:
    """`x` with its mean at `offset` deviations, scaled so that fp16 can hold a convolution's sums."""
    deviation, mean = (float(value) for value in torch.std_mean(x.flatten()[:65536].float(), correction=0))
    if not deviation > 1e-6 * abs(mean) + 1e-30:
        x, deviation, mean = noise_like(x, seed=7), 1.0, 0.0
    return x.float().sub(mean - offset * deviation).div_(8 * deviation)


def _magnitude(tensor: Tensor) -> float:
    low, high = (float(value) for value in torch.aminmax(tensor))
    return math.inf if math.isnan(low + high) else max(-low, high)


def _errors(found: Results, exact: Results) -> dict[str, float]:
    """Relative errors. Infinite where something is missing or not finite."""
    errors = {}
    for name, truth in exact.items():
        # A mean near zero has no digits of its own to get right; what counts is its error in deviations.
        scale = truth.norm() + (exact["running variance"].sqrt().norm() if name == "running mean" else 1e-30)
        error = float((found[name] - truth).norm() / scale)
        errors[name] = error if math.isfinite(error) else math.inf
    return errors
