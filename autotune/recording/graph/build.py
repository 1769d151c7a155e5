"""From a recording to the graph that the search works on and the trace that a recipe carries."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, cast

import torch
from torch import Tensor, nn

from autotune.core.graph import Graph, Node, OpCall, Value
from autotune.core.patterns import matches
from autotune.layers import Kind, NormKind, activations, kind_of
from autotune.op_table import OPS
from autotune.plan import Form
from autotune.recipe.trace import Boundary, Layer, Network, Trace
from autotune.recording.graph import chains, rewrites
from autotune.recording.graph.dataflow import Dataflow
from autotune.recording.graph.flow import Flow
from autotune.recording.graph.forward import ForwardPasses, Op, Visit
from autotune.recording.graph.sites import EXCLUDED, Layers, find_layers, pair
from autotune.torch_utils.modules import ancestors
from autotune.torch_utils.tensors import RANKS, hold_gradient, memory_format, shape_text

_PART_DEPTH = 2  # How deep inside a network a submodule may lie and still take its part of the recipe alone.
_FALLBACK = Form("nchw", "fp32")
_TIMED_ROLES = ("pointwise", "dropout", "spatial", "reduction", "join")
_MAY_COPY = ("contiguous", "flatten", "reshape")


def build_graph(recording: ForwardPasses, modules: Mapping[str, nn.Module], exclude: Sequence[str]) -> Graph:
    layers, left_alone = find_layers(recording, modules, exclude)
    excluded = {
        name
        for name in modules
        if left_alone.get(name) == EXCLUDED or any(matches(glob, name) for glob in exclude)
    }
    flow = Flow(recording, layers, excluded)
    regions = _regions(recording, flow, layers)
    dataflow = Dataflow(recording, modules, flow)
    absorbed, following = _absorbable(dataflow), chains.find(dataflow)
    trace = Trace(
        layers=_describe_layers(recording, modules, layers, regions, absorbed),
        networks=_describe_networks(recording, modules, layers),
        boundaries=_describe_boundaries(recording, flow),
        rewrites=rewrites.find(dataflow, following),
        excluded=[name for name in modules if name in excluded],
        left_alone=left_alone,
    )
    values, steps = _steps(recording, flow, {op: name for name, ops in absorbed.items() for op in ops})
    described = {name: chain.described() for name, chain in following.items()}
    return Graph(trace, values, steps, described)


def _regions(recording: ForwardPasses, flow: Flow, layers: Layers) -> list[int]:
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


def _absorbable(dataflow: Dataflow) -> dict[str, list[Op]]:
    """For each norm whose output only ever goes to one kind of activation: those calls."""
    found = {}
    for name, calls in dataflow.layers.items():
        following = [after for op in calls if (after := dataflow.next_op(op)) and after.activation]
        is_alike = len(following) == len(calls) and len({after.activation for after in following}) == 1
        if is_alike and isinstance(kind_of(dataflow.modules[name]), NormKind):
            found[name] = following
    return found


def _describe_layers(
    recording: ForwardPasses,
    modules: Mapping[str, nn.Module],
    layers: Layers,
    regions: list[int],
    absorbed: dict[str, list[Op]],
) -> dict[str, Layer]:
    conv_of = pair(recording, layers, modules)
    norm_of = {conv: norm for norm, conv in conv_of.items()}
    described = {}
    for name, calls in layers.items():
        op = max(calls, key=lambda op: (cast(Visit, op.visit).training, op.call.grad))
        takes, gives = (recording.values[index].form or _FALLBACK for index in (op.inputs[0], op.outputs[0]))
        kind = cast(Kind, kind_of(modules[name]))
        following = absorbed.get(name, [])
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
        )
    return described


def _describe_networks(
    recording: ForwardPasses, modules: Mapping[str, nn.Module], layers: Layers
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
        if above in roots and not kind_of(modules[visit.name]) and (visit.name, visit.method) not in outer:
            visits[visit.name, visit.method].append(visit)

    networks = []
    for (name, method), calls in visits.items():
        if name not in holders:
            continue
        visit = max(calls, key=lambda visit: visit.training)
        shapes = (", ".join(shape_text(recording.values[i].shape) for i in call.inputs) for call in calls)
        networks.append(
            Network(
                module=name,
                method=method,
                training=visit.training,
                autocast=cast(Any, visit.autocast),
                inputs=list(dict.fromkeys(shapes)),
                inner=(name, method) not in outer,
            )
        )
    return networks


def _describe_boundaries(recording: ForwardPasses, flow: Flow) -> list[Boundary]:
    places = [(op.visit.name if op.visit else "", reason) for op, reason in flow.opens.items()]
    for index, reader in recording.opaque.items():
        if flow.varies[index] and (op := recording.values[index].producer) and op.visit:
            places.append((op.visit.name, f"{reader} reads its result"))
    return [Boundary(module=module, reason=reason) for module, reason in dict.fromkeys(places)]


def _steps(recording: ForwardPasses, flow: Flow, absorbed: dict[Op, str]) -> tuple[list[Value], list[Node]]:
    values = []
    for index, seen in enumerate(recording.values):
        varies = flow.varies[index] if seen.form else frozenset()
        if index in flow.scrambled or len(seen.shape) not in RANKS:
            varies -= {"layout"}
        values.append(Value(seen.shape, seen.form or _FALLBACK, varies, seen.needs_grad))
    steps: list[Node] = []
    current: dict[int, int] = {}  # The values that have been opened, with their replacements.

    def restore(indices: Iterable[int]) -> None:
        for index in indices:
            if index not in current and values[index].varies:
                values.append(replace(values[index], varies=frozenset()))
                current[index] = len(values) - 1
                steps.append(Node("restore", (index,), current[index]))

    exits = {visit for _, visit in recording.networks}
    for time, event in enumerate(recording.events):
        if isinstance(event, Op):
            restore(event.inputs if event in flow.opens else ())
            steps += _op_steps(event, recording, flow, values, current, absorbed.get(event, ""))
            restore(index for index in event.outputs if index in recording.opaque)
        elif time == event.end and event in exits:
            restore(event.outputs)
    restore(sorted(recording.escaped))
    return values, steps


def _op_steps(
    op: Op,
    recording: ForwardPasses,
    flow: Flow,
    values: list[Value],
    current: dict[int, int],
    absorbed_by: str,
) -> list[Node]:
    inputs = [current.get(index, index) for index in op.inputs if recording.values[index].form]
    if op in flow.layer_of:
        return [Node("layer", (inputs[0],), op.outputs[0], layer=flow.layer_of[op], op=op.call)]
    entry, call = OPS.get(op.call.func), op.call
    if entry is None or not any(values[index].varies for index in inputs):
        return []
    timed = entry.role in _TIMED_ROLES or entry.name in _MAY_COPY
    timed &= all(slot.dtype.is_floating_point for slot in call.slots)
    timed &= any(len(values[index].shape) in RANKS for index in inputs)
    if "layout" in values[inputs[0]].varies and (copying := _with_its_copy(call)):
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
            joins=entry.role == "join",
            absorbed_by=absorbed_by,
        )
        for position, output in enumerate(op.outputs)
        if recording.values[output].form and (timed or values[output].varies)
    ]


def _with_its_copy(call: OpCall) -> OpCall | None:
    """A permute that puts the channels last, together with the copy that its reader makes of NCHW data."""
    if (
        call.name not in ("permute", "movedim")
        or not call.args
        or len(shape := call.slots[0].shape) not in (4, 5)
    ):
        return None
    probe = torch.empty(shape, device="meta", memory_format=memory_format("nhwc", len(shape)))
    if not call.func(probe, *call.args[1:], **call.kwargs).is_contiguous():
        return None
    return replace(call, func=partial(_made_dense, call.func))


def _made_dense(permute: Callable[..., Tensor], x: Tensor, *args: Any, **kwargs: Any) -> Tensor:
    return permute(hold_gradient(x), *args, **kwargs).contiguous()
