"""A recipe by site: what each layer ran with, what it runs with now, and what else was tried."""

from collections import Counter
from dataclasses import dataclass

from autotune.plan import STOCK, Choice
from autotune.recipe.contents import Contents


@dataclass(frozen=True)
class LayerView:
    name: str
    kind: str
    shapes: list[str]
    stock: Choice
    choice: Choice
    times: dict[str, float]  # By choice, fastest first.
    rejected: dict[str, str]

    @property
    def changed(self) -> bool:
        return self.choice != self.stock


@dataclass(frozen=True)
class SiteView:
    name: str
    layers: list[LayerView]

    @property
    def changed(self) -> bool:
        return any(layer.changed for layer in self.layers)

    @property
    def conv(self) -> LayerView | None:
        return next((layer for layer in self.layers if layer.kind == "conv"), None)

    @property
    def norm(self) -> LayerView | None:
        return next((layer for layer in self.layers if layer.kind != "conv"), None)


def site_views(recipe: Contents) -> list[SiteView]:
    """The sites in the order of the trace."""
    choices = recipe._plan().choices
    sites: dict[str, list[LayerView]] = {}
    for name, layer in recipe.trace.layers.items():
        tried = recipe.evidence.alternatives.get(name, {})
        times = {choice: value for choice, value in tried.items() if not isinstance(value, str)}
        view = LayerView(
            name=name,
            kind=layer.kind,
            shapes=layer.shapes,
            stock=layer.stock,
            choice=choices[name],
            times=dict(sorted(times.items(), key=lambda item: item[1])),
            rejected={choice: value for choice, value in tried.items() if isinstance(value, str)},
        )
        sites.setdefault(layer.site, []).append(view)
    return [SiteView(name, layers) for name, layers in sites.items()]


def changes(recipe: Contents) -> list[str]:
    """What the recipe changes, in a few words each. Empty when it runs the model as it is."""
    sites = site_views(recipe)
    counts: Counter[tuple[int, str]] = Counter()
    for site in sites:
        counts.update({change for layer in site.layers for change in _layer_changes(layer)})
    found = [f"{what} at {number}/{len(sites)} sites" for (_, what), number in sorted(counts.items())]
    traced = recipe.trace.rewrites
    places = Counter(rewrite.kind for rewrite in traced.values())
    rewritten = Counter(traced[name].kind for name in set(recipe.rewrites) if name in traced)
    found += [f"{kind} rewritten at {rewritten[kind]}/{places[kind]} places" for kind in sorted(rewritten)]
    if recipe.other_ops:
        found.append(f"{recipe.other_ops} between sites")
    if found and recipe.convert_weights:
        found.append("weights may be stored as nhwc")
    if recipe.cuda_graphs:
        found.append("CUDA graphs")
    return found


def _layer_changes(layer: LayerView) -> list[tuple[int, str]]:
    """Each change with its rank in the list."""
    choice, stock = layer.choice, layer.stock
    candidates = [
        (choice.layout != stock.layout, choice.layout),
        (choice.precision != stock.precision, choice.precision),
        (choice.kernel != STOCK, f"kernel {choice.kernel}"),
        (choice.fuse, "fusion"),
    ]
    return [(rank, what) for rank, (differs, what) in enumerate(candidates) if differs]
