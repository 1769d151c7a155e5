"""Which combinations are worth asking a device about."""

import itertools
from collections.abc import Iterator
from typing import Literal

import torch

from autotune.kernels import KERNELS, Kernel
from autotune.plan import LAYOUTS, STOCK, Kind, Precision
from autotune.probe.cells import Question

_LAYERS: tuple[tuple[Kind, Literal["train", "eval", "any"]], ...] = (
    ("batch", "train"),
    ("batch", "eval"),
    ("instance", "train"),
    ("instance", "eval"),
    ("group", "any"),
    ("conv", "any"),
)
# The dtypes of the data and of the parameters.
DTYPE_PAIRS: tuple[tuple[Precision, Precision], ...] = (
    ("fp32", "fp32"),
    ("bf16", "fp32"),
    ("bf16", "bf16"),
    ("fp16", "fp32"),
    ("fp16", "fp16"),
)


def _offered(device: torch.device) -> list[Kernel]:
    return [k for k in KERNELS.values() if k.is_for(device)]


def unavailable(device: torch.device) -> dict[str, str]:
    return {kernel.name: reason for kernel in _offered(device) if (reason := kernel.unavailable(device))}


def questions(device: torch.device) -> Iterator[Question]:
    kernels = [kernel for kernel in _offered(device) if not kernel.unavailable(device)]
    combinations = itertools.product(_LAYERS, kernels, LAYOUTS, DTYPE_PAIRS)
    for (kind, mode), kernel, layout, (dtype, parameters) in combinations:
        if layout in kernel.layouts and (kind != "conv" or kernel.name == STOCK):
            yield Question(
                kind=kind, mode=mode, kernel=kernel.name, layout=layout, dtype=dtype, parameters=parameters
            )
