"""`autotune report`."""

from pathlib import Path
from typing import Annotated

import typer

from autotune.cli.arguments import RecipeFile
from autotune.errors import AutotuneError
from autotune.files import check_writable, write_text
from autotune.recipe import load
from autotune.terminal import say


def report(
    recipe: RecipeFile,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="FILE", help="The page to write. By default, RECIPE as .html."),
    ] = None,
) -> None:
    """Explain a recipe in one self-contained HTML page."""
    from autotune.report.page import render

    loaded = load(recipe)
    out = out or recipe.with_suffix(".html")
    check_writable(out)
    if out.expanduser().resolve() == recipe.expanduser().resolve():
        raise AutotuneError(f"the page would replace the recipe {recipe}; name another file with --out")
    write_text(render(loaded, str(recipe)), out)
    say(f"Wrote {out}")
