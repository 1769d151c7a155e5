"""Time candidates against each other in shuffled rounds."""

import logging
import math
import random
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field

from autotune.confirm.intervals import speedup, time_interval
from autotune.core import policy
from autotune.core.budget import Stage
from autotune.core.timing import STOCK_RUN, Candidate, TimingHistory
from autotune.recipe.evidence import Interval

NO_GAIN_BELOW = 1.04  # "No gain" needs an interval that rules out a gain of this size.
LEAST_ROUNDS = 5  # Fewer rounds give an interval that one stall can decide.
ROUNDS_GROWTH = 1.5  # A result is judged at rounds this far apart, since every look is a chance to err.
MOST_ROUNDS = 24  # A decided comparison gets no more rounds than this, however wide its intervals are.
FIRST_ROUNDS = 12  # If the first plan is still undecided after these, the time is better spent on the search.
# Finalists that are still level after these get more only if they are noisy and time is spare.
PICK_ROUNDS = 8
NARROW = 1.05  # An interval whose ends are this close needs no more rounds.
STALL = 2.0  # A sample this much slower than usual met another process, and is taken once more.
SLOW_SAMPLES, SLOW_SHARE = 2, 0.3  # A hopeless baseline gets these samples, within this share of the stage.

Series = dict[Candidate, list[float]]  # Seconds a step, one number for each round.
_PAIRED = 3  # With fewer rounds in common, two series are compared as wholes.

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Baselines:
    """Stock and the settings of the switches that run. Those in `slow` use a dtype that is emulated."""

    candidates: Sequence[Candidate] = ()
    slow: frozenset[Candidate] = frozenset()


@dataclass
class Comparison:
    """Fresh timings of one plan, of stock and of the switches.

    None of the timings that chose the plan are reused, since the luckiest of many looks better than it is.
    """

    winner: Candidate
    series: Series = field(default_factory=dict)
    bounds: dict[Candidate, float] = field(default_factory=dict)  # Abandoned ones took longer than this.

    def gain_over(
        self, other: Candidate, of: Candidate | None = None, confidence: float = 0.95
    ) -> Interval | None:
        mine = self.series.get(of or self.winner)
        theirs = self.series.get(other) or ([self.bounds[other]] if other in self.bounds else None)
        if not (mine and theirs):
            return None
        if (shared := min(len(mine), len(theirs))) >= _PAIRED:  # Later rounds may have had another pace.
            mine, theirs = mine[:shared], theirs[:shared]
        return speedup(theirs, mine, confidence)

    @property
    def rounds(self) -> int:
        return len(self.series.get(self.winner, ()))

    @property
    def beats_stock(self) -> bool:
        gain = self.gain_over(STOCK_RUN, confidence=policy.PROOF_CONFIDENCE)
        return gain is not None and gain.low > policy.PROVEN_GAIN and gain.value >= policy.LEAST_GAIN

    @property
    def rules_out_a_gain(self) -> bool:
        gain = self.gain_over(STOCK_RUN)
        return gain is not None and self.rounds >= _PAIRED and gain.high < NO_GAIN_BELOW

    @property
    def is_decided(self) -> bool:
        return self.beats_stock or self.rules_out_a_gain

    def restarted_for(self, winner: Candidate) -> "Comparison":
        """An empty comparison for another plan. Switches that were far behind keep the times they have."""
        times = {c: statistics.median(series) for c, series in self.series.items() if c.plan is None}
        cutoff = policy.FAR_BEHIND * min(times.values(), default=math.inf)
        kept = {c: self.series[c] for c, seconds in times.items() if seconds > cutoff and c != STOCK_RUN}
        return Comparison(winner, kept, dict(self.bounds))


def pick(history: TimingHistory, finalists: Sequence[Candidate], stage: Stage) -> Candidate:
    """The first of `finalists` that is within noise of the fastest. The one to prefer should come first."""
    alive = list(finalists)
    series: Series = {}

    def seconds(candidate: Candidate) -> float:
        return time_interval(series.get(candidate) or [history.seconds(candidate)]).value / 1000

    least_spare = (1 - policy.PICK_SHARE) * stage.budget.spare
    for done in range(1, MOST_ROUNDS + 1):
        if len(alive) == 1 or not _round(history, alive, series, stage):
            break
        leader = min(alive, key=seconds)
        leads = {c: speedup(series[c], series[leader]) for c in alive if c is not leader}
        if done >= _PAIRED:
            alive = [c for c in alive if c is leader or leads[c].low <= policy.LEAST_GAIN]
        narrow = all(lead.high / lead.low < NARROW for lead in leads.values())
        if done >= PICK_ROUNDS and (narrow or stage.budget.spare <= least_spare):
            break
    log.debug("finalists: %s", ", ".join(f"{c.name} {1000 * seconds(c):.4g} ms" for c in finalists))
    return next(c for c in alive if seconds(c) <= policy.LEAST_GAIN * min(map(seconds, alive)))


def compare(
    history: TimingHistory, comparison: Comparison, baselines: Baselines, stage: Stage, *, final: bool
) -> None:
    """Add rounds to `comparison` until it is decided or the stage ends. An interruption keeps the rounds.

    A `final` one goes on for as long as it is undecided, and also narrows its intervals if time is spare.
    """
    winner, series, budget = comparison.winner, comparison.series, stage.budget
    if not comparison.rounds:
        _time_the_hopeless(history, comparison, baselines, stage)
    others = [c for c in baselines.candidates if c != winner and c not in comparison.bounds]
    active = [winner, *(c for c in others if len(series.get(c, ())) == comparison.rounds)]
    if not stage.allows(_PAIRED * history.sample_seconds(*active)):  # Only stock decides whether to patch.
        active = [c for c in active if c in (winner, STOCK_RUN)]

    next_look = max(LEAST_ROUNDS, comparison.rounds)
    while True:
        rounds = comparison.rounds
        if rounds >= next_look:
            next_look = math.ceil(ROUNDS_GROWTH * rounds)
            gains = filter(None, map(comparison.gain_over, active[1:]))
            narrow = all(gain.high / gain.low < NARROW for gain in gains)
            enough = narrow or not final or rounds >= MOST_ROUNDS
            decided = comparison.is_decided or STOCK_RUN not in active[1:]
            if (decided and (enough or budget.spare <= 0)) or (not final and rounds >= FIRST_ROUNDS):
                break
        if rounds >= _PAIRED:
            active = _still_close(comparison, active)
            if budget.left < FIRST_ROUNDS * history.sample_seconds(*active):  # Stock needs the rest.
                active = [c for c in active if c in (winner, STOCK_RUN)]
        if not _round(history, active, series, stage):
            break
    if not comparison.rounds and (STOCK_RUN in series or STOCK_RUN in comparison.bounds):
        # No round fitted. The winner's first step, the slowest it takes, can still beat a stock far behind.
        series[winner] = [history.warm_ups[winner.key].seconds]


def _time_the_hopeless(
    history: TimingHistory, comparison: Comparison, baselines: Baselines, stage: Stage
) -> None:
    """A first step can be slow for many reasons, so it counts only where that was to be expected."""
    completed = [c for c in (comparison.winner, *baselines.candidates) if history.warm_ups[c.key].completed]
    cutoff = policy.ABORT_STEP_RATIO * min(map(history.seconds, completed))
    allowance = SLOW_SHARE * stage.left
    for candidate in baselines.candidates:
        if candidate not in completed:
            comparison.bounds[candidate] = history.seconds(candidate)
        elif candidate in baselines.slow and candidate not in (comparison.winner, *comparison.series):
            taken: list[float] = []
            while len(taken) < SLOW_SAMPLES and cutoff <= history.seconds(candidate) < allowance:
                taken.append(history.sample(candidate, settle=False))
                allowance -= taken[-1]
            if history.seconds(candidate) >= cutoff:
                comparison.series[candidate] = taken or [history.seconds(candidate)]


def _still_close(comparison: Comparison, active: list[Candidate]) -> list[Candidate]:
    """The plan, stock, and the switches that may still be the best one."""
    winner, *others = active
    fastest = {candidate: min(comparison.series[candidate]) for candidate in others}
    cutoff = policy.FAR_BEHIND * min(fastest.values(), default=math.inf)
    if comparison.rounds >= MOST_ROUNDS:  # From here on the only question is whether to patch.
        cutoff = 0.0
    return [winner, *(c for c in others if c == STOCK_RUN or fastest[c] < cutoff)]


def _round(history: TimingHistory, candidates: Sequence[Candidate], series: Series, stage: Stage) -> bool:
    """Add one time to each candidate's series, or to none if the stage cannot hold the whole round."""
    if not stage.allows(history.sample_seconds(*candidates)):
        return False
    times = {}
    # A fixed rotation would favour some plans, since they evict each other's cached primitives.
    shuffle = random.Random(len(series.get(candidates[0], ())))
    for candidate in shuffle.sample(list(candidates), len(candidates)):
        if not stage.allows():
            return False
        usual = history.seconds(candidate)
        times[candidate] = history.sample(candidate)
        if times[candidate] > STALL * usual and stage.allows(history.sample_seconds(candidate)):
            times[candidate] = history.sample(candidate)
    for candidate, seconds in times.items():
        series.setdefault(candidate, []).append(seconds)
    return True
