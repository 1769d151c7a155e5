"""Which choices each layer may have, after pins, blocks and the accuracy checks so far."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from autotune.accuracy import AccuracyChecker
from autotune.core.graph import Graph, OpCall
from autotune.core.options import Options, autocast_of
from autotune.core.patterns import blocked_precisions
from autotune.core.rejection import Rejection
from autotune.kernels import KERNELS
from autotune.layers import KINDS
from autotune.layers.pins import pin_of, site_members
from autotune.measure.workloads import choices_for
from autotune.plan import STOCK, Choice, Plan, Precision
from autotune.terminal import listed
from autotune.torch_utils.device import Device

_MOST_NAMED = 4


class Constraints:
    """Turns the choice that a stage would like for a layer into the nearest one that is allowed."""

    def __init__(self, graph: Graph, options: Options, device: Device, checker: AccuracyChecker) -> None:
        self.faulty_layers: set[str] = set()  # With these changed, the whole model was wrong.
        self.faulty_rewrites: set[str] = set()
        self._layers, self._stock = graph.trace.layers, graph.stock.choices
        self._sites = {name: site_members(graph.trace, name) for name in self._layers}
        self._options, self._checker = options, checker
        self._blocked = {
            name: blocked_precisions(options.block, [name], layer.kind)
            for name, layer in self._layers.items()
        }
        calls: dict[str, dict[str, OpCall]] = defaultdict(dict)
        for node in graph.nodes:
            if node.kind == "layer" and node.op:
                calls[node.layer][node.op.key] = node.op
        self._offered = {
            name: self._offers(name, list(calls[name].values()), device) for name in self._layers
        }
        self._pins = {name: self._pin(name) for name in self._layers}

    def ranked(self, name: str, wanted: Choice) -> list[Choice]:
        """The choices that are not ruled out, nearest to `wanted` first. A pin counts for more than that."""

        def distance(choice: Choice) -> tuple[bool, ...]:
            differences = (choice.precision != wanted.precision, choice.layout != wanted.layout)
            kernel = (choice.fuse != wanted.fuse, choice.kernel != wanted.kernel)
            fallback = (not _fuses(choice), choice.kernel != STOCK)
            return *self._pin_misses(name, choice), *differences, *kernel, *fallback

        left = [choice for choice in self._offered[name] if not self.rejection(name, choice)]
        if name in self.faulty_layers:
            left = [
                choice
                for choice in left
                if choice.layout == self._stock[name].layout and choice.kernel == STOCK
            ]
        return sorted(left, key=distance) or [Choice("nchw", "fp32")]

    def nearest(self, wanted: Mapping[str, Choice]) -> dict[str, Choice]:
        return {name: self.ranked(name, choice)[0] for name, choice in wanted.items()}

    def admissible(self, name: str) -> list[Choice]:
        """The choices that keep as much of the layer's pin as any does."""
        ranked = self.ranked(name, self._stock[name])
        return [c for c in ranked if self._pin_misses(name, c) == self._pin_misses(name, ranked[0])]

    def fused(self, name: str, precision: Precision) -> Choice:
        """NHWC, with a kernel of this package and a fused activation where the layer has them."""
        own = [choice for choice in self._offered[name] if _fuses(choice)]
        best = max(own, key=lambda choice: choice.fuse, default=Choice("nhwc", precision))
        return best._replace(precision=precision)

    def has_layout(self, name: str) -> bool:
        return any(choice.layout == "nhwc" for choice in self._offered[name])

    def is_proven(self, name: str, choice: Choice) -> bool:
        """Stock's kernel in NCHW sets the bound, so it needs a check only with fewer bits than stock's."""
        stock = self._stock[name]
        trusted = (stock, Choice("nchw", "fp32"), Choice("nchw", stock.precision))
        return choice in trusted or choice in self._checker.passed.get(name, ())

    def rejection(self, name: str, choice: Choice) -> Rejection | None:
        """What a norm's input cannot bear, its convolution must not produce, so a site shares its limits."""
        if choice.precision in self._blocked[name]:
            return Rejection("blocked")
        for member in self._sites[name]:
            if unfit := self._checker.unfit.get(member, {}).get(choice.precision):
                return unfit
        return self._checker.rejected.get(name, {}).get(choice)

    def rejections(self) -> dict[str, dict[Choice, Rejection]]:
        return {
            name: {choice: reason for choice in choices if (reason := self.rejection(name, choice))}
            for name, choices in self._offered.items()
        }

    def notes(self, plan: Plan) -> list[str]:
        """Where `plan` departs from what the user asked for."""
        notes = []
        if unmet := [name for name, choice in plan.choices.items() if any(self._pin_misses(name, choice))]:
            names = listed(unmet, _MOST_NAMED)
            notes.append(f"The pin cannot be met in full for {names}: no such choice works and is accurate.")
        for glob, fixed in self._options.pin.items():
            kernel = fixed.get("conv_kernel", STOCK)
            if kernel != STOCK and all(pin.get("kernel") != kernel for pin in self._pins.values()):
                notes.append(f"The {kernel} kernel takes no convolution that the pin {glob!r} matches.")
        reasons = {name: self.rejection(name, choice) for name, choice in self._stock.items()}
        if tight := [name for name, reason in reasons.items() if reason and reason.cause == "range"]:
            names = listed(tight, _MOST_NAMED)
            notes.append(f"Activations are near the end of fp16's range, so {names} left fp16.")
        return notes

    def _offers(self, name: str, calls: Sequence[OpCall], device: Device) -> list[Choice]:
        options, layer, stock = self._options, self._layers[name], self._stock[name]
        allowed = options.precisions or tuple(dict.fromkeys((*options.allowed, stock.precision)))
        if layer.autocast == "fp32" != autocast_of(options.precision):  # The model turned autocast off here.
            allowed = (stock.precision,)
        found = [
            choice for call in calls for choice in choices_for(call, allowed, bool(layer.activation), device)
        ]
        return list(dict.fromkeys([stock, *found]))

    def _pin(self, name: str) -> dict[str, object]:
        is_norm = KINDS[self._layers[name].kind].role == "norm"
        kernels = [choice.kernel for choice in self._offered[name]]
        pin = pin_of(self._options.pin, self._layers[name], self._sites[name], kernels)
        # A pin such as "*" also meets layers with no layout, nothing to fuse, or another kind of weight.
        for key in ("layout", "fuse" if is_norm else "kernel"):
            if key in pin and all(getattr(choice, key) != pin[key] for choice in self._offered[name]):
                del pin[key]
        return pin

    def _pin_misses(self, name: str, choice: Choice) -> tuple[bool, ...]:
        return tuple(getattr(choice, key) != value for key, value in self._pins[name].items())


def _fuses(choice: Choice) -> bool:
    return choice.kernel in KERNELS and KERNELS[choice.kernel].fuses
