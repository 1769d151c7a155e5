"""The places in a recording where a rewrite would gain something. Whether it is right is not decided here."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from math import prod

from autotune.core.graph import Slot
from autotune.kernels.spatial import describe
from autotune.op_table import OPS
from autotune.recipe.trace import TracedRewrite
from autotune.recording.graph.chains import Chain, step_of
from autotune.recording.graph.dataflow import Dataflow
from autotune.recording.graph.forward import Op
from autotune.rewrites import KINDS
from autotune.torch_utils.tensors import RANKS

_DESCRIPTIONS: dict[str, Callable[..., object]] = {
    "pad": describe.padding,
    "interpolate": describe.interpolation,
    "max_pool": describe.max_pooling,
    "avg_pool": describe.avg_pooling,
}


def find(dataflow: Dataflow, chains: dict[str, Chain]) -> dict[str, TracedRewrite]:
    """Every place, under a name such as `pad body.0`. `chains` has what can join each layer."""
    found: dict[str, TracedRewrite] = {}
    places = [*_after_layers(dataflow, chains), *_functional_norms(dataflow), *_calls(dataflow, chains)]
    for place in sorted(places, key=lambda place: KINDS.index(place.kind)):
        name = f"{place.kind} {place.module}".strip()
        if name in found:
            name = f"{name} #{sum(other.startswith(f'{name} #') for other in found) + 2}"
        found[name] = place
    return found


def _after_layers(dataflow: Dataflow, chains: dict[str, Chain]) -> Iterator[TracedRewrite]:
    for name, chain in chains.items():
        ops, layers = list(chain.ops), [name]
        if dataflow.is_norm(name):
            kind = _kind_after_a_norm(chain)
        elif chain.norm is not None:  # On a GPU, stock takes one pass for a bias and one for its gradient.
            kind = "bias" if dataflow.modules[name].bias is not None or chain.steps else None
            ops, layers = [*ops, chain.norm], [name, dataflow.flow.layer_of[chain.norm]]
        else:
            kind = _kind_after_a_convolution(chain)
        if kind is not None:
            yield TracedRewrite(kind=kind, module=dataflow.enclosing(ops), layers=layers)


def _kind_after_a_norm(chain: Chain) -> str | None:
    """An activation alone needs no rewrite, since the site's `fuse` decides on it."""
    steps = chain.steps[:-1] if chain.steps and chain.steps[-1].is_activation() else chain.steps
    if not steps:
        return "chain" if len(chain.steps) > 1 else None
    return "residual" if len(steps) == 1 and chain.starts_with_a_sum() else "chain"


def _kind_after_a_convolution(chain: Chain) -> str | None:
    if not chain.steps:
        return None
    is_a_sum = len(chain.steps) == 1 and chain.starts_with_a_sum()
    return "bias" if is_a_sum else "epilogue"


def _functional_norms(dataflow: Dataflow) -> Iterator[TracedRewrite]:
    """The calls of norms that are no layers. Each place is named after the layer that feeds it."""
    places = {}
    for op in dataflow.ops:
        if (index := dataflow.normalised_map(op)) is not None and (layer := dataflow.source(index)):
            places[layer] = TracedRewrite(kind="norm", module=dataflow.enclosing([op]), layers=[layer])
    yield from places.values()


def _gated_map(dataflow: Dataflow, op: Op) -> int | None:
    """The map that `op` multiplies by one value for each channel or sample."""
    for position, index in enumerate(op.inputs if len(op.inputs) == 2 else ()):
        shape = dataflow.recording.values[index].shape
        step = step_of(dataflow, op, position, shape) if len(shape) in RANKS else None
        if step is not None and step.op == "mul" and step.operands[0] != "full" and prod(shape[2:]) > 1:
            return index
    return None


def _calls(dataflow: Dataflow, chains: dict[str, Chain]) -> Iterator[TracedRewrite]:
    """The rewrites of single calls. A place is a module, and lists the channels of the maps that it takes."""
    places: dict[tuple[str, str], list[tuple[int, str]]] = defaultdict(list)
    joined = {op for chain in chains.values() for op in chain.taken}
    for op in dataflow.ops:
        entry, x = OPS.get(op.call.func), op.call.args[0] if op.call.args else None
        if not (entry and op.visit) or op in joined or dataflow.flow.obstacle(op):
            continue
        if (index := _gated_map(dataflow, op)) is not None and (layer := dataflow.source(index)):
            places["gate", op.visit.name].append((dataflow.recording.values[index].shape[1], layer))
        is_map = isinstance(x, Slot) and len(x.shape) in (4, 5) and min(x.shape) > 0
        if entry.rewrite and is_map and (layer := _layer_behind(dataflow, op, entry.rewrite, entry.name)):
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
    if norm is None or not dataflow.is_norm(dataflow.flow.layer_of.get(norm)):
        return None
    back = dataflow.only_reader(norm.outputs[0])
    if back is None or back in dataflow.flow.layer_of or OPS[back.call.func].role != "cast":
        return None
    before, after = (dataflow.recording.values[index].form for index in (op.inputs[0], back.outputs[0]))
    returns = before is not None and after is not None and before.precision == after.precision
    return dataflow.flow.layer_of[norm] if returns else None
