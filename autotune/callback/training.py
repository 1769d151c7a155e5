"""What the callback does around training steps."""

import hashlib
from typing import Any

from autotune.callback.monitor import FetchClock, Pace, StatisticsCheck
from autotune.callback.phase import Phase
from autotune.callback.run import Run
from autotune.callback.settings import TRAINING, Result
from autotune.errors import AutotuneError, warn
from autotune.patch.api import is_patched, modes_differ
from autotune.torch_utils.modules import is_compiled, named_modules

_MOST_PHASES = 10  # Modes that change at random must not start one tuning after another.
_AGREE_EVERY = 50  # Under DDP a look at the modes is a collective, so it is taken only every so many steps.


class Training:
    """Gets the first recipe on the model, and another whenever a change of modes would switch it off."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._trainer: Any = run.trainer
        self._phase: Phase | None = None
        self._modules = list(run.model.modules())
        self._served: dict[bytes, str] = {}  # For the modes before a step, the phase that serves it.
        self._passing: set[str] = set()  # Phases that were dropped once, and are not dropped again.
        self._pace: Pace | None = None
        self._statistics: StatisticsCheck | None = None
        self._fetches = FetchClock(run.trainer)

    def start(self) -> None:
        """Apply the recipe that exists, or get ready to tune. Bad input raises here, before any training."""
        if self._phase is not None:
            return
        self._statistics = StatisticsCheck(self._run.model)
        self._phase = self._run.phase(TRAINING)
        try:
            self._adopt(self._phase)
        except AutotuneError:
            self._phase.result = Result(None, "failed")
            raise

    def before_step(self, batch_idx: int) -> None:
        self.start()
        if self._trainer.world_size == 1 or batch_idx % _AGREE_EVERY == 0:
            self._follow_modes(refresh=batch_idx == 0)
        if self._pace:
            self._pace.begin(self._trainer)
        phase = self._phase
        if phase and phase.steps_left and self._trainer.fit_loop.total_batch_idx >= phase.settings.start_step:
            phase.begin_step()

    def after_step(self) -> None:
        self._run.cold_start.step()
        if self._pace:
            self._pace.end(self._trainer)
        if self._statistics:
            self._statistics.step()
        if self._phase and self._phase.end_step() and not self._drop_if_passing(self._phase):
            self._served[self._modes()] = self._phase.name
            with self._run.surviving_failure(self._phase):
                self._phase.conclude()
                self._adopt(self._phase)

    def between_steps(self) -> None:
        """At the end of an epoch and before validation."""
        if self._phase:
            self._phase.abandon_step()  # A step that was skipped has no end.
        if self._pace:
            self._pace.skip_gap()
        if self._statistics:
            self._statistics.check()

    def after_training(self) -> None:
        if self._pace:
            self._pace.flush(self._trainer)
        if (
            self._phase
            and self._phase.name == TRAINING
            and self._phase.steps_left
            and self._trainer.is_global_zero
        ):
            warn("Nothing was tuned: training ended before the steps that start_step and trace_steps name.")

    def close(self) -> None:
        self._fetches.close()

    def _adopt(self, phase: Phase) -> None:
        if phase.recipe is None:
            return
        self._run.put_on(phase)
        model = self._run.model
        self._pace = Pace(phase.recipe, is_compiled(model), self._fetches) if is_patched(model) else None

    def _drop_if_passing(self, phase: Phase) -> bool:
        """Forget a new phase if its traced step left other modes behind, as a first step may do.

        The phase is named after the modes before that step, which training may really have later on.
        """
        passing = (
            phase.name not in (TRAINING, *self._passing) and self._served.get(self._modes()) != phase.name
        )
        if not self._trainer.strategy.broadcast(passing):
            return False
        self._passing.add(phase.name)
        self._served = {modes: name for modes, name in self._served.items() if name != phase.name}
        del self._run.phases[phase.name]
        self._phase = self._run.active or self._run.phases[TRAINING]
        return True

    def _modes(self) -> bytes:
        return bytes(module.training for module in self._modules)

    def _follow_modes(self, *, refresh: bool) -> None:
        if refresh:
            self._modules = list(self._run.model.modules())
        if self._phase is None or self._phase.result is None:
            return
        name = None
        if self._trainer.is_global_zero:
            modes = self._modes()
            name = self._served[modes] = self._served.get(modes) or self._phase_for_modes(self._phase)
        name = self._trainer.strategy.broadcast(name)
        if name != self._phase.name:
            self._phase = self._run.phase(name)
            with self._run.surviving_failure(self._phase):
                self._adopt(self._phase)

    def _phase_for_modes(self, current: Phase) -> str:
        """The name of a phase whose recipe stays on in the modules' present modes, or of a new one."""
        model = self._run.model
        known = [phase for phase in self._run.phases.values() if not phase.settings.options.inference]
        if len(known) >= _MOST_PHASES or self._trainer.fast_dev_run or known[0].recipe is None:
            return current.name
        for phase in (current, *known):
            try:
                if phase.recipe is not None and not modes_differ(model, phase.recipe, phase.prefix):
                    return phase.name
            except AutotuneError:  # The user has swapped layers since, which the patch itself deals with.
                return current.name
        frozen = " ".join(name for name, module in named_modules(model).items() if not module.training)
        return f"training-{hashlib.sha256(frozen.encode()).hexdigest()[:6]}"
