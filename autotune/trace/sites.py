"""Which recorded ops are layers that can be tuned, and how they pair up into sites."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from torch import nn

from autotune.core.patterns import matches
from autotune.layers import ops
from autotune.torch_utils.modules import kind_of
from autotune.trace.record import Op, Recording, Visit

EXCLUDED = "excluded"
Layers = dict[str, list[Op]]  # Each tunable layer's calls.


def find_layers(
    recording: Recording, modules: Mapping[str, nn.Module], exclude: Sequence[str]
) -> tuple[Layers, dict[str, str]]:
    """The tunable layers in the order of their first call, and the others with the reason."""
    inside: dict[Visit, list[Op]] = {visit: [] for visit in recording.visits if kind_of(modules[visit.name])}
    for op in recording.events:
        if isinstance(op, Op) and (kind := _kind(op)):
            visit = op.visit
            while visit is not None:
                if kind_of(modules[visit.name]) == kind and visit.method == "forward":
                    inside[visit].append(op)
                visit = visit.parent

    layers: Layers = defaultdict(list)
    left_alone = {}
    for visit, own in inside.items():
        if reason := _obstacle(recording, modules[visit.name], visit, own):
            left_alone[visit.name] = reason
        else:
            layers[visit.name] += own
    excluded = {name for name in layers if any(matches(glob, name) for glob in exclude)}
    for norm, conv in pair(recording, layers, modules).items():
        if excluded & {norm, conv}:
            excluded |= {norm, conv}
    left_alone |= dict.fromkeys(excluded, EXCLUDED)

    for name, module in modules.items():
        if kind_of(module) and name not in layers:
            left_alone.setdefault(name, "never ran in the traced step")
        elif not kind_of(module) and _looks_like_a_norm(name, module):
            left_alone[name] = f"{type(module).__name__} is not a BatchNorm, InstanceNorm or GroupNorm"
    ordered = {name: left_alone[name] for name in modules if name in left_alone}
    return {name: calls for name, calls in layers.items() if name not in left_alone}, ordered


def pair(recording: Recording, layers: Layers, modules: Mapping[str, nn.Module]) -> dict[str, str]:
    """For each norm that reads one convolution's output in every call: that convolution."""
    convolution_of = {
        op: name for name, calls in layers.items() if kind_of(modules[name]) == "conv" for op in calls
    }
    pairs: dict[str, str] = {}
    taken = set()
    for name, calls in layers.items():
        producers = [recording.values[op.inputs[0]].producer for op in calls]
        sources = {convolution_of.get(producer) if producer else None for producer in producers}
        conv = sources.pop() if len(sources) == 1 else None
        if conv is not None and conv not in taken and kind_of(modules[name]) != "conv":
            pairs[name] = conv
            taken.add(conv)
    return pairs


def _kind(op: Op) -> str | None:
    return "conv" if op.call.func in ops.CONVOLUTIONS else ops.NORMS.get(op.call.func)


def _obstacle(recording: Recording, module: nn.Module, visit: Visit, own: list[Op]) -> str | None:
    if isinstance(module, nn.SyncBatchNorm):
        return "SyncBatchNorm keeps its own kernel, which synchronises"
    if len(own) != 1 or own[0].visit is not visit:
        return f"its forward makes {len(own)} calls of its op, not one"
    x = recording.values[own[0].inputs[0]]
    if x.form is None or recording.values[own[0].outputs[0]].form is None:
        return "its input is not fp32, bf16 or fp16"
    if 0 in x.shape:
        return "its input was empty"
    return None


def _looks_like_a_norm(name: str, module: nn.Module) -> bool:
    return "Norm" in type(module).__name__ and not module._modules and ".parametrizations." not in f".{name}"
