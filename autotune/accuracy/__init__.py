"""Check that a plan computes what stock computes."""

from autotune.accuracy.checker import AccuracyChecker

__all__ = ["AccuracyChecker"]
