"""What the search and the confirmation know of whole-step timing."""

import math
import statistics
from dataclasses import dataclass, field
from typing import Protocol

from autotune.budget import Stage
from autotune.plan import Layout, Plan, Precision

# A step this many times slower than the best cannot win by noise, and is not worth finishing.
CLIFF = 3.0
TOO_LARGE = "needs more memory than max_memory allows"
_LONG_STEP = 0.75  # Seconds. Refilling caches is lost in such a step, so none is spent on settling.
_REHEARSAL_SLACK = 0.25  # Seconds. A first step also builds caches.


@dataclass(frozen=True)
class Contender:
    """Stock, a setting of the two global switches, or a plan."""

    name: str
    plan: Plan | None = field(default=None, hash=False)
    switches: tuple[Layout, Precision | None] | None = None  # The precision is None to keep the run's.

    @property
    def key(self) -> object:
        return self.plan.key if self.plan else self.switches


STOCK_RUN = Contender("stock")


@dataclass(frozen=True)
class Rehearsal:
    """A contender's first step, which runs under watch and so takes somewhat longer than later ones."""

    seconds: float
    abandoned: bool = False
    failure: str | None = None
    peak_bytes: int | None = None
    conversions: int | None = None

    @property
    def completed(self) -> bool:
        return not self.abandoned and self.failure is None


class Bench(Protocol):
    max_bytes: float

    def rehearse(self, contender: Contender, limit: float) -> Rehearsal:
        """Run one step, and give up after `limit` seconds."""

    def sample(self, contender: Contender, count: int, *, settle: bool = True) -> list[float]:
        """Switch to the contender and time it `count` times, in seconds a step."""

    def sample_seconds(self, step_seconds: float) -> float:
        """How long one sample takes."""


@dataclass
class Ledger:
    """Runs contenders on a bench, and remembers how each has fared."""

    bench: Bench
    rehearsals: dict[object, Rehearsal] = field(default_factory=dict)
    samples: dict[object, list[float]] = field(default_factory=dict)
    dropped: dict[str, str] = field(default_factory=dict)

    def rehearse(self, contender: Contender, limit: float) -> Rehearsal:
        known = self.rehearsals.get(contender.key)
        if known is None or (known.abandoned and limit > 2 * known.seconds):
            self.rehearsals[contender.key] = result = self.bench.rehearse(contender, limit)
            if result.failure:
                self.dropped[contender.name] = result.failure
        return self.rehearsals[contender.key]

    @property
    def best_first_step(self) -> float:
        return min(
            (result.seconds for result in self.rehearsals.values() if result.completed), default=math.inf
        )

    @property
    def noise(self) -> float:
        """By what share samples of one contender scatter."""
        spreads = [
            statistics.variance(map(math.log, taken)) for taken in self.samples.values() if len(taken) > 1
        ]
        return math.sqrt(statistics.fmean(spreads)) if spreads else 0.0

    def cliff_limit(self, stage: Stage) -> float:
        """How long to bear with a first step."""
        return min(stage.left, CLIFF * self.best_first_step + _REHEARSAL_SLACK)

    def sample(self, contender: Contender, count: int, *, settle: bool = True) -> list[float]:
        taken = self.bench.sample(contender, count, settle=settle and self.seconds(contender) < _LONG_STEP)
        self.samples.setdefault(contender.key, []).extend(taken)
        return taken

    def seconds(self, contender: Contender) -> float:
        """The best guess at a step's time."""
        taken = sorted(self.samples.get(contender.key, ()))
        return taken[(len(taken) - 1) // 2] if taken else self.rehearsals[contender.key].seconds

    def block_seconds(self, contender: Contender, count: int) -> float:
        """How long `sample` will take."""
        step = self.seconds(contender)
        return (step if step < _LONG_STEP else 0.0) + count * self.bench.sample_seconds(step)
