"""Shows a search's progress on stderr: a bar in a terminal, and one line for each stage in a log."""

import contextlib
import sys
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from autotune.cli.output import say


@contextlib.contextmanager
def progress_display() -> Iterator[Callable[[str, float], None]]:
    """Gives a function that takes the current stage and the share of the budget spent."""
    if not sys.stderr.isatty():
        seen: set[str] = set()

        def log(stage: str, fraction: float) -> None:
            if stage not in seen:
                seen.add(stage)
                say(f"{stage} ({min(fraction, 1):.0%} of the budget spent)")

        yield log
        return
    columns = (
        SpinnerColumn(),
        TextColumn("{task.description:<12}", markup=False),
        BarColumn(),
        TimeElapsedColumn(),
    )
    # Drawn only when told, between measurements: a thread that redraws would disturb the timings.
    with Progress(*columns, console=Console(stderr=True), auto_refresh=False, transient=True) as bar:
        task = bar.add_task("starting", total=1)
        yield lambda stage, fraction: bar.update(
            task, description=stage, completed=min(fraction, 0.99), refresh=True
        )
