"""`apply` and `remove`."""

import contextlib
import os
import weakref
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

import torch
from torch import nn

from autotune.core.options import Options
from autotune.errors import AutotuneError, warn
from autotune.kernels import current_name, every_kernel
from autotune.patch import weights
from autotune.patch.entries import checked_plan, idle_entries
from autotune.patch.install import install, uninstall
from autotune.patch.narrowing import narrowed
from autotune.patch.needs import changed_layers, traced_layers
from autotune.patch.placement import place
from autotune.patch.survey import Tree
from autotune.patch.switch import Switch
from autotune.patch.wrappers import patches
from autotune.plan import STOCK, Choice, Plan
from autotune.recipe import Recipe, load
from autotune.recipe.evidence import Environment
from autotune.recipe.trace import Trace
from autotune.torch_utils.device import device_of
from autotune.torch_utils.modules import is_compiled, named_modules

Model = TypeVar("Model", bound=nn.Module)


def disabled() -> bool:
    return os.environ.get("AUTOTUNE_DISABLE", "").strip().lower() not in ("", "0", "false", "no", "off")


def apply(
    model: Model,
    recipe: Recipe | str | os.PathLike[str],
    *,
    prefix: str | None = None,
    cuda_graphs: bool | None = None,
    exclude: str | Iterable[str] = (),
    pin: Mapping[str, Mapping[str, object]] | None = None,
    block: Mapping[str, object] | None = None,
) -> Model:
    """Patch `model` in place with `recipe`, replacing any earlier one, and return it.

    Args:
        model: The network that the recipe was made for, or a module that holds it.
        recipe: A `Recipe`, or the path of one.
        prefix: Where the recipe fits in several ways: the model's submodule that gets the recipe, or the
            recipe's network that the model is.
        cuda_graphs: Overrides the recipe's own setting.
        exclude: As for `tune`, as are `pin` and `block`. They override the recipe, but nothing is timed.

    Raises:
        AutotuneError: The recipe cannot be read, or is for another architecture. Nothing is patched.
    """
    modules = named_modules(model)
    if disabled():
        return model
    source = None if isinstance(recipe, Recipe) else str(recipe)
    recipe = recipe if isinstance(recipe, Recipe) else load(recipe)
    options = Options(
        precision=recipe.precision, cuda_graphs=cuda_graphs, exclude=exclude, pin=pin, block=block
    )
    options.require_consistent(modules, (layer.kind for layer in recipe.trace.layers.values()))
    return apply_with(model, recipe, prefix=prefix, options=options, source=source)


def apply_with(
    model: Model,
    recipe: Recipe,
    *,
    prefix: str | None = None,
    options: Options | None = None,
    source: str | None = None,
    keep_weights: bool = False,
    quiet: bool = False,
) -> Model:
    """`apply`, for the callback.

    `source` names the recipe in errors. With `keep_weights`, weights are neither converted nor restored.
    With `quiet`, nothing that was said when this recipe was last applied is said again.
    """
    modules = named_modules(model, aliases=True)
    if disabled():
        return model
    placement, device = place(modules, recipe.trace, prefix), device_of(model)
    options = options or Options()
    trace, wanted = narrowed(placement, checked_plan(recipe), options, recipe.evidence.alternatives)
    if options.cuda_graphs is not None:
        wanted = replace(wanted, cuda_graphs=options.cuda_graphs)
    plan, missing = _available(wanted, device.torch)
    notices = [*missing.values(), *idle_entries(recipe)]
    if changes := differences(recipe.environment, device.environment()):
        notices.append(
            f"The recipe was measured elsewhere and may not be the fastest here: {'; '.join(changes)}."
        )
    notices += _doubts(recipe, trace, plan, options)

    members = [module for network in trace.networks for module in placement.modules[network.module].modules()]
    uninstall(members) if keep_weights else _strip(members)
    if recipe.convert_weights and not keep_weights:
        notices += _convert_weights(weights.to_convert(placement.modules, trace, plan))
    sites = {name: layer.site for name, layer in trace.layers.items()}
    switch = Switch(
        f"the recipe {source}" if source else f"the recipe for {recipe.model}", set(sites.values())
    )
    switch.model = weakref.ref(model)
    switch.withheld = {
        site: f"the {kernel} kernel is unavailable"
        for name, site in sites.items()
        if (kernel := wanted.choices[name].kernel) in missing
    }
    tuned = recipe._plan().choices
    for name, layer in trace.layers.items():
        if wanted.choices[name] == Choice(*layer.runs) != tuned[name]:
            switch.withheld[layer.site] = "an option such as exclude overrides the recipe"
    switch.compares_inputs = not quiet
    install(
        placement.modules,
        trace,
        plan,
        device.torch.type,
        switch=switch,
        inference=recipe.inference,
        names=placement.names,
    )
    if is_compiled(model):
        torch.compiler.reset()  # Graphs from before the patch would ignore it.
        if recipe.evidence.mode == "eager" and recipe.evidence.status == "tuned":
            notices.append("The model is compiled, but the recipe's gain was measured in eager mode.")
        if plan.cuda_graphs:
            notices.append(
                "The model is compiled, so the recipe's CUDA graphs are not used. Compile with "
                "mode='reduce-overhead' to get the compiler's."
            )
    for notice in () if quiet else notices:
        warn(notice)
    return model


def _doubts(recipe: Recipe, trace: Trace, plan: Plan, options: Options) -> list[str]:
    changed, tuned = changed_layers(trace, plan), recipe._plan().choices
    if not changed and not plan.cuda_graphs and not recipe.evidence.is_verdict:
        return ["The recipe changes nothing, because its tuning reached no verdict. Tune again."]
    if options.pin and any(plan.choices[name] != tuned[name] for name in changed):
        return [
            "A pin has changed the recipe, and its new choices were neither checked nor timed. Tune again."
        ]
    return []


def _convert_weights(layers: list[nn.Module]) -> list[str]:
    if layers and (wrapper := weights.distributed_wrapper(layers)):
        return [
            f"Weights keep their layout, because {wrapper} has already recorded their strides. "
            "The rest of the recipe applies. To convert them, apply the recipe before wrapping."
        ]
    weights.convert_weights(layers)
    return []


def modes_differ(model: nn.Module, recipe: Recipe, prefix: str | None = None) -> bool:
    """Whether the present train and eval modes would make a part of the recipe run stock."""
    placement = place(named_modules(model, aliases=True), recipe.trace, prefix)
    changed = changed_layers(placement.trace, recipe._plan())
    for network in placement.trace.networks:
        module, layers = placement.modules[network.module], traced_layers(placement.trace, network, changed)
        tree = Tree.of(module)
        if any(layer.changed for layer in layers.values()) and (
            (network.training and not module.training)
            or tree.sites_in_other_modes(layers)
            or tree.untraced_branch(layers, network.training, network.method)
        ):
            return True
    return False


def remove(model: Model) -> Model:
    """Take any recipe off `model`, restore converted weights, and return it."""
    if _strip(list(named_modules(model).values())) and is_compiled(model):
        torch.compiler.reset()
    return model


def _strip(modules: list[nn.Module]) -> bool:
    if (layers := weights.converted(modules)) and (wrapper := weights.distributed_wrapper(layers)):
        raise AutotuneError(
            f"Restoring converted weights behind {wrapper} would corrupt gradients. Delete the wrapper first."
        )
    weights.restore_weights(modules)
    return uninstall(modules)


def is_patched(model: nn.Module) -> bool:
    return any(patches(module) for module in model.modules())


@contextlib.contextmanager
def paused(model: nn.Module) -> Iterator[None]:
    """Within this block, a patched model runs stock."""
    switches = {patch.switch for module in model.modules() for patch in patches(module)}
    for switch in switches:
        switch.paused += 1
    try:
        yield
    finally:
        for switch in switches:
            switch.paused -= 1


def differences(measured: Environment, here: Environment) -> list[str]:
    """One phrase for each thing that differs."""
    then, now = (
        {**environment.model_dump(exclude={"flags"}), **environment.flags} for environment in (measured, here)
    )
    return [
        f"{key.replace('_name', ' name')} was {then[key]}, now {now[key]}"
        for key in then
        if now.get(key) is not None and then[key] is not None and then[key] != now[key]
    ]


def runnable(recipe: Recipe, device: torch.device) -> Plan:
    """The recipe's plan, with stock in the place of kernels that this installation cannot run."""
    plan, missing = _available(checked_plan(recipe), device)
    for notice in missing.values():
        warn(notice)
    return plan


def _available(plan: Plan, device: torch.device) -> tuple[Plan, dict[str, str]]:
    """Also gives a notice for each kernel that was replaced."""
    missing = {}
    for name in {choice.kernel for choice in plan.choices.values()}:
        kernel = every_kernel()[current_name(name)]
        # On another kind of device the call falls back by itself, and the model may yet be moved.
        if kernel.is_for(device) and (reason := kernel.unavailable(device)):
            missing[name] = f"The {name} kernel is unavailable, so its sites use the stock kernel: {reason}"
    choices = {
        name: choice._replace(layout="nchw", kernel=STOCK, fuse=False) if choice.kernel in missing else choice
        for name, choice in plan.choices.items()
    }
    return replace(plan, choices=choices), missing
