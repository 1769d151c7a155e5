"""Is a recipe still accurate and still faster, with this model on this machine?"""

import math
from dataclasses import dataclass, field
from typing import Any

from torch import nn

from autotune.accuracy.layers import LayerChecker
from autotune.confirm.step_timer import ModelStepTimer
from autotune.core.budget import Budget, Progress
from autotune.core.options import Options
from autotune.core.timing import STOCK_RUN, Candidate, TimingHistory
from autotune.patch.api import differences, runnable
from autotune.patch.placement import Placement, place
from autotune.pipeline.selector import RECIPE, PlanSelector
from autotune.pipeline.session import Session, session
from autotune.plan import Choice, Plan
from autotune.recipe import Recipe
from autotune.recipe.evidence import Interval
from autotune.torch_utils.modules import named_modules


@dataclass
class Findings:
    differences: list[str]  # Between the recipe's environment and this one.
    changes_nothing: bool = False
    inaccurate: dict[str, str] = field(default_factory=dict)  # By layer.
    failure: str | None = None  # Of the whole step.
    gain_over_stock: Interval | None = None
    faster: bool = False

    @property
    def passed(self) -> bool:
        return self.changes_nothing or (self.faster and not self.inaccurate)


def check_recipe(
    model: nn.Module,
    example: Any,
    recipe: Recipe,
    seconds: float,
    prefix: str | None,
    progress: Progress | None,
) -> Findings:
    options = Options(precision=recipe.precision, budget=seconds)
    budget = Budget(seconds, progress)
    placement = place(named_modules(model, aliases=True), recipe.trace, prefix)
    with session(model, example, options) as traced:
        findings = Findings(differences(recipe.environment, traced.device.environment()))
        whole = runnable(recipe, traced.device.torch)
        plan = Plan({name: whole.choices[name] for name in placement.trace.layers}, whole.other_ops)
        stock = Plan({name: Choice(*layer.runs) for name, layer in placement.trace.layers.items()})
        if plan == stock:
            findings.changes_nothing = True
            return findings
        findings.inaccurate = _audit(traced, placement, plan, stock, budget)

        selector = PlanSelector(
            TimingHistory(ModelStepTimer(traced.replayer, placement, recipe.convert_weights)), budget, stock
        )
        findings.failure = selector.history.warm_up(Candidate(RECIPE, plan), math.inf).failure
        selector.warm_up_baselines({STOCK_RUN: 1.0}, math.inf)
        selector.confirm(plan)
    if selector.verdict:
        findings.gain_over_stock = selector.verdict.gain_over(STOCK_RUN.name)
        findings.faster = selector.verdict.beats_stock
    return findings


def _audit(traced: Session, placement: Placement, plan: Plan, stock: Plan, budget: Budget) -> dict[str, str]:
    """Every changed layer is checked, whatever the budget: a check that skipped some would prove nothing."""
    changed = {name: choice for name, choice in plan.choices.items() if choice != stock.choices[name]}
    layers = {name: placement.trace.layers[name] for name in changed}
    queues = {name: [[choice]] for name, choice in changed.items()}
    checker = LayerChecker(layers, queues, set(changed), traced.device, budget.stage("accuracy", budget.left))
    traced.audit(checker, in_fp32=plan.other_ops == "fp32", modules=placement.modules)
    reasons = {}
    for name, choice in changed.items():
        if choice not in checker.passed[name]:
            unproven = (
                "its activations are not finite" if name in checker.seen else "it did not run on this example"
            )
            reasons[name] = checker.unfit[name].get(choice.precision) or checker.rejected[name].get(
                choice, unproven
            )
    return reasons
