"""Time whole steps of a recording under a plan or under the global switches."""

import contextlib
import math
import statistics
from collections.abc import Callable, Iterator
from typing import TypeVar

from autotune import graphs
from autotune.core import policy
from autotune.core.timing import TOO_LARGE, Candidate, StepFailed, Times, WarmUp
from autotune.kernels import compiling_ahead
from autotune.measure.compiling import OutOfTime, compiling_within
from autotune.patch.placement import Placement
from autotune.recording import Player
from autotune.recording.graphed import AsGraphs
from autotune.recording.guard import StepGuard, TooLarge, TooSlow
from autotune.torch_utils.device import DeviceLost, Work

T = TypeVar("T")


class ModelStepTimer:
    """The `StepTimer` for a recorded step."""

    def __init__(self, player: Player, placement: Placement, convert_weights: bool) -> None:
        self._player, self._placement, self._convert_weights = player, placement, convert_weights
        self._device = player.device
        self.queues_work = self._device.queues_work
        constants = player.recording.constants
        self._resident = sum(x.numel() * x.element_size() for x in player.constants.values())
        self._weight_shapes = {constant.data.shape for constant in constants.values() if constant.owner}
        self._copied_bytes = 0  # Those of the candidate that is running.
        self._graphed: dict[object, Player] = {}  # Capturing takes long, so the latest graphs are kept.

    def warm_up(self, candidate: Candidate, limit: float, max_bytes: float) -> WarmUp:
        device, start = self._device, self._device.clock()
        self.close()
        # On a GPU the first step also holds the workspaces of cuDNN's search, so its memory does not count.
        max_bytes = math.inf if self.queues_work else max_bytes
        try:
            with self._running(candidate) as step:
                guard = StepGuard(device, limit, max_bytes, self._resident, self._weight_shapes)
                with compiling_within(lambda: guard.seconds_left, device) as compiling:
                    seconds = device.time(lambda: self._first_step(step, guard))
                seconds -= sum(spent for spent in compiling if spent < seconds)
                peak = guard.peak_bytes
                if self.queues_work:
                    self._capture(candidate, step)
                    device.reset_peak()
                    seconds = device.time(step)
                    # A replayed graph allocates nothing, so the allocator's peak misses its pool.
                    peak = guard.peak_bytes + graphs.idle_pool_bytes() - self._copied_bytes
                return WarmUp(seconds, peak_bytes=peak, conversions=guard.conversions)
        except (TooSlow, OutOfTime):
            return WarmUp(device.clock() - start, abandoned=True)
        except TooLarge:
            failure = TOO_LARGE
        except DeviceLost:
            raise
        except Exception as error:
            failure = device.recover(error)
        self.close()
        device.release_memory()  # Only now has the failed step let go of its tensors.
        return WarmUp(device.clock() - start, failure=failure)

    def _first_step(self, step: Work, guard: StepGuard) -> None:
        """Triton programs compile in the background, while cuDNN searches for its algorithms."""
        with compiling_ahead() as ahead:
            with guard:
                step()
            if not ahead.wait(guard.seconds_left):
                raise TooSlow
        if ahead.skipped:
            step()

    def _capture(self, candidate: Candidate, step: Work) -> None:
        """Graphs are captured in their first few steps."""
        for _ in range(graphs.WARM_UP_STEPS if candidate.plan and candidate.plan.cuda_graphs else 0):
            step()

    def sample(self, candidate: Candidate, steps: int, settle: bool) -> float:
        def measure(step: Work) -> float:
            def block() -> None:
                for _ in range(steps):
                    step()

            if self.queues_work:  # Waiting after each step would lose the overlap of host and device.
                return self._device.time(block) / steps
            return statistics.median(self._device.time(step) for _ in range(steps))

        return self._measured(candidate, measure, settle)

    def time_apart(self, candidate: Candidate) -> Times:
        def measure(step: Work) -> Times:
            runs = [self._device.time_apart(lambda: step) for _ in range(policy.OP_REPEATS)]
            return Times(*map(statistics.median, zip(*runs, strict=True)))

        return self._measured(candidate, measure, settle=True)

    def close(self) -> None:
        while self._graphed:
            player = self._graphed.popitem()[1]
            assert isinstance(player.observer, AsGraphs)
            player.observer.release()
            player.close()

    def _measured(self, candidate: Candidate, measure: Callable[[Work], T], settle: bool) -> T:
        """The candidate has run before, so a failure is most likely fragmentation and gets one more try."""
        for _ in range(2):
            try:
                is_captured = candidate.key in self._graphed
                with self._running(candidate) as step:
                    if not is_captured:
                        self._capture(candidate, step)
                    if settle:  # Plans evict each other from the backends' caches.
                        step()
                    return measure(step)
            except RuntimeError as error:
                reason = self._device.recover(error)
            self.close()
            self._device.release_memory()
        raise StepFailed(f"A step that ran once failed when it was timed ({candidate.name}): {reason}")

    @contextlib.contextmanager
    def _running(self, candidate: Candidate) -> Iterator[Work]:
        """Gives the candidate's step."""
        player = self._graphed.get(candidate.key) or self._player_for(candidate)
        self._copied_bytes = player.copied_bytes
        try:
            yield player.step
        finally:
            if candidate.key not in self._graphed:
                player.close()

    def _player_for(self, candidate: Candidate) -> Player:
        if candidate.plan is None:
            return self._player.switched(*candidate.switches) if candidate.switches else self._player
        converts = self._convert_weights or candidate.converts_weights
        player = self._player.under(self._placement, candidate.plan, convert_weights=converts)
        if candidate.plan.cuda_graphs:
            self.close()
            names, networks = player.names_in(self._placement), self._placement.trace.networks
            wanted = {
                (names[each.module], each.method) for each in networks if each.capturable and not each.inner
            }
            player.observer, self._graphed[candidate.key] = AsGraphs(player, wanted), player
        return player
