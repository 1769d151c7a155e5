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
Budget = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", help="Time to spend. By default until there is a verdict, at most 300."),
]
Precisions = Annotated[
    list[str] | None,
    typer.Option(metavar="LIST", help="The precisions that sites may use, such as bf16,fp32."),
]
MaxMemory = Annotated[
    float | None,
    typer.Option(metavar="RATIO", help="Skip plans past this ratio to stock's peak memory (GPU: 1.1)."),
]
ConvertWeights = Annotated[
    bool, typer.Option("--convert-weights", help="Let the recipe store weights in NHWC.")
]
Excludes = Annotated[
    list[str] | None,
    typer.Option(metavar="GLOB", help="Leave the matching modules as they are. May be repeated."),
]
Pins = Annotated[
    list[str] | None,
    typer.Option(
        metavar="GLOB:KEY=VALUE",
        help="Fix part of a choice, such as 'head.*:layout=nchw'. May be repeated.",
    ),
]
Storage = Annotated[
    str | None,
    typer.Option(metavar="URL", help="Optuna storage that keeps the study, such as sqlite:///study.db."),
]
CudaGraphs = Annotated[
    bool,
    typer.Option(
        "--cuda-graphs", help="Let the recipe replay networks as CUDA graphs. Not yet run on a GPU."
    ),
]
