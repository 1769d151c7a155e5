"""`autotune export`: the model as ONNX."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autotune.cli import arguments
from autotune.cli.output import console, print_json, stdout_to_stderr
from autotune.cli.parsing import parse_blocks
from autotune.errors import AutotuneError
from autotune.terminal import printable

if TYPE_CHECKING:
    from autotune.export import Export

_LISTED = 20  # Layers shown in a terminal; --json has them all.


def export(
    model: arguments.Model = None,
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="The file to write.")] = Path(
        "model.onnx"
    ),
    inputs: arguments.Inputs = None,
    args: arguments.Args = None,
    weights: arguments.Weights = None,
    fp16: Annotated[
        bool, typer.Option("--fp16", help="Use fp16, but where the measured range or error forbids it.")
    ] = False,
    affine: Annotated[bool, typer.Option("--affine", help="Fold BatchNorm into constants.")] = False,
    block: arguments.Blocks = None,
    recipe: Annotated[
        Path | None,
        typer.Option(
            "--recipe", metavar="FILE", help="Also keep in fp32 the layers where tuning rejected fp16."
        ),
    ] = None,
    tolerance: Annotated[
        float | None,
        typer.Option(
            "--tolerance", help="The relative error to accept. By default 0.001, or 0.02 with --fp16."
        ),
    ] = None,
    json: arguments.Json = False,
) -> None:
    """Write the model as ONNX, once ONNX Runtime has agreed with PyTorch."""
    from autotune.files import check_writable
    from autotune.recipe import load

    blocks, tuned = parse_blocks(block), load(recipe) if recipe else None
    check_writable(out)
    for option, source in (("--weights", weights), ("--recipe", recipe)):
        if source and source.exists() and out.exists() and source.samefile(out):
            raise AutotuneError(f"--out would overwrite the {option} file {source}; choose another")

    from autotune.cli.models import load_model
    from autotune.export import export_onnx

    loaded = load_model(model, inputs=inputs, args=args, weights=weights, device="cpu")
    if loaded.example is None:
        raise AutotuneError(
            "export needs the inputs of the model's forward; give --input, or return an example"
        )
    with stdout_to_stderr():
        written = export_onnx(
            loaded.model,
            loaded.example,
            out,
            fp16=fp16,
            affine=affine,
            block=blocks,
            recipe=tuned,
            tolerance=tolerance,
        )
    if loaded.noise:
        judged = "Range, error and agreement were" if fp16 else "Agreement was"
        written.notes.append(
            f"{judged} judged on noise. For real data, let the factory return (model, example)."
        )
    if json:
        print_json({**asdict(written), "data": "noise" if loaded.noise else "real"})
    else:
        _show(written)


def _show(written: "Export") -> None:
    error = f"relative error {written.error:.2g}, tolerance {written.tolerance:g}"
    lines = [
        f"Wrote {written.path}: {written.precision}, {sum(written.operators.values())} nodes.",
        f"ONNX Runtime agrees with PyTorch: {error}.",
    ]
    if written.precision == "fp16":
        kept = list(written.kept_fp32.items())
        lines.append("Kept in fp32:" if kept else "No layer needed fp32.")
        lines += [f"  {name}  {reason}" for name, reason in kept[:_LISTED]]
        if len(kept) > _LISTED:
            lines.append(f"  and {len(kept) - _LISTED} more, which --json lists")
    terminal = console()
    for line in lines + written.notes:
        terminal.print(printable(line), soft_wrap=True)
