"""Compare a new recipe with stock on the run's own steps, all of which train as usual."""

import math

import torch

from autotune.confirm.intervals import speedup, time_interval
from autotune.recipe import Recipe
from autotune.recipe.evidence import RealSteps
from autotune.torch_utils.device import device_of
from autotune.training.phase import Phase
from autotune.training.settings import Host

_MOST_STEPS = 100
_TIMED_STEPS = 4  # In a block. One more step comes first, which pays for the switch and is not timed.
_LONGEST_UPDATE = 9  # Batches. Where more share an optimizer step, it is too small a part to matter.
_LEAST_ROUNDS = 4
_ROUNDS_IN_TURN = 6  # Where all of stock's blocks come first, their number is fixed beforehand.
_PRECISE = 1.03  # The comparison ends early when the interval reaches no further than this ratio.
_SURELY = 0.999  # It also ends when the recipe is slower at this confidence, which allows for many looks.


def needs_proof(phase: Phase) -> bool:
    """Whether the phase has just been tuned for speed. What a pin or a block demands stays on regardless."""
    options, result = phase.settings.options, phase.result
    if result is None or result.recipe is None or result.status != "tuned" or options.pin or options.block:
        return False
    gain = result.recipe.evidence.gain_over_stock
    return gain is not None and gain.value > 1


class Proof:
    """Times blocks of steps, from the end of one step to the end of another, so that data loading counts.

    A round is a block with the recipe and a block without. Their order alternates, which cancels drift.
    The device is synchronized only at the ends of a block, so launches overlap as they usually do.
    """

    def __init__(self, recipe: Recipe, host: Host) -> None:
        self._device, self._host = device_of(host.model), host
        # A switch would compile or capture again, or change strides that DDP has recorded.
        converts = recipe.convert_weights and host.ranks.size > 1
        self._alternates = not (host.is_compiled() or recipe.cuda_graphs or converts)
        update = host.batches_per_update if host.batches_per_update <= _LONGEST_UPDATE else 1
        self._timed = update * math.ceil(_TIMED_STEPS / update)  # Each block has as many optimizer steps.
        self._seconds: dict[bool, list[float]] = {True: [], False: []}  # A step's, by `with_recipe`.
        self._blocks = self._in_block = 0
        self._elapsed = 0.0
        self._since: float | None = None
        self.steps = 0

    @property
    def _rounds(self) -> int:
        most = _MOST_STEPS // (2 * (self._timed + 1))
        return most if self._alternates else min(most, _ROUNDS_IN_TURN)

    @property
    def with_recipe(self) -> bool:
        """Whether the next step is to run with the recipe."""
        if self._alternates:
            return self._blocks % 4 in (0, 3)
        return self._blocks >= self._rounds

    def begin_step(self) -> None:
        if self._in_block and self._since is None:
            self._since = self._now()

    def end_step(self) -> RealSteps | None:
        """Gives the result after the last step. All ranks get rank 0's, whose steps wait for theirs."""
        if torch.is_anomaly_enabled():  # Such a step would time the debugger.
            self._in_block, self._elapsed, self._since = 0, 0.0, None
            return None
        self.steps += 1
        # The recorded step ran eagerly, so a compiled loss shows only now.
        if self.steps == 1 and self._alternates and self._host.is_compiled():
            self._alternates = False
            return None
        self._in_block += 1
        if self._in_block <= self._timed:
            self.begin_step()
            return None
        self.pause()
        self._seconds[self.with_recipe].append(self._elapsed / self._timed)
        self._blocks, self._in_block, self._elapsed = self._blocks + 1, 0, 0.0
        if len(self._seconds[True]) != len(self._seconds[False]):
            return None
        return self._host.ranks.on_first(self._result, long=False)

    def pause(self) -> None:
        """What comes before the next step, such as validation, is no part of it."""
        if self._since is not None:
            self._elapsed += self._now() - self._since
            self._since = None

    def _now(self) -> float:
        self._device.synchronize()
        return self._device.clock()

    def _result(self) -> RealSteps | None:
        stock, ours = self._seconds[False], self._seconds[True]
        if len(stock) < _LEAST_ROUNDS:
            return None
        gain = speedup(stock, ours)
        is_clear = gain.high <= _PRECISE * gain.value or speedup(stock, ours, _SURELY).high < 1
        if len(stock) < self._rounds and not is_clear:
            return None
        return RealSteps(
            stock_ms=time_interval(stock),
            recipe_ms=time_interval(ours),
            gain=gain,
            steps=self.steps,
            alternated=self._alternates,
        )


def judged(recipe: Recipe, real: RealSteps) -> Recipe:
    """The recipe with the result among its evidence. If it was proven slower, it changes nothing any more."""
    recipe = recipe.model_copy(deep=True)
    evidence = recipe.evidence
    evidence.real_steps = real
    if real.gain.high < 1:
        recipe.sites, recipe.rewrites, recipe.other_ops = {}, [], None
        recipe.convert_weights = recipe.cuda_graphs = False
        evidence.status = "no gain"
        evidence.gain_over_stock = evidence.gain_over_best_uniform = None
    return recipe
