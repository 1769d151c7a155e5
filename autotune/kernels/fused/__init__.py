"""A norm, or none, and the chain of pointwise ops after it, in the fewest passes over NHWC data.

A call goes from `function.py` to a `plan.py`, which allocates the results and launches the `passes.py`.
Those are formulas, from which `gpu/` generates Triton programs and `cpu/` Numba functions.
"""

from autotune.kernels.fused.function import Begun, begin, run, takes, try_run
from autotune.kernels.fused.problem import MOST_STEPS, extent_of

__all__ = ["MOST_STEPS", "Begun", "begin", "extent_of", "run", "takes", "try_run"]
