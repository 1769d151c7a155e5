"""From one real step to the calls that can be replayed and the dataflow within them."""

from autotune.trace.build import build_graph
from autotune.trace.capture import Capture
from autotune.trace.record import Recorder

__all__ = ["Capture", "Recorder", "build_graph"]
