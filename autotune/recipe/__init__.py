"""Recipes as data and as files."""

from autotune.recipe.reading import load
from autotune.recipe.schema import Recipe

__all__ = ["Recipe", "load"]
