"""Compare a whole patched model with stock, and find out what is to blame for a difference."""

import contextlib
import logging
import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial

import torch
from torch import Tensor

from autotune.accuracy.cases import cudnn_without
from autotune.accuracy.observed_step import INPUT, OUTPUT, Conditions, ObservedStep, Place, Samples, is_cut
from autotune.core.rejection import Rejection
from autotune.patch.placement import Placement
from autotune.plan import Plan
from autotune.recording import Player
from autotune.recording.smaller import can_be_cut
from autotune.torch_utils.noise import noise
from autotune.torch_utils.tensors import DTYPES

logger = logging.getLogger(__name__)

_LEAST_EPSILON = 1e-4  # Even in fp32, a smaller difference between two right results means nothing.
_ROUNDINGS = 4  # A value may always be off by this many times the epsilon of the coarsest dtype.
_OVER_CONTROL = 2.5  # Any result may be off by this many times what a control step changes in stock's.
_ROUNDS = 3  # A wrong op is wrong on any data. A rounding that flips a ReLU or a ranking does not recur.
_UNRELATED = 2.0  # The largest relative difference. It also stands for a missing sample, or one with a NaN.
_NEARLY_ZERO = 1e-4  # Zero-initialised layers and layer scales would hide all that lies before them.
_MOST_PARTS = 16  # When memory runs out, the batch is cut down to this fraction at most.


@dataclass(frozen=True)
class ModelFault:
    """Why a whole plan is wrong although each of its layers is right, and what would avoid that."""

    rejection: Rejection
    layers: frozenset[str] = frozenset()  # These should keep stock's choice.
    rewrites: frozenset[str] = frozenset()  # These should be switched off.


@dataclass(frozen=True)
class _Mismatch:
    rejection: Rejection
    places: Collection[Place] = ()


class ModelComparison:
    """Compares one plan with stock on observed steps.

    A sample passes if it is within a few roundings of stock's. If it is not, control steps show how far
    stock's own sample moves when its data is jittered by one rounding, or when it runs in fp32. The bound
    follows that, so code that is sensitive raises no alarm.
    """

    def __init__(
        self,
        player: Player,
        placement: Placement,
        plan: Plan,
        has_time: Callable[[], bool] = lambda: True,
    ) -> None:
        self._player, self._placement, self._plan = player, placement, plan
        self._has_time = has_time  # Without time to find what is to blame, all that the plan changes is.
        self._stock = placement.trace.stock.choices
        precisions = {choice.precision for choice in (*plan.choices.values(), *self._stock.values())}
        self._settings = {op.state.autocast for op in player.recording.ops}
        precisions |= self._settings | {plan.other_ops or "fp32"}
        if player.device.convolves_in_tf32():
            precisions.add("fp16")  # TF32 has the same digits.
        self._epsilon = max(_LEAST_EPSILON, *(torch.finfo(DTYPES[name]).eps for name in precisions))
        self._conditions = Conditions()
        self._stock_samples: dict[Conditions, Samples] = {}

    def fault(self) -> ModelFault | None:
        plan = self._plan
        changed = frozenset(name for name, stock in self._stock.items() if plan.choices[name] != stock)
        if not (changed or plan.rewrites or plan.other_ops):
            return None
        self._player = self._player.changed(_telling_weights(self._player))
        mismatch = self._mismatch(plan)
        if mismatch is None:
            return None
        logger.info("The patched model differs from stock: %s", mismatch.rejection)
        if mismatch.rejection.cause in ("inaccurate", "raised"):
            if rewrites := self._wrong_rewrites():
                return ModelFault(mismatch.rejection, rewrites=rewrites)
            if layers := self._wrong_layers(mismatch.places, changed):
                return ModelFault(mismatch.rejection, layers)
        return ModelFault(mismatch.rejection, changed, plan.rewrites)

    def _wrong_rewrites(self) -> frozenset[str]:
        """Those without which the plan is right. A kind that is wrong in one place is trusted nowhere."""
        plan, traced = self._plan, self._placement.trace.rewrites
        if not (plan.rewrites and self._has_time()) or self._mismatch(replace(plan, rewrites=frozenset())):
            return frozenset()
        kinds = defaultdict(set)
        for name in sorted(plan.rewrites & traced.keys()):
            kinds[traced[name].kind].add(name)
        kept: frozenset[str] = frozenset()
        for names in kinds.values():
            if self._has_time() and not self._mismatch(replace(plan, rewrites=kept | names)):
                kept |= names
        return plan.rewrites - kept

    def _wrong_layers(self, places: Collection[Place], changed: frozenset[str]) -> frozenset[str]:
        """The layers around the places that differ, if the plan is right when they keep stock's choice."""
        blamed: frozenset[str] = frozenset()
        while more := (_layers_around(places, self._placement, self._player) & changed) - blamed:
            if not self._has_time():
                break
            blamed |= more
            choices = {**self._plan.choices, **{name: self._stock[name] for name in blamed}}
            mismatch = self._mismatch(replace(self._plan, choices=choices))
            if mismatch is None:
                return blamed
            places = mismatch.places
        return frozenset()

    def _mismatch(self, plan: Plan) -> _Mismatch | None:
        """Compare under the best conditions that the step and the free memory allow."""
        while True:
            conditions, in_stock = self._conditions, True
            try:
                self._stock_step(conditions)
                in_stock = False
                return self._compare(plan)
            except Exception as error:
                rejection = self._player.device.recover(error)
            may_shrink = conditions.batch_part < _MOST_PARTS and can_be_cut(self._player.recording)
            if rejection.cause == "out of memory" and may_shrink:
                self._conditions = replace(conditions, batch_part=2 * conditions.batch_part)
            elif not in_stock:
                return _Mismatch(rejection)
            elif rejection.cause == "raised" and not conditions.real_data:
                self._conditions = replace(conditions, real_data=True)
            else:
                return _Mismatch(Rejection("unchecked", f"stock's step did not finish ({rejection})"))

    def _compare(self, plan: Plan) -> _Mismatch | None:
        bounds: dict[Place, float] = {}
        least: dict[Place, float] = {}  # For each place still in doubt, its least error in any round.
        for seed in range(_ROUNDS):
            conditions = replace(self._conditions, seed=seed)
            stock = self._stock_step(conditions)
            errors = _errors(self._patched_step(plan, conditions), stock)
            if seed == 0:
                least, bounds = errors, {place: self._floor(place) for place in errors}
            least = {place: min(error, errors.get(place, 0)) for place, error in least.items()}
            for control in self._controls(conditions):
                if any(error > bounds[place] for place, error in least.items()):
                    moved = _errors(control(), stock)
                    bounds = {p: max(bound, _OVER_CONTROL * moved.get(p, 0)) for p, bound in bounds.items()}
            least = {place: error for place, error in least.items() if error > bounds[place]}
            if not least:
                return None
        worst = max(least, key=lambda place: least[place] / bounds[place])
        detail = (
            f"in the whole model, the {worst.quantity} of {worst.module or 'the network'} differs from "
            f"stock's by {least[worst]:.1e}; the bound is {bounds[worst]:.1e}"
        )
        return _Mismatch(Rejection("inaccurate", detail), least.keys())

    def _controls(self, conditions: Conditions) -> Iterator[Callable[[], Samples]]:
        """Other steps of stock, which show how much of a difference is stock's own error."""
        yield partial(self._stock_step, replace(conditions, jitter=self._epsilon / 4))
        # Jitter does not reveal a sum that stock keeps in 16 bits. On a GPU, fp32 convolutions are costly
        # first uses, so there they come last.
        turn = _ROUNDS - 1 if self._player.device.queues_work else 0
        if conditions.seed == turn and self._settings != {"fp32"}:
            yield partial(self._fp32_step, conditions)

    def _fp32_step(self, conditions: Conditions) -> Samples:
        """Where the model's code or the memory does not allow it, stock's usual step."""
        try:
            return self._stock_step(replace(conditions, in_fp32=True))
        except RuntimeError as error:
            self._player.device.recover(error)
        return self._stock_step(conditions)

    def _floor(self, place: Place) -> float:
        # Rounding flips the derivative of a share epsilon of ReLUs, which changes a gradient by its root.
        return math.sqrt(self._epsilon) if "gradient" in place.quantity else _ROUNDINGS * self._epsilon

    def _stock_step(self, conditions: Conditions) -> Samples:
        if conditions not in self._stock_samples:
            # On a processor without the run's 16-bit instructions, stock is up to a hundred times slower.
            emulated = self._player.device.emulated_dtypes()
            slow = any(DTYPES[setting] in emulated for setting in self._settings) and not conditions.real_data
            self._stock_samples[conditions] = self._step(
                self._player, replace(conditions, in_fp32=conditions.in_fp32 or slow)
            )
        return self._stock_samples[conditions]

    def _patched_step(self, plan: Plan, conditions: Conditions) -> Samples:
        with contextlib.closing(self._player.under(self._placement, plan)) as player:
            return self._step(player, conditions)

    def _step(self, player: Player, conditions: Conditions) -> Samples:
        # A search for algorithms does not pay for convolutions that training will not run.
        unusual = conditions.batch_part > 1 or conditions.in_fp32
        with cudnn_without("benchmark") if unusual else contextlib.nullcontext():
            return ObservedStep(player, conditions).run()


def _telling_weights(player: Player) -> dict[int, Tensor]:
    """Noise for the parameters that are nearly zero, since those would hide a difference."""
    weights = {
        index: weight.detach()
        for index, weight in player.constants.items()
        if (owner := player.recording.constants[index].owner)
        and owner[1] in player.modules[owner[0]]._parameters
        if weight.is_floating_point() and weight.numel()
    }
    sizes = [weight.norm(math.inf).float().to(player.device.torch) for weight in weights.values()]
    found = {}
    for (index, weight), size in zip(
        weights.items(), torch.stack(sizes).tolist() if sizes else (), strict=True
    ):
        if size < _NEARLY_ZERO:
            values = noise(tuple(weight.shape), weight.dtype, weight.device, seed=index) / 2
            found[index] = torch.empty_like(weight).copy_(values / math.sqrt(math.prod(weight.shape[1:])))
    return found


def _errors(found: Samples, stock: Samples) -> dict[Place, float]:
    """The relative difference at each place where stock has finite values."""
    # A norm can cancel a bias or a scale before it. Its gradient is then mere rounding noise, so it is
    # judged against a quarter of the gradient of the module's other parameter.
    partners = {"bias gradient": "weight gradient", "weight gradient": "bias gradient"}
    errors = {}
    for place, expected in stock.items():
        sample, error = found.get(place), _UNRELATED
        if sample is not None and sample.shape == expected.shape:
            if not math.isfinite(_size(expected)):
                sample, expected = sample[expected.isfinite()], expected[expected.isfinite()]
            partner = stock.get(place._replace(quantity=partners.get(place.quantity, "")))
            least = 0 if partner is None else _size(partner.nan_to_num(0, 0, 0)) / 4
            error = _size(sample - expected) / max(_size(expected), _size(sample), least, 1e-30)
        errors[place] = error if error < _UNRELATED else _UNRELATED
    return errors


def _size(sample: Tensor) -> float:
    """The root mean square."""
    return float(sample.norm(dtype=torch.float64)) / math.sqrt(max(1, len(sample)))


def _layers_around(places: Collection[Place], placement: Placement, player: Player) -> frozenset[str]:
    """The layers that write to the stretches of the network, between cuts, whose results differ."""
    layers = placement.trace.layers
    names = {id(placement.modules[name]): name for name in layers}
    read = {layer.reads for layer in layers.values()}
    regions = set()
    for place in places:
        if name := names.get(id(player.modules[place.module])):
            regions.add(layers[name].reads if place.quantity == INPUT else layers[name].writes)
        elif place.quantity in (INPUT, OUTPUT):  # Of the network, or of a linear layer at its end.
            regions |= {layer.writes for layer in layers.values()} - read
    links = [{la.reads, la.writes} for name, la in layers.items() if not is_cut(placement.modules[name])]
    while more := {region for link in links if link & regions for region in link} - regions:
        regions |= more
    return frozenset(name for name, layer in layers.items() if layer.writes in regions)
