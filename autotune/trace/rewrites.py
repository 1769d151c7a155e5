"""The places in a recording where a rewrite would gain something. Whether it is right is not decided here."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from math import prod

from autotune.core.graph import Slot
from autotune.kernels.spatial import describe
from autotune.layers import NormKind, kind_of
from autotune.op_table import OPS
from autotune.recipe.trace import TracedRewrite
from autotune.rewrites import KINDS
from autotune.trace.dataflow import Dataflow
from autotune.trace.record import Op

_DESCRIPTIONS: dict[str, Callable[..., object]] = {
    "pad": describe.padding,
    "interpolate": describe.interpolation,
    "max_pool": describe.max_pooling,
    "avg_pool": describe.avg_pooling,
}


def find(dataflow: Dataflow) -> dict[str, TracedRewrite]:
    """Every place, under a name such as `pad body.0`."""
    found: dict[str, TracedRewrite] = {}
    places = [*_residuals(dataflow), *_biases(dataflow), *_calls(dataflow)]
    for place in sorted(places, key=lambda place: KINDS.index(place.kind)):
        name = f"{place.kind} {place.module}".strip()
        if name in found:
            name = f"{name} #{sum(other.startswith(f'{name} #') for other in found) + 2}"
        found[name] = place
    return found


def _is_norm(dataflow: Dataflow, layer: str | None) -> bool:
    return layer is not None and isinstance(kind_of(dataflow.modules[layer]), NormKind)


def _residuals(dataflow: Dataflow) -> Iterator[TracedRewrite]:
    """A norm and the sum after it, which an activation may join too."""
    values = dataflow.recording.values
    taken: set[Op] = set()
    for name, calls in dataflow.layers.items():
        sums = [dataflow.sum_after(op) for op in calls] if _is_norm(dataflow, name) else []
        pairs = [
            (op, total)
            for op, (total, other) in zip(calls, sums, strict=False)
            if total is not None and total not in taken and values[other].shape == values[op.outputs[0]].shape
        ]
        if len(pairs) == len(calls):
            taken.update(total for _, total in pairs)  # Of two norms that are added, one takes the sum.
            after = dataflow.next_op(pairs[0][1])
            ops = [*pairs[0], *([after] if after and after.activation else [])]
            yield TracedRewrite(kind="residual", module=dataflow.enclosing(ops), layers=[name])


def _biases(dataflow: Dataflow) -> Iterator[TracedRewrite]:
    """A convolution's bias and a time embedding, added by the next norm or together with a residual sum.

    On a GPU, stock adds a bias in a pass of its own, and takes another pass for its gradient.
    """
    for name, calls in dataflow.layers.items():
        if not _is_norm(dataflow, name):
            chains = [_bias_chain(dataflow, op, dataflow.modules[name].bias is not None) for op in calls]
            norms = {dataflow.flow.layer_of.get(chain[-1]) for chain in chains if chain}
            if all(chains) and len(norms) == 1:
                layers = [name, *filter(None, norms)]
                yield TracedRewrite(kind="bias", module=dataflow.enclosing(chains[0]), layers=layers)


def _bias_chain(dataflow: Dataflow, conv: Op, has_bias: bool) -> list[Op]:
    """The ops from the convolution to the one that takes over its bias. Empty if there is none."""
    values, chain = dataflow.recording.values, [conv]
    shape = values[conv.outputs[0]].shape
    total, other = dataflow.sum_after(conv)
    if total is not None:
        added = values[other].shape
        if added == shape:
            return [conv, total] if has_bias else []
        if len(added) != len(shape) or added[1] != shape[1] or prod(added[2:]) != 1:
            return []
        chain.append(total)
    norm = dataflow.next_op(chain[-1])
    is_norm = norm is not None and _is_norm(dataflow, dataflow.flow.layer_of.get(norm))
    return [*chain, norm] if norm and is_norm and (has_bias or total) else []


def _calls(dataflow: Dataflow) -> Iterator[TracedRewrite]:
    """The rewrites of single calls. A place is a module, and lists the channels of the maps that it takes."""
    places: dict[tuple[str, str], list[tuple[int, str]]] = defaultdict(list)
    for op in dataflow.ops:
        entry, x = OPS.get(op.call.func), op.call.args[0] if op.call.args else None
        is_map = isinstance(x, Slot) and len(x.shape) in (4, 5) and min(x.shape) > 0
        if not (entry and entry.rewrite and is_map and op.visit) or dataflow.flow.obstacle(op):
            continue
        if layer := _layer_behind(dataflow, op, entry.rewrite, entry.name):
            places[entry.rewrite, op.visit.name].append((op.call.args[0].shape[1], layer))
    for (kind, module), calls in places.items():
        channels, layers = zip(*calls, strict=True)
        settings: dict[str, int | list[int]] = {"channels": sorted(set(channels))}
        yield TracedRewrite(kind=kind, module=module, layers=list(dict.fromkeys(layers)), settings=settings)


def _layer_behind(dataflow: Dataflow, op: Op, kind: str, name: str) -> str | None:
    """The layer whose choice a rewrite of this call depends on. None if the rewrite would gain nothing."""
    before, after = (dataflow.recording.values[index] for index in (op.inputs[0], op.outputs[0]))
    if before.form is None or after.form is None:
        return None
    if kind == "float":
        return _norm_between_casts(dataflow, op)
    if kind == "contiguous":
        if op.call.kwargs or not before.dense or op.inputs[0] in dataflow.flow.scrambled:
            return None
        return dataflow.source(op.inputs[0]) if dataflow.reaches_only_layers(op.outputs[0]) else None
    if name.endswith(("2d", "3d")) and int(name[-2]) != len(before.shape) - 2:
        return None
    if _DESCRIPTIONS[kind](before.shape, *op.call.args[1:], **op.call.kwargs) is None:
        return None
    # Where autocast gives stock fp32 for code that is not known, the result is not rounded either.
    if before.form.precision != after.form.precision and not dataflow.reaches_only_layers(op.outputs[0]):
        return None
    pads_itself = op.visit is not None and op.visit.name in dataflow.layers
    return dataflow.source(op.inputs[0]) or (op.visit.name if op.visit and pads_itself else None)


def _norm_between_casts(dataflow: Dataflow, op: Op) -> str | None:
    """The norm in `norm(x.float()).to(x.dtype)`, which can read and write 16 bits."""
    norm = dataflow.only_reader(op.outputs[0])
    if norm is None or not _is_norm(dataflow, dataflow.flow.layer_of.get(norm)):
        return None
    back = dataflow.only_reader(norm.outputs[0])
    if back is None or back in dataflow.flow.layer_of or OPS[back.call.func].role != "cast":
        return None
    before, after = (dataflow.recording.values[index].form for index in (op.inputs[0], back.outputs[0]))
    returns = before is not None and after is not None and before.precision == after.precision
    return dataflow.flow.layer_of[norm] if returns else None
