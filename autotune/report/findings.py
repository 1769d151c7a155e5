"""What every view of a recipe says: the rows of its table, and how to use it."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from autotune.recipe.evidence import Timing
from autotune.recipe.reuse import is_reusable
from autotune.recipe.schema import Recipe
from autotune.recipe.summary.remarks import remarks, steps_to_repay
from autotune.recipe.summary.sites import changes
from autotune.recipe.summary.words import best_switch, count, milliseconds, summary, timing_of


@dataclass(frozen=True)
class Row:
    """One plan in the table."""

    name: str
    timing: Timing
    changed: list[str]

    @property
    def time(self) -> str:
        return f"{'> ' if self.timing.abandoned else ''}{milliseconds(self.timing.ms.value)}"

    @property
    def interval(self) -> str:
        ms = self.timing.ms
        if self.timing.samples == 1 and not self.timing.abandoned:
            return "one sample"
        return "abandoned" if self.timing.abandoned else f"{milliseconds(ms.low)} to {milliseconds(ms.high)}"


def rows(recipe: Recipe) -> list[Row]:
    """Stock, then the uniform plans, then the recipe, and then whatever was timed under torch.compile."""

    def place(timing: Timing) -> int:
        return {"stock": 0, "recipe": 2}.get(timing.name, 1)

    evidence = recipe.evidence
    return [
        *(Row(each.name, each, _changed(each, recipe)) for each in sorted(evidence.timings, key=place)),
        *(Row(f"{each.name}, compiled", each, []) for each in sorted(evidence.compiled_timings, key=place)),
    ]


def extra_columns(rows: list[Row]) -> dict[str, list[str]]:
    """The cells of the columns that only some measurements fill, by heading."""
    timings = [row.timing for row in rows]
    columns = {
        "GPU ms": [_cell(each.device_ms, milliseconds) for each in timings],
        "Host ms": [_cell(each.host_ms, milliseconds) for each in timings],
        "Peak MB": [_cell(each.peak_mb, _round) for each in timings],
        "Compile s": [_cell(each.compile_seconds, _round) for each in timings],
    }
    return {heading: cells for heading, cells in columns.items() if any(cells)}


def _cell(value: float | None, spell: Callable[[float], str]) -> str:
    return "" if value is None else spell(value)


def _round(value: float) -> str:
    return f"{value:,.{0 if value >= 10 else 1}f}"


def _changed(timing: Timing, recipe: Recipe) -> list[str]:
    name, stock = timing.name, timing_of(recipe.evidence, "stock")
    if name == "recipe":
        return changes(recipe) or ["nothing"]
    if name.startswith("uniform "):
        # A uniform plan that is stock under another name shares stock's measurement.
        same = stock is not None and not stock.abandoned and stock.ms == timing.ms
        return [
            ("nothing" if same else "every layer")
            + (" (best switch)" if name == best_switch(recipe.evidence) else "")
        ]
    return ["nothing" if name == "stock" else ""]


def setting(recipe: Recipe) -> str:
    """Where and how the recipe was measured."""
    place = recipe.environment
    parts = [
        recipe.precision,
        f"{place.device}: {place.device_name}",
        place.threads and count(place.threads, "thread"),
        f"torch {place.torch}",
        place.backend,
        f"{recipe.evidence.mode} mode",
    ]
    return ", ".join(part for part in parts if part)


def usage_line(recipe: Recipe, path: str) -> str:
    """The Python that uses the recipe saved at `path`. It is empty for a result that is no verdict."""
    if not is_reusable(recipe):
        return ""
    literal = json.dumps(path, ensure_ascii=False) if path.isprintable() else ascii(path)
    if recipe.inference:
        return f"autotune.apply(model.eval(), {literal})"
    extra = ", convert_weights=True" if recipe.convert_weights else ""
    return f'Trainer(precision="{recipe.precision}", callbacks=[autotune.AutotuneCallback({literal}{extra})])'


def as_data(recipe: Recipe, path: str) -> dict[str, Any]:
    """The findings and the whole recipe, with every default filled in, for `--json`."""
    return {
        "path": path,
        "status": recipe.evidence.status,
        "verdict": recipe.evidence.is_verdict,
        "summary": summary(recipe),
        "changes": changes(recipe),
        "steps_to_repay": steps_to_repay(recipe),
        "remarks": remarks(recipe),
        "trainer": usage_line(recipe, path),
        "recipe": recipe.model_dump(mode="json"),
    }
