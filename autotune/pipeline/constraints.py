"""Which choices each layer may have: after pins, blocks, timing and accuracy."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from autotune.accuracy.layers import LayerChecker, Queues, is_reference
from autotune.core.costs import CostTable
from autotune.core.graph import Graph
from autotune.core.options import Options, autocast_of
from autotune.core.patterns import blocked_precisions, matches
from autotune.plan import STOCK, Choice, Form, Plan, Precision

# A choice is worth checking only if it is within this factor of the layer's best plus two conversions.
_WITHIN_REACH = 1.5


@dataclass
class _Layer:
    stock: Choice
    seconds: dict[Choice, float] = field(default_factory=lambda: defaultdict(float))
    net: dict[Choice, float] = field(default_factory=lambda: defaultdict(float))  # Less what fusing saves.
    dropped: dict[Choice, str] = field(default_factory=dict)
    estimated: set[Choice] = field(default_factory=set)
    conversions: float = 0.0  # The most that arriving and leaving in the wrong form can cost.
    pin: dict[str, object] = field(default_factory=dict)
    banned: set[Precision] = field(default_factory=set)
    offered: list[Choice] = field(default_factory=list)  # Fastest first.

    def obeys(self, choice: Choice) -> bool:
        return all(getattr(choice, key) == value for key, value in self.pin.items())

    def best_of(self, choices: list[Choice]) -> list[Choice]:
        """Those that keep as much of the pin as possible, and of these the ones that are not slow."""
        for key, value in self.pin.items():
            choices = [choice for choice in choices if getattr(choice, key) == value] or choices
        return [choice for choice in choices if choice not in self.dropped] or choices

    def fallback(self, forbidden: Collection[Precision]) -> Choice:
        return Choice("nchw", "fp32") if self.stock.precision in forbidden else self.stock


class Constraints:
    def __init__(self, graph: Graph, table: CostTable, options: Options) -> None:
        self.notes: list[str] = []
        self.forced = False  # Stock itself breaks a constraint, so a plan is applied with or without a gain.
        self._graph, self._options = graph, options
        self._layers = {name: _Layer(choice) for name, choice in graph.stock.choices.items()}
        for index, costs in table.layers.items():
            step = graph.nodes[index]
            layer = self._layers[step.layer]
            for choice, cost in costs.items():
                layer.seconds[choice] += cost.seconds
                layer.net[choice] += cost.seconds - table.saving(index, choice)
                layer.estimated |= set() if cost.measured else {choice}
                layer.dropped |= {choice: cost.dropped} if cost.dropped else {}
            for value in (step.inputs[0], step.output):
                layer.conversions += max(
                    table.conversions.get(graph.values[value].shape, {}).values(), default=0
                )
        for name, layer in self._layers.items():
            self._constrain(name, layer)

    def predicted(self, form: Form | None) -> float:
        """The layers' summed time with stock kernels in one form, or as stock runs them."""
        return sum(
            layer.seconds.get(Choice(*form) if form else layer.stock, layer.seconds[layer.stock])
            for layer in self._layers.values()
        )

    @property
    def pinned(self) -> set[str]:
        return {name for name, layer in self._layers.items() if not layer.obeys(layer.stock)}

    def queues(self, only: Plan | None = None) -> dict[str, Queues]:
        """What to check for accuracy: in each form that could pay, the fastest kernel and the stock one."""
        found: dict[str, Queues] = {}
        for name, layer in self._layers.items():
            choices = layer.best_of(layer.offered)
            reach = _WITHIN_REACH * (layer.seconds[choices[0]] + layer.conversions)
            forms = dict.fromkeys(choice.form for choice in choices if layer.net[choice] <= reach)
            queues = [[choice for choice in choices if choice.form == form] for form in forms]
            queues += [[choice] for choice in choices if choice.kernel == STOCK and choice.form in forms]
            found[name] = [[only.choices[name]]] if only else queues
        return found

    def admissible(self, checker: LayerChecker) -> dict[str, list[Choice]]:
        """The choices that the search may use, simplest first."""
        self.notes, self.forced = [], False
        unfit = self._unfit(checker)
        found, unmet = {}, []
        for name, layer in self._layers.items():
            passed = checker.passed.get(name, set())
            # Stock in NCHW needs no check of its own, unless it has fewer bits than the run gives it.
            safe = ("fp32", layer.stock.precision)
            unchecked = {c for c in layer.offered if is_reference(c) and c.precision in safe}
            accurate = {layer.stock} | ((passed | unchecked) - checker.rejected.get(name, {}).keys())
            proven = [c for c in layer.offered if c in accurate and c.precision not in unfit[name]]
            forbidden = layer.banned | set(unfit[name])
            choices = layer.best_of(proven or [layer.fallback(forbidden)])
            unmet += [] if layer.obeys(choices[0]) else [name]
            pinned_away = not layer.obeys(layer.stock) and layer.stock not in choices
            self.forced |= pinned_away or layer.stock.precision in forbidden
            found[name] = sorted(choices, key=lambda choice: choice.kernel != STOCK)
        if unmet:
            self.notes.append(
                f"The pin cannot be met in full for {_some(unmet)}: no such choice works and is accurate."
            )
        for glob, fixed in self._options.pin.items():
            kernel = fixed.get("conv_kernel", STOCK)
            if kernel != STOCK and all(layer.pin.get("kernel") != kernel for layer in self._layers.values()):
                self.notes.append(f"The {kernel} kernel takes no convolution that the pin {glob!r} matches.")
        if tight := [name for name, layer in self._layers.items() if layer.stock.precision in unfit[name]]:
            self.notes.append(f"Activations are near the end of fp16's range, so {_some(tight)} left fp16.")
        return found

    def alternatives(self, checker: LayerChecker) -> dict[str, dict[str, float | str]]:
        """For the recipe: each choice's time in ms, or why it is out."""
        unfit = self._unfit(checker)
        found: dict[str, dict[str, float | str]] = {}
        for name, layer in self._layers.items():
            found[name] = {}
            for choice, seconds in layer.seconds.items():
                reason = unfit[name].get(choice.precision) or checker.rejected.get(name, {}).get(choice)
                reason = reason or (
                    "blocked" if choice.precision in layer.banned else layer.dropped.get(choice)
                )
                if reason or choice not in layer.estimated:
                    found[name][str(choice)] = reason or float(f"{1000 * seconds:.3g}")
        return found

    def _unfit(self, checker: LayerChecker) -> dict[str, dict[Precision, str]]:
        """What a norm's input cannot bear, its convolution must not produce."""
        unfit = {name: dict(checker.unfit.get(name, {})) for name in self._layers}
        for name, layer in self._graph.trace.layers.items():
            if layer.conv:
                unfit[name] = unfit[layer.conv] = unfit[name] | unfit[layer.conv]
        return unfit

    def _constrain(self, name: str, layer: _Layer) -> None:
        options, traced = self._options, self._graph.trace.layers[name]
        site = (traced.site, self._graph.trace.layers[traced.site].conv or name)
        pin: dict[str, object] = {}
        for glob, fixed in options.pin.items():
            if any(matches(glob, member) for member in site):
                pin |= {key: fixed[key] for key in ("layout", "precision") if key in fixed}
                if traced.kind != "conv":
                    own = ("kernel", "fuse", "norm_layout", "norm_precision")
                    pin |= {key.removeprefix("norm_"): fixed[key] for key in own if key in fixed}
                elif "conv_kernel" in fixed:
                    pin["kernel"] = fixed["conv_kernel"]
        # A pin such as "*" also meets layers with no layout, nothing to fuse, or another kind of weight.
        for key in ("layout", "kernel" if traced.kind == "conv" else "fuse"):
            if key in pin and all(getattr(choice, key) != pin[key] for choice in layer.seconds):
                del pin[key]
        layer.pin = pin
        layer.banned = blocked_precisions(options.block, [name], traced.kind)

        allowed = set(options.allowed) | (set() if options.precisions else {layer.stock.precision})
        if traced.autocast == "fp32" != autocast_of(options.precision):  # The model turned autocast off here.
            allowed = {layer.stock.precision}
        usable = [
            choice
            for choice in sorted(layer.seconds, key=layer.net.__getitem__)
            if choice.precision in allowed - layer.banned
            and layer.dropped.get(choice, "slow").startswith("slow")
        ]
        layer.offered = usable or [layer.fallback(layer.banned)]


def _some(names: list[str], most: int = 4) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more layers" if len(names) > most else "")
