"""Whether a layer's input is close enough to the tuned ones for the timings to carry over."""

import math
from collections.abc import Iterable, Sequence

_NEAR = 1.5  # A ratio between numbers of elements. Clips and padded batches vary by less than this.


def is_near(shape: Sequence[int], tuned: Iterable[str]) -> bool:
    """`tuned` holds shapes as a recipe writes them, such as 16x3x160x160."""
    sizes = [math.prod(int(size) for size in text.split("x") if size.isdecimal()) for text in tuned]
    return not sizes or min(sizes) / _NEAR <= math.prod(shape) <= max(sizes) * _NEAR
