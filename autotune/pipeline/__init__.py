"""The stages in order: trace, measure, search, confirm, recipe."""

from autotune.pipeline.api import tune, tune_example

__all__ = ["tune", "tune_example"]
