"""Correct the cost model with what whole steps measured."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from autotune.search.cost_model import CONVERSIONS

# How far a category's true cost may be from the table's, as a share of it. Conversions are the least
# certain: timed alone, they work on data that is still in the cache.
_DOUBT, _CONVERSION_DOUBT = 0.3, 0.8
_STEP_NOISE = 0.03
_LEAST_WEIGHT = 0.1


def doubt(category: str) -> float:
    return _CONVERSION_DOUBT if category == CONVERSIONS else _DOUBT


def fit_weights(predicted: Sequence[Counter[str]], measured: Sequence[float]) -> dict[str, float]:
    """A factor for each category: ridge regression towards 1, with a free term for what the table omits."""
    categories = sorted({category for costs in predicted for category in costs})
    if len(measured) < 2:
        return {}
    design = np.array([[costs[category] for category in categories] for costs in predicted])
    residual = np.array(measured) - design.sum(axis=1)
    noise = _STEP_NOISE * np.array(measured)
    spread = np.array([*map(doubt, categories), max(measured)])
    scaled = np.column_stack([design, np.ones(len(measured))]) * spread / noise[:, None]
    shift = np.linalg.solve(scaled.T @ scaled + np.eye(len(spread)), scaled.T @ (residual / noise)) * spread
    return {
        name: max(_LEAST_WEIGHT, 1.0 + float(delta)) for name, delta in zip(categories, shift, strict=False)
    }
