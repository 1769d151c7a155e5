"""Time stock and a plan under `torch.compile`."""

from autotune.compiled.calls import runs_compiled
from autotune.compiled.timing import CompiledComparison, compare_compiled

__all__ = ["CompiledComparison", "compare_compiled", "runs_compiled"]
