"""`apply` and `remove`."""

import contextlib
import os
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

import torch
from torch import nn

from autotune.errors import AutotuneError, warn
from autotune.kernels import every_kernel, kernel_names
from autotune.patch import weights
from autotune.patch.install import install, uninstall
from autotune.patch.placement import place
from autotune.patch.wrappers import specs
from autotune.plan import STOCK, Plan
from autotune.recipe import Recipe, load
from autotune.recipe.evidence import Environment
from autotune.torch_utils.device import device_of
from autotune.torch_utils.modules import is_compiled, named_modules

Model = TypeVar("Model", bound=nn.Module)


def disabled() -> bool:
    return os.environ.get("AUTOTUNE_DISABLE", "").strip().lower() not in ("", "0", "false", "no", "off")


def apply(model: Model, recipe: Recipe | str | os.PathLike[str], *, prefix: str | None = None) -> Model:
    """Patch `model` in place with `recipe`, replacing any earlier one, and return it.

    Args:
        model: The network that the recipe was made for, or a module that holds it.
        recipe: A `Recipe`, or the path of one.
        prefix: Where the recipe fits in several ways: the model's submodule that gets the recipe, or the
            recipe's network that the model is.

    Raises:
        AutotuneError: The recipe cannot be read, or is for another architecture. Nothing is patched.
    """
    modules = named_modules(model, aliases=True)
    if disabled():
        return model
    if not isinstance(recipe, Recipe):
        recipe = load(recipe)
    placement = place(modules, recipe.trace, prefix)
    device = device_of(model)
    plan = runnable(recipe, device.torch)
    if changes := differences(recipe.environment, device.environment()):
        warn(f"The recipe was measured elsewhere and may not be the fastest here: {'; '.join(changes)}.")

    roots = [placement.modules[network.module] for network in placement.trace.networks]
    _strip([module for root in roots for module in root.modules()])
    if recipe.convert_weights and (layers := weights.to_convert(placement.modules, placement.trace, plan)):
        if wrapper := weights.distributed_wrapper(layers):
            warn(
                f"Weights keep their layout, because {wrapper} has already recorded their strides. "
                "The rest of the recipe applies. To convert them, apply the recipe before wrapping."
            )
        else:
            weights.convert_weights(layers)
    install(placement.modules, placement.trace, plan, device.torch.type, compare_inputs=True)
    if is_compiled(model):
        torch.compiler.reset()  # Graphs from before the patch would ignore it.
        if recipe.evidence.mode == "eager" and recipe.evidence.status == "tuned":
            warn("The model is compiled, but the recipe's gain was measured in eager mode.")
    return model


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
    return any(specs(module) for module in model.modules())


@contextlib.contextmanager
def paused(model: nn.Module) -> Iterator[None]:
    """Within this block, a patched model runs stock."""
    found = (getattr(spec, "switch", None) for module in model.modules() for spec in specs(module))
    switches = {id(switch): switch for switch in found if switch is not None}.values()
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
    plan, missing = recipe._plan(), {}
    for name, choice in plan.choices.items():
        if choice.kernel not in (known := kernel_names(recipe.trace.layers[name].kind)):
            raise AutotuneError(
                f"Site {name!r} asks for the kernel {choice.kernel!r}. The kernels are {', '.join(known)}."
            )
    for name in {choice.kernel for choice in plan.choices.values()}:
        kernel = every_kernel()[name]
        # On another kind of device the call falls back by itself, and the model may yet be moved.
        if kernel.is_for(device) and (reason := kernel.unavailable(device)):
            missing[name] = reason
            warn(f"The {name} kernel is unavailable, so its sites use the stock kernel: {reason}")
    choices = {
        name: choice._replace(layout="nchw", kernel=STOCK, fuse=False) if choice.kernel in missing else choice
        for name, choice in plan.choices.items()
    }
    return replace(plan, choices=choices)
