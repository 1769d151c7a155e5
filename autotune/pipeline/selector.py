"""The whole-step part of tuning: baselines, trials, and the final measurement. Knows nothing of torch."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from autotune.confirm import Comparison, confirm, pick
from autotune.core.budget import Budget
from autotune.core.timing import CLIFF, STOCK_RUN, Candidate, TimingHistory
from autotune.errors import AutotuneError
from autotune.plan import STOCK, Plan
from autotune.search import Search

RECIPE = "recipe"
_FINALISTS = 3
# Shares of the time that is left when each stage starts. The final measurement gets the rest.
_SEARCH_SHARE, _PICK_SHARE = 0.35, 0.2
_MARGIN = 0.02  # Of the budget, kept for putting the model back.
_STOCK_SHARE = 0.1  # Of the budget: how long a stock step may take even when it is far behind.
_BRIEF_SHARE = 0.14  # Of the budget: a final measurement of a known plan, or after Ctrl-C.
_FINAL_STEPS = 14  # The least that the final measurement needs: four rounds of three candidates.
_AMPLE_STEPS, _AMPLE_SHARE = 50, 0.75  # What it gets where steps are long: a gain left unproven is lost.
_BEHIND = 1.5  # An abandoned step must have outlasted a finished one by this factor to count as slower.
_PREDICTED_SLOW = 2.0  # Only a baseline that the table also finds this much slower is abandoned.


@dataclass
class PlanSelector:
    history: TimingHistory
    budget: Budget
    stock: Plan
    baselines: list[Candidate] = field(default_factory=list)  # Those that run at all.
    slow: set[Candidate] = field(default_factory=set)  # Those that the table finds far behind.
    verdict: Comparison | None = None

    def warm_up_baselines(self, predicted: Mapping[Candidate, float], max_memory: float) -> None:
        """Run stock and the uniform plans once. `predicted` has the table's view of each."""
        stage = self.budget.stage("baselines", self.budget.left / 2)
        bounded = math.isfinite(max_memory)
        for candidate in sorted(predicted, key=lambda c: (bounded and c != STOCK_RUN, predicted[c])):
            is_stock = candidate == STOCK_RUN
            limit = self.budget.left if is_stock else stage.left
            if predicted[candidate] > _PREDICTED_SLOW * min(predicted.values()):
                self.slow.add(candidate)
                if not (is_stock and bounded):
                    limit = min(limit, self._patience(is_stock, predicted[candidate]))
            if not (is_stock or stage.allows()):
                continue
            result = self.history.warm_up(candidate, limit)
            if is_stock and result.failure:
                raise AutotuneError(f"The model's own step fails when it is replayed: {result.failure}")
            if is_stock and bounded and result.peak_bytes:
                self.history.bench.max_bytes = max_memory * result.peak_bytes if result.completed else 0
            # An unfinished step says something only if it outlasted a finished one.
            outlasted = result.abandoned and result.seconds > _BEHIND * self.history.best_first_step
            if result.completed or (outlasted and candidate in self.slow):
                self.baselines.append(candidate)

    def _patience(self, is_stock: bool, predicted: float) -> float:
        """How long to bear with a baseline that is far behind. The gain over stock is worth a real figure."""
        best, share = self.history.best_first_step, _STOCK_SHARE * self.budget.seconds
        if not is_stock:
            return 1.01 * _BEHIND * best
        return max(CLIFF * best, share if predicted < share else 0.0)

    def _spare(self, share: float) -> float:
        """That share of the time left, or less if the final measurement would come short."""
        best = self.history.best_first_step
        left = self.budget.left
        needed = max(_FINAL_STEPS * best, min(_AMPLE_STEPS * best, _AMPLE_SHARE * left))
        return min(share * left, left - needed if math.isfinite(best) else left)

    def search(self, search: Search, forced: bool) -> Candidate | None:
        """The winner of the trials, which may be stock. None if time allowed no trial."""
        search.run(self.budget.stage("search", self._spare(_SEARCH_SHARE)))
        stage = self.budget.stage("finalists", self._spare(_PICK_SHARE))
        # Those from a stored study have yet to run in this process.
        expected = search.finalists(_FINALISTS)
        runnable = [c for c in expected if self.history.warm_up(c, self.budget.left / 4).completed]
        if not runnable:
            return None
        runnable.sort(key=lambda candidate: self._complexity(candidate.plan or self.stock))
        finalists = {candidate: expected[candidate] for candidate in runnable}
        stock_ran = (
            not forced and STOCK_RUN in self.baselines and self.history.warm_ups[STOCK_RUN.key].completed
        )
        if stock_ran and self.history.seconds(STOCK_RUN) < _BEHIND * min(finalists.values()):
            finalists = {STOCK_RUN: self.history.seconds(STOCK_RUN), **finalists}
        return pick(self.history, finalists, search.prior_rounds, stage)

    def confirm(self, plan: Plan, *, brief: bool = False) -> None:
        """Measure `plan` against the baselines, unless it does not run or time is up."""
        winner = STOCK_RUN if plan == self.stock else Candidate(RECIPE, plan)
        seconds = self.budget.left - _MARGIN * self.budget.seconds
        stage = self.budget.stage(
            "confirm", min(seconds, _BRIEF_SHARE * self.budget.seconds) if brief else seconds
        )
        self.verdict = None
        if stage.allows() and self.history.warm_up(winner, stage.left).completed:
            self.verdict = Comparison(winner)
            confirm(self.history, self.verdict, self.baselines, self.slow, stage)

    def _complexity(self, plan: Plan) -> tuple[int, ...]:
        changed = [choice for name, choice in plan.choices.items() if choice != self.stock.choices[name]]
        own_kernels = any(choice.kernel != STOCK for choice in changed)
        return own_kernels, len(set(changed)), plan.other_ops is not None, len(changed)
