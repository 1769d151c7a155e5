"""`autotune launch`."""

import enum
import json
import os
import shutil
import signal
import tempfile
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from autotune.cli import arguments
from autotune.cli.parsing import parse_blocks, parse_list, parse_pins
from autotune.core.options import Options, disabled
from autotune.errors import AutotuneError
from autotune.recipe import load
from autotune.terminal import say

_STARTUP = Path(__file__).parents[1] / "loop" / "startup"
_CANNOT_RUN, _NOT_FOUND = 126, 127  # As in a shell.
_NOTHING = (
    "autotune: Found nothing to tune. No PyTorch optimizer stepped a network with convolutions or norms in "
    "a Python process that kept the command's environment."
)


class Retune(enum.StrEnum):
    NEVER = "never"
    IF_CHANGED = "if-changed"
    ALWAYS = "always"


def launch(
    command: Annotated[
        list[str],
        typer.Argument(metavar="-- COMMAND", help="Such as: python train.py", show_default=False),
    ],
    recipe: Annotated[
        Path, typer.Option(metavar="FILE", help="Applied if it exists, and otherwise tuned and written.")
    ] = Path("recipe.yaml"),
    budget: arguments.Budget = None,
    precisions: arguments.Precisions = None,
    max_memory: arguments.MaxMemory = None,
    convert_weights: arguments.ConvertWeights = False,
    exclude: arguments.Excludes = None,
    pin: arguments.Pins = None,
    block: arguments.Blocks = None,
    storage: arguments.Storage = None,
    cuda_graphs: arguments.CudaGraphs = False,
    compile: arguments.Compile = False,
    retune: Annotated[Retune, typer.Option(help="Whether an existing file is tuned again.")] = Retune.NEVER,
    strict: Annotated[bool, typer.Option("--strict", help="End the program when tuning fails.")] = False,
    start_step: Annotated[int, typer.Option(min=0, metavar="N", help="The first step to record.")] = 0,
    trace_steps: Annotated[int, typer.Option(min=1, metavar="N", help="How many steps to record.")] = 1,
    prefix: Annotated[
        str | None, typer.Option(metavar="NAME", help="The submodule that a loaded recipe is for.")
    ] = None,
) -> None:
    """Run an unedited training program, and tune the networks that it trains."""
    options: dict[str, Any] = {
        "budget": budget,
        "precisions": None if precisions is None else parse_list(precisions),
        "max_memory": max_memory,
        "convert_weights": convert_weights,
        "exclude": exclude,
        "pin": parse_pins(pin),
        "block": parse_blocks(block),
        "storage": storage,
        "cuda_graphs": cuda_graphs or None,
        "compile": compile,
    }
    Options(**options)  # Bad input raises here, before the program has begun.
    if os.name != "posix":
        raise AutotuneError("launch needs Linux or macOS. Call autotune.attach in the program instead.")
    if shutil.which(command[0]) is None:
        exists = os.sep in command[0] and os.path.exists(command[0])
        say(f"error: cannot run {command[0]}: {'it is not executable' if exists else 'command not found'}")
        raise typer.Exit(_CANNOT_RUN if exists else _NOT_FOUND)
    if disabled():
        _become(command, {})
    recipe = recipe.expanduser().absolute()
    if os.path.exists(recipe) and retune != Retune.ALWAYS:
        load(recipe)
    life = {"retune": retune, "strict": strict, "start_step": start_step, "trace_steps": trace_steps}
    request = {"arguments": {"path": str(recipe), "prefix": prefix, **life, **options}, "receipt": _watched()}
    path = os.pathsep.join(filter(None, (str(_STARTUP), os.environ.get("PYTHONPATH"))))
    _become(command, {"AUTOTUNE_LAUNCH": json.dumps(request), "PYTHONPATH": path})


def _become(command: list[str], variables: dict[str, str]) -> NoReturn:
    """The program takes this process's place, so its streams, signals and exit status are simply its own."""
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, which the program would inherit.
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execvpe(command[0], command, os.environ | variables)
    except OSError as error:
        say(f"error: cannot run {command[0]}: {error.strerror}")
        raise typer.Exit(_CANNOT_RUN) from None


def _watched() -> str:
    """Make a file that the program removes when it finds a network, and complain if it outlasts the program.

    None of the program's processes can tell that the others found nothing, and some are not even Python. So
    a process of its own waits for the end of a pipe that the program inherits.
    """
    descriptor, receipt = tempfile.mkstemp(prefix="autotune-launch-")
    os.close(descriptor)
    reading, writing = os.pipe()
    if child := os.fork():
        os.waitpid(child, 0)
        os.close(reading)
        os.set_inheritable(writing, True)
        return receipt
    try:
        os.setsid()  # It gets none of the program's signals.
        if not os.fork():  # Nor is it the program's child, which a `wait` would find.
            for unused in (writing, 0, 1):
                os.close(unused)
            os.read(reading, 1)
            if os.path.exists(receipt):
                say(_NOTHING)
                os.unlink(receipt)
    finally:
        os._exit(0)
