"""The clock and the memory of the simulated GPU. Nothing here knows about tensors or about the tuner."""

import contextlib
import math
import random
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import torch

from benchmarks.simulation.costs import DEVICE, H200, Costs

COMPILER_THREADS = 3  # How many compilations proceed at once, given that each partly holds Python's lock.
# Standard deviations, as shares. The host's pace also drifts, and now and then it stalls.
_DEVICE_JITTER, _HOST_JITTER, _HOST_DRIFT = 0.01, 0.05, 0.08
_DRIFT_SECONDS = 3.0
_STALL_CHANCE, _STALL_FACTOR = 0.02, 1.6


class Charge(NamedTuple):
    """The work of one op, in units that do not depend on the constants."""

    amounts: Mapping[str, float]
    kind: str = "other"  # The profiler's kind of kernel.
    first_use: tuple[str, Hashable] | None = None  # What is paid only once, and for what.
    waits: bool = False  # The host reads a result.


class Totals(NamedTuple):
    """Seconds of work for the host and for the device, and the most bytes in use."""

    host: float
    device: float
    peak: float

    @property
    def wall(self) -> float:
        return max(self.host, self.device)


@dataclass(eq=False)
class Record:
    """The charges of a piece of work, each with the memory that was in use beyond that at the start."""

    base: float
    charges: list[tuple[Charge, float]] = field(default_factory=list)

    @property
    def peak(self) -> float:
        return max((extra for _, extra in self.charges), default=0.0)

    def rebase(self, base: float) -> None:
        """Also count the memory that earlier work has taken since `base` was in use."""
        self.charges = [(charge, extra + self.base - base) for charge, extra in self.charges]
        self.base = base


@dataclass
class Gpu:
    """A host that queues work, and a device that works through the queue.

    `searches` stands for `cudnn.benchmark`, and `noise` scales all random variation.
    """

    costs: Costs = field(default_factory=lambda: H200)
    searches: bool = False
    capacity: float = 141e9
    noise: float = 1.0
    seed: int = 0

    def __post_init__(self) -> None:
        self.now = self.busy_until = self.first_use_seconds = 0.0
        self.allocated = self.peak = 0.0
        self.used: set[tuple[str, Hashable]] = set()
        self._random = random.Random(self.seed)
        self._drift = self._drifted_at = 0.0
        self._host_pace = self._device_pace = 1.0
        self._compilations: dict[Hashable, float] | None = None
        self._open: list[Record] = []
        self._aside: Record | None = None
        self._priced: dict[Record, tuple[Totals, float] | None] = {}

    def seconds(self, charge: Charge) -> tuple[float, float]:
        """On the host and on the device, without noise and first uses."""
        host = device = 0.0
        for name, amount in charge.amounts.items():
            if name in DEVICE:
                device += amount * self.costs[name]
            else:
                host += amount * self.costs[name]
        return host, device

    def totals(self, record: Record) -> Totals:
        priced = [self.seconds(charge) for charge, _ in record.charges]
        return Totals(sum(host for host, _ in priced), sum(device for _, device in priced), record.peak)

    def charge(self, charge: Charge, extra_bytes: float = 0.0) -> None:
        in_use = self.allocated + extra_bytes
        if self._aside is not None:
            self._aside.charges.append((charge, in_use - self._aside.base))
            return
        if in_use > self.capacity:
            raise torch.OutOfMemoryError(f"The simulated GPU is out of memory: {in_use / 1e6:.0f} MB needed.")
        self.peak = max(self.peak, in_use)
        for record in self._open:
            record.charges.append((charge, in_use - record.base))
        if charge.first_use:
            self._pay_once(*charge.first_use)
        host, device = self.seconds(charge)
        self.now += host * self._host_pace
        if device:
            self.occupy(device * self._device_pace)
        if charge.waits:
            self.now = max(self.now, self.busy_until)

    def occupy(self, seconds: float) -> float:
        """Queue work of that length, and say when it will end."""
        self.busy_until = max(self.busy_until, self.now) + seconds
        return self.busy_until

    def synchronize(self) -> None:
        self.charge(Charge({"view": 1}, waits=True))

    def change_pace(self) -> None:
        """Draw the noise for the next piece of work."""
        kept = math.exp((self._drifted_at - self.now) / _DRIFT_SECONDS)
        self._drift = kept * self._drift + self._random.gauss(0, _HOST_DRIFT * math.sqrt(1 - kept**2))
        self._drifted_at = self.now
        stall = math.log(_STALL_FACTOR) * (self._random.random() < _STALL_CHANCE)
        self._host_pace = math.exp(self.noise * (self._drift + self._random.gauss(0, _HOST_JITTER) + stall))
        self._device_pace = math.exp(self.noise * self._random.gauss(0, _DEVICE_JITTER))

    @contextlib.contextmanager
    def recording(self) -> Iterator[Record]:
        self._open.append(record := Record(self.allocated))
        try:
            yield record
        finally:
            self._open.remove(record)

    @contextlib.contextmanager
    def recording_aside(self) -> Iterator[Record]:
        """Inside, work is only recorded: it takes no time, and it cannot run out of memory."""
        outer, self._aside = self._aside, Record(self.allocated)
        try:
            yield self._aside
        finally:
            self._aside = outer

    def replay(self, record: Record, after_each: Callable[[], object] | None = None) -> None:
        """Charge again what was recorded. Work that has been replayed before takes a shortcut."""
        known = None if after_each or self._open or self._aside else self._priced.get(record)
        if known and self.allocated + known[0].peak <= self.capacity:
            (host, device, peak), waiting = known
            # The device also waits for the host, for as long as it did when it started out idle.
            start, host, device = self.now, host * self._host_pace, device * self._device_pace
            self.now += host
            self.busy_until = max(self.busy_until + device, start + max(host, device) + waiting)
            self.peak = max(self.peak, self.allocated + peak)
            return
        for charge, extra_bytes in record.charges:
            self.charge(charge, extra_bytes)
            if after_each:
                after_each()
        if record not in self._priced and not self._aside:
            self._priced[record] = self._shortcut(record)

    def _shortcut(self, record: Record) -> tuple[Totals, float] | None:
        now = busy_until = 0.0
        for charge, _ in record.charges:
            if charge.waits:
                return None
            host, device = self.seconds(charge)
            now += host
            busy_until = max(busy_until, now) + device
        totals = self.totals(record)
        return totals, busy_until - max(totals.host, totals.device)

    @contextlib.contextmanager
    def compiling_in_parallel(self) -> Iterator[dict[Hashable, float]]:
        """Compilations inside go to threads, which are waited for at the end. Gives when each one ends.

        After an error, those that have not begun are cancelled.
        """
        self._compilations = ends = {}
        try:
            yield ends
        except BaseException:
            for key in [key for key, end in ends.items() if end > self.now + self.costs["compilation"]]:
                self.used.remove(("compilation", key))
                del ends[key]
            raise
        finally:
            self._compilations = None
            self.wait(max([self.now, *ends.values()]) - self.now)

    def _pay_once(self, name: str, key: Hashable) -> None:
        if (name, key) in self.used:
            return
        self.used.add((name, key))
        if name == "compilation" and self._compilations is not None:
            ends = [self.now] * COMPILER_THREADS + list(self._compilations.values())
            self._compilations[key] = max(ends[-COMPILER_THREADS], self.now) + self.costs[name]
        elif name == "compilation":
            self.wait(self.costs[name])
        elif ("convolution", key) not in self.used:  # cuDNN keeps its choice, however it was made.
            self.used.add(("convolution", key))
            searching = self.searches and "search" in name
            seconds = self.costs["search" if searching else "heuristic"]
            self.wait(max(seconds, self.costs["nhwc depthwise"] if "nhwc depthwise" in name else 0.0))

    def wait(self, seconds: float) -> None:
        """Let the host wait for a first use."""
        self.now += seconds
        self.first_use_seconds += seconds
