"""From a recording to the graph of its layers and the dataflow between them."""

from autotune.recording.graph.build import build_graph
from autotune.recording.graph.forward import forward_passes

__all__ = ["build_graph", "forward_passes"]
