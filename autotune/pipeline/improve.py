"""Improve on a plan site by site, with the cost table, the solver and the Optuna study."""

import logging
from collections import defaultdict
from dataclasses import replace

import optuna

from autotune.core import policy
from autotune.core.budget import Stage
from autotune.core.costs import CostTable
from autotune.core.timing import STOCK_RUN, Candidate
from autotune.layers import KINDS
from autotune.measure import measure_costs
from autotune.pipeline.plans import nhwc_plan, other_autocast, timed_precisions
from autotune.pipeline.tuning import Tuning
from autotune.plan import Choice, Plan
from autotune.search import Change, CostModel, Search, solve, uncertain_choices
from autotune.search.study import IN_HAND

log = logging.getLogger(__name__)


def measure(run: Tuning, seconds: float) -> CostTable:
    stage = run.budget.stage("measure", policy.TABLE_SHARE * seconds)
    precisions, convert_weights = timed_precisions(run), run.options.convert_weights
    table = measure_costs(run.graph, precisions, convert_weights, run.device, run.cache, stage)
    costs = [cost for choices in table.layers.values() for cost in choices.values()]
    log.info("timed %d of %d choices, and estimated the rest", sum(c.measured for c in costs), len(costs))
    return table


def solvers_plan(run: Tuning, table: CostTable) -> Plan:
    """The cheapest plan by the table, before any plan is in hand."""
    return _solved(run, _cost_model(run, table, STOCK_RUN), run.graph.stock)


def search(
    run: Tuning, table: CostTable, in_hand: Candidate, study: optuna.Study, seconds: float
) -> tuple[list[Candidate], bool]:
    """Gives the plans that may be faster than `in_hand`, and whether there was time to judge that."""
    stage = run.budget.stage("search", policy.TRIALS_SHARE * seconds)
    plan = in_hand.plan or run.graph.stock
    model = _cost_model(run, table, in_hand)
    starts, other = _starts(run, model, plan, stage), other_autocast(run)
    times = model.predict(plan)
    host_bound = policy.HOST_MATTERS * times.host > times.device and in_hand != STOCK_RUN

    def complete(trial: Plan) -> Plan | None:
        if not model.admits(trial) or (trial.other_ops and trial.other_ops != other):
            return None
        if trial.other_ops == "fp32" and any(choice.precision != "fp32" for choice in trial.choices.values()):
            return None
        trial = run.with_rewrites(trial, trial.rewrites)
        # A step that waits for the host is noisy, and a plan that gives the host more to do cannot help it.
        useless = host_bound and model.predict(trial).host > policy.LEAST_GAIN * times.host
        return trial if model.fits(trial) and trial != run.graph.stock and not useless else None

    timed_before = len(run.history.timed_plans)
    trials = Search(
        run.history, in_hand, starts, [*_rewrite_changes(run), *uncertain_choices(model, plan)], complete
    )
    finalists = trials.run(study, stage)
    log.info(
        "the search timed %d plans, and %d look faster",
        len(run.history.timed_plans) - timed_before,
        len(finalists),
    )
    if trials.failure:
        run.mishaps.append(trials.failure)
    return finalists, trials.finished or len(run.history.timed_plans) > timed_before


def _starts(run: Tuning, model: CostModel, plan: Plan, stage: Stage) -> dict[str, Plan]:
    """The plans that trials start from, the most promising first."""
    starts = {IN_HAND: plan, "fused kernels": _everywhere(run, model, plan, fused=True)}
    if stage.allows():
        starts["solver"] = _solved(run, model, plan)
    unlikely = {}
    if not plan.cuda_graphs:  # Stock's kernels can only save host time, which graphs have made free.
        unlikely["stock kernels"] = _everywhere(run, model, plan, fused=False)
    if (other := other_autocast(run)) in timed_precisions(run) and stage.allows():
        unlikely["other autocast"] = _solved(
            run, model, replace(plan, other_ops=None if plan.other_ops else other)
        )
    cutoff = policy.FAR_BEHIND * model.predict(plan).wall
    return starts | {name: start for name, start in unlikely.items() if model.predict(start).wall < cutoff}


def _everywhere(run: Tuning, model: CostModel, plan: Plan, *, fused: bool) -> Plan:
    """NHWC wherever the table allows it. A convolution that has a kernel of its own in `plan` keeps it."""
    guess = nhwc_plan(run, fused=fused)
    choices = {}
    for name, choice in guess.choices.items():
        own = plan.choices[name]
        keeps = KINDS[run.graph.trace.layers[name].kind].role == "conv" and own.form == choice.form
        choices[name] = own if keeps or choice not in model.choices[name] else choice
    return replace(guess, choices=choices, cuda_graphs=plan.cuda_graphs)


def _solved(run: Tuning, model: CostModel, like: Plan) -> Plan:
    plan = solve(model, like)
    # The table knows nothing of rewrites. They save device time but cost host time, so trials judge them.
    times = model.predict(plan)
    return run.with_rewrites(plan, None if times.host <= times.device else like.rewrites)


def _rewrite_changes(run: Tuning) -> list[Change]:
    kinds = defaultdict(set)
    for name, rewrite in run.graph.trace.rewrites.items():
        kinds[rewrite.kind].add(name)
    return [Change(f"switch {kind}", {}, frozenset(names)) for kind, names in kinds.items()]


def _cost_model(run: Tuning, table: CostTable, measured: Candidate) -> CostModel:
    """The model over the choices that are allowed and not hopeless, calibrated on `measured`."""
    plan, history = measured.plan or run.graph.stock, run.history
    costs: dict[str, dict[Choice, bool]] = defaultdict(dict)  # Whether each choice is usable in every call.
    for index, choices in table.layers.items():
        usable = costs[run.graph.nodes[index].layer]
        usable |= {choice: usable.get(choice, True) and not cost.dropped for choice, cost in choices.items()}
    options, autocast_off = {}, other_autocast(run) == "fp32" and "fp32" in timed_precisions(run)
    for name in run.graph.trace.layers:
        admissible = run.constraints.admissible(name)
        options[name] = [
            c for c in admissible if costs[name].get(c) or c == plan.choices[name]
        ] or admissible[:1]
        if autocast_off and all(choice.precision != "fp32" for choice in options[name]):
            options[name].append(next(choice for choice in admissible if choice.precision == "fp32"))
    model = CostModel(run.graph, table, options)
    warm_up = history.warm_ups.get(measured.key)
    if warm_up and warm_up.completed:
        # A pin may rule out the measured plan, so the calibration has a model of its own.
        alone = CostModel(run.graph, table, {name: [choice] for name, choice in plan.choices.items()})
        model.calibrate(
            alone.usage(plan), history.time_apart(measured), history.max_bytes - (warm_up.peak_bytes or 0)
        )
    return model
