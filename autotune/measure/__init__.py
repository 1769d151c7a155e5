"""The time and the error of each choice, asked of the device."""

from autotune.measure.accuracy import Auditor
from autotune.measure.cache import Cache
from autotune.measure.costs import measure_costs

__all__ = ["Auditor", "Cache", "measure_costs"]
