"""Turn a plan into patches, on just the modules that need one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from torch import nn

from autotune.layers import activations
from autotune.patch.boundaries import KEEP, BoundarySpec, Target, patch_boundary, unguard_hooks
from autotune.patch.layers import LayerSpec, patch_layer
from autotune.patch.networks import NetworkSpec, patch_network
from autotune.patch.pooling import patch_pooling
from autotune.patch.wrappers import Switch, detach
from autotune.plan import STOCK, Choice, Form, Plan
from autotune.recipe.trace import Layer, Trace
from autotune.torch_utils.modules import ancestors
from autotune.torch_utils.tensors import DTYPES


def install(
    modules: Mapping[str, nn.Module],
    trace: Trace,
    plan: Plan,
    device_type: str,
    *,
    compare_inputs: bool = False,
) -> None:
    """Patch `modules`, which go by the names in `trace`."""
    switch = Switch()
    changed = {name for name, layer in trace.layers.items() if plan.choices[name] != _natural(layer, plan)}
    disturbed = {trace.layers[name].writes for name in changed}
    for name, layer in trace.layers.items():
        if (name in changed or layer.reads in disturbed) and not _follows_its_conv(name, trace, plan):
            patch_layer(modules[name], _layer_spec(switch, layer, plan.choices[name], plan))
    recast = any(plan.choices[name].precision != trace.layers[name].runs.precision for name in changed)
    for boundary in trace.boundaries:
        if disturbed.intersection(boundary.regions) and (recast or "layout" in boundary.restores):
            targets = _targets(boundary.forms, boundary.restores)
            layouts = {layout for layout, _ in targets if layout}
            layout = layouts.pop() if len(layouts) == 1 else None
            spec = BoundarySpec(switch, targets, boundary.autocast, tuple(boundary.ranks), layout)
            patch_boundary(modules[boundary.module], boundary.side, spec)

    inside = defaultdict(list)
    for name in trace.layers:
        for holder in ancestors(name):
            inside[holder].append(name)
    for network in trace.networks:
        names = inside[network.module]
        if network.inner or not (plan.other_ops or changed.intersection(names)):
            continue
        targets = _targets(network.returns)
        module = modules[network.module]
        network_spec = NetworkSpec(
            switch=switch,
            name=network.module or type(module).__name__,
            method=network.method,
            device_type=device_type,
            training=network.training,
            weights=network.weights,
            autocast=network.autocast,
            other_ops=plan.other_ops,
            exit=BoundarySpec(switch, targets, network.autocast, tuple(network.ranks), network.layout),
            layers=[(modules[name], *_hook_forms(switch, trace.layers[name])) for name in names],
            inputs=list(network.inputs) if compare_inputs else None,
        )
        if any(plan.choices[name].layout == "nhwc" for name in changed.intersection(names)):
            patch_pooling(module, switch)
        patch_network(module, network_spec)


def uninstall(modules: Iterable[nn.Module]) -> bool:
    """Says whether there was anything to remove."""
    found = False
    for module in modules:
        found |= detach(module)
        unguard_hooks(module)
    return found


def _natural(layer: Layer, plan: Plan) -> Choice | None:
    """What the layer does unpatched, if its input is undisturbed. None where autocast's rules decide."""
    if plan.other_ops is None:
        return Choice(*layer.runs)
    return Choice(layer.runs.layout, "fp32") if plan.other_ops == "fp32" else None


def _follows_its_conv(name: str, trace: Trace, plan: Plan) -> bool:
    """A stock norm that is handed the chosen form by its own convolution needs no patch."""
    layer, choice = trace.layers[name], plan.choices[name]
    if layer.conv is None or choice.kernel != STOCK or choice.form != plan.choices[layer.conv].form:
        return False
    natural = _natural(layer, plan)
    if layer.kind == "group":  # Stock's NHWC path needs the kernel's safeguards.
        return choice == natural
    if natural is not None and choice.precision == natural.precision:
        return True
    return (
        layer.kind == "batch" and layer.autocast != "fp32" and layer.takes.precision == layer.runs.precision
    )


def _layer_spec(switch: Switch, layer: Layer, choice: Choice, plan: Plan) -> LayerSpec:
    # Code after an unchanged layer counts on stock's form, and without autocast nothing mends a dtype.
    undo: Target = (None, layer.takes.precision if layer.autocast == "fp32" else None)
    if choice == _natural(layer, plan):
        undo = layer.takes
    elif layer.kind == "group":  # The stock kernel may be inaccurate in the convolution's layout.
        undo = (layer.takes.layout, undo[1])
    return LayerSpec(
        switch=switch,
        kind=layer.kind,
        layout=choice.layout,
        dtype=DTYPES[choice.precision],
        kernel=choice.kernel,
        activation=activations.from_text(layer.activation) if choice.fuse and layer.activation else None,
        training=layer.training,
        under=(layer.autocast, *filter(None, [plan.other_ops])),
        stock_input=BoundarySpec(switch, (undo,), layer.autocast),
    )


def _targets(
    forms: Sequence[Form | None], aspects: Sequence[str] = ("layout", "precision")
) -> tuple[Target, ...]:
    return tuple(
        KEEP
        if form is None
        else (
            form.layout if "layout" in aspects else None,
            form.precision if "precision" in aspects else None,
        )
        for form in forms
    )


def _hook_forms(switch: Switch, layer: Layer) -> tuple[BoundarySpec, BoundarySpec]:
    takes, gives = (BoundarySpec(switch, (form,), layer.autocast) for form in (layer.takes, layer.gives))
    return takes, gives
