"""Check that a plan computes what stock computes."""

from autotune.accuracy.checker import AccuracyChecker
from autotune.accuracy.layer_call import FP16_LIMIT, LayerCall
from autotune.accuracy.model import ModelFault

__all__ = ["FP16_LIMIT", "AccuracyChecker", "LayerCall", "ModelFault"]
