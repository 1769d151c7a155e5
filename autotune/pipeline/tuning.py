"""What all stages of one tuning run work with."""

from dataclasses import dataclass, field, replace

from autotune import rewrites
from autotune.accuracy import AccuracyChecker
from autotune.confirm.step_timer import ModelStepTimer
from autotune.core.budget import Budget
from autotune.core.graph import Graph
from autotune.core.options import Options
from autotune.core.timing import STOCK_RUN, Candidate, TimingHistory
from autotune.measure import Cache
from autotune.measure.cache import digest
from autotune.patch.placement import Placement
from autotune.pipeline.constraints import Constraints
from autotune.pipeline.session import Session
from autotune.plan import Plan
from autotune.search.study import PLAN
from autotune.torch_utils.device import Device


@dataclass(frozen=True)
class Tuning:
    """The traced model, the user's options, and the growing records of timings and checks."""

    session: Session
    options: Options
    budget: Budget
    history: TimingHistory
    checker: AccuracyChecker
    constraints: Constraints
    cache: Cache
    left_eager: dict[str, str] = field(default_factory=dict)  # Networks that graphs cannot replay, and why.
    mishaps: list[str] = field(default_factory=list)  # What cut the search short, other than the budget.

    @classmethod
    def start(cls, session: Session, options: Options, budget: Budget) -> "Tuning":
        placement = Placement(session.graph.trace, session.modules)
        history = TimingHistory(ModelStepTimer(session.player, placement, options.convert_weights))
        checker = AccuracyChecker(session.player, placement, options.precision)
        constraints = Constraints(session.graph, options, session.device, checker)
        return cls(
            session, options, budget, history, checker, constraints, Cache(session.device.environment())
        )

    @property
    def graph(self) -> Graph:
        return self.session.graph

    @property
    def device(self) -> Device:
        return self.session.device

    def candidate(self, name: str, plan: Plan) -> Candidate:
        return STOCK_RUN if plan == self.graph.stock else Candidate(name, plan)

    def with_rewrites(self, plan: Plan, wanted: frozenset[str] | None = None) -> Plan:
        """`plan` with those of the `wanted` rewrites, or of all, that its choices allow."""
        usable = rewrites.usable(self.graph.trace, plan, self.device.torch) - self.constraints.faulty_rewrites
        return replace(plan, rewrites=usable if wanted is None else usable & wanted)

    @property
    def study_name(self) -> str:
        return f"{type(self.session.model).__name__}-{self._identity(with_budget=False)[:10]}"

    def cached_plan(self) -> Plan | None:
        """The winner of an earlier search on the same problem."""
        return self.cache.get(self._identity(with_budget=True), PLAN)

    def cache_plan(self, plan: Plan) -> None:
        self.cache.put(self._identity(with_budget=True), PLAN, plan)

    def _identity(self, *, with_budget: bool) -> str:
        """Equal for runs that pose one problem. A study resumes under any budget, but a winner does not."""
        nodes = [(node.layer, node.inputs, node.op and node.op.key) for node in self.graph.nodes]
        settings = {**vars(self.options), "storage": None, "budget": with_budget and self.options.budget}
        return digest(repr(nodes), repr(settings), self.cache.scope)
