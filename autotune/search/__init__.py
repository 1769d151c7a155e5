"""From the table of costs to a few finalists."""

from autotune.search.changes import Change, uncertain_choices
from autotune.search.cost_model import CostModel
from autotune.search.solver import solve
from autotune.search.study import Search

__all__ = ["Change", "CostModel", "Search", "solve", "uncertain_choices"]
