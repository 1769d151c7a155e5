"""One tuning run, from a traced model to a recipe."""

import math
from collections.abc import Mapping, Sequence

from pydantic import TypeAdapter

from autotune.accuracy.layers import LayerChecker
from autotune.confirm.step_timer import ModelStepTimer
from autotune.core.budget import Budget
from autotune.core.options import Options, autocast_of
from autotune.core.timing import STOCK_RUN, Candidate, TimingHistory
from autotune.errors import AutotuneError, Interrupted, warn
from autotune.measure import Cache, measure_costs
from autotune.measure.cache import digest
from autotune.patch.placement import Placement
from autotune.pipeline.constraints import Constraints
from autotune.pipeline.evidence import build_recipe, fill_in_timings, standing_notes
from autotune.pipeline.selector import RECIPE, PlanSelector
from autotune.pipeline.session import Session
from autotune.plan import LAYOUTS, Choice, Form, Plan, Precision
from autotune.recipe import Recipe
from autotune.recipe.evidence import Evidence
from autotune.search import CostModel, Search, solve
from autotune.torch_utils.tensors import layout_of, tensors_in

_COSTS_SHARE, _ACCURACY_SHARE = 0.3, 0.55  # At most, of the time that is left when each starts.
_WINNER = TypeAdapter(tuple[dict[str, Choice], Precision | None])


class Tuner:
    def __init__(self, session: Session, options: Options, budget: Budget) -> None:
        self.session, self.options, self.budget = session, options, budget
        self.graph, self.device = session.graph, session.device
        self.cache = Cache(self.device.environment())
        self.history = TimingHistory(
            ModelStepTimer(
                session.replayer, Placement(self.graph.trace, session.modules), options.convert_weights
            )
        )
        self.selector = PlanSelector(self.history, budget, self.graph.stock)
        self.evidence = Evidence(status="out of budget", notes=standing_notes(session))
        self._forced: Plan | None = None  # What to return without a gain, where stock is not allowed.

    def run(self) -> Recipe:
        if not self.graph.trace.layers:
            self.evidence.status = "no gain"
            self.evidence.notes.append("The example ran no convolution or norm that can be tuned.")
            return self.recipe()
        try:
            self._tune()
        except KeyboardInterrupt:
            verdict = self.selector.verdict
            raise Interrupted(self.recipe() if verdict and verdict.beats_stock else None) from None
        finally:
            self.cache.save()
        return self.recipe()

    def measure(self) -> Constraints:
        stage = self.budget.stage("measure", _COSTS_SHARE * self.budget.left)
        options = self.options
        self.table = measure_costs(
            self.graph, options.allowed, options.convert_weights, self.device, self.cache, stage
        )
        self.constraints = Constraints(self.graph, self.table, options)
        return self.constraints

    def audit(self, only: Plan | None = None) -> CostModel:
        """Check accuracy, and give the problem that is left to solve."""
        constraints = self.constraints
        stage = self.budget.stage("accuracy", _ACCURACY_SHARE * self.budget.left)
        checker = LayerChecker(
            self.graph.trace.layers, constraints.queues(only), constraints.pinned, self.device, stage
        )
        # fp32 activations are as real as stock's. They show what fp16 would overflow on, and may come sooner.
        sooner = constraints.predicted(Form("nchw", "fp32")) < constraints.predicted(None) / 2
        if stage.allows() or constraints.pinned:
            self.session.audit(checker, in_fp32=sooner or self.options.precision == "16-mixed")
        self.evidence.alternatives = constraints.alternatives(checker)
        return CostModel(self.graph, self.table, constraints.admissible(checker))

    def warm_up_baselines(self) -> None:
        predicted = {STOCK_RUN: self.constraints.predicted(None)}
        for form, candidate in self.uniforms().items():
            predicted.setdefault(candidate, self.constraints.predicted(form))
        ratio = self.options.max_memory or self.device.default_max_memory
        # A replay holds one call's activations at a time, while a real step may hold those of all.
        calls = max(1, sum(call.grad for call in self.session.replayer.calls))
        self.selector.warm_up_baselines(predicted, 1 + (ratio - 1) / calls)

    def uniforms(self) -> dict[Form, Candidate]:
        """What the two global switches can express. One of these is usually stock itself."""
        run = self.options.precision
        own: Precision = {"bf16-true": "bf16", "16-true": "fp16"}.get(run) or autocast_of(run)  # type: ignore[assignment]
        switchable = () if run in ("bf16-true", "16-true") else self.options.allowed
        layouts = {layout_of(weight) for weight in self.session.model.parameters() if weight.dim() in (4, 5)}
        layouts |= {
            layout_of(x)
            for call in self.session.replayer.calls
            for x in tensors_in((call.args, call.kwargs))
            if x.dim() in (4, 5)
        }
        found = {}
        for precision in dict.fromkeys((own, *switchable)):
            for layout in LAYOUTS:
                switches = (layout, None if precision == own else precision)
                is_stock = precision == own and (layouts or {"nchw"}) == {layout}
                found[Form(layout, precision)] = (
                    STOCK_RUN if is_stock else Candidate(f"uniform {layout} {precision}", None, switches)
                )
        return found

    def recipe(self) -> Recipe:
        verdict, evidence = self.selector.verdict, self.evidence
        plan = self._forced or self.graph.stock
        if verdict is not None and verdict.winner.name in verdict.series:
            if verdict.winner.plan and (verdict.beats_stock or self._forced):
                plan = verdict.winner.plan
            elif len(verdict.series[verdict.winner.name]) >= 3:
                evidence.status = "no gain"
            fill_in_timings(evidence, self.selector, self.uniforms(), applied=plan != self.graph.stock)
        if plan != self.graph.stock:
            evidence.status = "tuned"
        evidence.dropped_plans = dict(self.history.dropped)
        evidence.tuning_seconds = round(self.budget.spent, 1)
        evidence.budget_seconds = round(self.budget.seconds, 1)
        return build_recipe(self.session, self.options, plan, evidence)

    def _tune(self) -> None:
        self.measure()
        key = self._identity(self.options.budget)
        stored = self.cache.get(key, _WINNER)
        known = Plan(*stored) if stored and stored[0].keys() == self.graph.trace.layers.keys() else None
        problem = self.audit(known)
        if known and not (problem.admits(known) and known.other_ops in self._settings(problem)):
            known, problem = None, self.audit()
        self._require_pins(problem)
        self.warm_up_baselines()
        if known:
            self.selector.confirm(known, brief=True)
            if self.selector.verdict and (self.selector.verdict.beats_stock or self._forced):
                self.evidence.notes.append(
                    "An earlier search found this plan. It was checked and timed again."
                )
                return
            problem = self.audit()
        self._search(
            problem,
            f"{type(self.session.model).__name__}-{digest(self._identity(None), self.cache.scope)[:10]}",
        )
        verdict = self.selector.verdict
        if verdict and verdict.winner.plan and verdict.beats_stock:
            self.cache.put(key, _WINNER, (dict(verdict.winner.plan.choices), verdict.winner.plan.other_ops))

    def _search(self, problem: CostModel, name: str) -> None:
        if not self.budget.stage("search", self.budget.left).allows():
            return
        search = Search(
            problem,
            self.history,
            self._seeds(problem),
            self._settings(problem),
            storage=self.options.storage,
            name=name,
        )
        try:
            winner = self.selector.search(search, self._forced is not None)
        except KeyboardInterrupt:
            for best in search.finalists(1):  # A second Ctrl-C skips this.
                self.selector.confirm(best.plan or self.graph.stock, brief=True)
            raise
        finally:
            self.evidence.trials = search.trials
        if (
            winner is None
            and not self.history.warm_up(Candidate(RECIPE, search.proposal), self.budget.left / 2).failure
        ):
            winner = Candidate(RECIPE, search.proposal)
        self.selector.confirm((winner and winner.plan) or self._forced or self.graph.stock)

    def _require_pins(self, problem: CostModel) -> None:
        """Where stock is ruled out, find the nearest plan that is not, and prove that it runs."""
        for note in self.constraints.notes:
            self.evidence.notes.append(note)
            warn(note)
        if not self.constraints.forced:
            return
        stock = self.graph.stock.choices
        self._forced = solve(
            problem, allowed={n: [stock[n]] for n, c in problem.choices.items() if stock[n] in c}
        )
        if failure := self.history.warm_up(Candidate(RECIPE, self._forced), math.inf).failure:
            raise AutotuneError(f"The model does not run with these pins and blocks: it {failure}")

    def _seeds(self, problem: CostModel) -> dict[str, Plan]:
        """The uniform plans as recipes, as far as each layer allows."""
        seeds = {}
        for form in self.uniforms():
            choices = {name: _nearest(options, Choice(*form)) for name, options in problem.choices.items()}
            if choices != self.graph.stock.choices:
                off = "fp32" in self._settings(problem) and all(
                    c.precision == "fp32" for c in choices.values()
                )
                seeds[f"uniform {form}"] = Plan(choices, "fp32" if off else None)
        return seeds

    def _settings(self, problem: CostModel) -> tuple[Precision | None, ...]:
        """What autocast may be set to between the sites, the likeliest first."""
        mixed = autocast_of(self.options.precision) != "fp32"
        other: Precision = "fp32" if mixed else "bf16"
        possible = all(
            any(choice.precision == other for choice in choices) for choices in problem.choices.values()
        )
        if not (self.graph.sealed and possible and other in self.options.allowed):
            return (None,)
        if not mixed and self.options.precision != "32-true":
            return (None,)
        sooner = self.constraints.predicted(Form("nchw", other)) < self.constraints.predicted(None)
        return (other, None) if sooner else (None, other)

    def _identity(self, budget: float | None) -> str:
        """Equal for runs that pose the same problem. A study resumes under any budget; a winner does not."""
        steps = [(step.layer, step.inputs, step.op and step.op.key) for step in self.graph.nodes]
        settings: Mapping[str, object] = {**vars(self.options), "storage": None, "budget": budget}
        return digest("winner", repr(steps), repr(settings))


def _nearest(options: Sequence[Choice], wanted: Choice) -> Choice:
    return max(
        options, key=lambda c: (c.precision == wanted.precision, c.layout == wanted.layout, c == wanted)
    )
