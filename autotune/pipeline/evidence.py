"""Write down a plan and what speaks for it."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Literal

from autotune.confirm import Comparison
from autotune.confirm.intervals import time_interval
from autotune.core.costs import CostTable
from autotune.core.timing import STOCK_RUN, Candidate, TimingHistory
from autotune.kernels import every_kernel
from autotune.layers import KINDS
from autotune.pipeline.baselines import own_precision, switches
from autotune.pipeline.plans import why_no_graphs
from autotune.pipeline.tuning import Tuning
from autotune.plan import STOCK, Choice, Plan
from autotune.recipe import Recipe
from autotune.recipe.evidence import Evidence, GradientError, Interval, Obstacle, Status, Timing
from autotune.recipe.schema import Site

RECIPE = "recipe"


@dataclass(frozen=True)
class Outcome:
    """What tuning knows so far."""

    required: (
        Plan  # What applies without a gain. It is stock, unless pins, blocks or fp16's range forbid that.
    )
    comparison: Comparison | None = None
    table: CostTable | None = None
    searched: bool = False  # The search had the time to look for a better plan.
    obstacle: Obstacle | None = None  # To the speed of a plain switch that is ahead.
    notes: tuple[str, ...] = ()

    @property
    def is_proven(self) -> bool:
        return self.comparison is not None and self.comparison.beats_stock

    def updated(self, later: Comparison) -> "Outcome":
        """A comparison that proves nothing does not replace one that did."""
        replaces = later.beats_stock or (later.rounds and not self.is_proven)
        return replace(self, comparison=later) if replaces else self

    def plan(self, stock: Plan) -> Plan:
        timed = self.comparison.winner.plan if self.comparison and self.comparison.rounds else None
        return timed if timed and (self.is_proven or self.required != stock) else self.required


def build_recipe(run: Tuning, outcome: Outcome) -> Recipe:
    trace, options, plan = run.graph.trace, run.options, outcome.plan(run.graph.stock)
    sites = {}
    for name, layer in trace.layers.items():
        if layer.site == name:
            own, conv = plan.choices[name], plan.choices[layer.conv or name]
            is_norm = KINDS[layer.kind].role == "norm"
            sites[name] = Site(
                layout=conv.layout,
                precision=conv.precision,
                kernel=own.kernel if is_norm else STOCK,
                conv_kernel=conv.kernel if layer.conv or not is_norm else STOCK,
                fuse=own.fuse,
                norm_layout=own.layout if own.layout != conv.layout else None,
                norm_precision=own.precision if own.precision != conv.precision else None,
            )
    return Recipe(
        model=type(run.session.model).__name__,
        precision=options.precision,
        convert_weights=options.convert_weights and plan != run.graph.stock,
        inference=options.inference,
        cuda_graphs=plan.cuda_graphs,
        other_ops=plan.other_ops,
        sites=sites,
        rewrites=[name for name in trace.rewrites if name in plan.rewrites],
        environment=run.device.environment(),
        evidence=_evidence(run, outcome, plan),
        trace=trace,
    )


def timing(name: str, candidate: Candidate, comparison: Comparison, history: TimingHistory) -> Timing | None:
    """The candidate's row in the table of timings, if it was timed."""
    if bound := comparison.bounds.get(candidate):
        ms = _ms(bound)
        return Timing(name=name, ms=Interval(value=ms, low=ms, high=ms), samples=0, abandoned=True)
    if not (series := comparison.series.get(candidate)):
        return None
    peak, apart = history.warm_ups[candidate.key].peak_bytes, history.apart.get(candidate.key)
    return Timing(
        name=name,
        ms=time_interval(series),
        samples=len(series),
        peak_mb=peak and round(peak / 2**20, 2),
        device_ms=_ms(apart.device) if apart else None,
        host_ms=_ms(apart.host) if apart else None,
    )


def _evidence(run: Tuning, outcome: Outcome, plan: Plan) -> Evidence:
    recording, history, applied = run.session.player.recording, run.history, plan != run.graph.stock
    status, reason = _status(run, outcome, applied)
    notes = [*_standing_notes(run), *run.constraints.notes(plan), *run.mishaps, *outcome.notes, reason]
    evidence = Evidence(
        status=status,
        budget_seconds=round(run.budget.seconds, 1),
        tuning_seconds=round(run.budget.spent, 1),
        trials=len(history.timed_plans),
        notes=list(dict.fromkeys(filter(None, notes))),
        behind_because_of=outcome.obstacle,
        required_by=_required_by(run, outcome),
        backward=recording.has_backward,
        cuts=dict(recording.cuts),
        cut_share=round(recording.hidden_share, 2) if recording.cuts else 0.0,
        gradient_error=_gradient_error(run, plan),
        dropped_plans={candidate.name: str(rejection) for candidate, rejection in history.dropped.items()},
        left_eager=run.left_eager,
        alternatives=_alternatives(run, outcome.table),
    )
    comparison = outcome.comparison
    if comparison is None or not comparison.rounds:
        return evidence

    ours = comparison.winner if applied else STOCK_RUN
    rows = {STOCK_RUN.name: STOCK_RUN} | {
        f"uniform {form}": c for form, c in switches(run.session, run.options).items()
    }
    rows |= {RECIPE: ours} if applied else {}
    evidence.timings = [row for name, c in rows.items() if (row := timing(name, c, comparison, history))]
    for name in (STOCK_RUN.name, RECIPE) if applied else (STOCK_RUN.name,):
        if (conversions := history.warm_ups[rows[name].key].conversions) is not None:
            evidence.conversions[name] = conversions
    if apart := history.apart.get(ours.key):
        evidence.host_bound = apart.host > apart.device
    if applied:
        evidence.gain_over_stock = comparison.gain_over(STOCK_RUN)
    elif comparison.winner.plan and (gain := comparison.gain_over(STOCK_RUN)):
        figures = f"{gain.value:.2f}x of stock's speed ({gain.low:.2f} to {gain.high:.2f})"
        evidence.notes.append(f"The best plan measured {figures}, which is no proven gain.")

    # Stock alone is no best switch. A switch that was abandoned or that failed has at least been tried.
    tried = {*comparison.series, *comparison.bounds, *history.dropped}
    evidence.untimed = [name for name, c in rows.items() if c.switches and c not in tried]
    timed = [
        row for row in evidence.timings if row.name not in (STOCK_RUN.name, RECIPE) and not row.abandoned
    ]
    best = min(timed, key=lambda row: row.ms.value, default=None)
    # On a GPU the fp32 switches are left out on purpose, since they hardly ever lead.
    skips_fp32 = run.device.queues_work and own_precision(run.options) != "fp32"
    owed = [name for name in evidence.untimed if not (skips_fp32 and name.endswith("fp32"))]
    if best and (rows[best.name].switches or not owed):
        evidence.best_uniform = best.name
        if rows[best.name] != ours:
            evidence.gain_over_best_uniform = comparison.gain_over(rows[best.name], ours)
    return evidence


def _required_by(run: Tuning, outcome: Outcome) -> Literal["pin", "block", "range"] | None:
    stock = run.graph.stock
    if outcome.required == stock:
        return None
    reasons = [run.constraints.rejection(name, choice) for name, choice in stock.choices.items()]
    causes = {reason.cause for reason in reasons if reason}
    return "pin" if run.options.pin else "block" if "blocked" in causes else "range" if causes else None


def _gradient_error(run: Tuning, plan: Plan) -> GradientError | None:
    errors, stock = run.checker.gradient_errors, run.graph.stock.choices
    changed = [
        name for name, choice in plan.choices.items() if choice != stock[name] and (name, choice) in errors
    ]
    if not changed:
        return None
    ours = max(errors[name, plan.choices[name]] for name in changed)
    theirs = max(
        (errors[name, stock[name]] for name in changed if (name, stock[name]) in errors), default=None
    )
    return GradientError(recipe=float(f"{ours:.2g}"), stock=theirs and float(f"{theirs:.2g}"))


def _status(run: Tuning, outcome: Outcome, applied: bool) -> tuple[Status, str | None]:
    """The status and its reason. A result of no gain is kept for good, so it must have been measured."""
    if applied:
        return "tuned", None
    comparison = outcome.comparison
    if run.mishaps:
        return "inconclusive", None
    if not outcome.searched:
        return "out of budget", None
    failures = [rejection for candidate, rejection in run.history.dropped.items() if candidate.plan]
    if unchecked := [rejection for rejection in failures if rejection.cause == "unchecked"]:
        return "inconclusive", f"A plan was left out, so a gain may have been missed. It is {unchecked[0]}"
    failures += [rejection for choices in run.checker.rejected.values() for rejection in choices.values()]
    if raised := [rejection for rejection in failures if rejection.cause in ("raised", "out of memory")]:
        return (
            "inconclusive",
            f"Some candidates could not be timed, so a gain may have been missed: {raised[0]}",
        )
    if comparison is None or comparison.winner == STOCK_RUN or comparison.rules_out_a_gain:
        return "no gain", None
    return "inconclusive", "The timings scattered too much to prove a gain or to rule one out."


def _standing_notes(run: Tuning) -> list[str]:
    """What holds however the search ends."""
    where = run.device.torch
    unavailable: dict[str, str] = {}  # Kernels that need the same library share one note.
    for name, kernel in every_kernel().items():
        if kernel.is_for(where) and (reason := kernel.unavailable(where)):
            unavailable.setdefault(reason, name)
    notes = [f"The {name} kernel is unavailable: {reason}" for reason, name in unavailable.items()]
    if run.options.cuda_graphs and (reason := why_no_graphs(run)):
        notes.append(reason)
    if run.session.was_debugged:
        notes.append("Anomaly detection was on in this run. Trials ran without it, as ordinary steps do.")
    if run.session.batch_part > 1:
        notes.append(f"Memory was short, so tuning used 1/{run.session.batch_part} of the batch.")
    return notes + run.device.notes()


def _alternatives(run: Tuning, table: CostTable | None) -> dict[str, dict[str, float | str]]:
    """Each layer's choices with their time in ms, or with the reason why they are out."""
    seconds: dict[str, dict[Choice, float]] = defaultdict(lambda: defaultdict(float))
    reasons = run.constraints.rejections()
    for index, costs in table.layers.items() if table else ():
        name = run.graph.nodes[index].layer
        for choice, cost in costs.items():
            if cost.dropped:
                reasons[name].setdefault(choice, cost.dropped)
            elif cost.measured:
                seconds[name][choice] += cost.seconds
    found: dict[str, dict[str, float | str]] = {}
    for name, rejected in reasons.items():
        found[name] = {str(choice): float(f"{1000 * total:.3g}") for choice, total in seconds[name].items()}
        found[name] |= {str(choice): str(rejection) for choice, rejection in rejected.items()}
    return {name: choices for name, choices in found.items() if choices}


def _ms(seconds: float) -> float:
    return float(f"{1000 * seconds:.4g}")
