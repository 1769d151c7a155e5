"""The recipe as users hold it. Stored pickles find `Recipe` and `Site` in this module."""

import os

from autotune.recipe import writing
from autotune.recipe.contents import Contents, Site
from autotune.recipe.summary.remarks import overview

__all__ = ["Recipe", "Site"]


class Recipe(Contents):
    """A plan, the evidence for it and the environment it was measured in."""

    def __str__(self) -> str:
        return overview(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the recipe as YAML. An existing file is replaced whole or not at all."""
        writing.save(self, path)
