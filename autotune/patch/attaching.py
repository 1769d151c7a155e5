"""Put the hooks and stand-ins of a runtime on the modules that it names."""

from collections.abc import Iterable, Mapping

from torch import nn

from autotune.graphs import GraphedNetwork
from autotune.kernels import KERNELS
from autotune.patch import hooks, stand_ins, weights
from autotune.patch.convolutions import ConvSite
from autotune.patch.runtime import Runtime


def attach(runtime: Runtime, modules: Mapping[str, nn.Module], excluded: Iterable[str] = ()) -> None:
    graphed = any(network.graphs for network in runtime.networks.values())
    if not (runtime.sites or runtime.linear or graphed or runtime.withheld):
        runtime.release()
        return
    for name, network in runtime.networks.items():
        module = modules[name]
        if not name:
            runtime.data["networks"][name]["title"] = network.title = type(module).__name__
            network.graphs = {method: GraphedNetwork(network.title) for method in network.graphs}
        hooks.attach(module, network)
        hooks.attach(module, runtime.hook("end", name))
        for method in network.graphs:
            stand_ins.attach(module, method, network)
    for name, site in runtime.sites.items():
        module, is_hand_written = modules[name], not site.functions
        reason = site.kind.obstacle(module)
        if is_hand_written and "forward" in vars(module):
            reason = "its forward has been replaced"
        if reason:
            runtime.withheld[site.site] = reason
            site.refuse(reason)
        if reason or (is_hand_written and not KERNELS[site.kernel].fuses):
            site.is_changed = site.settings["changed"] = False  # Its own code runs on the handle.
            continue
        if isinstance(site, ConvSite) and weights.converted([module]):
            site.is_converted = site.settings["converted"] = True
        hooks.attach(module, site)
        if is_hand_written:
            stand_ins.attach(module, "forward", site)
    outside = [modules[name] for name in excluded if name in modules]
    for name in excluded:
        if name in modules:
            hooks.attach(modules[name], runtime.hook("excluded", name))
    if runtime.linear:
        kept = {each for module in outside for each in module.modules()}
        for module in {each for name in runtime.networks for each in modules[name].modules()} - kept:
            if isinstance(module, nn.Linear):
                hooks.attach(module, runtime.linear)
