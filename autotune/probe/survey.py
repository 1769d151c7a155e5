"""The whole matrix of a device. On ROCm, once for each setting of the MIOpen variables."""

import itertools
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import torch
from pydantic import TypeAdapter

from autotune.errors import AutotuneError
from autotune.probe.answers import SHAPES, answer_all
from autotune.probe.cells import Cell, Matrix
from autotune.probe.questions import unavailable
from autotune.torch_utils.device import MIOPEN_VARIABLES, device_at

CELLS = TypeAdapter(list[Cell])


def probe(device: torch.device, *, rank: int = 4) -> Matrix:
    """Try every norm kernel on `device`, on a small input of `rank` dimensions."""
    if rank not in SHAPES:
        raise AutotuneError(f"the rank must be 4 (images) or 5 (volumes); got {rank!r}")
    if device.type not in ("cpu", "cuda"):
        raise AutotuneError(f"the device to probe must be cpu, cuda or cuda:N; got {str(device)!r}")
    if settings := _settings(device):
        cells = [cell for variables in settings for cell in _answer_under(variables, device, rank)]
    else:
        cells = answer_all(device, rank)
    environment = device_at(device).environment()
    return Matrix(environment=environment, shape=SHAPES[rank], unavailable=unavailable(device), cells=cells)


def _settings(device: torch.device) -> list[dict[str, str]]:
    if device.type != "cuda" or not torch.version.hip:
        return []
    switches = itertools.product("01", repeat=len(MIOPEN_VARIABLES))
    return [dict(zip(MIOPEN_VARIABLES, values, strict=True)) for values in switches]


def _answer_under(variables: dict[str, str], device: torch.device, rank: int) -> list[Cell]:
    """In a process of its own, since some builds of PyTorch read the variables only once."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "cells.json"
        command = [sys.executable, "-m", "autotune.probe.worker", str(device), str(rank), str(out)]
        done = subprocess.run(
            command, env=os.environ | variables, capture_output=True, text=True, errors="replace"
        )
        if done.returncode:
            setting = " ".join(f"{name}={value}" for name, value in variables.items())
            last = done.stderr.strip().rpartition("\n")[2]
            raise AutotuneError(f"probing with {setting} ended with status {done.returncode}: {last}")
        cells = CELLS.validate_json(out.read_bytes())
    return [cell.model_copy(update={"variables": variables}) for cell in cells]
