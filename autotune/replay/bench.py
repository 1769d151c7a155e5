"""Time whole steps of the real model under a plan or under the global switches."""

import contextlib
import math
import statistics
import time
from collections.abc import Iterator

import torch
from torch import nn

from autotune.errors import AutotuneError
from autotune.patch import weights
from autotune.patch.install import install, uninstall
from autotune.patch.placement import Placement
from autotune.replay.player import Player
from autotune.replay.watch import TooLarge, TooSlow, Watch
from autotune.tensors import is_dense, layout_of, memory_format
from autotune.trials import TOO_LARGE, Contender, Rehearsal

# Shorter stretches are mostly timer noise, and on a GPU they lose the overlap of launches and kernels.
_SAMPLE_SECONDS = 0.1
_MOST_STEPS = 10


class ModelBench:
    """Use only while the model is `borrowed`."""

    def __init__(self, player: Player, placement: Placement, convert_weights: bool) -> None:
        self.max_bytes = math.inf
        self._player, self._placement, self._convert_weights = player, placement, convert_weights
        self._device = player.device
        self._step_seconds: dict[object, float] = {}
        modules = player.modules.values()
        state = {
            id(t): t for module in modules for t in (*module._parameters.values(), *module._buffers.values())
        }
        tensors = [t for t in state.values() if t is not None and not nn.parameter.is_lazy(t)]
        self._resident = sum(tensor.nbytes for tensor in tensors)
        self._weights = [
            tensor for tensor in tensors if isinstance(tensor, nn.Parameter) and tensor.dim() in (4, 5)
        ]

    def rehearse(self, contender: Contender, limit: float) -> Rehearsal:
        if self._device.searches_on_first_use():  # The search's workspaces are no part of a step's memory.
            first = self._watched_step(contender, limit, math.inf)
            if not first.completed:
                return first
        return self._watched_step(contender, limit, self.max_bytes)

    def _watched_step(self, contender: Contender, limit: float, max_bytes: float) -> Rehearsal:
        shapes = {weight.shape for weight in self._weights}
        with self._running(contender):
            self._device.synchronize()
            start = time.perf_counter()
            watch = Watch(self._device, limit, max_bytes, self._resident, shapes)
            failure, abandoned = None, False
            try:
                with watch:
                    self._player.step()
                watch.look()
            except TooSlow:
                abandoned = True
            except TooLarge:
                failure = TOO_LARGE
            except AutotuneError:
                raise
            except Exception as error:
                failure = self._device.recover(error)
            seconds = time.perf_counter() - start
        return Rehearsal(seconds, abandoned, failure, watch.peak_bytes, watch.conversions)

    def sample(self, contender: Contender, count: int, *, settle: bool = True) -> list[float]:
        """The contender has run before, so a failure is most likely fragmentation and gets one more try."""
        for _ in range(2):
            try:
                return self._sample(contender, count, settle)
            except RuntimeError as error:
                reason = self._device.recover(error)
        raise AutotuneError(f"A step that ran once failed when it was timed ({contender.name}): {reason}")

    def _sample(self, contender: Contender, count: int, settle: bool) -> list[float]:
        with self._running(contender):
            if settle:  # Plans evict each other from the backends' caches, so the first step does not count.
                self._step_seconds[contender.key] = self._device.time(self._player.step)
            seconds = self._step_seconds.get(contender.key, math.inf)
            steps = max(1, min(_MOST_STEPS, int(_SAMPLE_SECONDS / seconds)))
            return [self._time(steps) for _ in range(count)]

    def _time(self, steps: int) -> float:
        if not self._device.queues_work:
            return statistics.median(self._device.time(self._player.step) for _ in range(steps))

        def block() -> None:
            for _ in range(steps):
                self._player.step()

        return self._device.time(block) / steps

    def sample_seconds(self, step_seconds: float) -> float:
        return max(step_seconds, min(_SAMPLE_SECONDS, _MOST_STEPS * step_seconds))

    @contextlib.contextmanager
    def _running(self, contender: Contender) -> Iterator[None]:
        player, trace, modules = self._player, self._placement.trace, self._placement.modules
        with contextlib.ExitStack() as stack:
            if contender.switches:
                layout, precision = contender.switches
                stack.enter_context(player.switched(layout, precision))
                stack.enter_context(_stored_as(self._weights, layout))
            elif contender.plan:
                if self._convert_weights:
                    layers = weights.to_convert(modules, trace, contender.plan)
                    stack.enter_context(
                        _stored_as([layer.get_parameter("weight") for layer in layers], "nhwc")
                    )
                stack.callback(uninstall, player.modules.values())
                install(modules, trace, contender.plan, self._device.torch.type)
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
