"""What the option `pin` asks of one layer. `tune` and `apply` both read it here."""

from collections.abc import Collection, Mapping
from typing import Any

from autotune import advice
from autotune.core.patterns import matches
from autotune.errors import AutotuneError
from autotune.kernels import kernel_names
from autotune.layers.registry import KINDS
from autotune.plan import STOCK
from autotune.recipe.trace import Layer, Trace

Pins = Mapping[str, Mapping[str, Any]]  # For each glob, what it fixes.

KERNEL_KEYS = {"kernel": "norm", "conv_kernel": "conv"}  # Of a pin or a site, with the role that each is for.
# The keys that reach a layer of each role. A later one overrides an earlier one.
_KEYS = {
    "conv": ("layout", "precision", "conv_kernel"),
    "norm": ("layout", "precision", "kernel", "fuse", "norm_layout", "norm_precision"),
}


def require_known_kernels(pins: Pins) -> None:
    for glob, fixed in pins.items():
        for key, role in KERNEL_KEYS.items():
            if fixed.get(key, STOCK) not in (known := kernel_names(role)):
                argument = advice.argument("pin", glob, key)
                raise AutotuneError(f"{argument} must be one of {', '.join(known)}; got {fixed[key]!r}.")


def site_members(trace: Trace, name: str) -> list[str]:
    """The layers of the site that the layer `name` belongs to. A glob that matches one reaches all."""
    site = trace.layers[name].site
    conv = trace.layers[site].conv if site in trace.layers else None
    return [site, name if conv is None else conv]


def kernel_meant(name: str, kernels: Collection[str]) -> str:
    """The name `triton` also stands for `triton_frozen`, where only that is among a layer's `kernels`."""
    return name if name in kernels else next((own for own in kernels if own.startswith(f"{name}_")), name)


def pin_of(pins: Pins, layer: Layer, members: list[str], kernels: Collection[str]) -> dict[str, Any]:
    """The fields of the layer's choice that `pins` fix.

    `members` are the names of its site's layers, and `kernels` those of the kernels that can compute it.
    """
    kind = KINDS[layer.kind]
    pin: dict[str, Any] = {}
    for glob, fixed in pins.items():
        if any(matches(glob, member) for member in members):
            pin |= {key.removeprefix(f"{kind.role}_"): fixed[key] for key in _KEYS[kind.role] if key in fixed}
    if "kernel" in pin:
        pin["kernel"] = kernel_meant(pin["kernel"], kernels)
    return pin
