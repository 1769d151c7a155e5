"""What a pickle of a patched model holds: versioned plain data, and calls of one function."""

from collections.abc import Callable
from typing import Any

from autotune.errors import AutotuneError

VERSION = 1
# What makes each part again, by its name in a pickle. The module that defines a part enters it here.
MAKERS: dict[str, Callable[..., Any]] = {}


def restore(version: int, what: str, *data: Any) -> Any:
    """Make one part of a patch again. Stored pickles call this as `autotune.patch.restore`, so that stays."""
    if version > VERSION:
        raise AutotuneError(
            f"This model was saved with a newer autotune, whose pickles have version {version}. "
            f"This one reads up to version {VERSION}. Upgrade autotune."
        )
    return MAKERS[what](*data)


restore.__module__ = "autotune.patch"


def reduced(what: str, *data: Any) -> tuple[Any, ...]:
    return restore, (VERSION, what, *data)


class Later:
    """Stands for the result of a call that is made when a pickle is loaded, or when a deep copy is made."""

    def __init__(self, function: Callable[..., Any], *args: Any) -> None:
        self._call = function, args

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call
