"""Estimates with 95% intervals. Timing noise is multiplicative, so everything is averaged as logarithms."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import stats


@dataclass(frozen=True)
class Estimate:
    """A value and its interval. The ends are None where the samples do not support one."""

    value: float
    low: float | None = None
    high: float | None = None

    def overlaps(self, other: "Estimate") -> bool:
        lows = (self.low or self.value, other.low or other.value)
        highs = (self.high or self.value, other.high or other.value)
        return max(lows) <= min(highs)

    def text(self, digits: int = 2, unit: str = "x") -> str:
        ends = "" if self.low is None else f" [{self.low:.{digits}f}, {self.high:.{digits}f}]"
        return f"{self.value:.{digits}f}{unit}{ends}"


def typical(samples: Sequence[float]) -> Estimate:
    """The geometric mean with Student's interval."""
    return geometric_mean([samples])


def geometric_mean(groups: Sequence[Sequence[float]]) -> Estimate:
    """The geometric mean of independent groups, each with equal weight.

    The interval covers the noise within the groups, not the choice of groups.
    """
    logs = [np.log(group) for group in groups]
    mean = np.mean([x.mean() for x in logs])
    fewest = min(map(len, logs))
    if fewest < 2:
        return Estimate(float(np.exp(mean)))
    error = np.sqrt(sum(x.var(ddof=1) / len(x) for x in logs)) / len(logs)
    half = stats.t.ppf(0.975, fewest - 1) * error
    return Estimate(*(float(np.exp(x)) for x in (mean, mean - half, mean + half)))


def paired_ratios(baseline: Sequence[float], candidate: Sequence[float]) -> list[float]:
    """The candidate's speed-up in each round. Drift that both saw cancels."""
    return [base / own for base, own in zip(baseline, candidate, strict=True)]
