"""From a recording to the graph that the search works on and the trace that a recipe carries."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from torch import nn

from autotune import rewrites
from autotune.core.graph import Graph, Node, Value
from autotune.core.patterns import matches
from autotune.layers import Kind, NormKind, activations, kind_of
from autotune.plan import Form
from autotune.recipe.trace import Boundary, Layer, Network, Trace
from autotune.torch_utils.modules import ancestors, weights_precision
from autotune.torch_utils.tensors import shape_text
from autotune.trace import rules
from autotune.trace.dataflow import Dataflow
from autotune.trace.flow import BOTH, Flow
from autotune.trace.record import Op, Recording, Visit
from autotune.trace.sites import EXCLUDED, Layers, find_layers, pair

_PART_DEPTH = 2  # How deep inside a network a submodule may lie and still take its part of the recipe alone.
_FALLBACK = Form("nchw", "fp32")


def build_graph(recording: Recording, modules: Mapping[str, nn.Module], exclude: Sequence[str]) -> Graph:
    layers, left_alone = find_layers(recording, modules, exclude)
    excluded = {
        name
        for name in modules
        if left_alone.get(name) == EXCLUDED or any(matches(glob, name) for glob in exclude)
    }
    while (flow := Flow(recording, modules, layers, excluded)).stuck:
        left_alone |= flow.stuck
        layers = {name: calls for name, calls in layers.items() if name not in flow.stuck}
    regions = _regions(recording, flow, layers)
    dataflow = Dataflow(recording, modules, flow)
    absorbed = _absorbable(dataflow)
    trace = Trace(
        layers=_describe_layers(recording, modules, layers, regions, absorbed),
        networks=_describe_networks(recording, modules, layers),
        boundaries=_describe_boundaries(recording, flow, regions),
        rewrites=rewrites.find(dataflow),
        left_alone=left_alone,
    )
    values, steps = _steps(recording, flow, {op: name for name, (_, ops) in absorbed.items() for op in ops})
    differentiates = any(
        isinstance(op, Op) and op.call.name in ("grad", "backward") for op in recording.events
    )
    return Graph(trace, values, steps, flow.sealed, differentiates)


def _regions(recording: Recording, flow: Flow, layers: Layers) -> list[int]:
    """Number the connected stretches of ops between layers. Gives each value's number."""
    leader = list(range(len(recording.values)))

    def find(index: int) -> int:
        while leader[index] != index:
            leader[index] = leader[leader[index]]
            index = leader[index]
        return index

    def unite(indices: list[int]) -> None:
        for index in indices[1:]:
            leader[find(index)] = find(indices[0])

    for op in recording.events:
        if isinstance(op, Op) and op not in flow.layer_of:
            unite([index for index in (*op.inputs, *op.outputs) if flow.varies[index]])
    for calls in layers.values():
        unite([op.inputs[0] for op in calls])
        unite([op.outputs[0] for op in calls])
    numbers: dict[int, int] = {}
    for calls in layers.values():
        for index in (calls[0].inputs[0], calls[0].outputs[0]):
            numbers.setdefault(find(index), len(numbers))
    return [numbers.setdefault(find(index), len(numbers)) for index in range(len(leader))]


def _absorbable(dataflow: Dataflow) -> dict[str, tuple[str, list[Op]]]:
    """For each norm whose output only ever goes to one kind of activation: their scope, and those calls."""
    found = {}
    for name, calls in dataflow.layers.items():
        chains = [
            [op, after]
            if (after := dataflow.next_op(op))
            and after.activation
            and not dataflow.is_overwritten(op.inputs[0], op)
            else []
            for op in calls
        ]
        scope = dataflow.scope(name, chains)
        if (
            scope is not None
            and isinstance(kind_of(dataflow.modules[name]), NormKind)
            and len({after.activation for _, after in chains}) == 1
        ):
            found[name] = scope, [after for _, after in chains]
    return found


def _describe_layers(
    recording: Recording,
    modules: Mapping[str, nn.Module],
    layers: Layers,
    regions: list[int],
    absorbed: dict[str, tuple[str, list[Op]]],
) -> dict[str, Layer]:
    conv_of = pair(recording, layers, modules)
    norm_of = {conv: norm for norm, conv in conv_of.items()}
    described = {}
    for name, calls in layers.items():
        op = max(calls, key=lambda op: (cast(Visit, op.visit).training, op.call.grad))
        takes, gives = (recording.values[index].form or _FALLBACK for index in (op.inputs[0], op.outputs[0]))
        kind = cast(Kind, kind_of(modules[name]))
        scope, following = absorbed.get(name, (None, []))
        activation = following[0].activation if following else None
        described[name] = Layer(
            site=norm_of.get(name, name),
            kind=kind.name,
            signature=kind.signature(modules[name]),
            shapes=list(dict.fromkeys(shape_text(recording.values[call.inputs[0]].shape) for call in calls)),
            training=cast(Visit, op.visit).training,
            autocast=op.call.autocast,
            takes=takes,
            runs=gives if kind.role == "conv" else Form(takes.layout, gives.precision),
            gives=gives,
            reads=regions[op.inputs[0]],
            writes=regions[op.outputs[0]],
            conv=conv_of.get(name),
            activation=activations.to_text(activation) if activation else None,
            fused_in=None if scope in ancestors(name)[1:2] else scope,
        )
    return described


def _describe_networks(
    recording: Recording, modules: Mapping[str, nn.Module], layers: Layers
) -> list[Network]:
    holders = {holder for name in layers for holder in ancestors(name)}
    visits: dict[tuple[str, str], list[Visit]] = defaultdict(list)
    for _, visit in recording.networks:
        visits[visit.name, visit.method].append(visit)
    outer = set(visits)
    roots = {visit for _, visit in recording.networks}
    for visit in recording.visits:
        above = visit.parent
        for _ in range(_PART_DEPTH - 1):
            above = above if above is None or above in roots else above.parent
        whole = all(recording.values[i].dense or recording.values[i].form is None for i in visit.outputs)
        if (
            above in roots
            and whole
            and not kind_of(modules[visit.name])
            and (visit.name, visit.method) not in outer
        ):
            visits[visit.name, visit.method].append(visit)

    networks = []
    for (name, method), calls in visits.items():
        if name not in holders:
            continue
        visit = max(calls, key=lambda visit: visit.training)
        ranks = _ranks(recording, visit.outputs)
        alike = [c for c in calls if c.autocast == visit.autocast and _ranks(recording, c.outputs) == ranks]
        returns = [_widest(recording, indices) for indices in zip(*(c.outputs for c in alike), strict=True)]
        shapes = (", ".join(shape_text(recording.values[i].shape) for i in call.inputs) for call in calls)
        networks.append(
            Network(
                module=name,
                method=method,
                training=visit.training,
                autocast=cast(Any, visit.autocast),
                layout="nhwc" if any(form and form.layout == "nhwc" for form in returns) else "nchw",
                returns=returns,
                ranks=ranks,
                weights=weights_precision(modules[name]),
                inputs=list(dict.fromkeys(shapes)),
                inner=(name, method) not in outer,
            )
        )
    return networks


def _ranks(recording: Recording, indices: Sequence[int]) -> list[int]:
    return [len(recording.values[index].shape) for index in indices]


def _widest(recording: Recording, indices: Sequence[int]) -> Form | None:
    """One form for an output of several calls. Where their dtypes differ, none may be rounded."""
    forms = [
        form for index in indices if recording.values[index].dense and (form := recording.values[index].form)
    ]
    if len(forms) < len(indices):
        return None
    return forms[0] if len({form.precision for form in forms}) == 1 else Form(forms[0].layout, "fp32")


def _describe_boundaries(recording: Recording, flow: Flow, regions: list[int]) -> list[Boundary]:
    visits = defaultdict(list)
    for visit in recording.visits:
        if visit.method == "forward":
            visits[visit.name].append(visit)
    boundaries = []
    for (name, side), stop in flow.stops.items():
        crossing = [visit.inputs if side == "input" else visit.outputs for visit in visits[name]]
        forms = [
            recording.values[i].form if at in stop.positions else None for at, i in enumerate(crossing[0])
        ]
        boundaries.append(
            Boundary(
                module=name,
                side=cast(Any, side),
                forms=forms,
                ranks=_ranks(recording, crossing[0]),
                restores=cast(Any, sorted(stop.aspects)),
                regions=sorted({regions[indices[at]] for indices in crossing for at in stop.positions}),
                autocast=cast(Any, visits[name][0].autocast),
                reason=stop.reason,
            )
        )
    return boundaries


def _steps(recording: Recording, flow: Flow, absorbed: dict[Op, str]) -> tuple[list[Value], list[Node]]:
    values = []
    for index, seen in enumerate(recording.values):
        varies = flow.varies[index] if seen.form else frozenset()
        if index in flow.scrambled or len(seen.shape) not in (4, 5):
            varies -= {"layout"}
        values.append(Value(seen.shape, seen.form or _FALLBACK, varies, seen.needs_grad))
    steps: list[Node] = []
    current: dict[int, int] = {}  # Values that a stop has replaced, with their replacements.
    outside: dict[Visit, dict[int, int]] = {}

    def restore(index: int, aspects: frozenset[str] | set[str]) -> None:
        source = current.get(index, index)
        if values[source].varies & aspects:
            values.append(replace(values[source], varies=values[source].varies - aspects))
            current[index] = len(values) - 1
            steps.append(Node("restore", (source,), current[index]))

    exits = {visit for _, visit in recording.networks}
    for time, event in enumerate(recording.events):
        if isinstance(event, Op):
            steps += _op_steps(event, recording, flow, values, current, absorbed.get(event, ""))
            continue
        entering = time == event.start
        indices = event.inputs if entering else event.outputs
        stop = (
            flow.stops.get((event.name, "input" if entering else "output"))
            if event.method == "forward"
            else None
        )
        if not entering:
            current.update(outside.pop(event, {}))
        elif stop:
            outside[event] = {index: current.get(index, index) for index in indices}
        for position in sorted(stop.positions) if stop else ():
            restore(indices[position], cast(Any, stop).aspects)
        for index in indices if not entering and event in exits else ():
            restore(index, BOTH)
    return values, steps


def _op_steps(
    op: Op, recording: Recording, flow: Flow, values: list[Value], current: dict[int, int], absorbed_by: str
) -> list[Node]:
    inputs = [current.get(index, index) for index in op.inputs if recording.values[index].form]
    if op in flow.layer_of:
        return [Node("layer", (inputs[0],), op.outputs[0], layer=flow.layer_of[op], op=op.call)]
    if not any(values[index].varies for index in inputs):
        return []
    name = rules.plain_name(op.call)
    slots = op.call.slots
    timed = name in rules.TIMED and all(slot.dtype.is_floating_point for slot in slots)
    timed &= any(len(values[index].shape) in (4, 5) for index in inputs)
    call = op.call
    if "layout" in values[inputs[0]].varies and (copying := rules.with_its_copy(call)):
        call, timed = copying, True
    # Parameters and scalars have no say in the output's form.
    inputs = [index for index in inputs if values[index].varies or len(values[index].shape) > 3]
    return [
        Node(
            "op",
            tuple(inputs),
            output,
            op=call if timed and position == 0 else None,
            in_place=op.call.in_place,
            joins=name in rules.JOINS,
            absorbed_by=absorbed_by,
        )
        for position, output in enumerate(op.outputs)
        if recording.values[output].form and (timed or values[output].varies)
    ]
