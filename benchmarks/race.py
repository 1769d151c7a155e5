"""Runs contenders side by side: probes each as it enters, then times those that matter in rounds."""

import contextlib
import sys
from collections.abc import Callable
from functools import partial

import torch

from autotune.errors import cause
from autotune.graphs import WARM_UP_STEPS
from benchmarks import machine
from benchmarks.blocks import SLOW, Timer, too_slow
from benchmarks.contenders import Contender, NotApplicable
from benchmarks.results import Entry, Group

# Without 16-bit instructions a CPU step can take a minute. Warming up costs a fraction of a second there,
# so a first step that is this long, and this many times the fastest, settles the matter.
HOPELESS_SECONDS = 5.0
HOPELESS_RATIO = 10.0
PROBES = 3  # The fastest of this many steps decides who takes part in the rounds.


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


class _Dropped(Exception):
    """A contender has failed in the rounds, and has left the race."""


class Race:
    """The contenders on one model, and their timings so far."""

    def __init__(self, device: torch.device, block_seconds: float | None = None) -> None:
        self.device = device
        self.timer = Timer(synchronize=partial(machine.synchronize, device), block_seconds=block_seconds)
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
            self._leave_out(name, group, error)
            return
        entry.ms = [1e3 * x for x in seconds]
        self.contenders[name], self.probes[name] = contender, min(seconds)
        say(f"  {name}: about {min(entry.ms):.1f} ms")

    def omit(self, name: str, group: Group, reason: str) -> None:
        self.entries[name] = Entry(group=group, note=reason)
        say(f"  {name}: {reason}")

    def ranked(self, group: Group) -> list[str]:
        """The group's contenders that ran, the fastest probe first."""
        names = [name for name in self.probes if self.entries[name].group == group]
        return sorted(names, key=self.probes.__getitem__)

    def run(self, seconds: float) -> None:
        """Time the rounds. A baseline sits them out if it is far behind the others of its kind."""
        for groups in (("uniform", "composer"), ("compile",)):
            rivals = {name: self.probes[name] for group in groups for name in self.ranked(group)}
            for name in too_slow(rivals) - set(self.ranked(groups[0])[:1]) if rivals else ():
                entry = self.entries[name]
                entry.note = entry.note or f"over {SLOW:g}x slower than the fastest of its kind: probes only"
                del self.contenders[name]
        while True:  # Each failure leaves one contender fewer, so this ends.
            with contextlib.suppress(_Dropped):
                self._time_all(seconds)
                return

    def _time_all(self, seconds: float) -> None:
        steps = {name: partial(self._step, name) for name in self.contenders}
        for name, samples in self.timer.rounds(steps, seconds).items():
            self.entries[name].ms = [1e3 * x for x in samples]
            self.entries[name].paired = True
        for name, step in steps.items() if self.device.type == "cuda" else ():
            entry = self.entries[name]
            entry.device_ms, entry.host_ms = machine.device_and_host_ms(step, self.device)

    def _step(self, name: str) -> None:
        """One that ran alone may yet run out of memory beside the others. It must not cost their results."""
        try:
            self.contenders[name]()
        except Exception as error:
            self._leave_out(name, self.entries[name].group, error)
            del self.contenders[name], self.probes[name]
            raise _Dropped from None

    def _leave_out(self, name: str, group: Group, error: Exception) -> None:
        is_result = isinstance(error, NotApplicable)
        self.omit(name, group, f"not applicable: {error}" if is_result else f"failed: {cause(error)}")

    def _probe(self, contender: Contender, entry: Entry, compiles: bool) -> list[float]:
        def first_step() -> None:
            torch.manual_seed(0)
            loss = contender()
            if not loss.isfinite():
                raise ArithmeticError(f"the loss is {loss.item()}")
            entry.loss = loss.item()

        def weighed(step: Callable[[], object], held: float = 0.0) -> None:
            entry.peak_mb = held + machine.peak_mb(step, self.device)

        if self.device.type == "cpu" and not compiles:
            first = self.timer.block(partial(weighed, first_step))
            limit = max(HOPELESS_SECONDS, HOPELESS_RATIO * min(self.probes.values(), default=first))
            if entry.group in ("uniform", "composer") and first > limit:
                entry.note = f"over {HOPELESS_RATIO:g}x slower than the fastest: first step only"
                return [first]
        else:  # The first steps' memory would include the compiler's, or that of cuDNN's search.
            before = machine.held_mb(self.device)
            first = self.timer.block(first_step)
            self.timer.block(contender, WARM_UP_STEPS - 1)
            weighed(contender, max(0.0, machine.held_mb(self.device) - before))
            contender()  # Fills the allocator's cache again.
        seconds = [self.timer.block(contender) for _ in range(PROBES)]
        if compiles:
            entry.compile_seconds = max(0.0, first - min(seconds))
        return seconds
