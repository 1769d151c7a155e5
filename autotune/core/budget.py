"""Wall-clock time, and how the stages share it."""

import logging
import time
from collections.abc import Callable

from autotune.core import policy
from autotune.signals import raise_if_stopped

Progress = Callable[[str, float], None]

log = logging.getLogger(__name__)


class Budget:
    """The time that tuning may take.

    `seconds` is never passed. `target` is when tuning should end if it has a verdict. They differ only in
    the default budget, which is given as None.
    """

    def __init__(
        self,
        seconds: float | None,
        progress: Progress | None = None,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        self.seconds = seconds or policy.LONGEST_BUDGET
        self.target = seconds or policy.USUAL_BUDGET
        self._clock, self._start, self._progress = clock, clock(), progress

    @property
    def spent(self) -> float:
        return self._clock() - self._start

    @property
    def left(self) -> float:
        return self.seconds * (1 - policy.CLEAN_UP_SHARE) - self.spent

    @property
    def spare(self) -> float:
        """The time that is left for work which a verdict can do without."""
        return min(self.left, self.target - self.spent)

    def extend(self, target: float) -> None:
        self.target = min(self.seconds, max(self.target, target))

    def stage(self, name: str, seconds: float) -> "Stage":
        """Start a stage that ends after `seconds`, or with the budget."""
        seconds = min(seconds, self.left)
        log.debug("%s: starts at %.1f s, and may take %.1f s", name, self.spent, max(0.0, seconds))
        return Stage(self, name, self.spent + seconds)

    def report(self, stage: str) -> None:
        raise_if_stopped()
        if self._progress:
            self._progress(stage, min(1.0, self.spent / self.target))


class Stage:
    """One stage's part of the budget."""

    def __init__(self, budget: Budget, name: str, end: float) -> None:
        self.budget, self._name, self._end = budget, name, end

    @property
    def left(self) -> float:
        return self._end - self.budget.spent

    def allows(self, seconds: float = 0.0) -> bool:
        """Whether work of that length would end in time. Asking also reports progress."""
        self.budget.report(self._name)
        return self.left > seconds
