"""Guess the likeliest gain, so that the budget goes on proving that one first."""

from dataclasses import replace

from autotune.confirm import Baselines
from autotune.core import policy
from autotune.core.timing import STOCK_RUN, Candidate
from autotune.pipeline import improve
from autotune.pipeline.baselines import switches
from autotune.pipeline.plans import nhwc_plan, why_no_graphs
from autotune.pipeline.switch import plan_for_switch
from autotune.pipeline.tuning import Tuning

FUSED = "fused kernels"


def likeliest_plans(run: Tuning, baselines: Baselines) -> list[Candidate]:
    """The simplest comes first. The fused plan and the baselines have had their first steps."""
    plan, history = nhwc_plan(run, fused=True), run.history
    fused, plain = run.candidate(FUSED, plan), run.candidate("stock kernels", nhwc_plan(run, fused=False))
    limit = run.budget.left if run.device.queues_work else 0  # A CPU has had its share for compiling.
    if not (baselines.candidates and history.warm_up(fused, limit).completed):
        return [plain]
    if not run.device.queues_work:
        return [_on_the_cpu(run, baselines, fused)]
    times = history.time_apart(fused)
    if times.host < policy.HOST_MATTERS * times.device:
        return [fused]
    if run.options.cuda_graphs and not why_no_graphs(run):
        return [plain, fused, Candidate("fused kernels as graphs", replace(plan, cuda_graphs=True))]
    return [plain, fused]


def _on_the_cpu(run: Tuning, baselines: Baselines, fused: Candidate) -> Candidate:
    """Checking and proving a plan takes some twenty steps, so one sample of each first shows what leads.

    NHWC does not suit every convolution of a CPU. Where nothing leads, the cost table finds those it suits.
    """
    history = run.history
    if STOCK_RUN not in baselines.candidates or STOCK_RUN in baselines.slow:
        return fused

    def seconds(candidate: Candidate) -> float:
        affordable = run.budget.left > policy.PROOF_SAMPLES * history.sample_seconds(candidate)
        return history.sample(candidate) if affordable else history.seconds(candidate)

    to_beat = seconds(STOCK_RUN) / policy.CLEAR_LEAD
    if seconds(fused) < to_beat:
        return fused
    leads = {
        form: seconds(switch)
        for form, switch in switches(run.session, run.options).items()
        if switch != STOCK_RUN and switch in baselines.candidates and switch not in baselines.slow
    }
    if leads and leads[form := min(leads, key=leads.__getitem__)] < to_beat:
        return plan_for_switch(run, form)
    solved = improve.solvers_plan(run, improve.measure(run, run.budget.spare))
    return fused if solved == run.graph.stock else Candidate("solver's plan", solved)
