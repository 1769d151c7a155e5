"""A recipe in the terminal. Whatever comes from the recipe goes through `_text`, and so stays text."""

from collections.abc import Mapping

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from autotune.recipe.schema import Recipe
from autotune.recipe.summary.remarks import remarks
from autotune.recipe.summary.sites import LayerView, changes, site_views
from autotune.recipe.summary.words import milliseconds, summary
from autotune.report import findings
from autotune.terminal import listed, printable

_MAX_NAMES = 4  # For one reason; the page and --json have them all.
_MAX_REASONS = 8


def print_recipe(console: Console, recipe: Recipe, path: str, *, sites: bool = False) -> None:
    """Print the result, the timings and how to use the recipe at `path`; with `sites`, every choice too."""
    console.print(_text(recipe.model, "bold"))
    console.print(_text(findings.setting(recipe), "dim"))
    if sites:
        console.print(_sites(recipe))
        if recipe.trace.rewrites:
            console.print(_rewrites(recipe))
    if rows := findings.rows(recipe):
        console.print(_timings(rows))
    else:
        console.print()
    console.print(_text(summary(recipe), "bold"))
    lines = [
        *remarks(recipe),
        *_by_reason("Dropped", recipe.evidence.dropped_plans),
        *_by_reason("Left alone", recipe.trace.left_alone),
        *_by_reason("Not replayed as a CUDA graph", recipe.evidence.left_eager),
    ]
    bullets = Table.grid(padding=(0, 1))
    bullets.add_column(no_wrap=True)
    bullets.add_column(overflow="fold")
    for remark in lines:
        bullets.add_row("-", _text(remark))
    console.print(bullets)
    if usage := findings.usage_line(recipe, path):
        verb = "Run" if recipe.inference else "Train"
        console.print()
        console.print(
            _text(f"{verb} with it:" if changes(recipe) else "It changes nothing, but is safe to use:")
        )
        console.print(_text(f"  {usage}", "cyan"), soft_wrap=True)


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def _timings(rows: list[findings.Row]) -> Table:
    extra = findings.extra_columns(rows)
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column("Plan", overflow="fold")
    for heading in ("ms", "95% interval"):
        table.add_column(heading, justify="right", no_wrap=True)
    for heading in extra:  # With many columns, a heading on two lines leaves room for the changes.
        table.add_column(
            heading.replace(" ", "\n") if len(extra) > 1 else heading, justify="right", no_wrap=True
        )
    table.add_column("What changed", overflow="fold")
    for index, row in enumerate(rows):
        cells = [row.name, row.time, row.interval, *(column[index] for column in extra.values())]
        changed = Text("\n").join(map(_text, row.changed))
        table.add_row(*map(_text, cells), changed, style="bold" if row.name == "recipe" else None)
    return table


def _rewrites(recipe: Recipe) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for heading in ("Rewrite", "Kind", "Recipe"):
        table.add_column(heading, overflow="fold")
    switched_on = set(recipe.rewrites)
    for name, rewrite in recipe.trace.rewrites.items():
        table.add_row(_text(name), _text(rewrite.kind), "on" if name in switched_on else "off")
    return table


def _sites(recipe: Recipe) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for heading in ("Layer", "Kind", "Stock", "Recipe", "ms"):
        table.add_column(heading, overflow="fold")
    for site in site_views(recipe):
        for layer in site.layers:
            choice = str(layer.choice) if layer.changed else "same"
            cells = (layer.name or "(the model)", layer.kind, str(layer.stock.form), choice, _times(layer))
            table.add_row(*map(_text, cells))
    return table


def _times(layer: LayerView) -> str:
    choices = (layer.stock, layer.choice) if layer.changed else (layer.stock,)
    times = [layer.times.get(str(choice)) for choice in choices]
    return " -> ".join("?" if time is None else milliseconds(time) for time in times)


def _by_reason(heading: str, reasons: Mapping[str, str]) -> list[str]:
    groups: dict[str, list[str]] = {}
    for name, reason in reasons.items():
        groups.setdefault(reason, []).append(name or "the model")
    lines = []
    for reason, names in list(groups.items())[:_MAX_REASONS]:
        lines.append(f"{heading}: {listed(names, _MAX_NAMES)} ({reason})")
    if len(groups) > _MAX_REASONS:
        lines.append(f"{heading} for {len(groups) - _MAX_REASONS} more reasons: see `autotune report`.")
    return lines
