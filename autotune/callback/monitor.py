"""Keep an eye on the run: its real pace, and its running statistics."""

import contextlib
import time
from collections.abc import Callable
from typing import Any

import torch
from torch import nn

from autotune.errors import warn
from autotune.recipe import Recipe
from autotune.torch_utils.modules import named_modules, wrapped

_CHECK_EVERY = 200  # Steps between looks at the statistics. Each look waits for the device once.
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
    """Logs the gain once, and the real step time at the trainer's logging interval."""

    def __init__(self, recipe: Recipe, compiled: bool, fetches: FetchClock) -> None:
        self._steps, self._seconds, self._waiting = 0, 0.0, 0.0
        self._fetches = fetches
        self._ended: float | None = None
        self._warned = False
        evidence = recipe.evidence
        gains = {
            "gain_over_stock": evidence.gain_over_stock,
            "gain_over_best_uniform": evidence.gain_over_best_uniform,
        }
        prefix = "eager_" if compiled and evidence.mode == "eager" else ""
        self._unlogged = {f"{prefix}{name}": gain.value for name, gain in gains.items() if gain}

    def begin(self, trainer: Any) -> None:
        _log(trainer, self._unlogged)
        self._unlogged = {}

    def end(self, trainer: Any) -> None:
        now, waited = time.perf_counter(), self._fetches.take()
        if self._ended is not None:
            self._steps += 1
            self._seconds += now - self._ended
            self._waiting += waited
        self._ended = now
        if self._steps >= max(_LEAST_STEPS, trainer.log_every_n_steps):
            self.flush(trainer)

    def skip_gap(self) -> None:
        """What comes before the next step, such as validation, is no part of it."""
        self._ended = None

    def flush(self, trainer: Any) -> None:
        if not self._steps:
            return
        share = self._waiting / self._seconds
        _log(trainer, {"step_ms": 1000 * self._seconds / self._steps, "data_wait_share": share})
        if share > _DATA_BOUND and self._steps >= _LEAST_STEPS and not self._warned:
            self._warned = True
            warn(
                f"Data loading hides the recipe's gain: {share:.0%} of each step is a wait for the batch. "
                "More DataLoader workers or cheaper transforms would help more than any recipe."
            )
        self._steps, self._seconds, self._waiting = 0, 0.0, 0.0


class StatisticsCheck:
    """One infinite activation ruins a running variance for good, even if the scaler skips that step."""

    def __init__(self, model: nn.Module) -> None:
        self._norms = {
            name: module for name, module in named_modules(model).items() if "running_var" in module._buffers
        }
        self._steps = 0

    def step(self) -> None:
        self._steps += 1
        if self._steps % _CHECK_EVERY == 0:
            self.check()

    def check(self) -> None:
        healthy = {}
        for name, norm in self._norms.items():
            mean, variance = norm._buffers.get("running_mean"), norm._buffers["running_var"]
            if mean is not None and variance is not None and not nn.parameter.is_lazy(variance):
                healthy[name] = (mean.isfinite() & variance.isfinite()).all()
        if not healthy:
            return
        place = next(iter(healthy.values())).device
        finite = torch.stack([value.to(place) for value in healthy.values()]).tolist()
        if broken := [name for name, good in zip(healthy, finite, strict=True) if not good]:
            self._norms = {name: norm for name, norm in self._norms.items() if name not in broken}
            more = f" and {len(broken) - 3} later layers" if len(broken) > 3 else ""
            warn(
                f"The running statistics of {', '.join(broken[:3])}{more} are no longer finite, and will not "
                "recover. Evaluation will be wrong until you call `reset_running_stats()` on them or go "
                "back to an earlier checkpoint."
            )


def _log(trainer: Any, metrics: dict[str, float]) -> None:
    # The step that `self.log` uses. `global_step` counts each optimizer, so it runs ahead in a GAN.
    step = getattr(trainer.fit_loop.epoch_loop, "_batches_that_stepped", trainer.global_step)
    for logger in trainer.loggers if metrics else ():
        logger.log_metrics({f"autotune/{name}": value for name, value in metrics.items()}, step=step)
