"""Turn a plan into the plain data of a runtime, and put its hooks on a model."""

from collections.abc import Iterable, Mapping
from typing import Any

import torch
from torch import nn

from autotune import rewrites
from autotune.patch import hooks, legacy, shortcuts, stand_ins
from autotune.patch.attaching import attach
from autotune.patch.runtime import Runtime
from autotune.plan import Choice, Plan
from autotune.recipe.trace import Trace
from autotune.torch_utils.modules import within


def changed_layers(trace: Trace, plan: Plan) -> set[str]:
    return {name for name, layer in trace.layers.items() if plan.choices[name] != layer.stock}


def runtime_for(trace: Trace, plan: Plan, device_type: str, **overrides: Any) -> Runtime:
    """Without overrides it suits a trial: it never warns, and takes stock's weights to be as traced."""
    places = {name: trace.rewrites[name] for name in rewrites.usable(trace, plan, torch.device(device_type))}
    on = [place for name, place in places.items() if name in plan.rewrites]
    waiting = {place.layers[0] for place in on if place.kind in rewrites.WAITING}
    feeding = {place.layers[0] for place in on if place.kind == "norm"}
    widening = {layer for place in on if place.kind == "float" for layer in place.layers}
    changed, is_trial = changed_layers(trace, plan), "quiet" not in overrides
    layers = {
        name: {
            "site": layer.site,
            "kind": layer.kind,
            **plan.choices[name]._asdict(),
            "sums": name in waiting,
            "feeds_a_norm": name in feeding,
            "widens": name in widening,
            "training": layer.training,
            "autocast": layer.autocast,
            "gives": layer.gives.precision,
            "shapes": list(layer.shapes),
            "changed": name in changed,
            "converted": is_trial and layer.kind == "conv" and layer.gives.layout == "nchw",
        }
        for name, layer in trace.layers.items()
        if changed or on
    }
    networks: dict[str, Any] = {}
    for network in trace.networks:
        if not network.inner:
            inside = [name for name in layers if within(name, network.module)]
            blank = {
                "title": network.module or "the model",
                "training": False,
                "layers": inside,
                "graphed": [],
            }
            settings = networks.setdefault(network.module, blank)
            settings["training"] |= network.training
            settings["graphed"] += [network.method] * (plan.cuda_graphs and network.capturable)
    data = {
        "layers": layers,
        "networks": networks,
        "rewrites": _rewrites_by_channels(trace, on),
        "linear": _linear_layers(trace, plan),
        "inference": False,
        "compares": False,
        "withheld": {},
        "quiet": True,
    }
    return Runtime(data | overrides)


def _rewrites_by_channels(trace: Trace, on: list[Any]) -> dict[str, dict[int, list[str]]]:
    """For each kind and number of channels that is on: the layers after which a like place is off."""
    found: dict[str, dict[int, list[str]]] = {}
    for place in on:
        for channels in rewrites.channels_of(place):
            alike = [
                other
                for other in trace.rewrites.values()
                if other.kind == place.kind and channels in rewrites.channels_of(other)
            ]
            off = {layer for other in alike if other not in on for layer in other.layers[:1]}
            off -= {layer for other in alike if other in on for layer in other.layers[:1]}
            found.setdefault(place.kind, {})[channels] = sorted(off)
    return found


def _linear_layers(trace: Trace, plan: Plan) -> dict[str, Any] | None:
    network = next(iter(trace.networks), None)
    if plan.other_ops is None or network is None:
        return None
    choice = Choice("nchw", plan.other_ops)._asdict()
    traced = {"training": network.training, "autocast": network.autocast, "gives": network.autocast}
    return {"site": "", "kind": "conv", **choice, "sums": False, "changed": False, **traced}


def install(
    modules: Mapping[str, nn.Module], trace: Trace, plan: Plan, device_type: str, **overrides: Any
) -> Runtime:
    """Patch `modules`, which go by the names in `trace`."""
    runtime = runtime_for(trace, plan, device_type, **overrides)
    attach(runtime, modules, trace.excluded_modules())
    return runtime


def runtimes(modules: Iterable[nn.Module]) -> list[Runtime]:
    """Those of the recipes that are on these modules."""
    modules = list(modules)
    legacy.upgrade(modules)
    return list(dict.fromkeys(hook.runtime for module in modules for hook in hooks.attached(module)))


def uninstall(modules: Iterable[nn.Module]) -> bool:
    """Says whether there was anything to remove."""
    modules = list(modules)
    found = runtimes(modules)
    shortcuts.take_off()  # Ctrl-C may have left some.
    removed = [hook for module in modules for hook in hooks.detach(module)]
    for module in modules:
        stand_ins.detach(module)
    for runtime in found:
        # A recipe goes on in the networks that were not among the modules.
        ended = {hook.name for hook in removed if hook.runtime is runtime and hook.role == "network"}
        if ended == runtime.networks.keys():
            runtime.release()
    return bool(found)
