"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Model = Annotated[
    str | None,
    typer.Argument(
        metavar="MODEL",
        help="package.module:factory, path/to/file.py:factory, timm:NAME or torchvision:NAME. "
        "Without it, a small built-in model.",
        show_default=False,
    ),
]
RecipeFile = Annotated[Path, typer.Argument(metavar="RECIPE", help="A recipe file.", show_default=False)]
Inputs = Annotated[
    list[str] | None,
    typer.Option(
        "--input",
        metavar="SHAPE",
        help="An input's shape, such as 16,3,160,160, or 16:int64. Repeat it for each argument of the model.",
    ),
]
Args = Annotated[
    list[str] | None,
    typer.Option("--arg", metavar="KEY=VALUE", help="A keyword argument for the factory. May be repeated."),
]
Weights = Annotated[
    Path | None,
    typer.Option("--weights", metavar="FILE", help="A state dict, Lightning checkpoint or safetensors file."),
]
Device = Annotated[
    str | None,
    typer.Option(
        "--device", metavar="DEVICE", help="cpu, cuda or cuda:N. By default the GPU, if there is one."
    ),
]
RunPrecision = Annotated[
    str,
    typer.Option(
        "--precision",
        metavar="NAME",
        help="The run's precision: 32-true, bf16-mixed or 16-mixed, as in Lightning.",
    ),
]
Blocks = Annotated[
    list[str] | None,
    typer.Option(
        "--block",
        metavar="WHAT:PRECISION",
        help="Keep a kind of norm or a name pattern out of a precision, such as InstanceNorm:fp16. "
        "May be repeated.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else, to stdout.")]
Compile = Annotated[
    bool, typer.Option("--compile", help="Also time torch.compile, with and without the recipe.")
]
