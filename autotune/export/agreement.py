"""Compares what ONNX Runtime computed with what PyTorch did."""

import math
from collections.abc import Sequence

import numpy as np

from autotune.errors import AutotuneError


def relative_error(actual: np.ndarray, expected: np.ndarray, order: float = 2) -> float:
    """The norm of the difference over the norm of `expected`. Infinities must match exactly."""
    if actual.shape != expected.shape:
        return math.inf
    actual, expected = (array.astype(np.float64).ravel() for array in (actual, expected))
    finite = np.isfinite(expected)
    if not finite.all():
        if not np.array_equal(actual[~finite], expected[~finite], equal_nan=True):
            return math.inf
        actual, expected = actual[finite], expected[finite]
    if np.array_equal(actual, expected):
        return 0.0
    difference, size = (float(np.linalg.norm(array, order)) for array in (actual - expected, expected))
    return difference / size if size and math.isfinite(difference) else math.inf


def require_agreement(
    actual: Sequence[np.ndarray], expected: Sequence[np.ndarray], tolerance: float
) -> float:
    """The worst output's error, by the stricter of the 2-norm and the maximum norm."""
    errors = [
        max(relative_error(ours, theirs), relative_error(ours, theirs, math.inf))
        for ours, theirs in zip(actual, expected, strict=True)
    ]
    worst = max(errors)
    if worst > tolerance:
        raise AutotuneError(
            f"ONNX Runtime disagrees with PyTorch on output {errors.index(worst)}: relative error "
            f"{worst:.2g}, tolerance {tolerance:g}. Nothing was written. Check that the model is not random "
            "in eval mode, keep more of an fp16 export in fp32 with --block, or raise --tolerance"
        )
    return worst
