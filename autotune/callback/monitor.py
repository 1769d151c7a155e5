"""Keep an eye on the run: its real pace, and its running statistics."""

import time
from typing import Any

import torch
from torch import nn

from autotune.errors import warn
from autotune.modules import named_modules
from autotune.recipe import Recipe

_CHECK_EVERY = 200  # Steps between looks at the statistics. Each look waits for the device once.
_DATA_BOUND = 0.3  # Waiting for batches this share of the time hides much of any gain.
_LEAST_STEPS = 4


class Pace:
    """Logs the gain once, and the real step time at the trainer's logging interval."""

    def __init__(self, recipe: Recipe, compiled: bool) -> None:
        self._steps, self._working, self._waiting = 0, 0.0, 0.0
        self._began: float | None = None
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
        self._began = time.perf_counter()

    def end(self, trainer: Any) -> None:
        now = time.perf_counter()
        if self._began is not None and self._ended is not None:
            self._steps += 1
            self._working += now - self._began
            self._waiting += self._began - self._ended
        self._ended = now
        if self._steps >= max(_LEAST_STEPS, trainer.log_every_n_steps):
            self.flush(trainer)

    def skip_gap(self) -> None:
        """What comes before the next step, such as validation, is not data loading."""
        self._ended = None

    def flush(self, trainer: Any) -> None:
        if not self._steps:
            return
        total = self._working + self._waiting
        share = self._waiting / total
        _log(trainer, {"step_ms": 1000 * total / self._steps, "data_wait_share": share})
        if share > _DATA_BOUND and self._steps >= _LEAST_STEPS and not self._warned:
            self._warned = True
            warn(
                f"Data loading hides the recipe's gain: {share:.0%} of each step is spent between batches. "
                "More DataLoader workers or cheaper transforms would help more than any recipe."
            )
        self._steps, self._working, self._waiting = 0, 0.0, 0.0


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
    for logger in trainer.loggers if metrics else ():
        logger.log_metrics(
            {f"autotune/{name}": value for name, value in metrics.items()}, step=trainer.global_step
        )
