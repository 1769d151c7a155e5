"""Which recorded ops are layers that can be tuned, and how they pair up into sites."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from torch import nn

from autotune.core.patterns import matches
from autotune.layers import KINDS, Kind, NormKind, bind, kind_of
from autotune.layers.blueprint import blueprint_of
from autotune.layers.formula import OTHER_MATHS
from autotune.recording.graph.forward import ForwardPasses, Op, Visit

EXCLUDED = "excluded"
NEVER_RAN = "never ran in the traced step"
Layers = dict[str, list[Op]]  # Each tunable layer's calls.


def find_layers(
    recording: ForwardPasses, modules: Mapping[str, nn.Module], exclude: Sequence[str]
) -> tuple[Layers, dict[str, str]]:
    """The tunable layers in the order of their first call, and the others with the reason."""
    kinds = {name: kind for name, module in modules.items() if (kind := kind_of(module))}
    inside: dict[Visit, list[Op]] = {visit: [] for visit in recording.visits if visit.name in kinds}
    for op in recording.events:
        if isinstance(op, Op) and (kind := _kind(op)):
            visit = op.visit
            while visit is not None:
                if kinds.get(visit.name) is kind and visit.method == "forward":
                    inside[visit].append(op)
                visit = visit.parent

    layers: Layers = defaultdict(list)
    left_alone = {}
    for visit, own in inside.items():
        if reason := kinds[visit.name].obstacle(modules[visit.name]) or _obstacle(recording, visit, own):
            left_alone[visit.name] = reason
        else:
            layers[visit.name] += own
    excluded = {name for name in layers if any(matches(glob, name) for glob in exclude)}
    for norm, conv in pair(recording, layers, modules).items():
        if excluded & {norm, conv}:
            excluded |= {norm, conv}
    left_alone |= dict.fromkeys(excluded, EXCLUDED)

    ops = (op for op in recording.events if isinstance(op, Op) and isinstance(_kind(op), NormKind))
    functional = {op.visit.name: op.call.name for op in ops if op.visit}
    for name, module in modules.items():
        if name not in kinds and (reason := _why_no_norm(name, module, functional.get(name))):
            left_alone[name] = reason
        elif name in kinds and name not in layers:
            left_alone.setdefault(name, NEVER_RAN)
    ordered = {name: left_alone[name] for name in modules if name in left_alone}
    return {name: calls for name, calls in layers.items() if name not in left_alone}, ordered


def pair(recording: ForwardPasses, layers: Layers, modules: Mapping[str, nn.Module]) -> dict[str, str]:
    """For each norm that reads one convolution's output in every call: that convolution."""
    roles = {name: kind.role for name in layers if (kind := kind_of(modules[name]))}
    convolution_of = {op: name for name, calls in layers.items() if roles[name] == "conv" for op in calls}
    pairs: dict[str, str] = {}
    taken = set()
    for name, calls in layers.items():
        producers = [recording.values[op.inputs[0]].producer for op in calls]
        sources = {convolution_of.get(producer) if producer else None for producer in producers}
        conv = sources.pop() if len(sources) == 1 else None
        if conv is not None and conv not in taken and roles[name] == "norm":
            pairs[name] = conv
            taken.add(conv)
    return pairs


def _kind(op: Op) -> Kind | None:
    bound = bind(op.call.func, op.call.args, op.call.kwargs)
    return bound[0] if bound else None


def _obstacle(recording: ForwardPasses, visit: Visit, own: list[Op]) -> str | None:
    if len(own) != 1 or own[0].visit is not visit:
        return f"its forward makes {len(own)} calls of its op, not one"
    x = recording.values[own[0].inputs[0]]
    if x.form is None or recording.values[own[0].outputs[0]].form is None:
        return "its input is not fp32, bf16 or fp16"
    if 0 in x.shape:
        return "its input was empty"
    return None


def _why_no_norm(name: str, module: nn.Module, function: str | None) -> str | None:
    """The reason for a module that people would take for a norm. Its name only gets it listed.

    `function` is the norm of PyTorch's that the module was seen to call.
    """
    blueprint, title = blueprint_of(module), type(module).__name__
    has_scale_and_shift = blueprint is not None and len(blueprint.shapes) > 1
    named_so = "Norm" in title and (blueprint is not None or not module._modules)
    if not (has_scale_and_shift or named_so) or ".parametrizations." in f".{name}":
        return None
    reason = next(filter(None, (kind.obstacle(module) for kind in KINDS.values())), OTHER_MATHS)
    if function and reason == OTHER_MATHS:
        reason = f"it calls F.{function} itself, which is tuned only in PyTorch's module and its subclasses"
    return f"{title} is not among the norms that can be tuned: {reason}"
