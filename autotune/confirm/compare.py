"""Time candidates against each other in shuffled rounds."""

import math
import random
import statistics
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from autotune.confirm.intervals import speedup
from autotune.core.budget import Stage
from autotune.core.timing import CLIFF, STOCK_RUN, Candidate, TimingHistory
from autotune.recipe.evidence import Interval

LEAST_GAIN = 1.02  # Less is not worth a patch, and is within what identical plans differ by.
_PROOF, _PROVEN_GAIN = 0.99, 1.01  # To patch a model, this gain must be shown with this confidence.
_SAMPLES_A_BLOCK = 2
_LEAST_ROUNDS, _MOST_ROUNDS, _MOST_PICK_ROUNDS = 5, 24, 8
_LAST_ROUNDS = 4
_NARROW = 1.05  # An interval whose ends are this close needs no more samples.
_SLOW_SAMPLES, _SLOW_SHARE = 2, 0.3  # What a candidate far behind gets: samples, and its share of the stage.
_STALL = 2.0  # A block this much slower than its candidate's usual met another process, and is retaken once.
_FAR_BEHIND = 1.25  # Such a candidate cannot be the best uniform plan, so a few rounds will do.


@dataclass
class Comparison:
    """Fresh timings of the winner, stock and the uniform plans."""

    winner: Candidate
    series: dict[str, list[float]] = field(default_factory=dict)  # Seconds a step, by candidate name.
    bounds: dict[str, float] = field(default_factory=dict)  # Abandoned candidates took longer than this.

    def gain_over(self, name: str, of: str | None = None, confidence: float = 0.95) -> Interval | None:
        mine = self.series.get(of or self.winner.name)
        theirs = self.series.get(name) or ([self.bounds[name]] if name in self.bounds else None)
        if not (mine and theirs):
            return None
        if (shared := min(len(mine), len(theirs))) > _SLOW_SAMPLES:  # Later rounds may have had another pace.
            mine, theirs = mine[:shared], theirs[:shared]
        return speedup(theirs, mine, confidence)

    @property
    def beats_stock(self) -> bool:
        gain = self.gain_over(STOCK_RUN.name, confidence=_PROOF)
        return gain is not None and gain.low > _PROVEN_GAIN and gain.value >= LEAST_GAIN

    @property
    def is_open(self) -> bool:
        """Whether a plan has yet to prove itself against stock."""
        return self.winner != STOCK_RUN and not self.beats_stock


def pick(
    history: TimingHistory, finalists: Mapping[Candidate, float], prior_rounds: float, stage: Stage
) -> Candidate:
    """The simplest finalist within noise of the best.

    They come simplest first, with the seconds expected of each, which count as `prior_rounds` rounds.
    """
    alive = list(finalists)
    series: dict[str, list[float]] = {candidate.name: [] for candidate in alive}
    shuffle = random.Random(0)

    def score(candidate: Candidate) -> float:
        times = [finalists[candidate], *series[candidate.name]]
        return statistics.fmean(list(map(math.log, times)), [prior_rounds] + [1] * (len(times) - 1))

    for done in range(_MOST_PICK_ROUNDS):
        if len(alive) == 1 or not _round(history, alive, series, shuffle, stage):
            break
        leader = min(alive, key=score)
        if done >= 2:
            alive = [c for c in alive if c is leader or speedup(series[c.name], series[leader.name]).low <= 1]
    bar = min(map(score, alive)) + math.log(LEAST_GAIN)
    return next(candidate for candidate in alive if score(candidate) <= bar)


def confirm(
    history: TimingHistory,
    verdict: Comparison,
    baselines: Sequence[Candidate],
    slow: Collection[Candidate],
    stage: Stage,
) -> None:
    """Fill in `verdict`, round by round, so that an interruption keeps what has been measured.

    None of the timings that chose the winner are reused: the luckiest of many looks better than it is.
    A first step can be slow for many reasons, so it counts only for the baselines that the table, too,
    finds `slow`.
    """
    winner = verdict.winner
    everyone = [winner, *(candidate for candidate in baselines if candidate.name != winner.name)]
    completed = [candidate for candidate in everyone if history.warm_ups[candidate.key].completed]
    cliff = CLIFF * min(map(history.seconds, completed))
    allowance = _SLOW_SHARE * stage.left
    close = []
    for candidate in everyone:
        if candidate not in completed:
            verdict.bounds[candidate.name] = history.seconds(candidate)
            continue
        taken: list[float] = []
        behind = candidate is not winner and candidate in slow
        while behind and len(taken) < _SLOW_SAMPLES and cliff <= history.seconds(candidate) < allowance:
            taken += history.sample(candidate, 1, settle=False)
            allowance -= taken[-1]
        if behind and history.seconds(candidate) >= cliff:
            verdict.series[candidate.name] = taken or [history.seconds(candidate)]
        else:
            close.append(candidate)
    _race(history, verdict, close, stage)
    if winner.name not in verdict.series and STOCK_RUN not in close:
        # No round fitted. The winner's first step, the slowest it takes, can still beat a stock far behind.
        verdict.series[winner.name] = [history.warm_ups[winner.key].seconds]


def _race(history: TimingHistory, verdict: Comparison, close: list[Candidate], stage: Stage) -> None:
    winner, series = verdict.winner, verdict.series
    for candidate in close:  # A watched first step is a poor guide to how many rounds will fit.
        doubtful = history.seconds(candidate) > CLIFF * history.seconds(winner)
        if doubtful and candidate.key not in history.samples and stage.allows():
            history.sample(candidate, 1, settle=False)
    if not stage.allows(2 * _round_seconds(history, close, 1)):  # Only stock can decide whether to patch.
        close = [candidate for candidate in close if candidate in (winner, STOCK_RUN)]
    count = _SAMPLES_A_BLOCK if stage.allows(2 * _LEAST_ROUNDS * _round_seconds(history, close)) else 1
    shuffle = random.Random(1)
    for done in range(1, _MOST_ROUNDS + 1):
        # While it is open whether to patch at all, the last rounds go to that question.
        ending = done >= _LEAST_ROUNDS and not stage.allows(
            _LAST_ROUNDS * _round_seconds(history, close, count)
        )
        if ending and STOCK_RUN in close and verdict.is_open:
            close = [winner, STOCK_RUN]
        if not _round(history, close, series, shuffle, stage, count):
            break
        gains = {c.name: speedup(series[c.name], series[winner.name]) for c in close if c is not winner}
        if done >= _LEAST_ROUNDS and all(gain.high / gain.low < _NARROW for gain in gains.values()):
            break
        if done >= 2 and gains:
            bar = _FAR_BEHIND * max(min(series[winner.name]), min(min(series[name]) for name in gains))
            needed = [STOCK_RUN] if verdict.is_open else []
            close = [c for c in close if min(series[c.name]) < bar or c in needed]


def _round_seconds(
    history: TimingHistory, candidates: Sequence[Candidate], count: int = _SAMPLES_A_BLOCK
) -> float:
    return sum(history.block_seconds(candidate, count) for candidate in candidates)


def _round(
    history: TimingHistory,
    candidates: Sequence[Candidate],
    series: dict[str, list[float]],
    shuffle: random.Random,
    stage: Stage,
    count: int = _SAMPLES_A_BLOCK,
) -> bool:
    """Add one time to each candidate's series, or to none if the stage cannot hold the whole round."""
    if not stage.allows(_round_seconds(history, candidates, count)):
        return False
    times = {}
    # A fixed rotation would favour some plans: they evict each other's cached primitives.
    for candidate in shuffle.sample(list(candidates), len(candidates)):
        if not stage.allows():
            return False
        usual = history.seconds(candidate)
        taken = history.sample(candidate, count)
        if max(taken) > _STALL * usual and stage.allows(history.block_seconds(candidate, count)):
            taken = history.sample(candidate, count)
        times[candidate.name] = statistics.geometric_mean(taken)
    for name, seconds in times.items():
        series.setdefault(name, []).append(seconds)
    return True
