"""Time every choice of every layer, the ops between layers, and the conversions."""

import statistics
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from math import prod
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter

from autotune import activations, ops
from autotune.budget import Stage
from autotune.device import Device
from autotune.graph import Graph, OpCall, Step
from autotune.measure import workloads
from autotune.measure.cache import Cache
from autotune.measure.workloads import Workload
from autotune.plan import LAYOUTS, PRECISIONS, STOCK, Choice, Form, Precision
from autotune.table import Cost, Table

_REPEATS = 3  # The fastest counts: noise only ever adds time.
_CLIFF = 5.0  # A choice this many times slower than the layer's best cannot be redeemed by saved conversions.
_NOTICEABLE = 2e-3  # Seconds. Below this, ratios say more about overheads than about kernels.
_STRIKES = 3  # After this many cliffs in a row, a choice is no longer tried on layers of that family.
_SMALL = 4096  # Elements. Ops between layers on less than this cost the same in every form.
_HOPELESS = 0.05  # A precision that is competitive on less than this share of convolution time.
# When time is short, each part leaves this share of the stage to those after it.
_AFTER_CONVS, _AFTER_NORMS, _AFTER_OPS = 0.5, 0.2, 0.08

Option = TypeVar("Option", Choice, Form, tuple[Form, Form])
_STORED = TypeAdapter(tuple[Annotated[float, Field(ge=0, lt=1e6)], Form, bool, str | None])


def measure_costs(
    graph: Graph,
    precisions: tuple[Precision, ...],
    convert_weights: bool,
    device: Device,
    cache: Cache,
    stage: Stage,
) -> Table:
    """Largest first. What time does not allow is estimated from similar layers."""
    timer = _Timer(device, cache, stage)
    table = Table()
    total = stage.left
    indexed = [(index, step, step.op) for index, step in enumerate(graph.steps) if step.op]
    work = {index: workloads.work_of(op, graph.values[step.output].shape) for index, step, op in indexed}
    indexed.sort(key=lambda item: -work[item[0]])
    layers = [item for item in indexed if item[1].kind == "layer"]
    useful = precisions

    def time_layer(index: int, step: Step, op: OpCall) -> None:
        layer = graph.trace.layers[step.layer]
        activation = activations.from_text(layer.activation) if layer.activation else None
        family = table.families[index] = workloads.family_of(op)
        choices = workloads.choices_for(op, precisions, activation is not None, device)
        choices += [] if Choice(*layer.runs) in choices else [Choice(*layer.runs)]
        make = partial(
            workloads.layer_workload, activation=activation, convert_weights=convert_weights, device=device
        )
        part, scale = workloads.shrunk(op) if layer.kind == "conv" else (op, 1.0)
        table.layers[index] = timer.compare(
            f"{op.key} {activation} {convert_weights and layer.kind == 'conv'}",
            f"{family} {len(op.slots[0].shape)}",
            work[index],
            choices,
            partial(make, op),
            skip=[choice for choice in choices if choice.precision not in useful and layer.kind != "conv"],
            screen=(partial(make, part), scale) if scale >= 2 else None,
        )

    timer.reserve = _AFTER_CONVS * total
    for item in layers:
        if item[2].func in ops.CONVOLUTIONS:
            time_layer(*item)
    useful = tuple(precision for precision in precisions if _is_useful(table, precision))
    timer.reserve = _AFTER_NORMS * total
    for item in layers:
        if item[0] not in table.layers:
            time_layer(*item)

    timer.reserve = _AFTER_OPS * total
    forms = [Form(layout, precision) for precision in useful for layout in LAYOUTS]
    for index, step, op in indexed:
        if step.kind == "op" and work[index] >= _SMALL:
            make = partial(workloads.op_workload, op, device=device)
            costs = timer.compare(op.key, op.name, work[index], forms, make, keep_slow=True)
            table.ops[index] = {form: cost for form, cost in costs.items() if not cost.dropped}

    timer.reserve = 0.0
    _time_conversions(graph, table, timer, device, next((p for p in precisions if p != "fp32"), None), useful)
    return table


def _is_useful(table: Table, precision: Precision) -> bool:
    total = competitive = 0.0
    for costs in table.layers.values():
        working = [(cost.seconds, choice) for choice, cost in costs.items() if not cost.dropped]
        best = min(working)[0] if working else 0.0
        total += best
        competitive += best * any(c.precision == precision and seconds <= 2 * best for seconds, c in working)
    return competitive >= _HOPELESS * total


def _time_conversions(
    graph: Graph,
    table: Table,
    timer: "_Timer",
    device: Device,
    low: Precision | None,
    useful: Sequence[Precision],
) -> None:
    shapes = {graph.values[index].shape for step in graph.steps for index in step.inputs}
    for rank, shape in enumerate(sorted(shapes, key=lambda shape: (-prod(shape), shape))):
        same = useful[-1] if useful else "fp32"
        pairs = [(Form("nchw", same), Form("nhwc", same))] if len(shape) in (4, 5) else []
        if low:
            pairs += [(Form("nchw", "fp32"), Form(layout, low)) for layout in LAYOUTS[: 1 + len(pairs)]]
        costs = timer.compare(
            f"convert {shape}",
            "convert",
            max(1, prod(shape)),
            pairs,
            partial(workloads.conversion_workload, shape, device),
            skip=[
                pair
                for pair in pairs
                if rank and low not in useful and pair[0].precision != pair[1].precision
            ],
            keep_slow=True,
            insist=rank == 0,
        )
        table.conversions[shape] = {
            (a.layout != b.layout, a.precision != b.precision): cost.seconds for (a, b), cost in costs.items()
        }


class _Timer:
    def __init__(self, device: Device, cache: Cache, stage: Stage) -> None:
        self.reserve = 0.0
        self._device, self._cache, self._stage = device, cache, stage
        self._done: dict[tuple[str, Hashable], Cost] = {}
        self._rates: dict[tuple[str, Hashable], list[float]] = defaultdict(list)  # Seconds per unit of work.
        self._strikes: dict[tuple[str, Hashable], int] = {}
        idle = workloads.idle_workload(device)
        self._overhead = min(idle.time() for _ in range(5))

    def compare(
        self,
        key: str,
        family: str,
        work: int,
        options: Sequence[Option],
        make: Callable[[Option], Workload],
        *,
        skip: Sequence[Option] = (),
        screen: tuple[Callable[[Option], Workload], float] | None = None,
        keep_slow: bool = False,
        insist: bool = False,
    ) -> dict[Option, Cost]:
        """The cost of each way to run one op. `screen` runs a part of it, `scale` times smaller."""
        costs: dict[Option, Cost] = {}
        in_time = insist or self._stage.allows(self.reserve)
        # Options that have been fast so far go first, to set the bar for the others.
        for option in sorted(options, key=lambda option: self._rate(family, option) or 0.0):
            best = min(
                (c.seconds for c in costs.values() if c.measured and not c.dropped), default=float("inf")
            )
            bar = float("inf") if keep_slow else max(_CLIFF * best, _NOTICEABLE)
            cost = self._done.get((key, option)) or self._recall(key, option)
            if cost is None and self._strikes.get((family, option), 0) >= _STRIKES and bar < float("inf"):
                cost = self._estimate(
                    family, option, work, f"slow: abandoned on the last {_STRIKES} such layers"
                )
                self._done[key, option] = cost
            elif cost is None and in_time and option not in skip and (insist or self._stage.allows()):
                suspect = screen if self._strikes.get((family, option), 1) and bar < float("inf") else None
                cost = self._measure(option, make, suspect, bar)
                if not (cost.dropped or "").startswith(("raised", "out of memory")):  # Those may pass.
                    self._cache.put(
                        f"{key} {option}", _STORED, (cost.seconds, cost.gives, cost.measured, cost.dropped)
                    )
            if cost is not None and (key, option) not in self._done:
                self._learn(key, family, option, work, cost)
            costs[option] = cost or self._estimate(family, option, work, None)
        return {option: costs[option] for option in options}

    def _recall(self, key: str, option: Hashable) -> Cost | None:
        stored = self._cache.get(f"{key} {option}", _STORED)
        return Cost(*stored) if stored else None

    def _learn(self, key: str, family: str, option: Hashable, work: int, cost: Cost) -> None:
        self._done[key, option] = cost
        slow = (cost.dropped or "").startswith("slow")
        self._strikes[family, option] = self._strikes.get((family, option), 0) + 1 if slow else 0
        if slow or not cost.dropped:
            self._rates[family, option].append(cost.seconds / work)

    def _rate(self, family: str, option: Hashable) -> float | None:
        rates = self._rates.get((family, option))
        return statistics.median(rates[-5:]) if rates else None

    def _estimate(self, family: str, option: Any, work: int, dropped: str | None) -> Cost:
        rate = self._rate(family, option)
        if rate is None and isinstance(option, Choice):
            # Nothing is known, so assume it no better than the slowest stock choice that is.
            others = [self._rate(family, Choice(layout, p)) for layout in LAYOUTS for p in PRECISIONS]
            rate = max(filter(None, others), default=0.0) * (1 if option.kernel == STOCK else 2)
        return Cost((rate or 0.0) * work, _form(option), measured=False, dropped=dropped)

    def _measure(
        self,
        option: Option,
        make: Callable[[Option], Workload],
        screen: tuple[Callable[[Option], Workload], float] | None,
        bar: float,
    ) -> Cost:
        try:
            if screen:
                make_part, scale = screen
                part = self._best_of(make_part(option), 1, 0.0)
                if part > _NOTICEABLE / 2 and part * scale > 2 * bar:  # Twice: a part runs less efficiently.
                    return Cost(part * scale, _form(option), False, _slow(part * scale))
            workload = make(option)
            seconds = self._best_of(workload, _REPEATS, bar)
        except Exception as error:
            return Cost(0.0, _form(option), False, self._device.recover(error))
        cost = Cost(seconds, workload.gives or _form(option))
        return replace(cost, dropped=_slow(seconds)) if seconds > bar else cost

    def _best_of(self, workload: Workload, repeats: int, bar: float) -> float:
        first = workload.time()
        best = workload.time() if self._stage.allows() else first
        for _ in range(repeats - 1):
            if best > bar or not self._stage.allows(self.reserve):
                break
            best = min(best, workload.time())
        return max(best - self._overhead, 0.0)


def _slow(seconds: float) -> str:
    return f"slow: about {1000 * seconds:.3g} ms, over {_CLIFF:g} times the best choice"


def _form(option: Any) -> Form:
    return Form(*option[:2]) if isinstance(option[0], str) else option[1]
