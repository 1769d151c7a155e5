"""The time that each choice takes, asked of the device."""

from autotune.measure.cache import Cache
from autotune.measure.costs import measure_costs

__all__ = ["Cache", "measure_costs"]
