"""Turn a plan into patches, on just the modules that need one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

import torch
from torch import nn

from autotune import rewrites
from autotune.graphs import GraphedNetwork
from autotune.kernels import KERNELS
from autotune.layers import KINDS
from autotune.patch import needs
from autotune.patch.activations import ActivationPatch, activations_of, fusable_children
from autotune.patch.boundaries import Boundary, Forms, Target, unguard_hooks
from autotune.patch.convolutions import ConvPatch
from autotune.patch.layers import LayerPatch
from autotune.patch.networks import NetworkPatch, patch_network
from autotune.patch.norms import NormPatch
from autotune.patch.pooling import patch_pooling
from autotune.patch.scopes import Replacement, Scope
from autotune.patch.source import STOCK_METHODS, has_forward
from autotune.patch.survey import Tree
from autotune.patch.switch import Switch
from autotune.patch.wrappers import attach, detach
from autotune.plan import Plan
from autotune.recipe.trace import Layer, Network, Trace
from autotune.rewrites.base import Handler
from autotune.torch_utils.modules import ancestors, join, within
from autotune.torch_utils.tensors import DTYPES

_PATCHES: dict[str, type[LayerPatch]] = {"conv": ConvPatch, "norm": NormPatch}  # By role.


def install(
    modules: Mapping[str, nn.Module],
    trace: Trace,
    plan: Plan,
    device_type: str,
    *,
    switch: Switch | None = None,
    inference: bool = False,
    names: Mapping[str, str] | None = None,
) -> None:
    """Patch `modules`, which go by the names in `trace`.

    Without a `switch`, the patches give no warnings. `names` are the model's own names for its modules.
    """
    patcher = Installer(modules, trace, plan, switch or Switch(quiet=True))
    for name in sorted(plan.rewrites & rewrites.usable(trace, plan, torch.device(device_type))):
        place = trace.rewrites[name]
        if place.module in patcher.modules:
            rewrites.REWRITES[place.kind].install(place, patcher)
    patcher.attach_all(inference, names or {})


def uninstall(modules: Iterable[nn.Module]) -> bool:
    """Says whether there was anything to remove."""
    found = False
    for module in modules:
        found |= detach(module)
        unguard_hooks(module)
    return found


class Installer:
    """Collects what a plan and its rewrites ask for, and then attaches it. It is the rewrites' `Patcher`."""

    def __init__(self, modules: Mapping[str, nn.Module], trace: Trace, plan: Plan, switch: Switch) -> None:
        self._trace, self._plan, self._switch = trace, plan, switch
        self._networks = [network for network in trace.networks if not network.inner]
        self.modules = dict(modules)
        for network in self._networks:
            inside = Tree.of(modules[network.module]).modules
            self.modules |= {join(network.module, name): module for name, module in inside.items()}
        self._layers: dict[str, LayerPatch] = {}
        self._scopes: dict[str, Scope] = {}
        self._replacements: dict[str, list[Handler]] = defaultdict(list)

    def replace_forward(self, name: str, handler: Handler) -> None:
        self._replacements[name].append(handler)

    def intercept(self, name: str, handlers: Mapping[Callable[..., Any], Handler]) -> None:
        for func, handler in handlers.items():
            self._scope(name).handlers.setdefault(func, []).append(handler)

    def pad_with(self, layer: str, handler: Handler) -> None:
        if isinstance(patch := self._layer(layer), ConvPatch):
            patch.pad = handler

    def defer(self, name: str, layer: str, *, sums: bool) -> None:
        patch = self._layer(layer)
        patch.sums |= sums
        if patch.scope is None or within(patch.scope, name):  # The outermost scope holds all the readers.
            patch.scope = name

    def attach_all(self, inference: bool, names: Mapping[str, str]) -> None:
        trace, plan = self._trace, self._plan
        changed = needs.changed_layers(trace, plan)
        disturbed = {trace.layers[name].writes for name in changed}
        for name, layer in trace.layers.items():
            choice = plan.choices[name]
            if (name in changed or layer.reads in disturbed) and not needs.follows_its_conv(
                name, trace, plan
            ):
                self._layer(name)
            fuses = choice.fuse and layer.activation and KERNELS[choice.kernel].fuses
            if fuses and (parent := self._scope_of_activation(name, layer)) is not None:
                self.defer(parent, name, sums=False)
        rewritten = {*self._scopes, *self._replacements, *self._layers}
        for network in self._networks:
            in_nhwc = any(
                plan.choices[name].layout == "nhwc" for name in trace.layers if within(name, network.module)
            )
            if in_nhwc and any(within(name, network.module) for name in changed | rewritten):
                patch_pooling({n: m for n, m in self.modules.items() if within(n, network.module)}, self)

        # Each patch goes around the earlier ones on the same module.
        self._attach_inner_patches()
        self._attach_boundaries(changed, disturbed)
        patched = changed | self._layers.keys() | self._scopes.keys() | self._replacements.keys()
        networks = []
        for network in self._networks:
            graphed = plan.cuda_graphs and network.capturable
            if graphed or plan.other_ops or any(within(name, network.module) for name in patched):
                patch = self._network_patch(network, changed)
                patch.inference, patch.model_path = inference, names.get(network.module, network.module)
                networks.append((self.modules[network.module], patch))
                if graphed:
                    patch.graphs = GraphedNetwork(network.module or type(networks[-1][0]).__name__)
                patch_network(*networks[-1])
        for name, scope in self._scopes.items():
            scope.fusable = fusable_children(self.modules[name], name)
        for module, patch in networks:
            patch.study(module)

    def _scope(self, name: str) -> Scope:
        return self._scopes.setdefault(name, Scope(self._switch, name))

    def _scope_of_activation(self, name: str, layer: Layer) -> str | None:
        if layer.fused_in is not None:
            return layer.fused_in if layer.fused_in in self.modules else None
        parents = (parent for parent in ancestors(name)[1:] if parent in self.modules)
        return next((parent for parent in parents if has_forward(self.modules[parent])), None)

    def _layer(self, name: str) -> LayerPatch:
        if name not in self._layers:
            layer, choice, plan = self._trace.layers[name], self._plan.choices[name], self._plan
            # Code after an unchanged layer counts on stock's form. Without autocast, nothing mends a dtype.
            undo: Target = (None, layer.takes.precision if layer.autocast == "fp32" else None)
            if choice == needs.natural(layer, plan):
                undo = layer.takes
            elif KINDS[layer.kind].nhwc_needs_guard:
                undo = (layer.takes.layout, undo[1])
            self._layers[name] = _PATCHES[KINDS[layer.kind].role](
                switch=self._switch,
                kind=layer.kind,
                layout=choice.layout,
                dtype=DTYPES[choice.precision],
                kernel=choice.kernel,
                training=layer.training,
                under=(layer.autocast, *filter(None, [plan.other_ops])),
                stock_input=Forms((undo,), layer.autocast),
                site=layer.site,
            )
        return self._layers[name]

    def _attach_inner_patches(self) -> None:
        for name, patch in self._layers.items():
            patch.study(self.modules[name])
            if patch.scope is not None:
                self._scope(patch.scope).defers = True
        # A layer's patch would suspend a scope around it, and so hide the calls of an overridden forward.
        overridden = {name for name, patch in self._layers.items() if not patch.is_direct}
        for name in overridden & self._scopes.keys():
            attach(self.modules[name], self._scopes[name])
        for name, patch in self._layers.items():
            attach(self.modules[name], patch)
        replaced: set[nn.Module] = set()
        for name, handlers in self._replacements.items():
            module = self.modules[name]
            forward = STOCK_METHODS.get(type(module).forward)
            if forward and module not in replaced and "forward" not in vars(module):
                replaced.add(module)
                for handler in reversed(handlers):
                    attach(module, Replacement(self._switch, forward, handler))
        for name, scope in self._scopes.items():
            for child in activations_of(self.modules[name]) if scope.defers else ():
                attach(child, ActivationPatch(self._switch))
            methods = {network.method for network in self._networks if network.module == name} - {"forward"}
            if name not in overridden:
                attach(self.modules[name], scope)
            for method in sorted(methods):
                attach(self.modules[name], replace(scope, method=method))

    def _attach_boundaries(self, changed: set[str], disturbed: set[int]) -> None:
        layers, choices = self._trace.layers, self._plan.choices
        recast = any(choices[name].precision != layers[name].runs.precision for name in changed)
        for boundary in self._trace.boundaries:
            if disturbed.intersection(boundary.regions) and (recast or "layout" in boundary.restores):
                targets = needs.targets(boundary.forms, boundary.restores)
                layouts = {layout for layout, _ in targets if layout}
                layout = layouts.pop() if len(layouts) == 1 else None
                forms = Forms(targets, boundary.autocast, tuple(boundary.ranks), layout)
                attach(self.modules[boundary.module], Boundary(self._switch, boundary.side, forms))

    def _network_patch(self, network: Network, changed: set[str]) -> NetworkPatch:
        return NetworkPatch(
            switch=self._switch,
            path=network.module,
            method=network.method,
            training=network.training,
            weights=network.weights,
            autocast=network.autocast,
            other_ops=self._plan.other_ops,
            exit=Forms(
                needs.targets(network.returns), network.autocast, tuple(network.ranks), network.layout
            ),
            layers=needs.traced_layers(self._trace, network, changed),
            hook_forms={
                needs.relative(name, network): (
                    Forms((layer.takes,), layer.autocast),
                    Forms((layer.gives,), layer.autocast),
                )
                for name, layer in self._trace.layers.items()
                if within(name, network.module)
            },
            layouts=frozenset(
                choice.layout
                for name, choice in self._plan.choices.items()
                if name in self._trace.layers and within(name, network.module)
            ),
            inputs=list(network.inputs) if self._switch.compares_inputs else None,
        )
