"""Show the progress of tuning on stderr: a bar in a terminal, and a line for each stage in a log."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from autotune.terminal import announce, logging_is_unset

_REDRAW_SECONDS = 0.2
_REPEAT_SECONDS = 30.0  # A long stage writes its line again, so that the log does not look like a hang.

Display = Callable[[str, float], None]


@contextlib.contextmanager
def progress_display(title: str, *, bar: bool = True) -> Iterator[Display]:
    """Give a function that takes the current stage and the share of the budget spent."""
    announce(title)
    if bar and sys.stderr.isatty() and logging_is_unset():
        yield from _bar()
    else:
        yield from _lines()


def _bar() -> Iterator[Display]:
    stage_column = TextColumn("{task.description:<12}", markup=False)
    columns = SpinnerColumn(), stage_column, BarColumn(), TimeElapsedColumn()
    # The bar is drawn only between measurements, because a thread that redraws would disturb the timings.
    with Progress(
        *columns, console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task("starting", total=1)
        drawn = 0.0

        def draw(stage: str, fraction: float) -> None:
            nonlocal drawn
            if time.monotonic() - drawn >= _REDRAW_SECONDS or stage != bar.tasks[0].description:
                drawn = time.monotonic()
                # It stays short of full, since Rich stops the clock of a finished task.
                bar.update(task, description=stage, completed=min(fraction, 0.99), refresh=True)

        yield draw


def _lines() -> Iterator[Display]:
    seen: set[str] = set()
    written = 0.0

    def write(stage: str, fraction: float) -> None:
        nonlocal written
        if stage not in seen or time.monotonic() - written >= _REPEAT_SECONDS:
            seen.add(stage)
            written = time.monotonic()
            announce(f"{stage} ({min(fraction, 1):.0%} of the budget spent)")

    yield write
