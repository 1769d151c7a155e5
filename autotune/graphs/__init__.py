"""Replay a network's forward and backward passes as CUDA graphs, inside an ordinary training loop."""

from autotune.graphs.backend import available, idle_pool_bytes
from autotune.graphs.network import WARM_UP_STEPS, GraphedNetwork
from autotune.graphs.variant import make_room, making_room

__all__ = ["WARM_UP_STEPS", "GraphedNetwork", "available", "idle_pool_bytes", "make_room", "making_room"]
