"""`autotune show`."""

from pathlib import Path
from typing import Annotated

import typer

from autotune.cli.arguments import Json, RecipeFile
from autotune.cli.output import console, print_json
from autotune.recipe import Recipe, load
from autotune.report.findings import as_data
from autotune.report.terminal import print_recipe


def show(
    recipe: RecipeFile,
    sites: Annotated[bool, typer.Option("--sites", help="Also list every layer's choice.")] = False,
    as_json: Json = False,
) -> None:
    """Print a recipe's timings, what it changes and how to use it."""
    print_result(load(recipe), recipe, as_json=as_json, sites=sites)


def print_result(recipe: Recipe, path: Path, *, as_json: bool, sites: bool = False) -> None:
    if as_json:
        print_json(as_data(recipe, str(path)))
    else:
        print_recipe(console(), recipe, str(path), sites=sites)
