"""Messages for the person who watches a run. They go to stderr, and user text in them stays text."""

import contextlib
import logging
import sys
from collections.abc import Sequence

log = logging.getLogger("autotune")


def printable(text: str) -> str:
    """`text` with control characters spelt out, so that a terminal or a log shows them and obeys none."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else each.encode("unicode_escape").decode() for each in text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def say(message: str) -> None:
    """Write a message to stderr, unwrapped and with control characters escaped."""
    with contextlib.suppress(OSError):  # A full or closed stderr is no reason to lose a result.
        print(printable_lines(message), file=sys.stderr, flush=True)


def announce(message: str) -> None:
    """Log a message at INFO, and show it on stderr unless the user has set up logging to deal with it."""
    log.info(printable(message))
    if logging_is_unset():
        say(f"autotune: {message}")


def logging_is_unset() -> bool:
    """Whether no handler gets the `autotune` logger's INFO messages, and nobody has asked for fewer."""
    return log.level <= logging.INFO and not (log.isEnabledFor(logging.INFO) and log.hasHandlers())


def listed(items: Sequence[str], most: int, separator: str = ", ") -> str:
    """The first few items, and how many more there are."""
    more = f"{separator.strip(', ')} and {len(items) - most} more" if len(items) > most else ""
    return separator.join(items[:most]) + more
