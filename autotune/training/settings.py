"""What a run was asked to do, what its training loop tells about itself, and what came of it."""

import os
import weakref
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from torch import nn

from autotune.advice import argument
from autotune.core.options import Options
from autotune.errors import AutotuneError
from autotune.plan import RunPrecision
from autotune.recipe import Recipe
from autotune.torch_utils import private
from autotune.torch_utils.modules import is_compiled
from autotune.training.ranks import Ranks

Status = Literal["tuned", "loaded", "no gain", "out of budget", "inconclusive", "failed"]
Retune = Literal["never", "if-changed", "always"]
TRAINING = "training"  # The name of the first training phase, whose recipe is the file at `path`.
_RETUNE = ("never", "if-changed", "always")


@dataclass(frozen=True)
class Result:
    """A recipe, or None if tuning failed, and how it came about."""

    recipe: Recipe | None
    status: Status


@dataclass(frozen=True)
class Settings:
    """The user's arguments. Those that `tune` takes too are in `options`."""

    path: Path
    options: Options
    retune: Retune
    strict: bool
    start_step: int
    trace_steps: int
    prefix: str | None
    inference: bool

    @classmethod
    def checked(
        cls,
        path: str | os.PathLike,
        *,
        retune: Retune = "never",
        strict: bool = False,
        start_step: int = 0,
        trace_steps: int = 1,
        prefix: str | None = None,
        inference: bool = False,
        **options: Any,
    ) -> "Settings":
        if not isinstance(path, str | os.PathLike):
            raise AutotuneError(f"path must be the path of a recipe's file; got {type(path).__name__}.")
        if retune not in _RETUNE:
            raise AutotuneError(f"{argument('retune')} must be one of {', '.join(_RETUNE)}; got {retune!r}.")
        if strict not in (True, False):  # Text such as "false" must not count as true.
            raise AutotuneError(f"strict must be True or False; got {strict!r}.")
        for name, value, least in (("start_step", start_step, 0), ("trace_steps", trace_steps, 1)):
            if type(value) is not int or value < least:
                raise AutotuneError(
                    f"{argument(name)} must be a whole number of at least {least}; got {value!r}."
                )
        path = Path(path).expanduser()
        return cls(path, Options(**options), retune, strict, start_step, trace_steps, prefix, inference)


@dataclass(frozen=True)
class Host:
    """The training loop that a run lives in."""

    model_ref: weakref.ref[nn.Module]  # A run does not keep a model alive that its program has dropped.
    ranks: Ranks
    precision: RunPrecision | None = None  # Where the loop cannot tell, recorded steps show it.
    tunes: bool = True  # False in a quick test run, which only applies a recipe that exists.
    loose_steps: bool = False  # A step is all between two optimizer steps, such as many accumulated batches.
    batches_per_update: int = 1  # Every so many steps one is longer, since it steps the optimizer.
    graphs_before: int = field(default_factory=private.compiled_graphs)

    @property
    def model(self) -> nn.Module:
        model = self.model_ref()
        assert model is not None
        return model

    def is_compiled(self) -> bool:
        """Whether the steps use torch.compile, so that each change of recipe makes them compile again.

        A wrapper around the model, or a compiled step or loss, leaves no mark on the model. All ranks must
        ask together: only rank 0 may have compiled while it tuned.
        """
        compiled = private.compiled_graphs() > self.graphs_before or is_compiled(self.model)
        return self.ranks.on_first(lambda: compiled, long=False)
