"""From the table of costs to a few finalists."""

from autotune.search.problem import Problem
from autotune.search.solver import greedy, solve
from autotune.search.study import Search

__all__ = ["Problem", "Search", "greedy", "solve"]
