"""Keep Numba's compiler within the budget. With a cold cache, one kernel takes it several seconds."""

import contextlib
from collections.abc import Callable, Iterator

from autotune.torch_utils.device import Device


class OutOfTime(BaseException):
    """A compilation was given up. This is no `Exception`, so that no kernel counts it as its own failure."""


@contextlib.contextmanager
def compiling_within(seconds_left: Callable[[], float], device: Device) -> Iterator[list[float]]:
    """Stop compiling at the first pass for which no time is left. Gives a list of the seconds it took."""
    spent: list[float] = []
    if device.queues_work:  # Triton compiles in the background, and is waited for with a limit.
        yield spent
        return

    from numba.core import event

    class Deadline(event.Listener):
        def on_start(self, what: event.Event) -> None:
            if seconds_left() < 0:
                raise OutOfTime

        def on_end(self, what: event.Event) -> None:
            pass

    with (
        event.install_listener("numba:run_pass", Deadline()),
        event.install_timer("numba:compiler_lock", spent.append),
    ):
        yield spent
