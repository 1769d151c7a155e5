"""Check layers one at a time, as the real activations stream past in a forward pass."""

import contextlib
import logging
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.autograd.graph import saved_tensors_hooks

from autotune.accuracy.cases import cudnn_without
from autotune.accuracy.layer_call import FP16_LIMIT, LayerCall
from autotune.core.budget import Stage
from autotune.core.graph import Call
from autotune.core.rejection import Rejection
from autotune.errors import AutotuneError
from autotune.layers import Kind, activations, bind
from autotune.patch.placement import Placement
from autotune.plan import LAYOUTS, Choice, Form, Precision
from autotune.recording import Observer, Player
from autotune.recording.player import Play, Tensors
from autotune.recording.shortcut import quick_convolutions
from autotune.recording.tape import Block, Op
from autotune.torch_utils.device import autocast
from autotune.torch_utils.tensors import DTYPES, map_tensors

logger = logging.getLogger(__name__)

Queues = Mapping[str, Sequence[Choice]]  # By layer.


class _Overflow(Exception):
    """An activation is not finite in fp16, so the layers after it cannot be judged in this pass."""


class _Layers(Observer):
    """Shows `visit` the op of each of `layers`, which gives the recipe's name for the recording's.

    It gets the op's tensors as leaves, which require a gradient where the real step computes one.
    """

    forward_only = True

    def __init__(
        self, layers: Mapping[str, str], visit: Callable[[str, Kind, Tensor, Any, Tensor], None]
    ) -> None:
        self._layers, self._visit = layers, visit
        self._call: Call | None = None

    def network(self, network: Block, tensors: Tensors, play: Play) -> None:
        self._call = network.call
        play(tensors)
        self._call = None

    def op(self, op: Op, func: Callable[..., Any], args: list[Any], kwargs: dict[str, Any]) -> Any:
        result = func(*args, **kwargs)
        name = self._layers.get(op.visit.name) if op.visit else None
        if self._call and name is not None and (bound := bind(func, tuple(args), kwargs)):
            learns = self._call.backward != set() and torch.is_grad_enabled()
            x, call = map_tensors(lambda t: t.detach().requires_grad_(learns and t.requires_grad), bound[1:])
            self._visit(name, bound[0], x, call, result)
        return result


class LayerSweep:
    """Finds the first accurate choice in each layer's queue, and keeps all that it has found out."""

    def __init__(self, player: Player, placement: Placement, in_fp16: bool) -> None:
        self.passed: dict[str, set[Choice]] = defaultdict(set)
        self.rejected: dict[str, dict[Choice, Rejection]] = defaultdict(dict)
        self.unfit: dict[str, dict[Precision, Rejection]] = defaultdict(dict)  # Whole precisions.
        self.gradient_errors: dict[tuple[str, Choice], float] = {}
        self._player, self._placement = player, placement
        self._differentiates = any(op.role == "backward" and op.outputs for op in player.recording.ops)
        self._may_overflow = in_fp16
        self._setting: Precision | None = None  # Becomes fp32 once fp16 has overflowed.
        self._range_checked: set[str] = set()
        # A layer may be called in several ways, such as at several shapes. A choice must pass in each.
        self._ways: dict[str, set[str]] = defaultdict(set)
        self._proven: dict[tuple[str, Choice], set[str]] = defaultdict(set)
        self._at_large_means: dict[tuple[str, Choice], Rejection | None] = {}
        self._stock_measured: set[str] = set()  # The ways for which stock's own error is known.

    def check(self, queues: Queues, stage: Stage | None) -> None:
        """One pass is enough, unless a choice passes one call of a layer and fails a later one."""
        while pending := {name: queue for name, queue in queues.items() if self._is_open(name, queue)}:
            if stage and not stage.allows() and self._range_checked.issuperset(pending):
                return
            self._sweep(pending, stage)
            self._range_checked.update(pending)
            for name, queue in pending.items():
                for choice in self._untried(name, queue):
                    if not self._ways[name]:
                        self.rejected[name][choice] = Rejection("unchecked", "it did not run on this example")
                    elif self._proven[name, choice] >= self._ways[name]:
                        self.passed[name].add(choice)

    def _is_open(self, name: str, queue: Sequence[Choice]) -> bool:
        return name not in self._range_checked or any(self._untried(name, queue))

    def _untried(self, name: str, queue: Sequence[Choice]) -> Iterator[Choice]:
        """The choices without a verdict, up to the first that has passed."""
        for choice in queue:
            if choice in self.rejected[name] or choice.precision in self.unfit[name]:
                continue
            if choice == self._placement.trace.layers[name].stock and name in self._range_checked:
                self.passed[name].add(choice)
            if choice not in self.passed[name]:
                yield choice
            if choice in self.passed[name]:
                return

    def _sweep(self, queues: Queues, stage: Stage | None) -> None:
        player, names = self._player, self._player.names_in(self._placement)
        layers = {names[name]: name for name in queues}
        self._ways.clear()
        # Autograd stays on, to show which gradients the step needs, but it keeps no activation.
        forgetting = saved_tensors_hooks(lambda tensor: None, lambda nothing: nothing)
        try:
            with (
                quick_convolutions(player.device),
                contextlib.nullcontext() if self._differentiates else forgetting,
            ):
                player.switched(None, self._setting).step(
                    _Layers(layers, partial(self._visit, queues, stage))
                )
            return
        except _Overflow:
            logger.info("Activations overflow in fp16, so their range is measured in fp32.")
            self._may_overflow, self._setting = False, "fp32"
        except RuntimeError as error:
            reason = player.device.recover(error)
            if self._setting is None:
                raise AutotuneError(
                    f"The model's own step fails when it is played again: {reason}"
                ) from error
            self._setting = None  # The model's code insists on fp16.
        self._sweep(queues, stage)

    def _visit(
        self, queues: Queues, stage: Stage | None, name: str, kind: Kind, x: Tensor, call: Any, output: Tensor
    ) -> None:
        if x.numel() == 0 or kind.name != self._placement.trace.layers[name].kind:
            return
        finite = self._check_range(name, x, output)
        layer, device = self._placement.trace.layers[name], self._player.device
        way = repr(map_tensors(lambda t: (t.shape, t.dtype, t.requires_grad), (x, call, layer.activation)))
        self._ways[name].add(way)
        activation = activations.from_text(layer.activation) if layer.activation else None
        with (
            torch.inference_mode(False),
            torch.enable_grad(),
            autocast(device.torch.type, "fp32"),
            saved_tensors_hooks(Tensor.detach, lambda tensor: tensor),
        ):
            for choice in self._untried(name, queues[name]):
                if choice == layer.stock or way in self._proven[name, choice]:
                    return
                if stage and not stage.allows():
                    return
                rejection: Rejection | None = Rejection("unchecked", "its activations are not finite")
                if finite:
                    judge = partial(self._judge, name, choice, way)
                    rejection = _on_what_fits(judge, LayerCall(kind, x, call, device, activation))
                if rejection is None:
                    self._proven[name, choice].add(way)
                    return
                logger.info("Rejected %s for %s: %s", choice, name, rejection)
                self.rejected[name][choice] = rejection

    def _check_range(self, name: str, x: Tensor, output: Tensor) -> bool:
        """Says whether the activations are finite."""
        ends = [end.float() for tensor in (x, output) for end in torch.aminmax(tensor.detach())]
        largest = float(torch.stack(ends).abs().max().nan_to_num(math.inf, math.inf))
        if largest == math.inf and self._may_overflow:
            raise _Overflow
        if largest >= FP16_LIMIT:
            detail = f"activations reach {largest:.3g}, and fp16 ends at 65504"
            self.unfit[name]["fp16"] = Rejection("range", detail)
        return largest < math.inf

    def _judge(self, name: str, choice: Choice, way: str, subject: LayerCall) -> Rejection | None:
        layer = self._placement.trace.layers[name]
        rounds = layer.takes.precision == layer.runs.precision == "fp32" != choice.precision
        if rounds and (rejection := subject.fault_of_rounding(choice.precision)):
            self.unfit[name][choice.precision] = rejection
            return rejection
        if not _is_offered(choice, subject):
            return None  # A patched layer runs stock then, as when it is in another mode than the traced one.
        if (way, choice) not in self._at_large_means:
            self._at_large_means[way, choice] = subject.fault_at_large_means(choice)
        if rejection := self._at_large_means[way, choice]:
            return rejection
        stock = layer.stock
        too_slow = subject.kind.role == "conv" and DTYPES[stock.precision] in subject.device.emulated_dtypes()
        subject = replace(subject, stock=None if too_slow or way in self._stock_measured else stock)
        if (rejection := subject.fault(choice)) is None:
            self._stock_measured.add(way)
        for measured, error in subject.gradient_errors.items():
            self.gradient_errors[name, measured] = max(error, self.gradient_errors.get((name, measured), 0))
        return rejection


def _is_offered(choice: Choice, subject: LayerCall) -> bool:
    """Whether the choice's kernel takes this call."""
    x = torch.empty_like(subject.x, dtype=DTYPES[choice.precision])
    forms = (Form(layout, choice.precision) for layout in LAYOUTS)
    offered = {other.kernel for form in forms for other in subject.kind.choices(x, subject.call, form, False)}
    return choice.kernel in offered


def _on_what_fits(judge: Callable[[LayerCall], Rejection | None], subject: LayerCall) -> Rejection | None:
    """Judge the whole batch, or the largest part of it for which there is memory."""
    with contextlib.ExitStack() as stack:
        while True:
            try:
                return judge(subject)
            except Exception as error:
                rejection = subject.device.recover(error)
            if rejection.cause != "out of memory" or len(subject.x) == 1:
                return rejection
            subject = replace(subject, x=subject.x[: len(subject.x) // 2])
            stack.enter_context(cudnn_without("benchmark"))  # Training will never use this shape.
