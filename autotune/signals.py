"""Ctrl-C and SIGTERM during tuning."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial

from autotune.errors import Interrupted


@dataclass
class Stop:
    """What stopped a `stoppable` block."""

    requested: bool = False
    terminated: bool = False  # It was SIGTERM, and not Ctrl-C.


_stop: ContextVar[Stop | None] = ContextVar("stop", default=None)


@contextlib.contextmanager
def stoppable() -> Iterator[Stop]:
    """Within this block SIGTERM acts as Ctrl-C does, and either leaves the block as `Interrupted`.

    A SIGTERM handler that was there before, such as Lightning's, runs after the block. By then the model
    is restored, so that handler may save a checkpoint or start a collective.
    """
    stop = Stop()

    def interrupt() -> None:
        stop.requested = True
        raise KeyboardInterrupt

    def terminate() -> None:
        if not stop.terminated:  # Schedulers and launchers often pass the same signal on twice.
            stop.terminated = True
            interrupt()

    previous, token = signal.getsignal(signal.SIGTERM), _stop.set(stop)
    try:
        with contextlib.ExitStack() as stack:
            stack.enter_context(_handling(signal.SIGTERM, terminate))
            if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                stack.enter_context(_handling(signal.SIGINT, interrupt))
            yield stop
        raise_if_stopped()
    except Interrupted:
        raise
    except BaseException as error:
        if stop.requested or isinstance(error, KeyboardInterrupt):
            raise Interrupted from None
        raise
    finally:
        _stop.reset(token)
        if stop.terminated and callable(previous):
            signal.raise_signal(signal.SIGTERM)


def raise_if_stopped() -> None:
    """Python drops an exception that is raised in a finalizer or in a callback from C, such as LLVM's."""
    if (stop := _stop.get()) and stop.requested:
        raise KeyboardInterrupt


def uninterrupted() -> contextlib.AbstractContextManager[None]:
    """Hold back Ctrl-C and SIGTERM until the block is done."""
    return _held([signal.SIGINT, signal.SIGTERM])


def holding_requests() -> contextlib.AbstractContextManager[None]:
    """Hold back the signals by which a scheduler asks for a checkpoint, since the model is not itself now."""
    numbers = [number for number in signal.Signals if number.name in ("SIGUSR1", "SIGUSR2", "SIGHUP")]
    return _held([number for number in numbers if callable(signal.getsignal(number))])


@contextlib.contextmanager
def _held(numbers: Sequence[int]) -> Iterator[None]:
    held: list[int] = []
    try:
        with contextlib.ExitStack() as stack:
            for number in numbers:
                stack.enter_context(_handling(number, partial(held.append, number)))
            yield
    finally:
        for number in held:
            signal.raise_signal(number)


@contextlib.contextmanager
def _handling(number: int, handler: Callable[[], None]) -> Iterator[None]:
    """Only the main thread gets signals. One that is ignored, or handled outside Python, is left so."""
    previous = signal.getsignal(number)
    if threading.current_thread() is not threading.main_thread() or previous in (None, signal.SIG_IGN):
        yield
        return
    signal.signal(number, lambda *_: handler())
    try:
        yield
    finally:
        signal.signal(number, previous)
