"""`status`: what a patched model has run."""

from collections import Counter
from dataclasses import dataclass, field

from torch import nn

from autotune.layers.activations import op_name
from autotune.patch import hooks
from autotune.patch.install import runtimes
from autotune.patch.networks import REPLACED, Network
from autotune.patch.runtime import Runtime
from autotune.patch.sites import Site
from autotune.terminal import listed, printable
from autotune.torch_utils.modules import join, named_modules

_MOST_NAMED = 4


@dataclass(frozen=True)
class Status:
    """What a model's recipes did in its last training step. Printing it gives a short summary.

    Attributes:
        sites: The number of sites in the model's recipes. It is 0 for a model that is not patched.
        stock: The sites that do not run as their recipe says, each with the reason.
        notes: What else there is to know, such as the replays of CUDA graphs.
        calls: The calls of this package's kernels. "fused" counts those of the fused norm kernels.
        fusions: What those calls computed, such as "bias norm add relu", and how often.
        conversions: For each layer after which a map was converted back to stock's form, the reasons.
    """

    sites: int
    stock: dict[str, str]
    notes: tuple[str, ...]
    calls: Counter[str] = field(default_factory=Counter)
    fusions: Counter[str] = field(default_factory=Counter)
    conversions: dict[str, list[str]] = field(default_factory=dict)

    @property
    def active(self) -> int:
        """The number of sites that run as their recipe says."""
        return self.sites - len(self.stock)

    def __str__(self) -> str:
        if not self.sites:
            return "No recipe changes this model."
        lines = [f"{self.active} of {self.sites} sites run as the recipe says."]
        lines += _grouped("Stock, because", list(self.stock.items()))
        if self.fusions:
            counts = ", ".join(f"{count} x {chain}" for chain, count in self.fusions.most_common())
            lines.append(f"Fused in the last training step: {counts}.")
        pairs = [(name, why) for name, reasons in self.conversions.items() for why in reasons]
        lines += _grouped("Converted back, because", pairs, "after ")
        return "\n".join(map(printable, (*lines, *self.notes)))


def _grouped(opening: str, pairs: list[tuple[str, str]], before_names: str = "") -> list[str]:
    lines = []
    for reason in dict.fromkeys(why for _, why in pairs):
        names = [name for name, why in pairs if why == reason]
        lines.append(f"{opening} {reason}: {before_names}{listed(names, _MOST_NAMED)}.")
    return lines


def status(model: nn.Module) -> Status:
    """Tell what the recipe of `model` did in the last training step, and why any of its sites run stock.

    A site that has not run yet counts as active, unless its present mode will make it run stock.
    """
    modules = named_modules(model)
    stock: dict[str, str] = {}
    notes: list[str] = []
    sites, found = 0, Status(0, {}, (), Counter(fused=0))
    for runtime in runtimes(modules.values()):
        own = [
            (name, m, hook)
            for name, m in modules.items()
            for hook in hooks.attached(m)
            if hook.runtime is runtime
        ]
        reasons = _reasons(runtime, own, notes)
        prefix = own[0][0] if sites else ""  # Sites keep the recipe's names, unless those could be taken.
        sites += len(reasons)
        stock |= {join(prefix, site): why for site, why in reasons.items() if why}
        found.calls.update(runtime.step.calls)
        for chain, count in runtime.step.fusions.items():
            found.fusions[" ".join(filter(None, chain))] += count
        for layer, why in runtime.step.conversions:
            reason = why if isinstance(why, str) else f"{op_name(why)} read it"
            found.conversions.setdefault(join(prefix, layer), []).append(reason)
    return Status(sites, stock, tuple(notes), found.calls, found.fusions, found.conversions)


def _reasons(
    runtime: Runtime, own: list[tuple[str, nn.Module, hooks.Hook]], notes: list[str]
) -> dict[str, str | None]:
    """For each site that this model holds, why it runs stock."""
    reasons: dict[str, str | None] = {}

    def give(site: Site, reason: str | None) -> None:
        reasons[site.site] = (
            reasons.get(site.site) or runtime.withheld.get(site.site) or (site.is_changed and reason) or None
        )

    for _, module, hook in own:
        if isinstance(hook, Network):
            missing = hook.missing(module)
            off = hook.validates(module) and f"{hook.title} was tuned in training and is in eval mode"
            for site in hook.sites:
                give(
                    site,
                    "the recipe is paused"
                    if runtime.paused
                    else off or (REPLACED if site in missing else None),
                )
            for graphs in hook.graphs.values():
                notes.append(f"{hook.title} has replayed {graphs.replays} calls as CUDA graphs.")
                notes += [f"Some calls ran eagerly: {why}." for why in graphs.reasons]
        elif isinstance(hook, Site) and hook is not runtime.linear:
            give(hook, hook.obstacle(module) or hook.refusal)
    return reasons
