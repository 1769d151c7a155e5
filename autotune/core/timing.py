"""What the search and the confirmation know about the time of whole steps."""

import logging
import math
import statistics
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol

from autotune.core.rejection import Rejection
from autotune.errors import AutotuneError
from autotune.plan import Layout, Plan, Precision

SAMPLE_SECONDS = 0.1  # A shorter sample is mostly timer noise, and loses the overlap of launches and kernels.
MOST_STEPS_A_SAMPLE = 10  # Very short steps need no more than this to average out.
LONG_STEP = 0.75  # Refilling caches is lost in a step this long, so no step is spent on settling.

TOO_LARGE = Rejection("too large", "needs more memory than max_memory allows")

log = logging.getLogger(__name__)


class StepFailed(AutotuneError):
    """A step that had run before failed when it was timed."""


class Times(NamedTuple):
    """The seconds that a device works, and those that the host takes to queue the work, if it is a GPU."""

    device: float
    host: float = 0.0

    @property
    def wall(self) -> float:
        """The two run side by side, so the work takes as long as the slower of them."""
        return max(self.device, self.host)


@dataclass(frozen=True)
class Candidate:
    """A way to run the model: stock, a setting of the two global switches, or a plan."""

    name: str
    plan: Plan | None = field(default=None, hash=False)
    switches: tuple[Layout, Precision | None] | None = None  # The precision is None to keep the run's.
    converts_weights: bool = False  # The plan's weights are stored in NHWC, whatever the options say.

    @property
    def key(self) -> object:
        """Equal for candidates that run the same code, whatever their names."""
        key = self.plan.key if self.plan else self.switches
        return (key, "converted") if self.converts_weights else key


STOCK_RUN = Candidate("stock")


@dataclass(frozen=True)
class WarmUp:
    """How a candidate's first steps went. `seconds` is an upper bound on a step, unless it was abandoned."""

    seconds: float
    abandoned: bool = False
    failure: Rejection | None = None
    peak_bytes: int | None = None
    conversions: int | None = None

    @property
    def completed(self) -> bool:
        return not self.abandoned and self.failure is None


class StepTimer(Protocol):
    """Runs whole steps. The search and the confirmation reach the device only through this."""

    queues_work: bool

    def warm_up(self, candidate: Candidate, limit: float, max_bytes: float) -> WarmUp:
        """Pay for the candidate's first uses, and give up after `limit` seconds or past `max_bytes`."""

    def sample(self, candidate: Candidate, steps: int, settle: bool) -> float:
        """Switch to the candidate and give the seconds of one step, from a block of `steps`."""

    def time_apart(self, candidate: Candidate) -> Times:
        """The device time and the host time of one step."""

    def close(self) -> None:
        """Free what it has kept from one sample to the next."""


@dataclass
class TimingHistory:
    """Runs candidates on a timer, and remembers how each has fared."""

    timer: StepTimer
    max_bytes: float = math.inf
    unlimited: set[object] = field(default_factory=lambda: {STOCK_RUN.key})  # `max_bytes` spares these.
    warm_ups: dict[object, WarmUp] = field(default_factory=dict)
    samples: dict[object, list[float]] = field(default_factory=dict)
    timed_plans: set[object] = field(default_factory=set)
    apart: dict[object, Times] = field(default_factory=dict)
    dropped: dict[Candidate, Rejection] = field(default_factory=dict)

    def warm_up(self, candidate: Candidate, limit: float) -> WarmUp:
        """Run the candidate, unless that was done. An abandoned one runs again if it has much more time."""
        max_bytes = math.inf if candidate.key in self.unlimited else self.max_bytes
        result = self.warm_ups.get(candidate.key)
        if result is None or (result.abandoned and limit > 2 * result.seconds):
            result = self.timer.warm_up(candidate, limit, max_bytes)
        if result.completed and (result.peak_bytes or 0) > max_bytes:
            result = replace(result, failure=TOO_LARGE)
        if result.failure and candidate not in self.dropped:
            self.dropped[candidate] = result.failure
            log.info("%s is dropped: %s", candidate.name, result.failure)
        self.warm_ups[candidate.key] = result
        return result

    def sample(self, candidate: Candidate, *, settle: bool = True) -> float:
        step = self.seconds(candidate)
        seconds = self.timer.sample(candidate, _steps_a_sample(step), settle and step < LONG_STEP)
        self.samples.setdefault(candidate.key, []).append(seconds)
        if candidate.plan:
            self.timed_plans.add(candidate.key)
        return seconds

    def time_apart(self, candidate: Candidate) -> Times:
        if not self.timer.queues_work:
            return Times(self.seconds(candidate))
        if candidate.key not in self.apart:
            self.apart[candidate.key] = self.timer.time_apart(candidate)
        return self.apart[candidate.key]

    def seconds(self, candidate: Candidate) -> float:
        """The best guess at a step's time."""
        taken = self.samples.get(candidate.key)
        return statistics.median_low(taken) if taken else self.warm_ups[candidate.key].seconds

    def sample_seconds(self, *candidates: Candidate) -> float:
        """How long one sample of each will take."""
        steps = map(self.seconds, candidates)
        return sum(step * (_steps_a_sample(step) + (step < LONG_STEP)) for step in steps)

    @property
    def fastest_warm_up(self) -> float:
        completed = (result.seconds for result in self.warm_ups.values() if result.completed)
        return min(completed, default=math.inf)


def _steps_a_sample(step: float) -> int:
    return max(1, min(MOST_STEPS_A_SAMPLE, round(SAMPLE_SECONDS / step)))
