"""One kind of call with its captures, and when those may hold memory.

A capture's pool is lost to all other code, also while it is idle. A run that fits the card without graphs
must fit with them, so pools exist only while eager steps would still fit beside them.
"""

import contextlib
import logging
import weakref
from collections.abc import Hashable, Iterator
from typing import Any

import torch
from torch import Tensor

from autotune.graphs import backend
from autotune.graphs.capture import Capture, Roots
from autotune.graphs.state import State
from autotune.torch_utils import private
from autotune.torch_utils.allocator import PeakMeter

logger = logging.getLogger(__name__)

# In steps. A pool and an eager step each take about a quarter more than their tensors, for the gaps between.
_ROOM_TO_CAPTURE = 2.5
_ROOM_FOR_OTHER_CALL = 2.0  # Such a call may run in fp32, where the captured one has 16 bits.
_OPTIMIZER_STATES = 2  # For each parameter. With gradient accumulation they come after the first capture.
_NEGLIGIBLE_SHARE = 0.02  # Pools that hold less of the card than this stay for work of unknown size.
_PAID_OFF = 20  # A capture takes about the time that this many replays save.

_variants: "weakref.WeakSet[Variant]" = weakref.WeakSet()


class Variant:
    """A kind of call: its arguments and settings, and the state of the modules.

    Args:
        meter: Started before the call that was watched. By the next call it has seen one turn of the loop.

    Attributes:
        captures: Several, if calls come before a backward pass.
        refunds: How many captures were freed for lack of room after they had paid off.
    """

    def __init__(
        self, key: Hashable, state: State, arguments: Any, device: torch.device, meter: PeakMeter
    ) -> None:
        self.key, self.state, self.device = key, state, device
        self.last_call = self.refunds = 0
        self.roots: Roots | None = None
        self.captures: list[Capture] = []
        self._elements = max(1, _elements(arguments))
        self._meter: PeakMeter | None = meter
        self._step_bytes = 0
        _variants.add(self)

    def has_room_to_capture(self) -> bool:
        if self._meter is not None:
            self._step_bytes, self._meter = self._meter.above_present(), None
        learned = sum(tensor.nbytes for tensor in self.state.tensors("_parameters") if tensor.requires_grad)
        wanted = _ROOM_TO_CAPTURE * self._step_bytes + _OPTIMIZER_STATES * learned
        return backend.free_bytes(self.device) >= wanted

    def free_idle_captures(self, elements: int | None) -> bool:
        """Free them if a call with so many elements in its arguments, or any work, may need their memory."""
        idle = [capture for capture in self.captures if not capture.lock.locked()]
        if not idle:
            return False
        if elements is None:
            is_short = backend.share_of_pools(self.device) > _NEGLIGIBLE_SHARE
        else:
            wanted = _ROOM_FOR_OTHER_CALL * self._step_bytes * elements / self._elements
            is_short = backend.free_bytes(self.device) < wanted
        if is_short:
            logger.info("Freed %d CUDA graphs, to make room for other work.", len(idle))
            for capture in idle:
                self.captures.remove(capture)
                self.refunds += capture.forwards >= _PAID_OFF
                capture.free_pool()
        return is_short


def make_room(args: Any, kwargs: Any) -> None:
    """Free the idle graphs of all networks, if an eager call with these arguments may need their memory."""
    for variant in list(_variants):
        variant.free_idle_captures(_elements((args, kwargs)))


@contextlib.contextmanager
def making_room() -> Iterator[None]:
    """Free the idle graphs for work of unknown size, such as validation. Later calls capture them again."""
    freed = [variant.free_idle_captures(None) for variant in list(_variants)]
    yield
    if any(freed):  # The next batch would settle in one of that work's segments, and keep it from the pools.
        torch.cuda.empty_cache()


def _elements(arguments: Any) -> int:
    return sum(leaf.numel() for leaf in private.tree_leaves(arguments) if isinstance(leaf, Tensor))
