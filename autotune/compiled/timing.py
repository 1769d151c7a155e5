"""Compile stock and a plan, and time them against each other."""

import contextlib
import logging
import math
from collections.abc import Iterator
from dataclasses import dataclass

from torch import nn

from autotune.compiled.calls import compiled_caller, compiling
from autotune.confirm import Baselines, Comparison, compare
from autotune.confirm.step_timer import ModelStepTimer
from autotune.core import policy
from autotune.core.budget import Budget, Progress
from autotune.core.timing import STOCK_RUN, Candidate, StepFailed, TimingHistory, WarmUp
from autotune.patch import weights
from autotune.patch.install import install, uninstall
from autotune.patch.placement import Placement
from autotune.recording import Player
from autotune.recording.live import Caller, live_calls
from autotune.torch_utils.device import DeviceLost, Work
from autotune.torch_utils.tensors import memory_format

log = logging.getLogger(__name__)

_FIRST_STEPS = 3  # One compiles. With mode="reduce-overhead", the next two warm up and record its graphs.


@dataclass(frozen=True)
class CompiledComparison:
    """Paired timings under the compiler, and a sentence for each thing that failed there."""

    comparison: Comparison
    history: TimingHistory
    compile_seconds: dict[Candidate, float]
    failures: list[str]


def compare_compiled(
    model: nn.Module,
    player: Player,
    placement: Placement,
    candidate: Candidate,
    *,
    convert_weights: bool,
    seconds: float,
    progress: Progress | None = None,
) -> CompiledComparison:
    """Time `candidate` against stock, both compiled. This calls the model's own code.

    `seconds` is for the timing. Compilation takes as long as it takes.
    """
    comparison = Comparison(candidate)
    with live_calls(model, player) as caller, compiling():
        timer = _CompiledTimer(player, compiled_caller(model, caller), placement, convert_weights)
        history, candidates = TimingHistory(timer), list(dict.fromkeys((STOCK_RUN, candidate)))
        for done, each in enumerate(candidates):
            log.info("compiling %s, outside the budget", each.name)
            if progress:
                progress("compile", done / len(candidates))
            if not history.warm_up(each, math.inf).completed:
                break
        failures = [f"Under torch.compile, {each.name} {why}." for each, why in history.dropped.items()]
        if STOCK_RUN not in history.dropped:
            comparison = Comparison(STOCK_RUN if history.dropped else candidate)
            seconds = max(
                seconds, policy.COMPILED_ROUNDS * history.sample_seconds(STOCK_RUN, comparison.winner)
            )
            stage = Budget(seconds, progress, player.device.clock).stage("confirm compiled", seconds)
            try:
                compare(history, comparison, Baselines([STOCK_RUN]), stage, final=True)
            except StepFailed as error:
                failures.append(str(error))
    return CompiledComparison(comparison, history, timer.compile_seconds, failures)


class _CompiledTimer(ModelStepTimer):
    """A first step cannot be guarded here, because under a dispatch mode the compiler steps aside."""

    def __init__(self, player: Player, caller: Caller, placement: Placement, convert_weights: bool) -> None:
        super().__init__(player, placement, convert_weights)
        self.compile_seconds: dict[Candidate, float] = {}
        self._caller = caller

    def warm_up(self, candidate: Candidate, limit: float, max_bytes: float) -> WarmUp:
        device = self._device
        try:
            with self._running(candidate) as step:
                first = sum(device.time(step) for _ in range(_FIRST_STEPS))
                device.reset_peak()
                seconds = device.time(step)
        except DeviceLost:
            raise
        except Exception as error:
            return WarmUp(0.0, failure=device.recover(error))
        self.compile_seconds[candidate] = max(0.0, first - _FIRST_STEPS * seconds)
        return WarmUp(seconds, peak_bytes=device.peak_bytes())

    @contextlib.contextmanager
    def _running(self, candidate: Candidate) -> Iterator[Work]:
        modules, trace, plan = self._placement.modules, self._placement.trace, candidate.plan
        with contextlib.ExitStack() as stack:
            if plan is not None:
                for layer in weights.to_convert(modules, trace, plan) if self._convert_weights else ():
                    weight = layer.get_parameter("weight")  # It is an alias, so it may get other memory.
                    stack.callback(setattr, weight, "data", weight.data)
                    weight.data = weight.data.contiguous(memory_format=memory_format("nhwc", weight.dim()))
                stack.callback(uninstall, self._caller.modules.values())
                install(modules, trace, plan, self._device.torch.type)
            yield self._caller.step
