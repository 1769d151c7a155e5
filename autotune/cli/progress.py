"""Shows a search's progress on stderr: a bar in a terminal, and one line for each stage in a log."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from autotune.cli.output import say

_REDRAW_SECONDS = 0.2


@contextlib.contextmanager
def progress_display(title: str) -> Iterator[Callable[[str, float], None]]:
    """Gives a function that takes the current stage and the share of the budget spent."""
    say(title)
    if sys.stderr.isatty():
        yield from _bar()
    else:
        yield from _lines()


def _bar() -> Iterator[Callable[[str, float], None]]:
    stage_column = TextColumn("{task.description:<12}", markup=False)
    columns = SpinnerColumn(), stage_column, BarColumn(), TimeElapsedColumn()
    # Drawn only when told, between measurements: a thread that redraws would disturb the timings.
    with Progress(*columns, console=Console(stderr=True), auto_refresh=False, transient=True) as bar:
        task = bar.add_task("starting", total=1)
        drawn = 0.0

        def draw(stage: str, fraction: float) -> None:
            nonlocal drawn
            if time.monotonic() - drawn >= _REDRAW_SECONDS or stage != bar.tasks[0].description:
                drawn = time.monotonic()
                # Short of full, since Rich stops the clock of a finished task.
                bar.update(task, description=stage, completed=min(fraction, 0.99), refresh=True)

        yield draw


def _lines() -> Iterator[Callable[[str, float], None]]:
    seen: set[str] = set()

    def log(stage: str, fraction: float) -> None:
        if stage not in seen:
            seen.add(stage)
            say(f"{stage} ({min(fraction, 1):.0%} of the budget spent)")

    yield log
