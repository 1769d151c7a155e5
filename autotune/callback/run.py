"""What the callback does during one `fit`."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from torch import nn

from autotune.callback.monitor import FetchClock, Pace, StatisticsCheck
from autotune.callback.ranks import on_every_rank, on_first_rank
from autotune.callback.recipe_file import RecipeFile
from autotune.callback.stepwatch import StepWatch
from autotune.core.options import Options
from autotune.errors import AutotuneError, Interrupted, cause, warn
from autotune.files import check_writable
from autotune.patch.api import apply, differences, is_patched, remove
from autotune.patch.install import uninstall
from autotune.patch.networks import input_shapes
from autotune.patch.placement import place
from autotune.pipeline import tune_example
from autotune.pipeline.session import require_valid
from autotune.recipe import Recipe
from autotune.recipe.reading import from_text
from autotune.report import summary
from autotune.torch_utils.device import DeviceLost, device_of
from autotune.torch_utils.modules import is_compiled, kind_of, named_modules

Status = Literal["tuned", "loaded", "no gain", "out of budget", "inconclusive", "failed"]
_MOST_ATTEMPTS = 10  # To find a step that runs a network on finite input.

# Lightning shows the messages of its own logger by default, and this one is a child of it.
log = logging.getLogger("pytorch_lightning.autotune")


@dataclass(frozen=True)
class Result:
    recipe: Recipe | None
    status: Status


@dataclass(frozen=True)
class Settings:
    path: Path
    options: Options
    retune: str
    strict: bool
    start_step: int
    trace_steps: int
    prefix: str | None


class Run:
    def __init__(self, settings: Settings, trainer: Any, model: nn.Module) -> None:
        self.result: Result | None = None
        self.pace: Pace | None = None
        self.statistics: StatisticsCheck | None = None
        self._settings, self._trainer, self._model = settings, trainer, model
        self._file = RecipeFile(settings.path)
        self._on_trial: Recipe | None = None  # To be used if the first steps have the shapes it was made for.
        self._steps_left = self._attempts = 0
        self._watch: StepWatch | None = None
        self._tracing = False
        self._fetches = FetchClock(trainer)

    def start(self, from_checkpoint: str | None) -> None:
        """Apply the recipe that exists, or get ready to tune. Bad input raises here, before any training."""
        if self.statistics is not None:
            return
        self.statistics = StatisticsCheck(self._model)
        recipe, settled = on_first_rank(self._trainer, lambda: self._existing(from_checkpoint))
        if recipe is not None and settled:
            try:
                self._adopt(recipe, "loaded")
            except AutotuneError:
                self.result = Result(None, "failed")
                self.finish()
                raise
        elif not self._trainer.fast_dev_run:
            require_valid(self._model, self._settings.options)
            self._on_trial, self._steps_left = recipe, self._settings.trace_steps

    def before_step(self) -> None:
        if self.pace:
            self.pace.begin(self._trainer)
        self._tracing = (
            self._steps_left > 0 and self._trainer.fit_loop.total_batch_idx >= self._settings.start_step
        )
        if self._tracing and self._trainer.is_global_zero:
            self._watch = self._watch or StepWatch(self._model)
            self._watch.begin()

    def after_step(self) -> None:
        if self.pace:
            self.pace.end(self._trainer)
        if self.statistics:
            self.statistics.step()
        if not self._tracing:
            return
        if self._watch:
            self._watch.end()
        self._steps_left -= 1
        if self._steps_left == 0:
            self._conclude()

    def between_steps(self) -> None:
        """At the end of an epoch and before validation."""
        if self._watch:
            self._watch.close()  # A step that was skipped has no end.
        if self.pace:
            self.pace.skip_gap()
        if self.statistics:
            self.statistics.check()

    def after_training(self) -> None:
        if self.pace:
            self.pace.flush(self._trainer)
        if self._steps_left and self._trainer.is_global_zero:
            warn("Nothing was tuned: training ended before the steps that start_step and trace_steps name.")

    def finish(self) -> None:
        """Leave the model as the user built it."""
        self._fetches.close()
        if self._watch:
            self._watch.close()
        if self.result is None and not self._steps_left:
            return
        try:
            remove(self._model)
        except AutotuneError:  # DDP's wrapper is still alive, so the weights must keep their strides.
            uninstall(self._model.modules())

    def _existing(self, from_checkpoint: str | None) -> tuple[Recipe | None, bool]:
        """The recipe to use, and whether that is settled without a look at the first steps."""
        settings = self._settings
        if from_checkpoint is not None:
            saved, on_disk = from_text(from_checkpoint, "the checkpoint"), self._file.read()
            if on_disk is not None and _decisions(on_disk) != _decisions(saved):
                warn(f"{settings.path} differs from the recipe in the checkpoint. The file wins.")
            return on_disk or saved, True
        recipe = None
        if settings.retune == "always":
            self._file.overlook()
        else:
            recipe = self._file.read()
        if recipe is not None and settings.retune == "never":
            return recipe, True
        if recipe is not None and (changes := self._changes(recipe)):
            log.info(f"autotune: tuning again, because {'; '.join(changes)}")
            recipe = None
        if settings.strict and not self._trainer.fast_dev_run:
            check_writable(settings.path)
        return recipe, recipe is not None and bool(self._trainer.fast_dev_run)

    def _changes(self, recipe: Recipe) -> list[str]:
        changes = differences(recipe.environment, device_of(self._model).environment())
        if recipe.precision != self._settings.options.precision:
            changes.append(f"precision was {recipe.precision}, now {self._settings.options.precision}")
        try:
            place(named_modules(self._model, aliases=True), recipe.trace, self._settings.prefix)
        except AutotuneError:
            changes.append("the model has changed")
        return changes

    def _conclude(self) -> None:
        try:
            decided = on_first_rank(self._trainer, self._decide)
            if decided is None:
                self._steps_left = self._settings.trace_steps
            else:
                self._adopt(*decided)
        except Exception as error:
            self.result = Result(None, "failed")
            self.finish()
            if self._settings.strict or isinstance(error, DeviceLost):
                if isinstance(error, AutotuneError):
                    raise
                raise AutotuneError(f"Tuning failed: {cause(error)}") from error
            if self._trainer.is_global_zero:
                warn(f"Tuning failed, so training goes on as stock. {cause(error)}")
        finally:
            self._watch = None

    def _decide(self) -> tuple[Recipe, Status] | None:
        """None asks for other steps to trace."""
        assert self._watch is not None
        self._attempts += 1
        captured = self._watch.captured()
        if not self._watch.is_usable() and self._attempts < _MOST_ATTEMPTS and self._has_layers():
            return None
        if self._on_trial is not None:
            traced = {shapes for network in self._on_trial.trace.networks for shapes in network.inputs}
            if all(input_shapes(call.args, call.kwargs) in traced for call in captured.calls):
                return self._on_trial, "loaded"
            log.info("autotune: tuning again, because the input shapes have changed")
        with self._file.turn() as written:
            if written is not None:
                return written, "loaded"
            log.info("autotune: tuning on this step's batch")
            try:
                recipe = tune_example(self._model, captured, self._settings.options)
            except Interrupted as interruption:
                self._save(interruption.recipe)
                raise
            self._save(recipe)
        return recipe, recipe.evidence.status

    def _has_layers(self) -> bool:
        return any(map(kind_of, self._model.modules()))

    def _save(self, recipe: Recipe | None) -> None:
        # A search that ran out of time has settled nothing, so the next run should try again.
        if recipe is None or recipe.evidence.status == "out of budget":
            return
        try:
            recipe.save(self._settings.path)
        except AutotuneError as error:
            warn(f"The recipe is in use and travels in checkpoints, but has no file. {error}")

    def _adopt(self, recipe: Recipe, status: Status) -> None:
        prefix = self._settings.prefix if status == "loaded" else None
        self.result = Result(recipe, status)
        on_every_rank(self._trainer, lambda: apply(self._model, recipe, prefix=prefix))
        if recipe.precision != (precision := self._settings.options.precision):
            warn(f"The recipe was measured at precision {recipe.precision}, now {precision}.")
        if is_patched(self._model):
            self.pace = Pace(recipe, is_compiled(self._model), self._fetches)
        if self._trainer.is_global_zero:
            log.info(f"autotune: {'loaded a recipe. ' if status == 'loaded' else ''}{summary(recipe)}")


def _decisions(recipe: Recipe) -> object:
    return recipe._plan(), recipe.convert_weights
