"""Pick one finalist, and measure its gain afresh."""

from autotune.confirm.compare import Baselines, Comparison, compare, pick

__all__ = ["Baselines", "Comparison", "compare", "pick"]
