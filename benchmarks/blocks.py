"""Times whole steps in shuffled blocks."""

import math
import random
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

Step = Callable[[], object]

SLOW = 1.3  # A baseline whose best step is this much slower cannot be the best, so it sits out the rounds.
BLOCK_SECONDS = 0.2  # Long enough to hide the clock's grain and, on a GPU, the one synchronisation.
TRIAL_BLOCK_SECONDS = 1e-9  # For a run that only tries out a command: one step.
MIN_ROUNDS = 8
MAX_ROUNDS = 30


@dataclass(frozen=True)
class Timer:
    clock: Callable[[], float] = time.perf_counter
    synchronize: Callable[[], None] = lambda: None
    block_seconds: float | None = None  # By default BLOCK_SECONDS.

    def block(self, step: Step, steps: int = 1) -> float:
        """Seconds per step. Synchronises only at the ends, so that launches overlap as in training."""
        self.synchronize()
        start = self.clock()
        for _ in range(steps):
            step()
        self.synchronize()
        return (self.clock() - start) / steps

    def rounds(self, steps: Mapping[str, Step], seconds: float, seed: int = 0) -> dict[str, list[float]]:
        """One sample per contender and round, for about `seconds` but at least MIN_ROUNDS rounds.

        Contenders evict each other's caches, so the order changes every round and the first step after
        a switch only sizes the block.
        """
        shuffler, order = random.Random(seed), list(steps)
        samples: dict[str, list[float]] = {name: [] for name in steps}
        deadline = self.clock() + seconds
        for done in range(MAX_ROUNDS):
            if done >= MIN_ROUNDS and self.clock() >= deadline:
                break
            shuffler.shuffle(order)
            for name in order:
                discarded = self.block(steps[name])
                length = math.ceil((self.block_seconds or BLOCK_SECONDS) / discarded)
                samples[name].append(self.block(steps[name], length))
        return samples


def too_slow(probes: Mapping[str, float]) -> set[str]:
    """The contenders whose best probe is more than SLOW times the fastest."""
    fastest = min(probes.values())
    return {name for name, seconds in probes.items() if seconds > SLOW * fastest}
