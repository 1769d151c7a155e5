"""Every kind of rewrite by name. To add one, write its file and list it here."""

from typing import TYPE_CHECKING

import torch

from autotune.plan import Plan
from autotune.recipe.trace import Trace, TracedRewrite
from autotune.rewrites.avg_pool import AvgPool
from autotune.rewrites.base import Rewrite
from autotune.rewrites.bias import Bias
from autotune.rewrites.contiguous import Contiguous
from autotune.rewrites.interpolate import Interpolate
from autotune.rewrites.max_pool import MaxPool
from autotune.rewrites.pad import Pad
from autotune.rewrites.residual import Residual
from autotune.rewrites.upcast import Upcast

if TYPE_CHECKING:
    from autotune.trace.dataflow import Dataflow

_KINDS: list[Rewrite] = [
    Residual(),
    Bias(),
    Pad(),
    Interpolate(),
    MaxPool(),
    AvgPool(),
    Contiguous(),
    Upcast(),
]
REWRITES = {rewrite.kind: rewrite for rewrite in _KINDS}


def find(dataflow: "Dataflow") -> dict[str, TracedRewrite]:
    """Every place in a recording that some kind can rewrite, under a name such as `pad body.0`."""
    found: dict[str, TracedRewrite] = {}
    for rewrite in REWRITES.values():
        for place in rewrite.find(dataflow):
            name = f"{place.kind} {place.module}".strip()
            if name in found:
                name = f"{name} #{sum(other.startswith(f'{name} #') for other in found) + 2}"
            found[name] = place
    return found


def usable(trace: Trace, plan: Plan, device: torch.device) -> frozenset[str]:
    """The names of the trace's rewrites whose needs the plan's choices meet on this device."""
    return frozenset(
        name
        for name, place in trace.rewrites.items()
        if place.kind in REWRITES
        and all(layer in plan.choices for layer in place.layers)
        and REWRITES[place.kind].usable(place, trace, plan, device)
    )
