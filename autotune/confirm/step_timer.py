"""Time whole steps of the real model under a plan or under the global switches."""

import contextlib
import math
import statistics
import time
from collections.abc import Iterator

import torch
from torch import nn

from autotune.core.timing import TOO_LARGE, Candidate, WarmUp
from autotune.errors import AutotuneError
from autotune.patch import weights
from autotune.patch.install import install, uninstall
from autotune.patch.placement import Placement
from autotune.replay.guard import StepGuard, TooLarge, TooSlow
from autotune.replay.replayer import Replayer
from autotune.torch_utils.tensors import is_dense, layout_of, memory_format

# Shorter stretches are mostly timer noise, and on a GPU they lose the overlap of launches and kernels.
_SAMPLE_SECONDS = 0.1
_MOST_STEPS = 10


class ModelStepTimer:
    """Use only while the model is `isolated_state`."""

    def __init__(self, replayer: Replayer, placement: Placement, convert_weights: bool) -> None:
        self.max_bytes = math.inf
        self._replayer, self._placement, self._convert_weights = replayer, placement, convert_weights
        self._device = replayer.device
        self._step_seconds: dict[object, float] = {}
        modules = replayer.modules.values()
        state = {
            id(t): t for module in modules for t in (*module._parameters.values(), *module._buffers.values())
        }
        tensors = [t for t in state.values() if t is not None and not nn.parameter.is_lazy(t)]
        self._resident = sum(tensor.nbytes for tensor in tensors)
        self._weights = [
            tensor for tensor in tensors if isinstance(tensor, nn.Parameter) and tensor.dim() in (4, 5)
        ]

    def warm_up(self, candidate: Candidate, limit: float) -> WarmUp:
        if self._device.searches_on_first_use():  # The search's workspaces are no part of a step's memory.
            first = self._watched_step(candidate, limit, math.inf)
            if not first.completed:
                return first
        return self._watched_step(candidate, limit, self.max_bytes)

    def _watched_step(self, candidate: Candidate, limit: float, max_bytes: float) -> WarmUp:
        shapes = {weight.shape for weight in self._weights}
        with self._running(candidate):
            self._device.synchronize()
            start = time.perf_counter()
            watch = StepGuard(self._device, limit, max_bytes, self._resident, shapes)
            failure, abandoned = None, False
            try:
                with watch:
                    self._replayer.step()
                watch.look()
            except TooSlow:
                abandoned = True
            except TooLarge:
                failure = TOO_LARGE
            except AutotuneError:
                raise
            except Exception as error:
                failure = str(self._device.recover(error))
            seconds = time.perf_counter() - start
        return WarmUp(seconds, abandoned, failure, watch.peak_bytes, watch.conversions)

    def sample(self, candidate: Candidate, count: int, *, settle: bool = True) -> list[float]:
        """The candidate has run before, so a failure is most likely fragmentation and gets one more try."""
        for _ in range(2):
            try:
                return self._sample(candidate, count, settle)
            except RuntimeError as error:
                reason = str(self._device.recover(error))
        raise AutotuneError(f"A step that ran once failed when it was timed ({candidate.name}): {reason}")

    def _sample(self, candidate: Candidate, count: int, settle: bool) -> list[float]:
        with self._running(candidate):
            if settle:  # Plans evict each other from the backends' caches, so the first step does not count.
                self._step_seconds[candidate.key] = self._device.time(self._replayer.step)
            seconds = self._step_seconds.get(candidate.key, math.inf)
            steps = max(1, min(_MOST_STEPS, int(_SAMPLE_SECONDS / seconds)))
            return [self._time(steps) for _ in range(count)]

    def _time(self, steps: int) -> float:
        if not self._device.queues_work:
            return statistics.median(self._device.time(self._replayer.step) for _ in range(steps))

        def block() -> None:
            for _ in range(steps):
                self._replayer.step()

        return self._device.time(block) / steps

    def sample_seconds(self, step_seconds: float) -> float:
        return max(step_seconds, min(_SAMPLE_SECONDS, _MOST_STEPS * step_seconds))

    @contextlib.contextmanager
    def _running(self, candidate: Candidate) -> Iterator[None]:
        replayer, trace, modules = self._replayer, self._placement.trace, self._placement.modules
        with contextlib.ExitStack() as stack:
            if candidate.switches:
                layout, precision = candidate.switches
                stack.enter_context(replayer.switched(layout, precision))
                stack.enter_context(_stored_as(self._weights, layout))
            elif candidate.plan:
                if self._convert_weights:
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
