"""Apply a recipe to a model, see what it has run, and take it off again."""

from autotune.patch import legacy
from autotune.patch.api import apply, remove
from autotune.patch.pickles import restore
from autotune.patch.reporting import status

__all__ = ["apply", "remove", "restore", "status"]

legacy.register()
