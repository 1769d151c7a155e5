"""Give a Lightning run's loggers the recipe's gain and the real pace of training."""

import contextlib
import time
from collections.abc import Callable
from typing import Any

from autotune.errors import warn
from autotune.recipe import Recipe
from autotune.torch_utils.modules import is_compiled, wrapped

_DATA_BOUND = 0.3  # Waiting for batches this share of the time hides much of any gain.
_LEAST_STEPS = 4


class FetchClock:
    """Adds up the waits for training batches.

    The gap between two steps will not do: it holds checkpoints, and on a GPU the rest of the queued work.
    """

    def __init__(self, trainer: Any) -> None:
        self._seconds = self._since = 0.0
        self._hooks = contextlib.ExitStack()
        loop = trainer.fit_loop.epoch_loop
        for hook, around in (("_on_before_fetch", self._before), ("_on_after_fetch", self._after)):
            if hasattr(loop, hook):
                self._hooks.enter_context(wrapped(loop, hook, around))

    def take(self) -> float:
        """The seconds since the last call."""
        seconds, self._seconds = self._seconds, 0.0
        return seconds

    def close(self) -> None:
        self._hooks.close()

    def _before(self, original: Callable[[], None]) -> None:
        original()
        self._since = time.perf_counter()

    def _after(self, original: Callable[[], None]) -> None:
        self._seconds += time.perf_counter() - self._since
        original()


class Pace:
    """Logs each recipe's gains once, and the real step time at the trainer's logging interval."""

    def __init__(self, trainer: Any) -> None:
        self._trainer = trainer
        self._recipe: Recipe | None = None
        self._steps, self._seconds, self._waiting = 0, 0.0, 0.0
        self._fetches = FetchClock(trainer)
        self._ended: float | None = None
        self._warned = False

    def begin(self, recipe: Recipe | None) -> None:
        """`recipe` is the one that changes the model. Nothing is logged without one."""
        is_new, self._recipe = recipe is not self._recipe, recipe
        if not is_new or recipe is None:
            return
        self.skip_gap()
        evidence = recipe.evidence
        prefix = "eager_" if evidence.mode == "eager" and is_compiled(self._trainer.lightning_module) else ""
        gains = {
            f"{prefix}gain_over_stock": evidence.gain_over_stock,
            f"{prefix}gain_over_best_uniform": evidence.gain_over_best_uniform,
            "gain_on_real_steps": evidence.real_steps.gain if evidence.real_steps else None,
        }
        _log(self._trainer, {name: gain.value for name, gain in gains.items() if gain})

    def end(self) -> None:
        now, waited = time.perf_counter(), self._fetches.take()
        if self._recipe is None:
            return
        if self._ended is not None:
            self._steps += 1
            self._seconds += now - self._ended
            self._waiting += waited
        self._ended = now
        if self._steps >= max(_LEAST_STEPS, self._trainer.log_every_n_steps):
            self.flush()

    def skip_gap(self) -> None:
        """What comes before the next step, such as validation, is no part of it."""
        self._ended = None

    def flush(self) -> None:
        if not self._steps:
            return
        share = self._waiting / self._seconds
        _log(self._trainer, {"step_ms": 1000 * self._seconds / self._steps, "data_wait_share": share})
        if share > _DATA_BOUND and self._steps >= _LEAST_STEPS and not self._warned:
            self._warned = True
            warn(
                f"Data loading hides the recipe's gain: {share:.0%} of each step is a wait for the batch. "
                "More DataLoader workers or cheaper transforms would help more than any recipe."
            )
        self._steps, self._seconds, self._waiting = 0, 0.0, 0.0

    def close(self) -> None:
        self._fetches.close()


def _log(trainer: Any, metrics: dict[str, float]) -> None:
    # The step that `self.log` uses. `global_step` counts each optimizer, so it runs ahead in a GAN.
    step = getattr(trainer.fit_loop.epoch_loop, "_batches_that_stepped", trainer.global_step)
    for logger in trainer.loggers if metrics else ():
        logger.log_metrics({f"autotune/{name}": value for name, value in metrics.items()}, step=step)
