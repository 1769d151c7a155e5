"""How one part of a run gets its recipe: from a checkpoint, from a file, or by recording steps and tuning."""

import contextlib
import signal
from dataclasses import replace

from autotune.core.options import Options
from autotune.core.shapes import is_near
from autotune.errors import AutotuneError, Interrupted, warn
from autotune.files import check_writable
from autotune.layers import kind_of
from autotune.patch.api import differences, paused
from autotune.patch.placement import Placement, place
from autotune.pipeline import tune_example
from autotune.pipeline.session import require_valid
from autotune.plan import PRECISIONS
from autotune.progress import Display, progress_display
from autotune.recipe import Recipe
from autotune.recipe.reading import from_text
from autotune.recipe.reuse import is_reusable
from autotune.signals import stoppable
from autotune.terminal import announce
from autotune.torch_utils.device import device_of
from autotune.torch_utils.modules import is_lazy, named_modules
from autotune.training.observer import Observer
from autotune.training.recipe_file import RecipeFile
from autotune.training.settings import Host, Result, Settings

_MOST_ATTEMPTS = 10  # To find steps that run the networks on finite input.


class Phase:
    """A part of a run that one recipe serves, such as training with a frozen backbone, or validation.

    Every rank calls the same methods in the same order. Rank 0 alone reads, records, tunes and writes.
    """

    newcomers: frozenset[str] = frozenset()  # The layers whose first calls have opened this phase.

    def __init__(self, name: str, settings: Settings, host: Host) -> None:
        self.name, self.settings = name, settings
        self.result: Result | None = None
        self.steps_left = 0  # To be recorded before `conclude`.
        self.file = RecipeFile(settings.path)
        self._host = host
        self._candidate: Recipe | None = None  # It is used if it suits the recorded steps.
        self._attempts = 0
        self._observer: Observer | None = None
        self._step: contextlib.ExitStack | None = None

    @property
    def recipe(self) -> Recipe | None:
        return self.result.recipe if self.result else None

    @property
    def is_loaded(self) -> bool:
        return self.result is not None and self.result.status == "loaded"

    @property
    def is_recording(self) -> bool:
        return self._step is not None

    @property
    def prefix(self) -> str | None:
        """Where the recipe belongs in the model. One that was tuned here has the model's own names."""
        return self.settings.prefix if self.is_loaded else None

    def placement(self) -> Placement | None:
        """Where the recipe lies in the model as it is now. None if it does not fit."""
        return self._placed(self.recipe, self.prefix) if self.recipe else None

    def layers(self) -> set[str]:
        """The model's names for the layers that the recipe decides on."""
        placement = self.placement()
        return {placement.names[name] for name in placement.trace.layers} if placement else set()

    def look_up(self, from_checkpoint: str | None) -> None:
        """Take the recipe that exists, or get ready to record. Bad input raises here."""
        recipe, settled = self._host.ranks.on_first(lambda: self._existing(from_checkpoint))
        check_options(self.settings.options, self._host)
        if recipe is not None and settled:
            self.result = Result(recipe, "loaded")
        elif self._host.tunes:
            self._candidate, self.steps_left = recipe, self.settings.trace_steps

    def begin_step(self) -> None:
        """Record the step that follows. It runs stock."""
        self.abandon_step()
        self._step = contextlib.ExitStack()
        self._step.enter_context(paused(self._host.model))
        if self._host.ranks.is_first:
            inference, is_retry = self.settings.options.inference, self._attempts > 0
            self._observer = self._observer or Observer(self._host, inference=inference, is_retry=is_retry)
            self._step.enter_context(self._observer.step())

    def end_step(self) -> bool:
        """Say whether that was the last step to record."""
        if self._step is None:
            return False
        if self._observer:
            self._observer.end()
        self.abandon_step()
        self.steps_left -= 1
        return self.steps_left == 0

    def abandon_step(self) -> None:
        if self._step is not None:
            self._step.close()
            self._step = None

    def conclude(self) -> None:
        """Tune on the recorded steps and set `result`, or ask for more steps if those do not suffice."""
        self.steps_left = 0
        self.result = self._host.ranks.on_first(self._decide)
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
            self.settings = replace(settings, retune="never")
            return on_disk or saved, not self._is_unfinished(on_disk or saved)
        recipe = None
        if settings.retune == "always" and saved is None:
            self.file.overlook()
        else:
            recipe = self._read()
        if recipe is not None and settings.retune == "never":
            return recipe, not self._is_unfinished(recipe)
        if settings.strict and self._host.tunes:
            check_writable(settings.path)
        if recipe is None or self._host.tunes:
            return recipe, False
        return recipe, not self._changes(recipe, self._host.precision)

    def _read(self) -> Recipe | None:
        recipe = self.file.read()
        if recipe is not None and recipe.inference and not self.settings.options.inference:
            raise AutotuneError(
                f"{self.settings.path} was tuned for inference, so it says nothing about training. "
                "Give this run another path."
            )
        return recipe

    def _is_unfinished(self, recipe: Recipe) -> bool:
        """Whether the model may only get its final form in the steps that the recipe was recorded on.

        Lazy layers do, and so do networks that a program adds, such as a teacher that it copies.
        """
        modules = named_modules(self._host.model, aliases=True)
        present = {network.module in modules for network in recipe.trace.networks if network.module}
        return any(map(is_lazy, modules.values())) or (present == {True, False} and not self._fits(recipe))

    def _changes(self, recipe: Recipe, precision: str | None) -> list[str]:
        changes = differences(recipe.environment, device_of(self._host.model).environment())
        if recipe.precision != precision:
            changes.append(f"precision was {recipe.precision}, now {precision}")
        return changes if self._fits(recipe) else [*changes, "the model has changed"]

    def _fits(self, recipe: Recipe) -> bool:
        return self._placed(recipe, self.settings.prefix) is not None

    def _placed(self, recipe: Recipe, prefix: str | None) -> Placement | None:
        try:
            return place(named_modules(self._host.model, aliases=True), recipe.trace, prefix)
        except AutotuneError:
            return None

    def _awaited(self) -> set[str]:
        """The layers that the recorded steps should run."""
        return set()

    def _decide(self) -> Result | None:
        observer, self._observer = self._observer, None
        if observer is None:
            return None
        self._attempts += 1
        may_retry = self._attempts < _MOST_ATTEMPTS
        if not observer.is_usable() and any(map(kind_of, self._host.model.modules())):
            if may_retry:
                return None
            raise AutotuneError(
                f"In {_MOST_ATTEMPTS} steps, no convolution or norm was seen on finite input."
            )
        if may_retry and not self._awaited() <= observer.shapes.keys():
            self._observer = observer
            return None
        if recipe := self._serving(observer):
            return Result(recipe, "loaded")
        try:
            with stoppable() as stop, self.file.turn() as written:
                return Result(written, "loaded") if written else self._tune_and_save(observer)
        except Interrupted as interruption:
            if not stop.terminated:
                raise
            announce("SIGTERM has stopped tuning.")
            # A program's own handler has run by now. It ends the run in its own way, as Lightning's does.
            if signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
                signal.raise_signal(signal.SIGTERM)
            return Result(interruption.recipe, "tuned" if interruption.recipe else "failed")

    def _serving(self, observer: Observer) -> Recipe | None:
        """A recipe that already exists and turns out to suit the recorded steps."""
        recipe = self._candidate
        if recipe is None or self.settings.retune == "never":
            return recipe
        changes = self._changes(recipe, observer.precision)
        if (placement := self._placed(recipe, self.settings.prefix)) and not all(
            is_near(shape, layer.shapes)
            for name, layer in placement.trace.layers.items()
            for shape in observer.shapes.get(placement.names[name], ())
        ):
            changes.append("the input shapes have changed")
        if changes:
            announce(f"Tuning again, because {'; '.join(changes)}.")
        return None if changes else recipe

    def _tune_and_save(self, observer: Observer) -> Result:
        recipe, options = None, replace(self.settings.options, precision=observer.precision)
        try:
            # The training loop has a bar of its own on the screen.
            with progress_display(f"Tuning for {self.name} on this step's batch.", bar=False) as progress:
                recipe = self._tune(observer, options, progress)
        except Interrupted as interruption:
            recipe = interruption.recipe
            raise
        finally:
            if recipe is not None and recipe.evidence.is_verdict:
                self.file.write(recipe)
        return Result(recipe, recipe.evidence.status)

    def _tune(self, observer: Observer, options: Options, progress: Display) -> Recipe:
        return tune_example(self._host.model, observer.recording(), options, progress=progress)


def check_options(options: Options, host: Host) -> None:
    """Raise for options that do not suit the model. A pin's precision waits until the run's is known."""
    if host.precision is None:
        require_valid(host.model, replace(options, precisions=options.precisions or PRECISIONS))
    else:
        require_valid(host.model, replace(options, precision=host.precision))


def _decisions(recipe: Recipe) -> object:
    return recipe._plan(), recipe.convert_weights
