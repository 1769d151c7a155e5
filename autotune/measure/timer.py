"""Time the ways to run one op against each other, without spending long on hopeless ones."""

import math
import statistics
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter

from autotune.core import policy
from autotune.core.budget import Stage
from autotune.core.costs import FREE, Cost
from autotune.core.rejection import Rejection
from autotune.core.timing import Times
from autotune.measure.cache import Cache
from autotune.measure.workload import Workload
from autotune.measure.workloads import idle_workload
from autotune.plan import LAYOUTS, PRECISIONS, STOCK, Choice, Form
from autotune.torch_utils.device import Device

OP_REPEAT_SHARE = 0.005  # An op that takes more than this share of the time left is not repeated.
ABORT_OP_RATIO = 5.0  # Saved conversions cannot redeem a choice this many times slower than the best.
NOTICEABLE_OP = 2e-3  # Below this, ratios say more about overheads than about kernels.
SLOW_STREAK = 3  # A choice that was too slow on this many similar layers in a row is no longer tried.
CLOSE_OPS = 1.6  # A CPU's pace drifts, so choices within this factor of the best are timed again later.

Option = TypeVar("Option", Choice, Form, tuple[Form, Form])
_Seconds = Annotated[float, Field(ge=0, lt=1e6)]
_STORED = TypeAdapter(tuple[_Seconds, _Seconds, Form, bool])


class OpTimer:
    """Times ops, and estimates from similar ones what the stage has no time for."""

    def __init__(self, device: Device, cache: Cache, stage: Stage) -> None:
        self.reserve = 0.0  # Seconds of the stage that must be left for others.
        self._device, self._cache, self._stage = device, cache, stage
        self._done: dict[str, dict[Any, Cost]] = {}
        self._rates: dict[tuple[str, Hashable], list[Times]] = defaultdict(list)  # See `_rate`.
        self._families: set[str] = set()
        self._gives: dict[tuple[str, Hashable], Form] = {}
        self._slow_streaks: dict[tuple[str, Hashable], int] = {}
        self._fresh: set[tuple[str, Hashable]] = set()  # Timed once in this run, not taken from the cache.
        idle = idle_workload(device)
        self._overhead = _fastest([idle.time() for _ in range(5)])

    def start_over(self) -> None:
        """From now on, `compare` times the close choices of each op once more and keeps the faster time."""
        self._done.clear()

    def compare(
        self,
        key: str,
        family: str,
        work: int,
        options: Sequence[Option],
        make: Callable[[Option], Workload],
        *,
        skip: Sequence[Option] = (),
        screen: tuple[Callable[[Option], Workload], float] | None = None,
        keep_slow: bool = False,
        required: bool = False,
    ) -> dict[Option, Cost]:
        """The cost of each option. `screen` makes a part of the op, and says how many times smaller it is."""
        if key in self._done and set(options) <= self._done[key].keys():
            return self._done[key]
        known = {
            option: Cost(Times(*stored[:2]), *stored[2:])
            for option in options
            if (stored := self._cache.get(f"{key} {option}", _STORED))
        }
        # The first of a family is what all its estimates rest on, so it may dip into the reserve.
        in_time = required or self._stage.allows(self.reserve if family in self._families else 0.0)
        self._families.add(family)
        self._look_again(key, known, make)
        # Options that have been fast so far go first, to set the cutoff for the others.
        for option in sorted(options, key=lambda option: self._rate(family, option) or FREE):
            cutoff = math.inf if keep_slow else _cutoff(known.values())
            slow_streak = self._slow_streaks.get((family, option), 1) if cutoff < math.inf else 0
            if option in known or option in skip or slow_streak >= SLOW_STREAK or not in_time:
                continue
            if required or self._stage.allows():
                known[option] = cost = self._measure(option, make, screen if slow_streak else None, cutoff)
                if not cost.dropped:  # A failure may pass, so it is not kept.
                    self._store(key, option, cost)
                    self._fresh.add((key, option))

        cutoff = math.inf if keep_slow else _cutoff(known.values())
        costs = {}
        for option in options:
            cost = known.get(option) or self._estimate(family, option, work)
            slow = cost.seconds > cutoff or (
                option not in known and self._slow_streaks.get((family, option), 0) >= SLOW_STREAK
            )
            if option in known and not cost.dropped:
                self._slow_streaks[family, option] = (
                    self._slow_streaks.get((family, option), 0) + 1 if slow else 0
                )
                self._gives[family, option] = cost.gives
                self._rates[family, option].append(Times(cost.seconds / work, cost.times.host))
            reason = Rejection("slow", f"about {1000 * cost.seconds:.3g} ms, far behind the best choice")
            costs[option] = replace(cost, dropped=reason) if slow else cost
        self._done[key] = costs
        return costs

    def _look_again(self, key: str, known: dict[Option, Cost], make: Callable[[Option], Workload]) -> None:
        """All or none of an op's close choices, since a second chance makes a choice look faster."""
        best = min((cost.seconds for cost in known.values()), default=0.0)
        close = [
            o for o, cost in known.items() if (key, o) in self._fresh and cost.seconds <= CLOSE_OPS * best
        ]
        if len(close) < 2 or not self._stage.allows((1 + policy.OP_REPEATS) * CLOSE_OPS * best * len(close)):
            return
        for option in reversed(close):
            self._fresh.remove((key, option))
            cost = self._measure(option, make, None, math.inf)
            if not cost.dropped and cost.seconds < known[option].seconds:
                known[option] = cost
                self._store(key, option, cost)

    def _store(self, key: str, option: Hashable, cost: Cost) -> None:
        self._cache.put(f"{key} {option}", _STORED, (*cost.times, cost.gives, cost.measured))

    def _rate(self, family: str, option: Hashable) -> Times | None:
        """The device's seconds for each unit of work, and the host's for a call, on recent similar ops."""
        rates = self._rates.get((family, option))
        return Times(*map(statistics.median, zip(*rates[-5:], strict=True))) if rates else None

    def _estimate(self, family: str, option: Any, work: int) -> Cost:
        rate, doubt = self._rate(family, option), 1
        if rate is None and isinstance(option, Choice):
            # Nothing is known, so assume it no better than the slowest stock choice that is.
            others = [self._rate(family, Choice(layout, p)) for layout in LAYOUTS for p in PRECISIONS]
            rate, doubt = max(filter(None, others), default=None), 1 if option.kernel == STOCK else 2
        times = Times(doubt * rate.device * work, doubt * rate.host) if rate else FREE
        return Cost(times, self._gives.get((family, option), _form(option)), measured=False)

    def _measure(
        self,
        option: Option,
        make: Callable[[Option], Workload],
        screen: tuple[Callable[[Option], Workload], float] | None,
        cutoff: float,
    ) -> Cost:
        try:
            if screen:
                make_part, scale = screen
                part = self._best_of(make_part(option), 1, cutoff).device
                if (
                    part > NOTICEABLE_OP / 2 and part * scale > 2 * cutoff
                ):  # Twice: a part runs less efficiently.
                    return Cost(Times(part * scale), _form(option), measured=False)
            workload = make(option)
            times = self._best_of(workload, policy.OP_REPEATS, cutoff)
        except Exception as error:
            return Cost(FREE, _form(option), False, self._device.recover(error))
        return Cost(times, workload.gives or _form(option))

    def _best_of(self, workload: Workload, repeats: int, cutoff: float) -> Times:
        # The first run may compile a kernel or search for an algorithm.
        best = _fastest([workload.time(), workload.time()])
        for _ in range(repeats - 1):
            limit = min(cutoff, OP_REPEAT_SHARE * self._stage.left)
            if best.device > limit or not self._stage.allows(self.reserve):
                break
            best = _fastest([best, workload.time()])
        return Times(*(max(own - idle, 0.0) for own, idle in zip(best, self._overhead, strict=True)))


def _fastest(runs: Sequence[Times]) -> Times:
    return Times(min(run.device for run in runs), min(run.host for run in runs))


def _cutoff(costs: Iterable[Cost]) -> float:
    """The time past which a choice is abandoned."""
    best = min((cost.seconds for cost in costs if cost.measured), default=math.inf)
    return max(ABORT_OP_RATIO * best, NOTICEABLE_OP)


def _form(option: Any) -> Form:
    return Form(*option[:2]) if isinstance(option[0], str) else option[1]
