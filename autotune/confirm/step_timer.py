"""Time whole steps of the real model under a plan or under the global switches."""

import contextlib
import math
import statistics
from collections.abc import Callable, Iterator
from typing import TypeVar

import torch
from torch import nn

from autotune import graphs
from autotune.core import policy
from autotune.core.timing import TOO_LARGE, Candidate, StepFailed, Times, WarmUp
from autotune.kernels import compiling_ahead
from autotune.measure.compiling import OutOfTime, compiling_within
from autotune.patch import weights
from autotune.patch.install import install, uninstall
from autotune.patch.placement import Placement
from autotune.replay.guard import StepGuard, TooLarge, TooSlow
from autotune.replay.replayer import Replayer
from autotune.torch_utils.device import DeviceLost
from autotune.torch_utils.tensors import is_dense, layout_of, memory_format

T = TypeVar("T")


class ModelStepTimer:
    """The `StepTimer` for a real model. Use it only inside `isolated_state`."""

    def __init__(self, replayer: Replayer, placement: Placement, convert_weights: bool) -> None:
        self._replayer, self._placement, self._convert_weights = replayer, placement, convert_weights
        self._device = replayer.device
        self.queues_work = self._device.queues_work
        modules = replayer.modules.values()
        state = {
            id(t): t for module in modules for t in (*module._parameters.values(), *module._buffers.values())
        }
        tensors = [t for t in state.values() if t is not None and not nn.parameter.is_lazy(t)]
        self._resident = sum(tensor.nbytes for tensor in tensors)
        self._weights = [
            tensor for tensor in tensors if isinstance(tensor, nn.Parameter) and tensor.dim() in (4, 5)
        ]

    def warm_up(self, candidate: Candidate, limit: float, max_bytes: float) -> WarmUp:
        device, start = self._device, self._device.clock()
        # On a GPU the first step also holds the workspaces of cuDNN's search, so its memory does not count.
        max_bytes = math.inf if self.queues_work else max_bytes
        guard = StepGuard(
            device, limit, max_bytes, self._resident, {weight.shape for weight in self._weights}
        )
        try:
            with self._running(candidate):
                with compiling_within(lambda: guard.seconds_left, device) as compiling:
                    seconds = device.time(lambda: self._first_step(guard))
                seconds -= sum(spent for spent in compiling if spent < seconds)
                if self.queues_work:
                    self._capture(candidate)
                    device.reset_peak()
                    seconds = device.time(self._replayer.step)
                # A replayed graph allocates nothing, so the allocator's peak misses its pool.
                peak = guard.peak_bytes + graphs.idle_pool_bytes()
                return WarmUp(seconds, peak_bytes=peak, conversions=guard.conversions)
        except (TooSlow, OutOfTime):
            return WarmUp(device.clock() - start, abandoned=True)
        except TooLarge:
            failure = TOO_LARGE
        except DeviceLost:
            raise
        except Exception as error:
            failure = device.recover(error)
        device.release_memory()  # Only now has the failed step let go of its tensors.
        return WarmUp(device.clock() - start, failure=failure)

    def _first_step(self, guard: StepGuard) -> None:
        """Triton programs compile in the background, while cuDNN searches for its algorithms."""
        with compiling_ahead() as ahead:
            try:
                with guard:
                    self._replayer.step()
            except Exception as error:
                # Skipped launches leave zeros, on which a model's own code may stumble.
                if isinstance(error, TooSlow) or not ahead.skipped:
                    raise
            if not ahead.wait(guard.seconds_left):
                raise TooSlow
        if ahead.skipped:
            self._replayer.step()

    def _capture(self, candidate: Candidate) -> None:
        """Graphs last only as long as their patch, and are captured in its first few steps."""
        for _ in range(graphs.WARM_UP_STEPS if candidate.plan and candidate.plan.cuda_graphs else 0):
            self._replayer.step()

    def sample(self, candidate: Candidate, steps: int, settle: bool) -> float:
        device, step = self._device, self._replayer.step

        def block() -> None:
            for _ in range(steps):
                step()

        def measure() -> float:
            if self.queues_work:  # Waiting after each step would lose the overlap of host and device.
                return device.time(block) / steps
            return statistics.median(device.time(step) for _ in range(steps))

        return self._measured(candidate, measure, settle)

    def time_apart(self, candidate: Candidate) -> Times:
        def measure() -> Times:
            runs = [self._device.time_apart(lambda: self._replayer.step) for _ in range(policy.OP_REPEATS)]
            return Times(*map(statistics.median, zip(*runs, strict=True)))

        return self._measured(candidate, measure, settle=True)

    def _measured(self, candidate: Candidate, measure: Callable[[], T], settle: bool) -> T:
        """The candidate has run before, so a failure is most likely fragmentation and gets one more try."""
        for _ in range(2):
            try:
                with self._running(candidate):
                    self._capture(candidate)
                    if settle:  # Plans evict each other from the backends' caches.
                        self._replayer.step()
                    return measure()
            except RuntimeError as error:
                reason = self._device.recover(error)
            self._device.release_memory()
        raise StepFailed(f"A step that ran once failed when it was timed ({candidate.name}): {reason}")

    @contextlib.contextmanager
    def _running(self, candidate: Candidate) -> Iterator[None]:
        replayer, trace, modules = self._replayer, self._placement.trace, self._placement.modules
        with contextlib.ExitStack() as stack:
            if candidate.switches:
                layout, precision = candidate.switches
                stack.enter_context(replayer.switched(layout, precision))
                stack.enter_context(_stored_as(self._weights, layout))
            elif candidate.plan:
                if self._convert_weights or candidate.converts_weights:
                    layers = weights.to_convert(modules, trace, candidate.plan)
                    stack.enter_context(
                        _stored_as([layer.get_parameter("weight") for layer in layers], "nhwc")
                    )
                stack.callback(uninstall, replayer.modules.values())
                install(modules, trace, candidate.plan, self._device.torch.type)
            yield


@contextlib.contextmanager
def _stored_as(aliases: list[nn.Parameter], layout: str) -> Iterator[None]:
    """Rearrange weights within their own memory, since a full device has no room for a second copy."""
    originals = []
    try:
        for alias in aliases:
            if layout_of(alias) != layout and is_dense(alias):
                original = alias.data
                moved = original.clone(memory_format=memory_format(layout, alias.dim()))
                originals.append((alias, original))
                if original.is_cpu and original.is_shared():  # Another process may be reading it.
                    alias.data = moved
                else:
                    alias.data = original.as_strided(moved.shape, moved.stride()).copy_(moved)
        yield
    finally:
        for alias, original in reversed(originals):
            with torch.no_grad():
                original.copy_(alias.data.clone())
            alias.data = original
