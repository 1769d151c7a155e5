"""Is a recipe still accurate and still faster, with this model on this machine?"""

import math
from dataclasses import dataclass, field, replace
from typing import Any

from torch import nn

from autotune.accuracy import AccuracyChecker
from autotune.compiled import compare_compiled, runs_compiled
from autotune.confirm import Comparison, compare
from autotune.confirm.step_timer import ModelStepTimer
from autotune.core import policy
from autotune.core.budget import Budget, Progress
from autotune.core.options import Options
from autotune.core.timing import STOCK_RUN, Candidate, TimingHistory
from autotune.layers import KINDS
from autotune.patch.api import differences, runnable
from autotune.patch.placement import Placement, place
from autotune.pipeline.baselines import warm_up_baselines
from autotune.pipeline.compiled import compiled_timings
from autotune.pipeline.evidence import RECIPE, timing
from autotune.pipeline.session import Session, session
from autotune.plan import Plan
from autotune.recipe import Recipe
from autotune.recipe.evidence import Interval, Timing
from autotune.torch_utils.device import device_of
from autotune.torch_utils.modules import named_modules

WHOLE_MODEL = "(the whole model)"


@dataclass
class Findings:
    """What `autotune check` found."""

    differences: list[str]  # Between the recipe's environment or modes and these.
    changes_nothing: bool = False
    inaccurate: dict[str, str] = field(default_factory=dict)  # By layer.
    failure: str | None = None  # Of the whole step.
    gain_over_stock: Interval | None = None
    faster: bool = False
    compiled: bool = False  # The model is compiled, and the gain was measured that way.
    timings: list[Timing] = field(default_factory=list)  # In eager mode.
    compiled_timings: list[Timing] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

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
    *,
    compile: bool = False,
) -> Findings:
    options = Options(precision=recipe.precision, budget=seconds, inference=recipe.inference)
    budget = Budget(seconds, progress, device_of(model).clock)
    placement = place(named_modules(model, aliases=True), recipe.trace, prefix)
    with session(model, example, options) as traced:
        findings = Findings(differences(recipe.environment, traced.device.environment()))
        layers = placement.trace.layers
        whole = runnable(recipe, traced.device.torch)
        plan = replace(whole, choices={name: whole.choices[name] for name in layers})
        if plan == placement.trace.stock:
            findings.changes_nothing = True
            return findings

        switched = [
            name
            for name, layer in layers.items()
            if KINDS[layer.kind].has_modes and placement.modules[name].training != layer.training
        ]
        if switched:
            was, now = ("train", "eval") if layers[switched[0]].training else ("eval", "train")
            others = f" and {len(switched) - 1} more layers" if len(switched) > 1 else ""
            findings.differences.append(f"the mode of {switched[0]}{others} was {was}, now {now}")

        history = TimingHistory(ModelStepTimer(traced.player, placement, recipe.convert_weights))
        candidate = Candidate(RECIPE, plan)
        failure = history.warm_up(candidate, math.inf).failure
        budget.report("check")
        findings.inaccurate = _inaccurate(
            traced, placement, plan, recipe.precision, switched, runs=not failure
        )
        if failure:
            findings.failure = str(failure)
            return findings
        comparison, findings.compiled = Comparison(candidate), runs_compiled(model, traced.player)
        if not findings.compiled:
            baselines = warm_up_baselines(history, budget, [STOCK_RUN])
            compare(history, comparison, baselines, budget.stage("confirm", budget.left), final=True)
            rows = (timing(each.name, each, comparison, history) for each in (STOCK_RUN, candidate))
            history.timer.close()
            findings.timings = list(filter(None, rows))
        if findings.compiled or compile:
            found = compare_compiled(
                model,
                traced.player,
                placement,
                Candidate(RECIPE, replace(plan, cuda_graphs=False)),
                convert_weights=recipe.convert_weights,
                seconds=budget.left if findings.compiled else policy.COMPILED_SHARE * seconds,
                progress=progress,
            )
            findings.compiled_timings, findings.notes = compiled_timings(found), found.failures
            if findings.compiled:
                comparison = found.comparison
                findings.failure = next(map(str, found.history.dropped.values()), None)
    findings.gain_over_stock, findings.faster = comparison.gain_over(STOCK_RUN), comparison.beats_stock
    return findings


def _inaccurate(
    traced: Session, placement: Placement, plan: Plan, precision: str, switched: list[str], *, runs: bool
) -> dict[str, str]:
    """Every changed layer is checked whatever the budget, since skipping some would prove nothing.

    A layer whose mode was `switched` does not run the recipe's choice, so there is nothing to check in it.
    """
    layers = placement.trace.layers
    changed = {n: c for n, c in plan.choices.items() if c != layers[n].stock and n not in switched}
    checker = AccuracyChecker(traced.player, placement, precision)
    checker.check_layers({name: [choice] for name, choice in changed.items()})
    reasons = {
        name: str(
            checker.unfit[name].get(choice.precision) or checker.rejected[name].get(choice) or "unchecked"
        )
        for name, choice in changed.items()
        if choice not in checker.passed[name]
    }
    if runs and not reasons and (fault := checker.check_model(plan)):
        reasons[WHOLE_MODEL] = str(fault.rejection)
    return reasons
