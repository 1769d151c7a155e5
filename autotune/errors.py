"""The package's exceptions and its warning."""

import functools
import warnings
from typing import Any

from autotune.terminal import printable_lines

_MAX_CAUSE = 300  # Backend errors can run to pages; the first line names the cause.


class AutotuneError(Exception):
    """An expected failure. The message names the cause, and any name that it quotes stays text."""

    def __str__(self) -> str:
        return printable_lines(super().__str__())


class AutotuneWarning(UserWarning):
    """Something the user should know, which does not stop the run."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C or SIGTERM during tuning. `recipe` holds the best confirmed plan, or None if there was none."""

    def __init__(self, recipe: Any = None) -> None:
        super().__init__()
        self.recipe = recipe


def warn(message: str) -> None:
    warnings.warn(printable_lines(message), AutotuneWarning, stacklevel=3)


@functools.cache
def warn_once(message: str) -> None:
    """Warn once in a process for each distinct message, whatever the user's warning filters are."""
    warn(message)


def cause(error: BaseException) -> str:
    """One line that describes `error`."""
    if isinstance(error, AutotuneError):
        return str(error)
    first = next(iter(str(error).strip().splitlines()), "")[:_MAX_CAUSE]
    return f"{type(error).__name__}: {first}" if first else type(error).__name__
