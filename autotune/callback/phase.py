"""How one part of a run gets its recipe: from a checkpoint, from a file, or by tracing steps and tuning."""

import contextlib
from typing import Any

from torch import nn

from autotune.callback.ranks import on_first_rank
from autotune.callback.recipe_file import RecipeFile
from autotune.callback.settings import Result, Settings
from autotune.callback.stepwatch import StepWatch
from autotune.errors import AutotuneError, Interrupted, warn
from autotune.files import check_writable
from autotune.layers import kind_of
from autotune.patch.api import differences, paused
from autotune.patch.networks import input_shapes
from autotune.patch.placement import place
from autotune.pipeline import tune_example
from autotune.pipeline.session import Captured, require_valid
from autotune.progress import Display, progress_display
from autotune.recipe import Recipe
from autotune.recipe.reading import from_text
from autotune.recipe.reuse import is_reusable
from autotune.signals import stoppable
from autotune.terminal import announce
from autotune.torch_utils.device import device_of
from autotune.torch_utils.modules import named_modules

_MOST_ATTEMPTS = 10  # To find a step that runs a network on finite input.


class Phase:
    """A part of a run that one recipe serves, such as training with a frozen backbone, or validation.

    Every rank calls the same methods in the same order. Rank 0 alone reads, traces, tunes and writes.
    """

    def __init__(self, name: str, settings: Settings, trainer: Any, model: nn.Module) -> None:
        self.name, self.settings = name, settings
        self.result: Result | None = None
        self.steps_left = 0  # To be traced before `conclude`.
        self._trainer, self._model = trainer, model
        self._file = RecipeFile(settings.path)
        self._candidate: Recipe | None = None  # It is used if the traced steps have its input shapes.
        self._attempts = 0
        self._watch: StepWatch | None = None
        self._step: contextlib.ExitStack | None = None

    @property
    def recipe(self) -> Recipe | None:
        return self.result.recipe if self.result else None

    @property
    def is_loaded(self) -> bool:
        return self.result is not None and self.result.status == "loaded"

    @property
    def prefix(self) -> str | None:
        """Where the recipe belongs in the model. One that was tuned here has the model's own names."""
        return self.settings.prefix if self.is_loaded else None

    def look_up(self, from_checkpoint: str | None) -> None:
        """Take the recipe that exists, or get ready to trace. Bad input raises here."""
        recipe, settled = on_first_rank(self._trainer, lambda: self._existing(from_checkpoint))
        require_valid(self._model, self.settings.options)
        if recipe is not None and settled:
            self.result = Result(recipe, "loaded")
        elif not self._trainer.fast_dev_run:
            self._candidate, self.steps_left = recipe, self.settings.trace_steps

    def begin_step(self) -> None:
        """Trace the step that follows. It runs stock."""
        self.abandon_step()
        self._step = contextlib.ExitStack()
        self._step.enter_context(paused(self._model))
        if self._trainer.is_global_zero:
            self._watch = self._watch or StepWatch(self._model, inference=self.settings.options.inference)
            self._step.callback(self._watch.close)
            self._watch.begin()

    def end_step(self) -> bool:
        """Say whether that was the last step to trace."""
        if self._step is None:
            return False
        if self._watch:
            self._watch.end()
        self.abandon_step()
        self.steps_left -= 1
        return self.steps_left == 0

    def abandon_step(self) -> None:
        if self._step is not None:
            self._step.close()
            self._step = None

    def conclude(self) -> None:
        """Tune on the traced steps and set `result`, or ask for other steps if those were of no use."""
        self.steps_left = 0
        try:
            self.result = on_first_rank(self._trainer, self._decide)
        finally:
            self._watch = None
        if self.result is None:
            self.steps_left = self.settings.trace_steps

    def _existing(self, from_checkpoint: str | None) -> tuple[Recipe | None, bool]:
        """The recipe to use, and whether that is settled without a look at the first steps."""
        settings = self.settings
        saved = from_text(from_checkpoint, "the checkpoint") if from_checkpoint else None
        if saved is not None and is_reusable(saved):
            on_disk = self._read()
            if on_disk is not None and _decisions(on_disk) != _decisions(saved):
                warn(f"{settings.path} differs from the recipe in the checkpoint. The file wins.")
            return on_disk or saved, True
        recipe = None
        if settings.retune == "always" and saved is None:
            self._file.overlook()
        else:
            recipe = self._read()
        if recipe is not None and (settings.retune == "never" or saved is not None):
            return recipe, True
        if recipe is not None and (changes := self._changes(recipe)):
            announce(f"Tuning again, because {'; '.join(changes)}.")
            recipe = None
        if settings.strict and not self._trainer.fast_dev_run:
            check_writable(settings.path)
        return recipe, recipe is not None and bool(self._trainer.fast_dev_run)

    def _read(self) -> Recipe | None:
        recipe = self._file.read()
        if recipe is not None and recipe.inference and not self.settings.options.inference:
            raise AutotuneError(
                f"{self.settings.path} was tuned for inference, so it says nothing about training. "
                "Give the callback another path."
            )
        return recipe

    def _changes(self, recipe: Recipe) -> list[str]:
        changes = differences(recipe.environment, device_of(self._model).environment())
        if recipe.precision != self.settings.options.precision:
            changes.append(f"precision was {recipe.precision}, now {self.settings.options.precision}")
        return changes if self._fits(recipe) else [*changes, "the model has changed"]

    def _fits(self, recipe: Recipe) -> bool:
        try:
            place(named_modules(self._model, aliases=True), recipe.trace, self.settings.prefix)
        except AutotuneError:
            return False
        return True

    def _decide(self) -> Result | None:
        self._attempts += 1
        captured = self._watch.captured() if self._watch else Captured([])
        usable = self._watch is not None and self._watch.is_usable()
        if not usable and self._attempts < _MOST_ATTEMPTS and any(map(kind_of, self._model.modules())):
            return None
        if recipe := self._serving(captured):
            return Result(recipe, "loaded")
        try:
            with stoppable() as stop, self._file.turn() as written:
                return Result(written, "loaded") if written else self._tune_and_save(captured)
        except Interrupted as interruption:
            if not (stop.terminated and self._trainer.received_sigterm):
                raise
            # Lightning has taken note of the signal, and ends the run in its own way after this step.
            announce("SIGTERM has stopped tuning.")
            return Result(interruption.recipe, "tuned" if interruption.recipe else "failed")

    def _serving(self, captured: Captured) -> Recipe | None:
        """A recipe that already exists and turns out to suit the traced steps."""
        if self._candidate is None:
            return None
        traced = {shapes for network in self._candidate.trace.networks for shapes in network.inputs}
        if all(input_shapes(call.args, call.kwargs) in traced for call in captured.calls):
            return self._candidate
        announce("Tuning again, because the input shapes have changed.")
        return None

    def _tune_and_save(self, captured: Captured) -> Result:
        recipe = None
        try:
            # Lightning has a bar of its own on the screen.
            with progress_display(f"Tuning for {self.name} on this step's batch.", bar=False) as progress:
                recipe = self._tune(captured, progress)
        except Interrupted as interruption:
            recipe = interruption.recipe
            raise
        finally:
            if recipe is not None and recipe.evidence.is_verdict:
                self._file.write(recipe)
        return Result(recipe, recipe.evidence.status)

    def _tune(self, captured: Captured, progress: Display) -> Recipe:
        return tune_example(self._model, captured, self.settings.options, progress=progress)


def _decisions(recipe: Recipe) -> object:
    return recipe._plan(), recipe.convert_weights
