"""What the search and the confirmation know of whole-step timing."""

import math
import statistics
from dataclasses import dataclass, field
from typing import Protocol

from autotune.core.budget import Stage
from autotune.plan import Layout, Plan, Precision

# A step this many times slower than the best cannot win by noise, and is not worth finishing.
CLIFF = 3.0
TOO_LARGE = "needs more memory than max_memory allows"
_LONG_STEP = 0.75  # Seconds. Refilling caches is lost in such a step, so none is spent on settling.
_REHEARSAL_SLACK = 0.25  # Seconds. A first step also builds caches.


@dataclass(frozen=True)
class Candidate:
    """Stock, a setting of the two global switches, or a plan."""

    name: str
    plan: Plan | None = field(default=None, hash=False)
    switches: tuple[Layout, Precision | None] | None = None  # The precision is None to keep the run's.

    @property
    def key(self) -> object:
        return self.plan.key if self.plan else self.switches


STOCK_RUN = Candidate("stock")


@dataclass(frozen=True)
class WarmUp:
    """A candidate's first step, which runs under watch and so takes somewhat longer than later ones."""

    seconds: float
    abandoned: bool = False
    failure: str | None = None
    peak_bytes: int | None = None
    conversions: int | None = None

    @property
    def completed(self) -> bool:
        return not self.abandoned and self.failure is None


class StepTimer(Protocol):
    max_bytes: float

    def warm_up(self, candidate: Candidate, limit: float) -> WarmUp:
        """Run one step, and give up after `limit` seconds."""

    def sample(self, candidate: Candidate, count: int, *, settle: bool = True) -> list[float]:
        """Switch to the candidate and time it `count` times, in seconds a step."""

    def sample_seconds(self, step_seconds: float) -> float:
        """How long one sample takes."""


@dataclass
class TimingHistory:
    """Runs candidates on a bench, and remembers how each has fared."""

    bench: StepTimer
    warm_ups: dict[object, WarmUp] = field(default_factory=dict)
    samples: dict[object, list[float]] = field(default_factory=dict)
    dropped: dict[str, str] = field(default_factory=dict)

    def warm_up(self, candidate: Candidate, limit: float) -> WarmUp:
        known = self.warm_ups.get(candidate.key)
        if known is None or (known.abandoned and limit > 2 * known.seconds):
            self.warm_ups[candidate.key] = result = self.bench.warm_up(candidate, limit)
            if result.failure:
                self.dropped[candidate.name] = result.failure
        return self.warm_ups[candidate.key]

    @property
    def best_first_step(self) -> float:
        return min(
            (result.seconds for result in self.warm_ups.values() if result.completed), default=math.inf
        )

    @property
    def noise(self) -> float:
        """By what share samples of one candidate scatter."""
        spreads = [
            statistics.variance(map(math.log, taken)) for taken in self.samples.values() if len(taken) > 1
        ]
        return math.sqrt(statistics.fmean(spreads)) if spreads else 0.0

    def cliff_limit(self, stage: Stage) -> float:
        """How long to bear with a first step."""
        return min(stage.left, CLIFF * self.best_first_step + _REHEARSAL_SLACK)

    def sample(self, candidate: Candidate, count: int, *, settle: bool = True) -> list[float]:
        taken = self.bench.sample(candidate, count, settle=settle and self.seconds(candidate) < _LONG_STEP)
        self.samples.setdefault(candidate.key, []).extend(taken)
        return taken

    def seconds(self, candidate: Candidate) -> float:
        """The best guess at a step's time."""
        taken = sorted(self.samples.get(candidate.key, ()))
        return taken[(len(taken) - 1) // 2] if taken else self.warm_ups[candidate.key].seconds

    def block_seconds(self, candidate: Candidate, count: int) -> float:
        """How long `sample` will take."""
        step = self.seconds(candidate)
        return (step if step < _LONG_STEP else 0.0) + count * self.bench.sample_seconds(step)
