"""Spell an option the way that the user would type it: as a Python argument, or as a command-line flag."""

import contextlib
import shlex
from collections.abc import Iterator
from contextvars import ContextVar

_on_command_line: ContextVar[bool] = ContextVar("on_command_line", default=False)


@contextlib.contextmanager
def command_line() -> Iterator[None]:
    """Within this block, advice names flags."""
    token = _on_command_line.set(True)
    try:
        yield
    finally:
        _on_command_line.reset(token)


def option(name: str, value: object = None) -> str:
    """Such as `convert_weights=True` or `--convert-weights`. Without a value, `budget=` or `--budget`."""
    if not _on_command_line.get():
        return f"{name}={'' if value is None else repr(value)}"
    flag = f"--{name.replace('_', '-')}"
    return flag if value is None or value is True else f"{flag} {shlex.quote(str(value))}"


def argument(name: str, *keys: str) -> str:
    """What an error calls an option or an entry in it, such as `pin['*']['layout']` or `--pin '*' layout`."""
    if not _on_command_line.get():
        return name + "".join(f"[{key!r}]" for key in keys)
    return " ".join([option(name), *map(shlex.quote, keys)])
