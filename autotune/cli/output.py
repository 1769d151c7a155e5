"""Where commands write: results to stdout, everything else to stderr."""

import contextlib
import json
import os
import sys
from collections.abc import Iterator

from rich.console import Console


def console(*, stderr: bool = False) -> Console:
    """A console that takes strings as they are, never as markup."""
    stream = sys.stderr if stderr else sys.stdout
    if hasattr(stream, "reconfigure"):
        stream.reconfigure(errors="backslashreplace")  # A layer's name may not fit the terminal's encoding.
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


@contextlib.contextmanager
def stdout_to_stderr() -> Iterator[None]:
    """Keep what a model's code prints out of the results, also when native code or a worker prints it."""
    sys.stdout.flush()
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(saved, 1)
        os.close(saved)
