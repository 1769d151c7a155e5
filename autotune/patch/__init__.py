"""Apply a recipe to a model, see what is on, and take it off again."""

from autotune.patch import legacy
from autotune.patch.api import apply, remove
from autotune.patch.reporting import status

__all__ = ["apply", "remove", "status"]

legacy.register()
