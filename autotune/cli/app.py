"""Registers the commands, and turns expected failures into messages.

A command's file imports torch only inside its function, so that `--help` and `show` stay quick.
"""

import errno
import os
import sys
import warnings
from collections.abc import Sequence
from typing import Any

import typer

from autotune.advice import command_line
from autotune.cli.check import check
from autotune.cli.export import export
from autotune.cli.inspect import inspect
from autotune.cli.launch import launch
from autotune.cli.probe import probe
from autotune.cli.report import report
from autotune.cli.run import run
from autotune.cli.show import show
from autotune.errors import AutotuneError, AutotuneWarning
from autotune.terminal import say

BAD_INPUT = 2
_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
app.command()(run)
app.command(context_settings={"allow_interspersed_args": False})(launch)
app.command()(show)
app.command()(inspect)
app.command()(probe)
app.command()(check)
app.command()(report)
app.command()(export)


@app.callback()
def _about() -> None:
    """Choose layout, precision and kernel for each normalization layer by timing them."""


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line, and exit with its status."""
    with warnings.catch_warnings():
        show_other = warnings.showwarning

        def show_warning(message: Any, category: Any, *rest: Any, **named: Any) -> None:
            if issubclass(category, AutotuneWarning):
                say(f"warning: {' '.join(str(message).split())}")
            else:
                show_other(message, category, *rest, **named)

        warnings.showwarning = show_warning
        try:
            with command_line():
                _run(arguments)
        except AutotuneError as error:
            say(f"error: {error}")
            sys.exit(BAD_INPUT)


def _run(arguments: Sequence[str] | None) -> None:
    try:
        try:
            app(arguments, prog_name="autotune")
        finally:
            sys.stdout.flush()
    except OSError as error:
        if error.errno not in _FULL:
            raise
        # Python flushes stdout once more as it exits, and would report the same error again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise AutotuneError(f"cannot write {error.filename or 'the output'}: {error.strerror}") from None
