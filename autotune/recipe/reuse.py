"""Which recipes settle the question, so that they may be reused and may replace a file."""

import os
import re
from pathlib import Path

from autotune.recipe.contents import Contents

# Format 1 wrote "no gain" however noisy the timings were. An interval whose ends are further apart than
# this ratio could hide a gain that is worth having.
_WIDEST = 1.5
_NOTED_GAIN = re.compile(r"stock's speed \((\d+\.\d+) to (\d+\.\d+)\)")


def is_reusable(recipe: Contents) -> bool:
    """Whether tuning reached a verdict, or the user has since edited the recipe to change something."""
    return recipe.evidence.is_verdict or recipe._plan() != recipe.trace.stock


def would_replace_a_file(recipe: Contents, path: str | os.PathLike[str]) -> bool:
    """Whether `recipe` is no verdict and there is a file at `path`, which must therefore be kept."""
    target = Path(path).expanduser()
    return not is_reusable(recipe) and target.is_file() and target.stat().st_size > 0


def review_format_1(recipe: Contents) -> None:
    """Mark a "no gain" of format 1 as inconclusive where its own evidence does not support it."""
    evidence = recipe.evidence
    if evidence.status != "no gain" or not recipe.trace.layers:
        return
    intervals = [(timing.ms.low, timing.ms.high) for timing in evidence.timings]
    intervals += [(float(low), float(high)) for low, high in _NOTED_GAIN.findall(" ".join(evidence.notes))]
    # A global switch that raises is no fault of the search: it is what a `.view` in the model does.
    failures = [why for name, why in evidence.dropped_plans.items() if not name.startswith("uniform")]
    if evidence.trials == 0:
        doubt = "it made no trial"
    elif any(high > _WIDEST * low for low, high in intervals):
        doubt = "its timings were too noisy to tell"
    elif any(why.startswith("raised") for why in failures):
        doubt = "some of its plans raised an error"
    else:
        return
    evidence.status = "inconclusive"
    evidence.notes.append(f'An earlier version called this "no gain", but {doubt}.')
