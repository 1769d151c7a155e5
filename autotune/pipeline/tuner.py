"""One tuning run, from a model to a recipe."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import optuna
from torch import nn

from autotune.confirm import Baselines, Comparison, compare, pick
from autotune.core import policy
from autotune.core.budget import Budget, Progress
from autotune.core.options import Options
from autotune.core.timing import STOCK_RUN, Candidate, StepFailed
from autotune.errors import AutotuneError, Interrupted, warn
from autotune.measure.compiling import OutOfTime, compiling_within
from autotune.pipeline import improve
from autotune.pipeline.baselines import memory_limit, own_precision, switches, warm_up_baselines
from autotune.pipeline.compiled import under_compiler
from autotune.pipeline.evidence import Outcome, build_recipe
from autotune.pipeline.guess import FUSED, likeliest_plans
from autotune.pipeline.plans import (
    REQUIRED,
    nhwc_plan,
    required_plan,
    timed_precisions,
)
from autotune.pipeline.repair import make_accurate
from autotune.pipeline.session import OutOfMemory, has_parts, session
from autotune.pipeline.switch import leading_switch, obstacle_to_the_switch, plan_for_switch
from autotune.pipeline.tuning import Tuning
from autotune.plan import Plan
from autotune.recipe import Recipe
from autotune.search.study import open_study
from autotune.signals import raise_if_stopped
from autotune.torch_utils.device import DeviceLost, device_of
from autotune.torch_utils.tensors import DTYPES

log = logging.getLogger(__name__)


def tune_example(
    model: nn.Module, example: Any, options: Options, *, progress: Progress | None = None
) -> Recipe:
    """`tune` with its options checked. `example` may also be a `Recording`."""
    with device_of(model).keeping_cache():
        return _tune_on_what_fits(model, example, options, progress)


def _tune_on_what_fits(model: nn.Module, example: Any, options: Options, progress: Progress | None) -> Recipe:
    proven: Recipe | None = None
    try:
        budget = Budget(options.budget, progress, device_of(model).clock)
        budget.report("trace")
        for part in policy.BATCH_PARTS if has_parts(example) else (1,):
            try:
                with session(model, example, options, part) as traced:
                    run = Tuning.start(traced, options, budget)
                    for outcome in _outcomes(run):
                        recipe = build_recipe(run, outcome)
                        proven = recipe if outcome.is_proven and not traced.compiled else None
                    recipe.evidence.tuning_seconds = round(budget.spent, 1)
                    recipe = under_compiler(run, outcome, recipe)
                raise_if_stopped()
                for note in run.constraints.notes(recipe._plan()):
                    warn(note)
                log.info("%s, after %.1f s", recipe.evidence.status, budget.spent)
                return recipe
            except OutOfMemory as error:
                log.info("tuning on a smaller part of the batch. %s", error)
                failure = OutOfMemory(str(error))  # A fresh one holds none of the failed step's tensors.
            except AutotuneError as error:
                if part == 1 or isinstance(error, DeviceLost):
                    raise
                raise failure from error  # The step does not run on a part of its batch.
        raise failure
    except KeyboardInterrupt:
        raise Interrupted(proven) from None


def _outcomes(run: Tuning) -> Iterator[Outcome]:
    """The stages' results in order. Each is complete, so tuning can stop after any of them.

    A step that fails late, such as when another job takes the memory, does not lose a proven gain.
    """
    outcome = Outcome(run.graph.stock)
    try:
        for outcome in _stages(run):
            yield outcome
    except OutOfTime:
        note = "The budget ended while a kernel was compiled. Those that are done are kept for the next run."
        yield replace(outcome, searched=False, notes=(*outcome.notes, note))
    except StepFailed as error:
        if not outcome.is_proven:
            raise
        yield replace(outcome, notes=(*outcome.notes, f"The search ended early. {error}"))
    finally:
        run.history.timer.close()
        run.cache.save()


def _stages(run: Tuning) -> Iterator[Outcome]:
    """What pins and blocks require comes first, whatever the budget."""
    trace = run.graph.trace
    log.info("traced %d layers and %d rewrites", len(trace.layers), len(trace.rewrites))
    if not trace.layers:
        note = "The example ran no convolution or norm that can be tuned."
        yield Outcome(run.graph.stock, searched=True, notes=(note,))
        return
    study = open_study(run.options.storage, run.study_name)
    yield (outcome := Outcome(required_plan(run)))
    if run.budget.left > 0:
        with compiling_within(lambda: run.budget.left, run.device):
            yield from _timed_stages(run, outcome, study)


def _timed_stages(run: Tuning, outcome: Outcome, study: optuna.Study) -> Iterator[Outcome]:
    budget, history = run.budget, run.history

    # Guess the likeliest plan. It runs before the baselines, so its kernels compile while cuDNN searches.
    cached = run.cached_plan()
    share = 1 if run.device.queues_work else policy.FIRST_STEP_SHARE
    history.warm_up(run.candidate(FUSED, cached or nhwc_plan(run, fused=True)), share * budget.left)
    baselines = _warm_up_baselines(run)
    guesses = [Candidate("cached plan", cached)] if cached else likeliest_plans(run, baselines)

    # Check it and prove it.
    in_hand = _best_accurate(run, run.candidate(REQUIRED, outcome.required), guesses, budget.left)
    latest = Comparison(in_hand)
    if history.warm_ups[in_hand.key].completed:
        _confirm(run, latest, baselines, final=False)
    outcome = replace(outcome, comparison=latest)
    if cached and in_hand.plan == cached and outcome.is_proven:
        yield replace(outcome, notes=("An earlier search found this plan. It was checked and timed again.",))
        return
    yield outcome
    if not latest.rounds:
        return

    # If a plain switch is ahead, the plan that does the same is the likeliest gain now.
    latest = _with_the_switch(run, latest, baselines, guesses, final=False)
    yield (outcome := outcome.updated(latest))

    # Improve on it site by site. The default budget makes room for that, and more so without a gain in hand.
    in_hand, late = latest.winner, policy.LATE_START if outcome.is_proven else policy.LATE_START_WITHOUT_GAIN
    budget.extend(max(late * budget.spent, policy.USUAL_STEPS * history.seconds(in_hand)))
    best, earlier = in_hand, baselines
    # A search that is too short to find anything would only take rounds from a comparison that needs them.
    least = 0 if latest.is_decided else policy.LEAST_SEARCH_SAMPLES * history.sample_seconds(in_hand)
    if _spare(run, in_hand) > least:
        if run.device.queues_work:
            baselines = _warm_up_baselines(run)  # With time left over, these now include fp32.
        table = improve.measure(run, _spare(run, in_hand))
        finalists, searched = improve.search(run, table, in_hand, study, _spare(run, in_hand))
        best = _best_accurate(run, in_hand, finalists, _spare(run, in_hand))
        outcome = replace(outcome, table=table, searched=searched)

    # Prove the result on fresh timings. An improvement that is not proven leaves the first plan standing.
    latest = latest if (best, baselines) == (in_hand, earlier) else latest.restarted_for(best)
    _confirm(run, latest, baselines, final=True)
    yield (outcome := replace(outcome.updated(latest), searched=outcome.searched and latest.rounds > 0))
    outcome = outcome.updated(_with_the_switch(run, latest, baselines, guesses, final=True))
    if outcome.is_proven and outcome.searched and not run.mishaps:
        run.cache_plan(outcome.plan(run.graph.stock))
    yield replace(outcome, obstacle=obstacle_to_the_switch(run, outcome))


def _with_the_switch(
    run: Tuning, comparison: Comparison, baselines: Baselines, tried: list[Candidate], *, final: bool
) -> Comparison:
    """A fresh comparison for the plan of a switch that leads this one, or this one if that does not help."""
    form = leading_switch(run, comparison)
    rival = form and plan_for_switch(run, form)
    if rival is None or any(rival.plan == earlier.plan for earlier in tried):
        return comparison
    tried.append(rival)
    best = _best_accurate(run, comparison.winner, [rival], run.budget.left)
    if best == comparison.winner:
        return comparison
    fresh = comparison.restarted_for(best)
    _confirm(run, fresh, baselines, final=final)
    return fresh if fresh.rounds else comparison


def _spare(run: Tuning, in_hand: Candidate) -> float:
    """The time for improving on a plan, which leaves enough to prove the improvement."""
    return min(run.budget.spare, run.budget.left - policy.PROOF_SAMPLES * run.history.sample_seconds(in_hand))


def _warm_up_baselines(run: Tuning) -> Baselines:
    own, emulated = own_precision(run.options), run.device.emulated_dtypes()
    precisions = {STOCK_RUN: own} | {
        candidate: form.precision
        for form, candidate in switches(run.session, run.options).items()
        if form.precision in (own, *timed_precisions(run))
    }
    slow = [candidate for candidate, precision in precisions.items() if DTYPES[precision] in emulated]
    slow = slow if len(slow) < len(precisions) else []
    limit = memory_limit(run.session, run.options)
    return warm_up_baselines(run.history, run.budget, list(precisions), slow, limit)


def _best_accurate(run: Tuning, in_hand: Candidate, others: list[Candidate], seconds: float) -> Candidate:
    """The fastest of `others` once it is checked and repaired, or `in_hand` if none is faster than that.

    Stock is no rival here: it meets the winner afterwards, on fresh timings.
    """
    budget, history = run.budget, run.history
    stage = budget.stage("check", policy.CHECK_SHARE * seconds)
    finalists = {} if in_hand == STOCK_RUN else {in_hand.key: in_hand}
    for other in others:
        plan: Plan | None = other.plan if stage.allows() else None
        if plan and (plan := make_accurate(run, other.name, plan, stage)) and plan != run.graph.stock:
            candidate = Candidate(other.name, plan)
            if history.warm_up(candidate, budget.left).completed:
                finalists.setdefault(plan.key, candidate)
    if not finalists:
        return in_hand
    return pick(history, list(finalists.values()), budget.stage("finalists", policy.PICK_SHARE * seconds))


def _confirm(run: Tuning, comparison: Comparison, baselines: Baselines, *, final: bool) -> None:
    """Add rounds to `comparison`, and on a GPU also take each candidate's device time and host time."""
    budget, history = run.budget, run.history
    stage = budget.stage("confirm", budget.left * (1 if final else policy.FIRST_PROOF_SHARE))
    compare(history, comparison, baselines, stage, final=final)
    for candidate in comparison.series if run.device.queues_work else ():
        if budget.left > 3 * policy.OP_REPEATS * history.seconds(candidate):
            history.time_apart(candidate)
    if gain := comparison.gain_over(STOCK_RUN):
        state = "confirmed" if comparison.beats_stock else "not confirmed"
        figures = f"{gain.value:.2f}x stock's speed ({gain.low:.2f} to {gain.high:.2f})"
        log.info("%s is %s at %.1f s: %s", comparison.winner.name, state, budget.spent, figures)
