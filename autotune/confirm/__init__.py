"""Pick one finalist, and measure its gain afresh."""

from autotune.confirm.compare import Comparison, confirm, pick

__all__ = ["Comparison", "confirm", "pick"]
