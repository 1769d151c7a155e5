"""The stages in order: trace, first plan, check, confirm, measure, search, check, confirm, recipe."""

from autotune.pipeline.api import tune
from autotune.pipeline.tuner import tune_example

__all__ = ["tune", "tune_example"]
