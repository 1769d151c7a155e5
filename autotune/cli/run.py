"""`autotune run`."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from autotune.cli import arguments
from autotune.cli.output import stdout_to_stderr
from autotune.cli.parsing import parse_blocks, parse_list, parse_pins
from autotune.cli.show import print_result
from autotune.core.options import Options
from autotune.errors import AutotuneError, Interrupted
from autotune.files import check_writable
from autotune.progress import progress_display
from autotune.recipe import Recipe
from autotune.recipe.reuse import would_replace_a_file
from autotune.signals import stoppable
from autotune.terminal import say

if TYPE_CHECKING:
    from autotune.cli.models import Loaded

INTERRUPTED = 130
TERMINATED = 143
_BUILT_IN_BUDGET = 40.0  # Seconds on a CPU. With the imports, the first run then ends within a minute.


def run(
    model: arguments.Model = None,
    inputs: arguments.Inputs = None,
    precision: arguments.RunPrecision = "32-true",
    budget: arguments.Budget = None,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FILE", help="The recipe to write.")] = Path(
        "recipe.yaml"
    ),
    device: arguments.Device = None,
    weights: arguments.Weights = None,
    args: arguments.Args = None,
    precisions: arguments.Precisions = None,
    max_memory: arguments.MaxMemory = None,
    convert_weights: arguments.ConvertWeights = False,
    exclude: arguments.Excludes = None,
    pin: arguments.Pins = None,
    block: arguments.Blocks = None,
    storage: arguments.Storage = None,
    inference: Annotated[
        bool, typer.Option("--inference", help="Tune the forward pass alone, in eval mode.")
    ] = False,
    cuda_graphs: arguments.CudaGraphs = False,
    compile: arguments.Compile = False,
    as_json: arguments.Json = False,
) -> None:
    """Tune a model and write its recipe."""
    _check_output(out, model, weights)
    given: dict[str, Any] = {
        "precision": precision,
        "budget": budget,
        "precisions": None if precisions is None else parse_list(precisions),
        "max_memory": max_memory,
        "convert_weights": convert_weights,
        "exclude": exclude,
        "pin": parse_pins(pin) or None,
        "block": parse_blocks(block) or None,
        "storage": storage,
        "inference": inference,
        "cuda_graphs": cuda_graphs,
        "compile": compile,
    }

    options = Options(**{key: value for key, value in given.items() if value is not None})

    status = 0
    try:
        with stoppable() as stop:
            from autotune.cli.models import find_device, load_model

            loaded = load_model(model, inputs=inputs, args=args, weights=weights, device=device)
            if model is None and budget is None and find_device(device).type == "cpu":
                options = replace(options, budget=_BUILT_IN_BUDGET)
            recipe = _tune(loaded, options, device, out)
    except Interrupted as interruption:
        recipe, status = interruption.recipe, TERMINATED if stop.terminated else INTERRUPTED
        if recipe is None:
            say(f"Interrupted before a plan was confirmed. {out} was not written.")
            raise typer.Exit(status) from None
        say("Interrupted. Keeping the best plan confirmed so far.")
    if loaded.noise:
        recipe.evidence.data = "noise"
    _save(recipe, out)
    print_result(recipe, out, as_json=as_json)
    raise typer.Exit(status)


def _check_output(out: Path, model: str | None, weights: Path | None) -> None:
    check_writable(out)
    for source in (weights, model and Path(model.rpartition(":")[0])):
        if source and source.expanduser().resolve() == out.expanduser().resolve():
            raise AutotuneError(f"the recipe would replace {source}; name another file with --out")


def _tune(loaded: "Loaded", options: Options, device: str | None, out: Path) -> Recipe:
    title = f"Tuning {type(loaded.model).__name__}"
    if out.expanduser().exists():
        title += f". A verdict will replace {out}"
    with stdout_to_stderr(), progress_display(f"{title}.") as progress:
        from autotune.cli.models import find_device
        from autotune.pipeline import tune_example

        example = loaded.real_example(options.precision, find_device(device), inference=options.inference)
        return tune_example(loaded.model, example, options, progress=progress)


def _save(recipe: Recipe, out: Path) -> None:
    """Save at `out`. If that has become impossible during the search, the result is still not lost."""
    if would_replace_a_file(recipe, out):
        say(f"Kept {out} as it was, because this result is no verdict.")
        return
    try:
        recipe.save(out)
    except AutotuneError as error:
        try:
            spare = Path(tempfile.mkdtemp(prefix="autotune-")) / out.name
            recipe.save(spare)
        except (OSError, AutotuneError):
            raise error from None
        raise AutotuneError(f"{error}. The recipe was saved as {spare} instead") from None
    say(f"Wrote {out}")
