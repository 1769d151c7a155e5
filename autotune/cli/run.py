"""`autotune run`."""

import tempfile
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
from autotune.terminal import say

if TYPE_CHECKING:
    from autotune.cli.models import Loaded

INTERRUPTED = 130
_BUILT_IN_BUDGET = 25.0  # Seconds. With the imports, the first run then ends within a minute.


def run(
    model: arguments.Model = None,
    inputs: arguments.Inputs = None,
    precision: arguments.RunPrecision = "32-true",
    budget: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="Time to spend. By default it scales with the step time."),
    ] = None,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FILE", help="The recipe to write.")] = Path(
        "recipe.yaml"
    ),
    device: arguments.Device = None,
    weights: arguments.Weights = None,
    args: arguments.Args = None,
    precisions: Annotated[
        list[str] | None,
        typer.Option(metavar="LIST", help="The precisions that sites may use, such as bf16,fp32."),
    ] = None,
    max_memory: Annotated[
        float | None,
        typer.Option(metavar="RATIO", help="Skip plans past this ratio to stock's peak memory (GPU: 1.1)."),
    ] = None,
    convert_weights: Annotated[
        bool, typer.Option("--convert-weights", help="Let the recipe store weights in NHWC.")
    ] = False,
    exclude: Annotated[
        list[str] | None,
        typer.Option(metavar="GLOB", help="Leave the matching modules as they are. May be repeated."),
    ] = None,
    pin: Annotated[
        list[str] | None,
        typer.Option(
            metavar="GLOB:KEY=VALUE",
            help="Fix part of a choice, such as 'head.*:layout=nchw'. May be repeated.",
        ),
    ] = None,
    block: arguments.Blocks = None,
    storage: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Optuna storage that keeps the study, such as sqlite:///study.db."),
    ] = None,
    as_json: arguments.Json = False,
) -> None:
    """Tune a model and write its recipe."""
    _check_output(out, model, weights)
    if model is None and budget is None:
        budget = _BUILT_IN_BUDGET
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
    }

    options = Options(**{key: value for key, value in given.items() if value is not None})

    from autotune.cli.models import load_model

    try:
        loaded = load_model(model, inputs=inputs, args=args, weights=weights, device=device)
        recipe, interrupted = _tune(loaded, options, device, out), False
    except KeyboardInterrupt as stop:
        if not isinstance(stop, Interrupted) or stop.recipe is None:
            say(f"Interrupted before a plan was confirmed. {out} was not written.")
            raise typer.Exit(INTERRUPTED) from None
        say("Interrupted. Keeping the best plan confirmed so far.")
        recipe, interrupted = stop.recipe, True
    if loaded.noise:
        recipe.evidence.data = "noise"
    _save(recipe, out)
    print_result(recipe, out, as_json=as_json)
    if interrupted:
        raise typer.Exit(INTERRUPTED)


def _check_output(out: Path, model: str | None, weights: Path | None) -> None:
    check_writable(out)
    for source in (weights, model and Path(model.rpartition(":")[0])):
        if source and source.expanduser().resolve() == out.expanduser().resolve():
            raise AutotuneError(f"the recipe would replace {source}; name another file with --out")


def _tune(loaded: "Loaded", options: "Options", device: str | None, out: Path) -> Recipe:
    title = f"Tuning {type(loaded.model).__name__}"
    if out.expanduser().exists():
        title += f". The result will replace {out}"
    with stdout_to_stderr(), progress_display(f"{title}.") as progress:
        if loaded.datamodule is None:
            from autotune.pipeline import tune_example

            return tune_example(loaded.model, loaded.example, options, progress=progress)

        from autotune.callback.dry_run import tune_module
        from autotune.cli.models import find_device

        return tune_module(loaded.model, loaded.datamodule, options, find_device(device), progress=progress)


def _save(recipe: Recipe, out: Path) -> None:
    """Save at `out`. If that has become impossible during the search, the result is still not lost."""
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
