"""The ops that compute each element by itself, and that a fused kernel can therefore absorb."""

from autotune.pointwise.row import Pointwise
from autotune.pointwise.steps import SPELLINGS, Step, match
from autotune.pointwise.table import OPS

__all__ = ["OPS", "SPELLINGS", "Pointwise", "Step", "match"]
