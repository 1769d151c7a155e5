"""Time every choice of every layer, the ops between layers, and the conversions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import prod

from autotune.core.budget import Stage
from autotune.core.costs import CostTable
from autotune.core.graph import Graph, Node, OpCall
from autotune.core.rejection import Rejection
from autotune.layers import KINDS, activations
from autotune.measure import workloads
from autotune.measure.cache import Cache
from autotune.measure.timer import OpTimer
from autotune.plan import LAYOUTS, Form, Precision
from autotune.torch_utils.device import Device
from autotune.torch_utils.tensors import RANKS

SECOND_PASS_SHARE = 0.2  # Timing close choices again needs this share of the stage to be left.
SMALL_OP = 4096  # An op between layers on fewer elements costs the same in every form.
HOPELESS_PRECISION = 0.05  # Norms skip a precision that suits less than this share of convolution time.
AFTER_CONVS, AFTER_NORMS, AFTER_OPS = 0.55, 0.2, 0.08  # Each part leaves this share to the parts after it.


def measure_costs(
    graph: Graph,
    precisions: tuple[Precision, ...],
    convert_weights: bool,
    device: Device,
    cache: Cache,
    stage: Stage,
) -> CostTable:
    """Largest first. What time does not allow is estimated from similar layers."""
    timer, total = OpTimer(device, cache, stage), stage.left
    table = _tabulate(graph, precisions, convert_weights, device, timer, total)
    # A CPU's pace drifts, and that decides between close choices unless they are timed again later.
    if not device.queues_work and stage.allows(SECOND_PASS_SHARE * total):
        timer.start_over()
        table = _tabulate(graph, precisions, convert_weights, device, timer, 0.0)
    return table


def _tabulate(
    graph: Graph,
    precisions: tuple[Precision, ...],
    convert_weights: bool,
    device: Device,
    timer: OpTimer,
    total: float,
) -> CostTable:
    """`total` is the time that the parts share out among themselves."""
    table = CostTable()
    indexed = [(index, node, node.op) for index, node in enumerate(graph.nodes) if node.op]
    work = {index: workloads.work_of(op, graph.values[node.output].shape) for index, node, op in indexed}
    indexed.sort(key=lambda item: -work[item[0]])
    layers = [item for item in indexed if item[1].kind == "layer"]
    useful = precisions
    absorbed = {node.inputs[0]: index for index, node in enumerate(graph.nodes) if node.absorbed_by}
    table.activations = {index: absorbed[node.output] for index, node, _ in layers if node.output in absorbed}

    def time_layer(index: int, node: Node, op: OpCall) -> None:
        layer = graph.trace.layers[node.layer]
        activation = activations.from_text(layer.activation) if layer.activation else None
        family = table.families[index] = workloads.family_of(op)
        choices = workloads.choices_for(op, precisions, activation is not None, device)
        # An unfused kernel is one more program to compile, and is never faster than its fused twin.
        choices = [choice for choice in choices if choice.fuse or choice._replace(fuse=True) not in choices]
        choices += [] if layer.stock in choices else [layer.stock]
        make = partial(
            workloads.layer_workload, activation=activation, convert_weights=convert_weights, device=device
        )
        part, scale = (op, 1.0) if device.queues_work else workloads.shrunk(op)  # A new shape is a first use.
        pointless = [
            choice
            for choice in choices
            if choice.precision not in useful and KINDS[layer.kind].role == "norm"
        ]
        costs = timer.compare(
            f"{op.key} {activation} {convert_weights}",
            f"{family} {len(op.slots[0].shape)}",
            work[index],
            choices,
            partial(make, op),
            skip=pointless,
            screen=(partial(make, part), scale) if scale >= 2 else None,
        )
        table.layers[index] = costs | {
            choice: replace(
                costs[choice], dropped=Rejection("slow", f"so are the convolutions in {choice.precision}")
            )
            for choice in pointless
        }

    timer.reserve = AFTER_CONVS * total
    for item in layers:
        if KINDS[graph.trace.layers[item[1].layer].kind].role == "conv":
            time_layer(*item)
    useful = tuple(precision for precision in precisions if _is_useful(table, precision))
    timer.reserve = AFTER_NORMS * total
    for item in layers:
        if item[0] not in table.layers:
            time_layer(*item)

    timer.reserve = AFTER_OPS * total
    forms = [Form(layout, precision) for precision in useful for layout in LAYOUTS]
    for index, node, op in indexed:
        if node.kind == "op" and work[index] >= SMALL_OP:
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
    return competitive >= HOPELESS_PRECISION * total


def _time_conversions(
    graph: Graph,
    table: CostTable,
    timer: OpTimer,
    device: Device,
    low: Precision | None,
    useful: Sequence[Precision],
) -> None:
    shapes = {graph.values[index].shape for node in graph.nodes for index in node.inputs}
    for rank, shape in enumerate(sorted(shapes, key=lambda shape: (-prod(shape), shape))):
        same = useful[-1] if useful else "fp32"
        pairs = [(Form("nchw", same), Form("nhwc", same))] if len(shape) in RANKS else []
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
            (a.layout != b.layout, a.precision != b.precision): cost.times for (a, b), cost in costs.items()
        }
