"""When a plain global switch is ahead of the best plan: which one it is, and what holds the plan back."""

from dataclasses import replace

from autotune.confirm import Comparison, pick
from autotune.core import policy
from autotune.core.timing import STOCK_RUN, Candidate
from autotune.pipeline.baselines import switches
from autotune.pipeline.evidence import Outcome
from autotune.pipeline.plans import uniform_plan
from autotune.pipeline.tuning import Tuning
from autotune.plan import Choice, Form
from autotune.recipe.evidence import Obstacle


def leading_switch(run: Tuning, comparison: Comparison) -> Form | None:
    """The fastest switch, if it is ahead of stock, and the plan is either behind it or unproven."""
    gains = {
        form: gain.value
        for form, switch in switches(run.session, run.options).items()
        if switch in comparison.series and (gain := comparison.gain_over(STOCK_RUN, switch))
    }
    form = max(gains, key=gains.__getitem__, default=None)
    if form is None or gains[form] < policy.LEAST_GAIN:
        return None
    own = comparison.gain_over(STOCK_RUN) if comparison.beats_stock else None
    return form if own is None or own.value * policy.LEAST_GAIN < gains[form] else None


def plan_for_switch(run: Tuning, form: Form) -> Candidate:
    return Candidate(f"the plan for uniform {form}", uniform_plan(run, form))


def obstacle_to_the_switch(run: Tuning, outcome: Outcome) -> Obstacle | None:
    """Why the recipe is behind a switch. Stored weights get the blame only if storing them closes the gap."""
    comparison, history, budget = outcome.comparison, run.history, run.budget
    if comparison is None or (form := leading_switch(run, comparison)) is None:
        return None
    switch = switches(run.session, run.options)[form]
    converted = replace(comparison.winner, name="converted weights", converts_weights=True)
    may_help = converted.plan is not None and form.layout == "nhwc" and not run.options.convert_weights
    if may_help and budget.left > policy.PROOF_SAMPLES * history.sample_seconds(switch):
        stage = budget.stage("converted weights", policy.PICK_SHARE * budget.left)
        runs = history.warm_up(converted, stage.left).completed
        if runs and pick(history, [converted, switch], stage) == converted:
            return "convert_weights"
        may_help = False
    rejections = (run.constraints.rejection(name, Choice(*form)) for name in run.graph.trace.layers)
    inaccurate = any(rejection.cause in ("inaccurate", "range") for rejection in filter(None, rejections))
    return "accuracy" if inaccurate or run.constraints.faulty_layers else None if may_help else "speed"
