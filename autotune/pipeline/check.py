"""Is a recipe still accurate and still faster, with this model on this machine?"""

import math
from dataclasses import dataclass, field
from typing import Any

from torch import nn

from autotune.budget import Budget, Progress
from autotune.measure import Auditor
from autotune.modules import named_modules
from autotune.options import Options
from autotune.patch.api import differences, runnable
from autotune.patch.placement import Placement, place
from autotune.pipeline.contest import RECIPE, Contest
from autotune.pipeline.session import Session, session
from autotune.plan import Choice, Plan
from autotune.recipe import Recipe
from autotune.recipe.schema import Interval
from autotune.replay.bench import ModelBench
from autotune.trials import STOCK_RUN, Contender, Ledger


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

        contest = Contest(Ledger(ModelBench(traced.player, placement, recipe.convert_weights)), budget, stock)
        findings.failure = contest.ledger.rehearse(Contender(RECIPE, plan), math.inf).failure
        contest.rehearse_baselines({STOCK_RUN: 1.0}, math.inf)
        contest.confirm(plan)
    if contest.verdict:
        findings.gain_over_stock = contest.verdict.gain_over(STOCK_RUN.name)
        findings.faster = contest.verdict.beats_stock
    return findings


def _audit(traced: Session, placement: Placement, plan: Plan, stock: Plan, budget: Budget) -> dict[str, str]:
    """Every changed layer is checked, whatever the budget: a check that skipped some would prove nothing."""
    changed = {name: choice for name, choice in plan.choices.items() if choice != stock.choices[name]}
    layers = {name: placement.trace.layers[name] for name in changed}
    queues = {name: [[choice]] for name, choice in changed.items()}
    auditor = Auditor(layers, queues, set(changed), traced.device, budget.stage("accuracy", budget.left))
    traced.audit(auditor, in_fp32=plan.other_ops == "fp32", modules=placement.modules)
    reasons = {}
    for name, choice in changed.items():
        if choice not in auditor.passed[name]:
            unproven = (
                "its activations are not finite" if name in auditor.seen else "it did not run on this example"
            )
            reasons[name] = auditor.unfit[name].get(choice.precision) or auditor.rejected[name].get(
                choice, unproven
            )
    return reasons
