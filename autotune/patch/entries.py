"""Check the entries of a recipe that people edit, so that none is dropped without a word."""

from autotune.errors import AutotuneError
from autotune.kernels import kernel_names
from autotune.layers.pins import KERNEL_KEYS
from autotune.plan import Plan, canonical
from autotune.recipe import Recipe
from autotune.recipe.messages import did_you_mean
from autotune.terminal import listed

_MOST_NAMED = 4
_KEYS = {"norm": ("kernel", "fuse", "norm_layout", "norm_precision"), "conv": ("conv_kernel",)}  # By role.
_TITLES = {"norm": "norm", "conv": "convolution"}


def checked_plan(recipe: Recipe) -> Plan:
    """The recipe's plan. Raises for an unknown name.

    `load` has checked what it can without torch, but the recipe may have been edited in Python since.
    """
    layers = recipe.trace.layers
    for key, names, known in (
        ("sites", recipe.sites, {layer.site for layer in layers.values()}),
        ("rewrites", recipe.rewrites, recipe.trace.rewrites.keys()),
    ):
        for name in names:
            if name not in known:
                fix = did_you_mean(name, known) or "correct its name or delete it."
                raise AutotuneError(f"{name!r} under the recipe's {key} is not in its trace; {fix}")
    for name, site in recipe.sites.items():
        for key, role in KERNEL_KEYS.items():
            if canonical(kernel := getattr(site, key)) not in (kernels := kernel_names(role)):
                raise AutotuneError(
                    f"Site {name!r} asks for the {key} {kernel!r}. The kernels are {', '.join(kernels)}."
                )
    return recipe._plan()


def idle_entries(recipe: Recipe) -> list[str]:
    """A notice for the keys of sites that lack the layer that they are for."""
    present = {
        (layer.site, "conv" if layer.kind == "conv" else "norm") for layer in recipe.trace.layers.values()
    }
    idle = [
        f"{key} of site {name!r}, which has no {_TITLES[role]}"
        for name, site in recipe.sites.items()
        for role, keys in _KEYS.items()
        if (name, role) not in present
        for key in site.model_dump(include=set(keys), exclude_defaults=True)
    ]
    if not idle:
        return []
    return [f"These entries of the recipe have no effect: {listed(idle, _MOST_NAMED, '; ')}."]
