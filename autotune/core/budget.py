"""Wall-clock time, and who may spend it."""

import time
from collections.abc import Callable

Progress = Callable[[str, float], None]


class Budget:
    def __init__(
        self, seconds: float, progress: Progress | None = None, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        self.seconds = seconds
        self.clock = clock
        self._start = clock()
        self._progress = progress

    @property
    def spent(self) -> float:
        return self.clock() - self._start

    @property
    def left(self) -> float:
        return self.seconds - self.spent

    def stage(self, name: str, seconds: float) -> "Stage":
        """A stage that ends after `seconds`, or with the budget."""
        return Stage(self, name, self.spent + min(seconds, self.left))

    def report(self, stage: str) -> None:
        if self._progress:
            self._progress(stage, min(1.0, self.spent / self.seconds))


class Stage:
    def __init__(self, budget: Budget, name: str, end: float) -> None:
        self._budget, self._name, self._end = budget, name, end

    @property
    def left(self) -> float:
        return self._end - self._budget.spent

    def allows(self, seconds: float = 0.0) -> bool:
        """Whether work of that length would end in time. Asking also reports progress."""
        self._budget.report(self._name)
        return self.left > seconds
