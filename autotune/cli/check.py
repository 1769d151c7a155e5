"""`autotune check`."""

from typing import TYPE_CHECKING, Annotated

import typer
from pydantic_core import to_jsonable_python

from autotune.cli import arguments
from autotune.cli.output import print_json, stdout_to_stderr
from autotune.progress import progress_display
from autotune.recipe import load
from autotune.recipe.summary.remarks import compile_advice
from autotune.terminal import printable

if TYPE_CHECKING:
    from autotune.pipeline.check import Findings

FAILED = 1


def check(
    recipe: arguments.RecipeFile,
    model: arguments.Model = None,
    inputs: arguments.Inputs = None,
    budget: Annotated[float, typer.Option(metavar="SECONDS", help="Time to spend.")] = 30.0,
    device: arguments.Device = None,
    weights: arguments.Weights = None,
    args: arguments.Args = None,
    prefix: Annotated[
        str | None, typer.Option(metavar="NAME", help="Where the recipe belongs, if it fits in several ways.")
    ] = None,
    compile: arguments.Compile = False,
    as_json: arguments.Json = False,
) -> None:
    """Is a recipe still accurate and still faster here? Exits with 1 if not."""
    saved = load(recipe)

    from autotune.cli.models import find_device, load_model
    from autotune.pipeline.check import check_recipe

    loaded = load_model(model, inputs=inputs, args=args, weights=weights, device=device)
    with stdout_to_stderr(), progress_display(f"Checking {recipe}.") as progress:
        example = loaded.real_example(saved.precision, find_device(device), inference=saved.inference)
        findings = check_recipe(loaded.model, example, saved, budget, prefix, progress, compile=compile)
    if as_json:
        fields = to_jsonable_python(vars(findings))
        print_json({"passed": findings.passed, **fields, "data": "noise" if loaded.noise else "real"})
    else:
        print(*map(printable, _lines(findings, loaded.noise)), sep="\n")
    if not findings.passed:
        raise typer.Exit(FAILED)


def _lines(findings: "Findings", noise: bool) -> list[str]:
    lines = [f"Environment: {difference}." for difference in findings.differences]
    if findings.changes_nothing:
        return [*lines, "Passed: the recipe changes nothing, so there is nothing to check."]
    judged = " (judged on noise)" if noise else ""
    lines.append(
        f"Accuracy{judged}: {'FAILED' if findings.inaccurate else 'every choice is within its bound'}."
    )
    lines += [f"  {name}: {reason}" for name, reason in findings.inaccurate.items()]
    speed = "Speed under torch.compile" if findings.compiled else "Speed"
    if findings.failure:
        lines.append(f"{speed}: FAILED, the patched step {findings.failure}.")
    elif gain := findings.gain_over_stock:
        verdict = "" if findings.faster else "FAILED, no proven gain: "
        lines.append(
            f"{speed}: {verdict}{gain.value:.2f}x stock's (95% interval {gain.low:.2f} to {gain.high:.2f})."
        )
    else:
        lines.append(f"{speed}: FAILED, the budget allowed no timing. Raise --budget.")
    eager = [each for each in findings.timings if each.name == ("recipe" if findings.faster else "stock")]
    lines += filter(None, [compile_advice(eager, findings.compiled_timings), *findings.notes])
    return [*lines, "Passed." if findings.passed else "Failed. Tune again with `autotune run`."]
