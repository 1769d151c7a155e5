"""Runs contenders side by side: probes each as it enters, then times those that matter in rounds."""

import sys
from collections.abc import Callable
from functools import partial

import torch

from autotune.errors import cause
from benchmarks import machine
from benchmarks.blocks import SLOW, Timer, too_slow
from benchmarks.contenders import Contender
from benchmarks.results import Entry, Group

# Without 16-bit instructions a CPU step can take a minute. Warming up costs a fraction of a second there,
# so a first step that is this long, and this many times the fastest, settles the matter.
HOPELESS_SECONDS = 5.0
HOPELESS_RATIO = 10.0


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


class Race:
    def __init__(self, device: torch.device) -> None:
        self.device = device
        self.timer = Timer(synchronize=partial(machine.synchronize, device))
        self.entries: dict[str, Entry] = {}
        self.contenders: dict[str, Contender] = {}
        self.probes: dict[str, float] = {}

    def enter(self, name: str, group: Group, make: Callable[[], Contender], compiles: bool = False) -> None:
        """Warm up and probe a contender. One that fails is recorded with its error."""
        entry = self.entries[name] = Entry(group=group)
        try:
            contender = make()
            seconds = self._probe(contender, entry, compiles)
        except Exception as error:
            self.omit(name, group, f"failed: {cause(error)}")
            return
        entry.ms = [1e3 * x for x in seconds]
        self.contenders[name], self.probes[name] = contender, min(seconds)
        say(f"  {name}: about {min(entry.ms):.1f} ms")

    def omit(self, name: str, group: Group, reason: str) -> None:
        self.entries[name] = Entry(group=group, note=reason)
        say(f"  {name}: {reason}")

    def fastest(self, group: Group) -> str | None:
        names = [name for name in self.probes if self.entries[name].group == group]
        return min(names, key=self.probes.__getitem__, default=None)

    def run(self, seconds: float) -> None:
        """Time the rounds. The recipes, the control and each group's best take part however slow they are."""
        needed = {self.fastest("uniform"), self.fastest("compile")}
        needed |= {name for name, entry in self.entries.items() if entry.group in ("recipe", "control")}
        # Only rivals set the pace: a fast recipe must not cost its baselines their samples.
        rivals = {name: probe for name, probe in self.probes.items() if self.entries[name].group != "recipe"}
        resting = too_slow(rivals) - needed
        for name in resting:
            entry = self.entries[name]
            entry.note = entry.note or f"over {SLOW:g}x slower than the fastest: probes only"
        steps = {name: step for name, step in self.contenders.items() if name not in resting}
        for name, samples in self.timer.rounds(steps, seconds).items():
            self.entries[name].ms = [1e3 * x for x in samples]
            self.entries[name].paired = True

    def _probe(self, contender: Contender, entry: Entry, compiles: bool) -> list[float]:
        def first_step() -> None:
            torch.manual_seed(0)
            loss = contender()
            if not loss.isfinite():
                raise ArithmeticError(f"the loss is {loss.item()}")
            entry.loss = loss.item()

        def weighed(step: Callable[[], object]) -> None:
            entry.peak_mb = machine.peak_mb(step, self.device)

        if self.device.type == "cpu" and not compiles:
            first = self.timer.block(partial(weighed, first_step))
            limit = max(HOPELESS_SECONDS, HOPELESS_RATIO * min(self.probes.values(), default=first))
            if entry.group in ("uniform", "composer") and first > limit:
                entry.note = f"over {HOPELESS_RATIO:g}x slower than the fastest: first step only"
                return [first]
        else:  # The first step's memory would include the compiler's, or that of cuDNN's search.
            first = self.timer.block(first_step)
            weighed(contender)
        seconds = [self.timer.block(contender) for _ in range(2)]
        if compiles:
            entry.compile_seconds = max(0.0, first - min(seconds))
        return seconds
