"""Which rewrites a plan can use. `recording/graph/` finds their places, and `patch/rules/` runs them."""

import torch

from autotune.kernels import KERNELS, spatial
from autotune.plan import Choice, Plan
from autotune.recipe.trace import Trace, TracedRewrite

SPATIAL = ("pad", "interpolate", "max_pool", "avg_pool")
WAITING = ("residual", "bias", "chain", "epilogue", "norm")  # Their first layer waits for the ops after it.
KINDS = (*WAITING, "gate", *SPATIAL, "contiguous", "float")


def usable(trace: Trace, plan: Plan, device: torch.device) -> frozenset[str]:
    """The names of the trace's rewrites whose needs the plan's choices meet on this device."""
    has_spatial = any(place.kind in SPATIAL for place in trace.rewrites.values()) and not spatial.unavailable(
        device
    )
    return frozenset(
        name
        for name, place in trace.rewrites.items()
        if place.layers
        and all(layer in plan.choices for layer in place.layers)
        and (has_spatial or place.kind not in SPATIAL)
        and _is_met(place.kind, [plan.choices[layer] for layer in place.layers], device)
    )


def _is_met(kind: str, choices: list[Choice], device: torch.device) -> bool:
    def fuses(choice: Choice) -> bool:
        kernel = KERNELS.get(choice.kernel)
        return kernel is not None and kernel.fuses and kernel.is_for(device)

    if kind not in KINDS or any(choice.layout != "nhwc" for choice in choices):
        return False
    if kind == "float":
        return all(fuses(choice) and choice.precision != "fp32" for choice in choices)
    # The layers of a bias are its convolution and, unless it joins a residual sum, its norm.
    return all(map(fuses, {"residual": choices, "chain": choices, "bias": choices[1:]}.get(kind, ())))


def channels_of(place: TracedRewrite) -> list[int]:
    """The numbers of channels of the maps that are rewritten in this place."""
    channels = place.settings.get("channels")
    return channels if isinstance(channels, list) else []
