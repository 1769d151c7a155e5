"""What the callback was asked to do, and what came of it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from autotune.core.options import Options
from autotune.recipe import Recipe

Status = Literal["tuned", "loaded", "no gain", "out of budget", "inconclusive", "failed"]
TRAINING = "training"  # The name of the first training phase, whose recipe is the file at `path`.


@dataclass(frozen=True)
class Result:
    """A recipe, or None if tuning failed, and how it came about."""

    recipe: Recipe | None
    status: Status


@dataclass(frozen=True)
class Settings:
    """The callback's arguments. Those that it shares with `tune` are in `options`."""

    path: Path
    options: Options
    retune: str
    strict: bool
    start_step: int
    trace_steps: int
    prefix: str | None
    inference: bool
