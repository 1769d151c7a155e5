"""From the table of costs to a few finalists."""

from autotune.search.cost_model import CostModel
from autotune.search.solver import greedy, solve
from autotune.search.study import Search

__all__ = ["CostModel", "Search", "greedy", "solve"]
