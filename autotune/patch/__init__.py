"""Apply a recipe to a model, and take it off again."""

from autotune.patch.api import apply, remove

__all__ = ["apply", "remove"]
