"""What every view of a recipe says: the rows of its table and the remarks below it."""

import json
import math
from dataclasses import dataclass
from typing import Any

from autotune.recipe.evidence import Timing
from autotune.recipe.schema import Recipe
from autotune.report.sites import changes
from autotune.report.words import count, milliseconds, summary, switch_wins, timing_of


@dataclass(frozen=True)
class Row:
    """One plan in the table."""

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

    @property
    def memory(self) -> str:
        peak = self.timing.peak_mb
        return "" if peak is None else f"{peak:,.{0 if peak >= 10 else 1}f}"


def rows(recipe: Recipe) -> list[Row]:
    """Stock, then the uniform plans, then the recipe."""
    timings = sorted(recipe.evidence.timings, key=lambda each: {"stock": 0, "recipe": 2}.get(each.name, 1))
    return [Row(timing, _changed(timing, recipe)) for timing in timings]


def _changed(timing: Timing, recipe: Recipe) -> list[str]:
    name, stock = timing.name, timing_of(recipe.evidence, "stock")
    if name == "recipe":
        return changes(recipe) or ["nothing"]
    if name.startswith("uniform "):
        # A uniform plan that is stock under another name shares stock's measurement.
        same = stock is not None and not stock.abandoned and stock.ms == timing.ms
        return [
            ("nothing" if same else "every layer")
            + (" (best switch)" if name == recipe.evidence.best_uniform else "")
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


def steps_to_repay(recipe: Recipe) -> int | None:
    """After how many steps the time saved equals the time spent tuning. None without a significant gain."""
    evidence = recipe.evidence
    stock, tuned, gain = timing_of(evidence, "stock"), timing_of(evidence, "recipe"), evidence.gain_over_stock
    if stock is None or tuned is None or tuned.abandoned or gain is None or gain.low <= 1:
        return None
    saved_ms = stock.ms.value - tuned.ms.value
    steps = evidence.tuning_seconds * 1000 / saved_ms if saved_ms > 0 else math.inf
    return math.ceil(steps) if 0 < steps < math.inf else None


def remarks(recipe: Recipe) -> list[str]:
    """What a reader needs to judge the result, a sentence or two each."""
    evidence = recipe.evidence
    found = [_switch_advice(recipe), _cost(recipe), _share(recipe)]
    if timing_of(evidence, "recipe") is None and (changed := changes(recipe)):
        found.append(f"Not timed: {', '.join(changed)}.")
    if any(timing.abandoned for timing in evidence.timings):
        found.append("An abandoned plan was far too slow to finish timing: its time is a lower bound.")
    before, after = evidence.conversions.get("stock"), evidence.conversions.get("recipe")
    if before is not None and after is not None and before != after:
        found.append(f"Layout conversions in a step: {before} in stock, {after} with the recipe.")
    if evidence.data == "noise":
        found.append(
            "Accuracy was judged on noise. For real data, tune with the callback "
            "or with a factory that returns an example."
        )
    return [*filter(None, found), *evidence.notes]


def _switch_advice(recipe: Recipe) -> str:
    if not switch_wins(recipe.evidence):
        return ""
    name = str(recipe.evidence.best_uniform)
    switches = {
        "nhwc": "model.to(memory_format=torch.channels_last)",
        "nchw": "the default layout",
        "fp32": 'precision="32-true"',
        "bf16": 'precision="bf16-mixed"',
        "fp16": 'precision="16-mixed"',
    }
    return f"To get {name}, use {' with '.join(switches.get(word, word) for word in name.split()[1:])}."


def _cost(recipe: Recipe) -> str:
    evidence = recipe.evidence
    if not evidence.tuning_seconds:  # Not recorded.
        return ""
    cost = f"Tuning took {evidence.tuning_seconds:.1f} s and {count(evidence.trials, 'trial')}"
    if (steps := steps_to_repay(recipe)) is None:
        return f"{cost}."
    stock = timing_of(evidence, "stock")
    return (
        f"{cost}, repaid after {'at most' if stock and stock.abandoned else 'about'} {count(steps, 'step')}."
    )


def _share(recipe: Recipe) -> str:
    evidence = recipe.evidence
    if evidence.step_share is None:
        return ""
    share, gain = min(evidence.step_share, 1.0), evidence.gain_over_stock
    sentence = f"The timed calls are {share:.0%} of a real step"
    if gain is None or gain.low <= 1 or gain.value <= 1:
        return f"{sentence}."
    return (
        f"{sentence}, so expect a whole step to be about {1 / (1 - share + share / gain.value):.2f}x as fast."
    )


def trainer_line(recipe: Recipe, path: str) -> str:
    """The Python that trains with the recipe saved at `path`."""
    literal = json.dumps(path, ensure_ascii=False) if path.isprintable() else ascii(path)
    extra = ", convert_weights=True" if recipe.convert_weights else ""
    return f'Trainer(precision="{recipe.precision}", callbacks=[autotune.AutotuneCallback({literal}{extra})])'


def as_data(recipe: Recipe, path: str) -> dict[str, Any]:
    """The findings and the whole recipe, with every default filled in, for `--json`."""
    return {
        "path": path,
        "status": recipe.evidence.status,
        "summary": summary(recipe),
        "changes": changes(recipe),
        "steps_to_repay": steps_to_repay(recipe),
        "remarks": remarks(recipe),
        "trainer": trainer_line(recipe, path),
        "recipe": recipe.model_dump(mode="json"),
    }
