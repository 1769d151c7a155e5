"""`apply` and `remove`."""

import contextlib
import os
import weakref
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

import torch
from torch import nn

from autotune.core.options import Options, disabled
from autotune.errors import AutotuneError, warn
from autotune.kernels import every_kernel
from autotune.layers import KINDS
from autotune.patch import weights
from autotune.patch.entries import checked_plan, idle_entries
from autotune.patch.install import changed_layers, install, runtimes, uninstall
from autotune.patch.narrowing import narrowed
from autotune.patch.placement import place
from autotune.plan import STOCK, Plan
from autotune.recipe import Recipe, load
from autotune.recipe.evidence import Environment
from autotune.recipe.trace import Trace
from autotune.torch_utils import private
from autotune.torch_utils.device import device_of
from autotune.torch_utils.modules import is_compiled, named_modules, within

Model = TypeVar("Model", bound=nn.Module)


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
    recipe = recipe if isinstance(recipe, Recipe) else load(recipe)
    options = Options(
        precision=recipe.precision, cuda_graphs=cuda_graphs, exclude=exclude, pin=pin, block=block
    )
    options.require_consistent(modules, (layer.kind for layer in recipe.trace.layers.values()))
    return apply_with(model, recipe, prefix=prefix, options=options)


def apply_with(
    model: Model,
    recipe: Recipe,
    *,
    prefix: str | None = None,
    options: Options | None = None,
    keep_weights: bool = False,
    quiet: bool = False,
    stock_copies: bool = False,
) -> Model:
    """`apply`, for the callback.

    With `keep_weights`, weights are neither converted nor restored.
    With `quiet`, nothing that was said when this recipe was last applied is said again. With
    `stock_copies`, deep copies and pickles of the model have no recipe.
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
        notices += _convert_weights(weights.to_convert(placement.modules, trace, plan), stock_copies)
    tuned, withheld = recipe._plan().choices, {}
    for name, layer in trace.layers.items():
        if (kernel := wanted.choices[name].kernel) in missing:
            withheld[layer.site] = f"the {kernel} kernel is unavailable"
        elif wanted.choices[name] == layer.stock != tuned[name]:
            withheld[layer.site] = "an option such as exclude overrides the recipe"
    settings = {"inference": recipe.inference, "withheld": withheld, "compares": not quiet, "quiet": False}
    runtime = install(placement.modules, trace, plan, device.torch.type, **settings)
    runtime.model, runtime.has_stock_copies = weakref.ref(model), stock_copies
    _forget_compiled_code()
    if is_compiled(model):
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


def _convert_weights(layers: list[nn.Module], stock_copies: bool) -> list[str]:
    if layers and (wrapper := weights.distributed_wrapper(layers)):
        return [
            f"Weights keep their layout, because {wrapper} has already recorded their strides. "
            "The rest of the recipe applies. To convert them, apply the recipe before wrapping."
        ]
    weights.convert_weights(layers, stock_copies)
    return []


def modes_differ(model: nn.Module, recipe: Recipe, prefix: str | None = None) -> bool:
    """Whether the present train and eval modes would make a part of the recipe run stock."""
    placement = place(named_modules(model, aliases=True), recipe.trace, prefix)
    modules, layers = placement.modules, placement.trace.layers
    for name in changed_layers(placement.trace, recipe._plan()):
        module, layer = modules[name], layers[name]
        if module.training != layer.training and KINDS[layer.kind].depends_on_mode(module):
            return True
        networks = (network for network in placement.trace.networks if within(name, network.module))
        if any(network.training and not modules[network.module].training for network in networks):
            return True
    return False


def remove(model: Model) -> Model:
    """Take any recipe off `model`, restore converted weights, and return it."""
    if _strip(list(named_modules(model).values())):
        _forget_compiled_code()
    return model


def _forget_compiled_code() -> None:
    """The compiler does not notice a hook that comes or goes, and the model may be compiled anywhere."""
    if private.has_compiled():
        torch.compiler.reset()


def _strip(modules: list[nn.Module]) -> bool:
    if (layers := weights.converted(modules)) and (wrapper := weights.distributed_wrapper(layers)):
        raise AutotuneError(
            f"Restoring converted weights behind {wrapper} would corrupt gradients. Delete the wrapper first."
        )
    found = uninstall(modules)
    weights.restore_weights(modules)
    return found


def is_patched(model: nn.Module) -> bool:
    return bool(runtimes(model.modules()))


@contextlib.contextmanager
def paused(model: nn.Module) -> Iterator[None]:
    """Within this block, a patched model runs stock."""
    found = runtimes(model.modules())
    for runtime in found:
        runtime.paused += 1
    try:
        yield
    finally:
        for runtime in found:
            runtime.paused -= 1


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
        kernel = every_kernel()[name]
        # On another kind of device the call falls back by itself, and the model may yet be moved.
        if kernel.is_for(device) and (reason := kernel.unavailable(device)):
            missing[name] = f"The {name} kernel is unavailable, so its sites use the stock kernel: {reason}"
    choices = {
        name: choice._replace(layout="nchw", kernel=STOCK, fuse=False) if choice.kernel in missing else choice
        for name, choice in plan.choices.items()
    }
    return replace(plan, choices=choices), missing
