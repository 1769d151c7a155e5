"""Check a plan, and replace what is inaccurate in it."""

import logging
from dataclasses import replace
from itertools import takewhile

from autotune.accuracy.graphs import leaving_eager, obstacles
from autotune.core import policy
from autotune.core.budget import Stage
from autotune.core.timing import Candidate
from autotune.patch.placement import Placement
from autotune.pipeline.tuning import Tuning
from autotune.plan import Choice, Plan

MOST_REPAIRS = 3  # A plan that is still wrong after this many repairs is given up.

log = logging.getLogger(__name__)


def make_accurate(run: Tuning, name: str, plan: Plan, stage: Stage | None) -> Plan | None:
    """The nearest plan that passes all checks, or None. Without a stage, the checks have no time limit."""
    for _ in range(MOST_REPAIRS):
        plan = run.with_rewrites(replace(plan, choices=_accurate_choices(run, plan, stage)), plan.rewrites)
        if plan == run.graph.stock:
            return plan
        if stage and run.budget.left <= _model_check_seconds(run):
            return None
        fault = run.checker.check_model(plan, stage)
        if fault is None:
            return _with_safe_graphs(run, plan) if plan.cuda_graphs else plan
        log.info("%s is repaired: %s", name, fault.rejection)
        run.history.dropped[Candidate(name, plan)] = fault.rejection
        if fault.rejection.cause in ("unchecked", "out of memory"):
            return None  # No layer is to blame, so a later plan may use them all.
        run.constraints.faulty_layers |= fault.layers
        run.constraints.faulty_rewrites |= fault.rewrites
        if all(
            layer in fault.layers or choice == run.graph.stock.choices[layer]
            for layer, choice in plan.choices.items()
        ):
            plan = replace(plan, other_ops=None)
    return None


def _model_check_seconds(run: Tuning) -> float:
    """The comparison with stock cannot stop halfway, so it starts only if it has the time to end."""
    sampling = policy.MODEL_CHECK_LAYER * len(run.graph.trace.layers)
    return policy.MODEL_CHECK_STEPS * run.history.fastest_warm_up + sampling


def _with_safe_graphs(run: Tuning, plan: Plan) -> Plan:
    """Mark the networks that must stay eager. If that is all of them, the plan loses its graphs."""
    trace = run.graph.trace
    run.left_eager.update(
        obstacles(run.session.model, run.session.player, Placement(trace, run.session.modules), plan)
    )
    trace.networks = leaving_eager(trace, run.left_eager).networks
    return replace(
        plan, cuda_graphs=any(network.capturable and not network.inner for network in trace.networks)
    )


def _accurate_choices(run: Tuning, plan: Plan, stage: Stage | None) -> dict[str, Choice]:
    """Only the choices that the plan uses are checked, and a layer's next best only if that one fails."""
    constraints = run.constraints

    def ranked(name: str) -> list[Choice]:
        choices = constraints.ranked(name, plan.choices[name])
        return [c for c in choices if c.precision == "fp32"] if plan.other_ops == "fp32" else choices

    def unproven(name: str) -> list[Choice]:
        return list(takewhile(lambda choice: not constraints.is_proven(name, choice), ranked(name)))

    # Even stock's choice needs a look in fp16, whose range may be too small.
    queues = {
        n: unproven(n) for n, choice in plan.choices.items() if unproven(n) or choice.precision == "fp16"
    }
    for _ in range(2):  # A precision that turns out unfit for one layer is then ruled out for its whole site.
        if queues:
            run.checker.check_layers(queues, stage)
        queues = {name: queue for name in plan.choices if (queue := unproven(name))}
    fallback = Choice("nchw", "fp32")
    choices = {n: next((c for c in ranked(n) if constraints.is_proven(n, c)), fallback) for n in plan.choices}
    for name, choice in plan.choices.items():
        if choices[name] != choice:
            reason = constraints.rejection(name, choice) or "it could not be checked"
            log.debug("%s runs %s instead of %s: %s", name, choices[name], choice, reason)
    return choices
