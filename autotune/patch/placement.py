"""Find where a recipe belongs in a model."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass, field

from torch import nn

from autotune import advice
from autotune.errors import AutotuneError
from autotune.layers import KINDS, kind_of
from autotune.recipe.trace import Layer, Trace
from autotune.terminal import listed
from autotune.torch_utils.modules import ancestors, is_lazy, join, within

_MOST_NAMED = 6
# Every recipe lists the layers of these kinds. It may be older than any other kind that it has no layer of.
_FIRST_KINDS = frozenset({"conv", "batch", "instance", "group"})


@dataclass(frozen=True)
class Placement:
    """The part of a recipe's trace that applies to a model, and the modules that its names stand for."""

    trace: Trace
    modules: dict[str, nn.Module]  # By the recipe's names.
    names: dict[str, str] = field(default_factory=dict)  # The model's name for each of those.


def place(modules: Mapping[str, nn.Module], trace: Trace, prefix: str | None) -> Placement:
    """Raise unless the recipe, or one network's part of it, fits in exactly one place."""
    if not trace.layers:
        return Placement(trace, {}, {})
    if unknown := sorted({layer.kind for layer in trace.layers.values()} - KINDS.keys()):
        raise AutotuneError(
            f"The recipe has layers of the kind {unknown[0]!r}, and this version of autotune knows only "
            f"{', '.join(KINDS)}. Upgrade autotune, or tune again."
        )
    prefix = None if prefix is None else prefix.strip(".")
    nearest: list[str] | None = None
    for tier in _candidates(modules, trace, prefix):
        fitting: dict[object, tuple[str, Placement]] = {}
        for part, home in tier:
            placement, problems = _try(modules, trace, part, home)
            if not problems:  # A module that is registered under two names is still one place.
                identity = frozenset((name, id(placement.modules[name])) for name in placement.trace.layers)
                fitting.setdefault(identity, (home or part, placement))
            elif nearest is None or (not part and len(problems) < len(nearest)):
                nearest = problems
        if len(fitting) == 1:
            return next(iter(fitting.values()))[1]
        if fitting:
            labels = " or ".join(
                advice.option("prefix", label) for label, _ in list(fitting.values())[:_MOST_NAMED]
            )
            raise AutotuneError(
                f"The recipe fits this model in {len(fitting)} ways. Choose one with {labels}."
            )
    if nearest is None:
        raise AutotuneError(
            f"{advice.option('prefix', prefix)} names no module of this model and no network of the recipe."
        )
    named = listed(nearest, _MOST_NAMED, "; ")
    raise AutotuneError(f"The recipe is for another architecture, so nothing was patched: {named}.")


def _candidates(
    modules: Mapping[str, nn.Module], trace: Trace, prefix: str | None
) -> list[list[tuple[str, str]]]:
    """Pairs of a part of the recipe and its home in the model, in tiers from the most obvious down."""
    first = next(iter(trace.layers))
    parts = list(dict.fromkeys(network.module for network in trace.networks if network.module))
    holders = [part for part in ancestors(first) if all(within(name, part) for name in trace.layers)]
    whole = ["", *(part for part in reversed(holders) if part in parts)]
    if prefix is not None:
        homes = [[(part, prefix)] for part in whole if prefix in modules]
        return [*homes, [(prefix, "")] if prefix in parts else []]
    moved = [
        [(part, home) for home in modules if (part or home) and _moved(first, part, home) in modules]
        for part in whole
    ]
    return [[("", "")], *moved, [(part, "") for part in parts]]


def _moved(name: str, part: str, home: str) -> str:
    return join(home, name[len(part) :].lstrip("."))


def _try(modules: Mapping[str, nn.Module], trace: Trace, part: str, home: str) -> tuple[Placement, list[str]]:
    """Place the recipe's `part` at the model's module `home`, and list what does not fit."""
    networks = [
        network.model_copy(update={"inner": False}) if part and network.module == part else network
        for network in trace.networks
        if within(network.module, part)
    ]
    partial = Trace.model_construct(
        layers={name: layer for name, layer in trace.layers.items() if within(name, part)},
        networks=[network for network in networks if not network.inner],
        boundaries=[boundary for boundary in trace.boundaries if within(boundary.module, part)],
        excluded=[name for name in trace.excluded if within(name, part)],
        rewrites={
            name: rewrite
            for name, rewrite in trace.rewrites.items()
            if all(within(member, part) for member in (rewrite.module, *rewrite.layers))
        },
    )
    problems = [] if partial.layers else [f"{part} has no tuned layer"]
    names = {_moved(name, home, part): name for name in modules if within(name, home)}
    found = {name: modules[there] for name, there in names.items()}
    others = [network.module for network in partial.networks]
    for name in dict.fromkeys([*partial.layers, *others]):
        there = _moved(name, part, home)
        if name not in found:
            problems.append(f"{there} is missing")
        elif name in partial.layers and (difference := _difference(found[name], partial.layers[name])):
            problems.append(f"{there} {difference}")
    for network in partial.networks:
        holder = type(found.get(network.module))
        method = getattr(holder, network.method, None)
        inherited = network.method != "forward" and hasattr(nn.Module, network.method)
        if network.module in found and (not inspect.isfunction(method) or inherited):
            problems.append(f"{holder.__name__} has no method {network.method!r} of its own")

    known = {
        id(modules.get(_moved(name, part, home)))
        for name in (*trace.layers, *trace.left_alone)
        if within(name, part)
    }
    roots = {_moved(network.module, part, home) for network in partial.networks}
    listed = _FIRST_KINDS | {layer.kind for layer in trace.layers.values()}
    for name, module in modules.items():
        inside = id(module) not in known and roots.intersection(ancestors(name))
        if inside and (kind := kind_of(module)) and kind.name in listed:
            problems.append(f"{name} is not in the recipe")
    return Placement(partial, found, names), problems


def _difference(module: nn.Module, layer: Layer) -> str | None:
    kind = KINDS[layer.kind]
    if kind_of(module) is not kind:
        return f"is a {type(module).__name__}, not a {layer.kind} layer"
    if not is_lazy(module) and kind.signature(module) != layer.signature:
        return f"has {kind.signature(module)}, not {layer.signature}"
    return None
