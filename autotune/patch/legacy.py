"""Load the pickles of models that the first release patched.

They name functions and classes that no longer exist. `register` puts substitutes under those names, and the
first call of such a model replaces them with today's patches.
"""

import sys
from typing import Any

from torch import nn

from autotune.patch.boundaries import Boundary, Forms, unguard_hooks
from autotune.patch.convolutions import ConvPatch
from autotune.patch.networks import NetworkPatch
from autotune.patch.norms import NormPatch
from autotune.patch.pooling import global_average
from autotune.patch.scopes import Replacement, Scope
from autotune.patch.survey import TracedLayer, Tree
from autotune.patch.wrappers import Patch, attach, is_patch, patches
from autotune.torch_utils.modules import ancestors


class OldSpec(Patch):
    """The fields of any old patch."""


def register() -> None:
    substitutes: dict[str, dict[str, Any]] = {
        "layers": {
            "LayerSpec": OldSpec,
            "_plain_conv": _layer,
            "_forward": _layer,
            "_overridden_forward": _layer,
        },
        "networks": {"NetworkSpec": OldSpec, "_network": _network},
        "pooling": {"PoolingSpec": OldSpec, "_forward": _pool},
        "boundaries": {"BoundarySpec": OldSpec, "_restoring_input": _input, "_restoring_output": _output},
    }
    substitutes["boundaries"] |= {"_before_hooks": _guard, "_after_forward": _guard}
    for name, names in substitutes.items():
        vars(sys.modules[f"{__package__}.{name}"]).update(names)


def _network(module: nn.Module, spec: OldSpec, inner: Any, /, *args: Any, **kwargs: Any) -> Any:
    upgrade(module)
    return getattr(module, spec.method)(*args, **kwargs)


# These four do the same, and differ only in telling `_converted` what kind of patch they stand for.
def _layer(*args: Any, **kwargs: Any) -> Any:
    return _network(*args, **kwargs)


def _pool(*args: Any, **kwargs: Any) -> Any:
    return _network(*args, **kwargs)


def _input(*args: Any, **kwargs: Any) -> Any:
    return _network(*args, **kwargs)


def _output(*args: Any, **kwargs: Any) -> Any:
    return _network(*args, **kwargs)


def _guard(*args: Any) -> None:
    """The network's survey puts new guards where they are needed."""


def upgrade(model: nn.Module) -> None:
    """Replace the old patches within `model`, if it has any."""
    modules, new = Tree.of(model).modules, []
    for name, module in modules.items():
        for method, value in list(vars(module).items()):
            chain = []
            while is_patch(value) and isinstance(value.args[1], OldSpec):
                chain.append(value)
                value = value.args[2]
            if chain:
                unguard_hooks(module)
                vars(module).pop(method) if value is None else vars(module).update({method: value})
                new += [
                    (name, module, old.args[1], _converted(old.func, old.args[1], name, module))
                    for old in reversed(chain)
                ]

    for name, _, spec, patch in list(new):
        if getattr(spec, "activation", None) and name:
            patch.scope = parent = ancestors(name)[1]  # type: ignore[attr-defined]
            if not any(isinstance(each, Scope) for each in patches(modules[parent])):
                attach(modules[parent], Scope(spec.switch, parent, defers=True))
    for _, module, _, patch in new:
        attach(module, patch)
    for _, module, _, patch in new:
        if isinstance(patch, ConvPatch | NormPatch | NetworkPatch):
            patch.study(module)


def _converted(function: object, spec: Any, name: str, module: nn.Module) -> Patch:
    if function is _pool:
        return Replacement(spec.switch, "AdaptiveAvgPool2d.forward", global_average)
    if function in (_input, _output):
        return Boundary(spec.switch, "input" if function is _input else "output", _forms(spec))
    if function is _layer:
        choice = (spec.kind, spec.layout, spec.dtype, spec.kernel, spec.training, spec.under)
        cls = ConvPatch if spec.kind == "conv" else NormPatch
        return cls(spec.switch, *choice, _forms(spec.stock_input), site=name)
    names = {layer: inner for inner, layer in Tree.of(module).modules.items()}
    layers, hook_forms = {}, {}
    for layer, takes, gives in spec.layers:
        hook_forms[names[layer]] = _forms(takes), _forms(gives)
        for own in patches(layer):
            if hasattr(own, "kind"):
                layers[names[layer]] = TracedLayer(names[layer], own.kind, own.training, True)  # type: ignore[attr-defined]
        layers.setdefault(names[layer], TracedLayer(names[layer], "conv", spec.training, False))
    spec.switch.sites += tuple(layers)
    traced = (spec.training, spec.weights, spec.autocast, spec.other_ops, _forms(spec.exit))
    return NetworkPatch(spec.switch, name, *traced, layers, hook_forms, spec.inputs, method=spec.method)


def _forms(spec: Any) -> Forms:
    return Forms(spec.targets, spec.autocast, spec.ranks, spec.layout)
