"""`autotune probe`."""

from typing import Annotated

import typer

from autotune.cli.arguments import Device, Json
from autotune.cli.output import console, print_json, stdout_to_stderr


def probe(
    device: Device = None,
    rank: Annotated[int, typer.Option("--rank", help="The input's rank: 4 for images, 5 for volumes.")] = 4,
    as_json: Json = False,
) -> None:
    """Measure which norm kernels work on this device, in which layouts and dtypes."""
    from autotune.cli.models import find_device
    from autotune.probe import survey
    from autotune.probe.terminal import print_matrix

    with stdout_to_stderr():
        matrix = survey.probe(find_device(device), rank=rank)
    if as_json:
        print_json(matrix.model_dump(mode="json"))
    else:
        print_matrix(console(), matrix)
