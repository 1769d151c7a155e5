"""Measure what CUDA's caching allocator holds, and put its cache back as it was."""

import contextlib
import weakref
from collections import Counter
from collections.abc import Iterator

import torch

_LARGEST_SMALL_REQUEST = 2**20  # The allocator serves requests up to this size from segments of their own.

_meters: "weakref.WeakSet[PeakMeter]" = weakref.WeakSet()


class PeakMeter:
    """The most bytes that were allocated since it was made.

    The allocator keeps one peak, which a new meter has to reset. It hands that peak to the older ones first.
    """

    def __init__(self, device: torch.device) -> None:
        for meter in _meters:
            meter.read()
        torch.cuda.reset_peak_memory_stats(device)
        self._device, self._peak = device, 0
        _meters.add(self)

    def read(self) -> int:
        self._peak = max(self._peak, torch.cuda.max_memory_allocated(self._device))
        return self._peak

    def above_present(self) -> int:
        """How far the peak lay above what is allocated now."""
        return self.read() - torch.cuda.memory_allocated(self._device)


@contextlib.contextmanager
def keeping_cache(device: torch.device) -> Iterator[None]:
    """After this block, the allocator has the same unused segments as before it.

    On a nearly full card, whether a step fits depends on how the cache is cut up. The cut that the loop's own
    steps have made is known to serve them. One that other work has left is not, nor is an empty cache.
    """
    before = _unused_segments(device)
    try:
        yield
    finally:
        # On a lost device, or where another process has taken the memory, the cache stays as it is.
        with contextlib.suppress(RuntimeError):
            torch.cuda.empty_cache()
            _reserve(before, device)


def _unused_segments(device: torch.device) -> Counter[tuple[int, bool]]:
    """The size of each, and whether it serves small requests. Expandable segments do not fragment."""
    if torch.cuda.get_allocator_backend() != "native":
        return Counter()
    stream = torch.cuda.current_stream(device)
    return Counter(
        (segment["total_size"], segment["segment_type"] == "small")
        for segment in torch.cuda.memory_snapshot()
        if (segment["device"], segment["stream"]) == (stream.device_index, stream.cuda_stream)
        and not (segment["active_size"] or segment["is_expandable"] or any(segment["segment_pool_id"]))
    )


def _reserve(segments: Counter[tuple[int, bool]], device: torch.device) -> None:
    held = []
    for size, is_small in sorted(segments.elements(), reverse=True):
        reserved = torch.cuda.memory_reserved(device)
        # The gaps in segments that are in use fill up first. Only then does a request make a new one.
        while torch.cuda.memory_reserved(device) == reserved:
            request = _LARGEST_SMALL_REQUEST if is_small else size
            held.append(torch.empty(request, dtype=torch.uint8, device=device))
