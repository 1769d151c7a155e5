"""Compile stock and a plan, and time them against each other."""

import contextlib
import logging
import math
from collections.abc import Iterator
from dataclasses import dataclass

from torch import nn

from autotune.compiled.calls import compiled_replayer, compiling
from autotune.confirm import Baselines, Comparison, compare
from autotune.confirm.step_timer import ModelStepTimer
from autotune.core import policy
from autotune.core.budget import Budget, Progress
from autotune.core.timing import STOCK_RUN, Candidate, StepFailed, TimingHistory, WarmUp
from autotune.patch.placement import Placement
from autotune.replay.replayer import Replayer
from autotune.torch_utils.device import DeviceLost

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
    replayer: Replayer,
    placement: Placement,
    candidate: Candidate,
    *,
    convert_weights: bool,
    seconds: float,
    progress: Progress | None = None,
) -> CompiledComparison:
    """Time `candidate` against stock, both compiled. Use it only inside `isolated_state`.

    `seconds` is for the timing. Compilation takes as long as it takes.
    """
    comparison = Comparison(candidate)
    with compiling():
        timer = _CompiledTimer(compiled_replayer(model, replayer), placement, convert_weights)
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
            stage = Budget(seconds, progress, replayer.device.clock).stage("confirm compiled", seconds)
            try:
                compare(history, comparison, Baselines([STOCK_RUN]), stage, final=True)
            except StepFailed as error:
                failures.append(str(error))
    return CompiledComparison(comparison, history, timer.compile_seconds, failures)


class _CompiledTimer(ModelStepTimer):
    """A first step cannot be guarded here, because under a dispatch mode the compiler steps aside."""

    def __init__(self, replayer: Replayer, placement: Placement, convert_weights: bool) -> None:
        super().__init__(replayer, placement, convert_weights)
        self.compile_seconds: dict[Candidate, float] = {}
        self._patches: dict[Candidate, list[dict[str, object]]] = {}

    def warm_up(self, candidate: Candidate, limit: float, max_bytes: float) -> WarmUp:
        device, step = self._device, self._replayer.step
        try:
            with self._running(candidate):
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
    def _running(self, candidate: Candidate) -> Iterator[None]:
        """Each block gets the patches of the first one, because new ones would be compiled again."""
        attributes = [vars(module) for module in self._replayer.modules.values()]
        unpatched = [dict(own) for own in attributes]
        with super()._running(candidate):
            patches = [
                {name: value for name, value in own.items() if before.get(name) is not value}
                for own, before in zip(attributes, unpatched, strict=True)
            ]
            for own, first in zip(attributes, self._patches.setdefault(candidate, patches), strict=True):
                own.update(first)
            yield
