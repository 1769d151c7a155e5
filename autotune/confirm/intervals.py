"""Confidence intervals for times and their ratios. Noise multiplies, so all work on logarithms."""

import math
import statistics
from collections.abc import Sequence

from scipy.special import stdtrit

from autotune.recipe.schema import Interval

_ASSUMED_NOISE = 0.1  # Of a time that was taken only once.


def time_interval(seconds: Sequence[float]) -> Interval:
    """In milliseconds."""
    logs = [math.log(1000 * value) for value in seconds]
    return _interval(statistics.fmean(logs), *_uncertainty(logs))


def speedup(baseline: Sequence[float], candidate: Sequence[float]) -> Interval:
    """How many times faster `candidate` is. Equally long series are paired by round, which cancels drift."""
    a, b = ([math.log(value) for value in series] for series in (baseline, candidate))
    difference = statistics.fmean(a) - statistics.fmean(b)
    if len(a) == len(b) > 2:
        return _interval(difference, *_uncertainty([x - y for x, y in zip(a, b, strict=True)]))
    # A slow contender gets few samples, so pool the relative noise of both.
    freedom = len(a) + len(b) - 2
    if freedom < 2:
        return _interval(difference, _ASSUMED_NOISE * math.sqrt(1 / len(a) + 1 / len(b)), math.inf)
    squares = sum((value - statistics.fmean(series)) ** 2 for series in (a, b) for value in series)
    return _interval(difference, math.sqrt(squares / freedom * (1 / len(a) + 1 / len(b))), freedom)


def _uncertainty(logs: Sequence[float]) -> tuple[float, float]:
    """The standard error and its degrees of freedom."""
    if len(logs) < 3:
        spread = max(_ASSUMED_NOISE, max(logs) - min(logs))
        return spread / math.sqrt(len(logs)), math.inf
    return statistics.stdev(logs) / math.sqrt(len(logs)), len(logs) - 1


def _interval(centre: float, error: float, freedom: float) -> Interval:
    reach = float(stdtrit(min(freedom, 1e6), 0.975)) * error
    value, low, high = (float(f"{math.exp(x):.4g}") for x in (centre, centre - reach, centre + reach))
    return Interval(value=value, low=low, high=high)
