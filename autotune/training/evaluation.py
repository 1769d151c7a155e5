"""What happens around a loop of validation, test or prediction."""

import contextlib

from autotune import graphs
from autotune.errors import warn
from autotune.patch.api import paused
from autotune.patch.weights import ordinary_strides
from autotune.training.phase import Phase
from autotune.training.run import Run


class Evaluation:
    """Runs one loop stock or, if the user has asked, with a recipe that was traced on its own steps."""

    def __init__(self, run: Run, name: str) -> None:
        self._run, self._training = run, run.active
        self._phase: Phase | None = None
        self._stack = contextlib.ExitStack()
        self._stack.enter_context(ordinary_strides(run.host.model.modules()))
        self._name = name

    def begin(self, *, is_sanity_check: bool) -> None:
        self._stack.enter_context(graphs.making_room())
        run = self._run
        wanted = run.settings.inference and not is_sanity_check
        if wanted and run.host.is_compiled():
            warn(f"The model is compiled, so {self._name} runs stock: swapping recipes would recompile it.")
        elif wanted:
            self._phase = run.phase(self._name, inference=True)
            run.take_off(keep_weights=True)
            with run.surviving_failure(self._phase):
                run.put_on(self._phase, keep_weights=True)
            return
        self._stack.enter_context(paused(run.host.model))

    def before_step(self) -> None:
        if self._phase and self._phase.steps_left:
            self._phase.begin_step()

    def after_step(self) -> None:
        # Ranks may have different numbers of batches, so they meet only at the end of the loop.
        if self._phase and self._phase.end_step() and self._run.host.ranks.size == 1:
            self._conclude(self._phase)

    def end(self) -> None:
        """Put the training recipe back. Every rank comes here, unless the loop has raised."""
        run = self._run
        if self._phase is not None:
            self._phase.abandon_step()
            if self._phase.result is None and run.host.tunes:
                self._conclude(self._phase)
            run.take_off(keep_weights=True)
            if self._training is not None:
                run.put_on(self._training, keep_weights=True)
        self.close()

    def close(self) -> None:
        if self._phase is not None:
            self._phase.abandon_step()
        self._stack.close()

    def _conclude(self, phase: Phase) -> None:
        with self._run.surviving_failure(phase):
            phase.conclude()
            self._run.put_on(phase, keep_weights=True)
