"""Time every choice of every layer, the ops between layers, and the conversions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import prod

from autotune.core.budget import Stage
from autotune.core.costs import CostTable
from autotune.core.graph import Graph, Node, OpCall
from autotune.layers import activations, ops
from autotune.measure import workloads
from autotune.measure.cache import Cache
from autotune.measure.timer import Timer
from autotune.plan import LAYOUTS, Choice, Form, Precision
from autotune.torch_utils.device import Device

_SMALL = 4096  # Elements. Ops between layers on less than this cost the same in every form.
_HOPELESS = 0.05  # A precision that is competitive on less than this share of convolution time.
# When time is short, each part leaves this share of the stage to those after it.
_AFTER_CONVS, _AFTER_NORMS, _AFTER_OPS = 0.55, 0.2, 0.08
_SECOND_PASS = 0.2  # The share of the stage that must be left for one.


def measure_costs(
    graph: Graph,
    precisions: tuple[Precision, ...],
    convert_weights: bool,
    device: Device,
    cache: Cache,
    stage: Stage,
) -> CostTable:
    """Largest first. What time does not allow is estimated from similar layers."""
    timer, total = Timer(device, cache, stage), stage.left
    table = _tabulate(graph, precisions, convert_weights, device, timer, total)
    # A machine's pace drifts, and that decides between close choices unless they are timed again later.
    if stage.allows(_SECOND_PASS * total):
        timer.start_over()
        table = _tabulate(graph, precisions, convert_weights, device, timer, 0.0)
    return table


def _tabulate(
    graph: Graph,
    precisions: tuple[Precision, ...],
    convert_weights: bool,
    device: Device,
    timer: Timer,
    total: float,
) -> CostTable:
    """`total` is the time that the parts share out among themselves."""
    table = CostTable()
    indexed = [(index, step, step.op) for index, step in enumerate(graph.nodes) if step.op]
    work = {index: workloads.work_of(op, graph.values[step.output].shape) for index, step, op in indexed}
    indexed.sort(key=lambda item: -work[item[0]])
    layers = [item for item in indexed if item[1].kind == "layer"]
    useful = precisions
    absorbed = {step.inputs[0]: index for index, step in enumerate(graph.nodes) if step.absorbed_by}
    table.activations = {index: absorbed[step.output] for index, step, _ in layers if step.output in absorbed}

    def time_layer(index: int, step: Node, op: OpCall) -> None:
        layer = graph.trace.layers[step.layer]
        activation = activations.from_text(layer.activation) if layer.activation else None
        family = table.families[index] = workloads.family_of(op)
        choices = workloads.choices_for(op, precisions, activation is not None, device)
        choices += [] if Choice(*layer.runs) in choices else [Choice(*layer.runs)]
        make = partial(
            workloads.layer_workload, activation=activation, convert_weights=convert_weights, device=device
        )
        part, scale = workloads.shrunk(op) if layer.kind == "conv" else (op, 1.0)
        pointless = [choice for choice in choices if choice.precision not in useful and layer.kind != "conv"]
        costs = timer.compare(
            f"{op.key} {activation} {convert_weights and layer.kind == 'conv'}",
            f"{family} {len(op.slots[0].shape)}",
            work[index],
            choices,
            partial(make, op),
            skip=pointless,
            screen=(partial(make, part), scale) if scale >= 2 else None,
        )
        table.layers[index] = costs | {
            choice: replace(costs[choice], dropped=f"slow: so are the convolutions in {choice.precision}")
            for choice in pointless
        }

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


def _is_useful(table: CostTable, precision: Precision) -> bool:
    total = competitive = 0.0
    for costs in table.layers.values():
        working = [(cost.seconds, choice) for choice, cost in costs.items() if not cost.dropped]
        best = min(working)[0] if working else 0.0
        total += best
        competitive += best * any(c.precision == precision and seconds <= 2 * best for seconds, c in working)
    return competitive >= _HOPELESS * total


def _time_conversions(
    graph: Graph,
    table: CostTable,
    timer: Timer,
    device: Device,
    low: Precision | None,
    useful: Sequence[Precision],
) -> None:
    shapes = {graph.values[index].shape for step in graph.nodes for index in step.inputs}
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
            required=rank == 0,
        )
        table.conversions[shape] = {
            (a.layout != b.layout, a.precision != b.precision): cost.seconds for (a, b), cost in costs.items()
        }
