"""The last stage, for a model that is compiled or may be. It lies outside the budget."""

from dataclasses import replace

from autotune.compiled import CompiledComparison, compare_compiled, runs_compiled
from autotune.core import policy
from autotune.core.timing import STOCK_RUN
from autotune.patch.placement import Placement
from autotune.pipeline.evidence import RECIPE, Outcome, build_recipe, timing
from autotune.pipeline.tuning import Tuning
from autotune.recipe import Recipe
from autotune.recipe.evidence import Timing


def under_compiler(run: Tuning, outcome: Outcome, recipe: Recipe) -> Recipe:
    """`recipe`, with what `torch.compile` makes of it.

    For a model that the user has compiled, the compiled timings replace the eager ones and decide whether the
    plan is applied. For any other model, the option `compile` adds them to the evidence.
    """
    session, evidence = run.session, recipe.evidence
    decides = session.compiled and runs_compiled(session.model, session.player)
    # The compiler has CUDA graphs of its own, so a compiled network never uses the recipe's.
    candidate = run.candidate(RECIPE, replace(outcome.plan(run.graph.stock), cuda_graphs=False))
    if not (run.options.compile or (decides and candidate != STOCK_RUN and evidence.timings)):
        if decides:
            evidence.notes.append("The model is compiled, but no plan got as far as being timed that way.")
        return recipe

    found = compare_compiled(
        session.model,
        session.player,
        Placement(run.graph.trace, session.modules),
        candidate,
        convert_weights=run.options.convert_weights,
        seconds=policy.COMPILED_SHARE * run.budget.target,
        progress=lambda stage, _: run.budget.report(stage),
    )
    if not decides:
        evidence.compiled_timings = compiled_timings(found)
        evidence.notes += found.failures
        return recipe

    comparison = found.comparison if found.comparison.rounds else None
    confirmed = build_recipe(replace(run, history=found.history), replace(outcome, comparison=comparison))
    seconds = " and ".join(f"{s:.0f} s for {each.name}" for each, s in found.compile_seconds.items())
    notes = (
        [f"Plans were searched in eager mode. Compiling took {seconds}, outside the budget."]
        if seconds
        else []
    )
    update = {
        "mode": "compiled",
        "timings": [
            row for row in compiled_timings(found) if row.name != RECIPE or confirmed.evidence.gain_over_stock
        ],
        "tuning_seconds": evidence.tuning_seconds,
        "trials": evidence.trials,
        "dropped_plans": evidence.dropped_plans | confirmed.evidence.dropped_plans,
        "notes": [*confirmed.evidence.notes, *notes, *found.failures],
    }
    if found.failures and confirmed.evidence.status == "no gain":
        update["status"] = "inconclusive"
    return confirmed.model_copy(update={"evidence": confirmed.evidence.model_copy(update=update)})


def compiled_timings(found: CompiledComparison) -> list[Timing]:
    rows = []
    for candidate, seconds in found.compile_seconds.items():
        if row := timing(candidate.name, candidate, found.comparison, found.history):
            rows.append(row.model_copy(update={"compile_seconds": round(seconds, 1)}))
    return rows
