"""What happens around training steps."""

import contextlib

from autotune.errors import AutotuneError, warn
from autotune.patch.api import is_patched
from autotune.recipe import Recipe
from autotune.recipe.summary.words import on_real_steps
from autotune.terminal import announce
from autotune.training.following import Follower
from autotune.training.phase import Phase
from autotune.training.proof import Proof, judged, needs_proof
from autotune.training.run import Run
from autotune.training.settings import TRAINING, Result
from autotune.training.statistics import StatisticsCheck

# A close look at the model walks through all of it, and under DDP it is a collective. So after the first
# stretch of steps it is taken once in each stretch, and idle layers are listened for in the steps before.
_STRETCH = 50
_LISTENING_STEPS = 10
_CHECKING = "Checking the running statistics"
_FOLLOWING = "Following the phases of training"


class Training:
    """Gets the first recipe on the model and proves it, and gets another whenever training moves on."""

    def __init__(self, run: Run) -> None:
        self.recipe: Recipe | None = None  # The present phase's, if it changes the model.
        self._run, self._ranks = run, run.host.ranks
        self._phase: Phase | None = None
        self._proof: Proof | None = None
        self._follower = Follower(run)
        self._statistics: StatisticsCheck | None = None
        self._steps = 0
        self._listening = contextlib.ExitStack()

    @property
    def is_on(self) -> bool:
        """Whether a recipe that changes the model is on it now."""
        return self.recipe is not None and self._run.active is not None

    @property
    def is_measuring(self) -> bool:
        """Whether a step is being recorded, or a proof is under way."""
        return self._proof is not None or (self._phase is not None and self._phase.is_recording)

    def start(self) -> Phase:
        """Apply the recipe that exists, or get ready to tune. Bad input raises here."""
        if self._phase is None:
            self._statistics = StatisticsCheck(self._run.host.model)
            self._phase = self._run.phase(TRAINING)
            try:
                self._adopt(self._phase)
            except AutotuneError:
                self._phase.result = Result(None, "failed")
                raise
        return self._phase

    def before_step(self, index: int, *, starts_epoch: bool = False, may_record: bool = True) -> None:
        """`index` counts from the start of training, across epochs and resumed runs."""
        self.start()
        self._run.attempt(_FOLLOWING, lambda: self._follow(starts_epoch))
        self._steps += 1
        phase = self.start()
        with self._run.surviving_failure(phase):
            if phase.steps_left and may_record and index >= phase.settings.start_step:
                phase.begin_step()
            elif self._proof and phase.recipe:
                self._switch(phase, self._proof.with_recipe)
                self._proof.begin_step()
            elif phase.result and phase.result.status == "tuned":  # A proof may have been cut short.
                self._switch(phase, True)

    def after_step(self) -> None:
        run, phase = self._run, self.start()
        self._listening.close()
        run.cold_start.step()
        with run.surviving_failure(phase):
            if phase.end_step():
                self._conclude(phase)
            elif self._proof and phase.recipe:
                self._prove(phase, phase.recipe, self._proof)
        if self._statistics:
            run.attempt(_CHECKING, self._statistics.step)

    def between_steps(self) -> None:
        """At the end of an epoch and before validation."""
        self.close()  # A step that was skipped has no end.
        if self._proof:
            self._proof.pause()
        if self._statistics:
            self._run.attempt(_CHECKING, self._statistics.check)

    def rest(self) -> None:
        """Stop measuring, since no step may come for a long time."""
        self.close()
        self._give_up_proof("training paused")

    def after_training(self) -> None:
        self._give_up_proof("training ended")
        if self._phase and self._phase.name == TRAINING and self._phase.steps_left and self._ranks.is_first:
            warn("Nothing was tuned: training ended before the steps that start_step and trace_steps name.")

    def close(self) -> None:
        self._listening.close()
        if self._phase:
            self._phase.abandon_step()

    def _follow(self, starts_epoch: bool) -> None:
        """Change to the phase that serves the coming step."""
        self._listening.close()
        current, at = self.start(), self._steps % _STRETCH
        if current.result is None:
            return
        is_early = self._steps < _STRETCH
        closely = starts_epoch or is_early or at == 0
        if closely or self._ranks.size == 1:
            course = self._ranks.on_first(lambda: self._follower.course(current, refresh=closely), long=False)
            if course.phase != current.name:
                self._give_up_proof("training moved on")
                self._phase = self._run.phase(course.phase, newcomers=course.newcomers)
            if course.phase != current.name or course.rebuilt:
                with self._run.surviving_failure(self.start()):
                    self._adopt(self.start())
        if self._ranks.is_first and (starts_epoch or is_early or at >= _STRETCH - _LISTENING_STEPS):
            self._listening.enter_context(self._follower.watching())

    def _conclude(self, phase: Phase) -> None:
        if self._ranks.on_first(lambda: self._follower.is_passing(phase), long=False):
            del self._run.phases[phase.name]
            self._phase = self._run.active or self._run.phases[TRAINING]
            return
        phase.conclude()
        if phase.recipe and needs_proof(phase):
            self._proof = Proof(phase.recipe, self._run.host)
        if self._proof is None or self._proof.with_recipe:
            self._adopt(phase)

    def _adopt(self, phase: Phase) -> None:
        if phase.recipe is not None:
            self._run.put_on(phase)
            self.recipe = phase.recipe if is_patched(self._run.host.model) else None

    def _switch(self, phase: Phase, with_recipe: bool) -> None:
        """Stock's steps run with the recipe taken off, since even a paused one would slow them a little."""
        if with_recipe and self._run.active is not phase:
            self._adopt(phase)
        elif not with_recipe and self._run.active is not None:
            self._run.take_off()

    def _prove(self, phase: Phase, recipe: Recipe, proof: Proof) -> None:
        if (real := proof.end_step()) is None:
            return
        self._proof, recipe = None, judged(recipe, real)
        phase.result = Result(recipe, recipe.evidence.status)
        stays = recipe.evidence.status == "tuned"
        self._switch(phase, stays)
        self.recipe = recipe if stays else None
        if self._ranks.is_first:
            announce(on_real_steps(real) + ("" if stays else " That is slower, so the recipe comes off."))
            phase.file.rewrite(recipe)

    def _give_up_proof(self, why: str) -> None:
        proof, self._proof = self._proof, None
        if proof and self._ranks.is_first:
            announce(f"The gain on real steps was not settled: {why} after {proof.steps} of them.")
