"""From a recording to the graph of its layers and the dataflow between them."""

from autotune.trace.build import build_graph
from autotune.trace.record import forward_passes

__all__ = ["build_graph", "forward_passes"]
