"""Make a recipe that was loaded from a file obey `exclude`, `pin` and `block`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from autotune.core.options import Options
from autotune.core.patterns import blocked_precisions, matches
from autotune.core.rejection import Cause
from autotune.kernels import every_kernel
from autotune.layers import KINDS
from autotune.layers.pins import kernel_meant, pin_of, require_known_kernels, site_members
from autotune.patch.placement import Placement
from autotune.plan import LAYOUTS, STOCK, Choice, Plan
from autotune.recipe.trace import Layer, Trace
from autotune.torch_utils.tensors import RANKS

_UNUSABLE: tuple[Cause, ...] = ("inaccurate", "range", "raised")  # The first word of a stored fault.
Alternatives = Mapping[str, Mapping[str, float | str]]  # For each layer and choice, its time or its fault.


def narrowed(placement: Placement, plan: Plan, options: Options, tried: Alternatives) -> tuple[Trace, Plan]:
    """The trace and the plan with the options applied. Their globs match the model's names."""
    trace, names = placement.trace, placement.names
    excluded = {name for name in names if any(matches(glob, names[name]) for glob in options.exclude)}
    sites = {
        name: [names[member] for member in site_members(trace, name) if member in names]
        for name in trace.layers
    }
    require_known_kernels(options.pin)
    pins = {glob: _unmet(glob, fixed, sites, plan) for glob, fixed in options.pin.items()}
    choices = dict(plan.choices)
    for name, layer in trace.layers.items():
        if any(matches(glob, member) for glob in options.exclude for member in sites[name]):
            choices[name] = layer.stock
            continue
        suffix = KINDS[layer.kind].kernel_suffix(placement.modules[name], layer.training)
        kernels = [kernel for kernel in every_kernel() if kernel.endswith(suffix)]
        choices[name] = choices[name]._replace(kernel=kernel_meant(choices[name].kernel, kernels))
        pinned = _pinned(choices[name], layer, pin_of(pins, layer, sites[name], kernels))
        fault = str(tried.get(name, {}).get(str(pinned))).replace(":", " ").partition(" ")[0]
        if fault in _UNUSABLE and pinned != layer.stock:  # A pin never overrides accuracy.
            pinned = choices[name]
        choices[name] = _unblocked(pinned, layer, names[name], options)
    rewrites = frozenset(
        name
        for name, place in trace.rewrites.items()
        if name in plan.rewrites and not excluded.intersection([place.module, *place.layers])
    )
    recast = any(choices[name].precision != plan.choices[name].precision for name in trace.layers)
    other_ops = None if excluded or recast else plan.other_ops
    plan = replace(plan, choices=choices, rewrites=rewrites, other_ops=other_ops)
    return trace.model_copy(update={"excluded": sorted({*trace.excluded_modules(), *excluded})}), plan


def _unmet(glob: str, fixed: dict[str, Any], sites: dict[str, list[str]], plan: Plan) -> dict[str, Any]:
    """A wide pin also matches layers that its kernel does not take. One layer with that kernel meets it."""
    matched = [name for name, site in sites.items() if any(matches(glob, member) for member in site)]
    present = {plan.choices[name].kernel for name in matched} - {STOCK}
    return {key: value for key, value in fixed.items() if not (key.endswith("kernel") and value in present)}


def _pinned(choice: Choice, layer: Layer, pin: dict[str, Any]) -> Choice:
    if all(shape.count("x") + 1 not in RANKS for shape in layer.shapes):  # It has no layout.
        pin = {key: value for key, value in pin.items() if key == "precision"}
    if not pin:
        return choice
    choice = choice._replace(**pin)
    kernel = every_kernel()[choice.kernel]
    if "kernel" in pin and "layout" not in pin and choice.layout not in getattr(kernel, "layouts", LAYOUTS):
        choice = choice._replace(layout="nhwc")  # As in tuning, a norm's kernel brings its layout along.
    if choice.layout not in getattr(kernel, "layouts", ("nhwc",)):
        return Choice(*choice.form)
    return choice._replace(fuse=bool(choice.fuse and getattr(kernel, "fuses", False) and layer.activation))


def _unblocked(choice: Choice, layer: Layer, name: str, options: Options) -> Choice:
    blocked = blocked_precisions(options.block, [name], layer.kind)
    preferred = (choice.precision, layer.runs.precision, *options.allowed)
    return choice._replace(precision=next((p for p in preferred if p not in blocked), layer.runs.precision))
