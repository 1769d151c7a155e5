"""What a pickle of a patched model holds: versioned plain data, and calls of one function."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Any

from autotune.errors import AutotuneError

VERSION = 1


def restore(version: int, what: str, *data: Any) -> Any:
    """Make one part of a patch again. Stored pickles call this as `autotune.patch.restore`, so that stays."""
    from autotune.patch import hooks, runtime, stand_ins, weights

    if version > VERSION:
        raise AutotuneError(
            f"This model was saved with a newer autotune, whose pickles have version {version}. "
            f"This one reads up to version {VERSION}. Upgrade autotune."
        )
    makers: dict[str, Any] = {
        "recipe": runtime.Runtime,
        "hooks": lambda: hooks.conceal(OrderedDict()),
        "hook": runtime.Runtime.hook,
        "stand-in": stand_ins.StandIn,
        "strides": weights.Original,
    }
    return makers[what](*data)


restore.__module__ = "autotune.patch"


def reduced(what: str, *data: Any) -> tuple[Any, ...]:
    return restore, (VERSION, what, *data)


class Later:
    """Stands for the result of a call that is made when a pickle is loaded, or when a deep copy is made."""

    def __init__(self, function: Callable[..., Any], *args: Any) -> None:
        self._call = function, args

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call
