"""Confidence intervals for times and their ratios.

Noise multiplies, so all of this works on logarithms. A busy machine adds rare long stalls, so means are
trimmed, with Tukey and McLaughlin's interval.
"""

import math
import statistics
from collections.abc import Sequence

from scipy.special import stdtrit

from autotune.recipe.evidence import Interval

TRIMMED_SHARE = 0.15  # A busy machine adds rare long stalls, so means leave out this share at each end.
ASSUMED_NOISE = 0.1  # A time that was taken only once or twice is taken to be this uncertain.


def time_interval(seconds: Sequence[float]) -> Interval:
    """In milliseconds, at 95%."""
    return _interval(*_estimate([math.log(1000 * value) for value in seconds]), 0.95)


def speedup(baseline: Sequence[float], candidate: Sequence[float], confidence: float = 0.95) -> Interval:
    """How many times faster `candidate` is. Equally long series are paired by round, which cancels drift."""
    a, b = ([math.log(value) for value in series] for series in (baseline, candidate))
    if len(a) == len(b) > 2:
        return _interval(*_estimate([x - y for x, y in zip(a, b, strict=True)]), confidence)
    # A slow candidate gets few samples, so pool the relative noise of both.
    freedom = len(a) + len(b) - 2
    squares = sum((value - statistics.fmean(series)) ** 2 for series in (a, b) for value in series)
    noise = math.sqrt(squares / freedom) if freedom else 0.0
    error = (noise if freedom > 2 else max(noise, ASSUMED_NOISE)) * math.sqrt(1 / len(a) + 1 / len(b))
    return _interval(
        _estimate(a)[0] - _estimate(b)[0], error, freedom if freedom > 2 else math.inf, confidence
    )


def _estimate(logs: Sequence[float]) -> tuple[float, float, float]:
    """The trimmed mean, its standard error and the degrees of freedom."""
    count = len(logs)
    if count < 3:
        return (
            statistics.fmean(logs),
            max(ASSUMED_NOISE, max(logs) - min(logs)) / math.sqrt(count),
            math.inf,
        )
    cut = int(TRIMMED_SHARE * count)
    kept = sorted(logs)[cut : count - cut]
    winsorised = [kept[0]] * cut + kept + [kept[-1]] * cut
    error = math.sqrt(statistics.variance(winsorised) * (count - 1) / (len(kept) * (len(kept) - 1)))
    return statistics.fmean(kept), error, len(kept) - 1


def _interval(centre: float, error: float, freedom: float, confidence: float) -> Interval:
    reach = float(stdtrit(min(freedom, 1e6), (1 + confidence) / 2)) * error
    value, low, high = (float(f"{math.exp(x):.4g}") for x in (centre, centre - reach, centre + reach))
    return Interval(value=value, low=low, high=high)
