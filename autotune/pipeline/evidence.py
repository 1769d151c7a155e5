"""Write down a plan and what speaks for it."""

from collections.abc import Mapping

from autotune.confirm.intervals import time_interval
from autotune.core.options import Options
from autotune.core.timing import STOCK_RUN, Candidate
from autotune.kernels import every_kernel
from autotune.pipeline.selector import RECIPE, PlanSelector
from autotune.pipeline.session import Session
from autotune.plan import STOCK, Form, Plan
from autotune.recipe import Recipe
from autotune.recipe.evidence import Evidence, Interval, Timing
from autotune.recipe.schema import Site


def build_recipe(session: Session, options: Options, plan: Plan, evidence: Evidence) -> Recipe:
    trace = session.graph.trace
    sites = {}
    for name, layer in trace.layers.items():
        if layer.site == name:
            own, conv = plan.choices[name], plan.choices[layer.conv or name]
            sites[name] = Site(
                layout=conv.layout,
                precision=conv.precision,
                kernel=STOCK if layer.kind == "conv" else own.kernel,
                conv_kernel=conv.kernel if layer.conv or layer.kind == "conv" else STOCK,
                fuse=own.fuse,
                norm_layout=own.layout if own.layout != conv.layout else None,
                norm_precision=own.precision if own.precision != conv.precision else None,
            )
    return Recipe(
        model=type(session.modules[""]).__name__,
        precision=options.precision,
        convert_weights=options.convert_weights and plan != session.graph.stock,
        other_ops=plan.other_ops,
        sites=sites,
        environment=session.device.environment(),
        evidence=evidence,
        trace=trace,
    )


def standing_notes(session: Session) -> list[str]:
    """What holds however the search ends."""
    where = session.device.torch
    notes = [
        f"The {name} kernel is unavailable: {reason}"
        for name, kernel in every_kernel().items()
        if kernel.is_for(where) and (reason := kernel.unavailable(where))
    ]
    if session.compiled:
        notes.append("The model is compiled, but all timings were measured in eager mode.")
    return notes


def fill_in_timings(
    evidence: Evidence, selector: PlanSelector, uniforms: Mapping[Form, Candidate], *, applied: bool
) -> None:
    """`applied` says whether the verdict's winner became the recipe."""
    verdict = selector.verdict
    assert verdict is not None
    rows = {STOCK_RUN.name: STOCK_RUN} | {
        f"uniform {form}": candidate for form, candidate in uniforms.items()
    }
    if applied:
        rows[RECIPE] = verdict.winner
    evidence.timings = [timing for name, c in rows.items() if (timing := _timing(name, c, selector))]
    for name in (STOCK_RUN.name, RECIPE):
        rehearsal = selector.history.warm_ups.get(rows[name].key) if name in rows else None
        if rehearsal and rehearsal.completed and rehearsal.conversions is not None:
            evidence.conversions[name] = rehearsal.conversions

    timed = [
        timing for timing in evidence.timings if timing.name.startswith("uniform") and not timing.abandoned
    ]
    evidence.best_uniform = min(timed, key=lambda timing: timing.ms.value).name if timed else None
    ours = verdict.winner.name if applied else STOCK_RUN.name
    if applied:
        evidence.gain_over_stock = verdict.gain_over(STOCK_RUN.name)
    elif verdict.winner.plan and (gain := verdict.gain_over(STOCK_RUN.name)):
        evidence.notes.append(
            f"The best plan measured {gain.value:.2f}x of stock's speed ({gain.low:.2f} to {gain.high:.2f}), "
            "which is no proven gain."
        )
    if evidence.best_uniform and rows[evidence.best_uniform].name != ours:
        evidence.gain_over_best_uniform = verdict.gain_over(rows[evidence.best_uniform].name, ours)


def _timing(name: str, candidate: Candidate, selector: PlanSelector) -> Timing | None:
    verdict = selector.verdict
    assert verdict is not None
    if bound := verdict.bounds.get(candidate.name):
        ms = float(f"{1000 * bound:.4g}")
        return Timing(name=name, ms=Interval(value=ms, low=ms, high=ms), samples=0, abandoned=True)
    if not (series := verdict.series.get(candidate.name)):
        return None
    peak = selector.history.warm_ups[candidate.key].peak_bytes
    return Timing(
        name=name, ms=time_interval(series), samples=len(series), peak_mb=peak and round(peak / 2**20, 2)
    )
