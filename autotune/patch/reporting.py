"""`status`: what a patched model runs."""

from dataclasses import dataclass

from torch import nn

from autotune.patch import legacy
from autotune.patch.layers import LayerPatch
from autotune.patch.networks import NetworkPatch
from autotune.patch.wrappers import adopt, patches
from autotune.torch_utils.modules import join, named_modules

_MOST_NAMED = 4


@dataclass(frozen=True)
class Status:
    """What a model runs in its present mode. Printing it gives a short summary.

    Attributes:
        sites: The number of sites in the model's recipes. It is 0 for a model that is not patched.
        stock: The sites that do not run as their recipe says, each with the reason.
        notes: What else is off, such as fusions under a hook.
    """

    sites: int
    stock: dict[str, str]
    notes: tuple[str, ...]

    @property
    def active(self) -> int:
        """The number of sites that run as their recipe says."""
        return self.sites - len(self.stock)

    def __str__(self) -> str:
        if not self.sites:
            return "No recipe changes this model."
        lines = [f"{self.active} of {self.sites} sites run as the recipe says."]
        for reason in dict.fromkeys(self.stock.values()):
            names = [name for name, why in self.stock.items() if why == reason]
            more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
            lines.append(f"Stock, because {reason}: {', '.join(names[:_MOST_NAMED])}{more}.")
        return "\n".join([*lines, *self.notes])


def status(model: nn.Module) -> Status:
    """Tell how many sites of `model` run as the recipe says, and why any run stock.

    The answer is for a call in the model's present mode. What depends on a call's input, such as a kernel
    that does not take it, is that of the last call.
    """
    modules = named_modules(model)
    legacy.upgrade(model)
    for module in modules.values():
        adopt(module)
    found = [(name, module, patch) for name, module in modules.items() for patch in patches(module)]
    stock: dict[str, str] = {}
    notes: list[str] = []
    sites = 0
    for switch in dict.fromkeys(patch.switch for *_, patch in found):
        reasons = dict(switch.withheld)
        for _, module, patch in found:
            if patch.switch is switch and isinstance(patch, NetworkPatch):
                reasons |= _stock_sites(module, patch, notes)
            elif patch.switch is switch and isinstance(patch, LayerPatch) and patch.refusal:
                reasons.setdefault(patch.site, patch.refusal)
        if not all(is_patched() for is_patched in switch.still_patched.values()):
            reasons = dict.fromkeys(switch.sites, "the network's method was replaced")
        prefix = next((name for name, _, patch in found if patch.switch is switch), "") if sites else ""
        stock |= {join(prefix, site): why for site, why in reasons.items()}
        sites += len(switch.sites)
    return Status(sites, stock, tuple(notes))


def _stock_sites(module: nn.Module, network: NetworkPatch, notes: list[str]) -> dict[str, str]:
    reason: str | None
    if network.switch.paused:
        reason = "the recipe is paused"
    elif network.is_validating(module):
        reason = f"{network.name} was tuned in training and is in eval mode"
    else:
        survey = network.survey(module)
        if (reason := survey.reason) is None:
            if survey.unfused:
                scopes = ", ".join(name or network.name for name in survey.unfused)
                notes.append(
                    f"Nothing is fused in {scopes}, where a hook or other code reads between layers."
                )
            if network.graphs is not None:
                notes.append(f"{network.name} has replayed {network.graphs.replays} calls as CUDA graphs.")
                notes += [f"Some calls ran eagerly: {why}." for why in network.graphs.reasons]
            return survey.stock_sites
    return dict.fromkeys((layer.site for layer in network.layers.values() if layer.changed), reason)
