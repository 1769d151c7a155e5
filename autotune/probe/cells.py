"""The support matrix as data."""

from typing import Literal

from pydantic import BaseModel

from autotune.plan import Kind, Layout, Precision
from autotune.recipe.evidence import Environment


class Question(BaseModel):
    """One combination to try."""

    kind: Kind
    mode: Literal["train", "eval", "any"]  # GroupNorm and convolutions are the same in both modes.
    kernel: str
    layout: Layout
    dtype: Precision
    parameters: Precision


class Cell(Question):
    """A combination and what became of it."""

    status: Literal["supported", "unsupported", "inaccurate"]
    reason: str | None = None
    backend: str | None = None
    forward_keeps_layout: bool | None = None
    backward_keeps_layout: bool | None = None
    variables: dict[str, str] = {}  # The MIOpen variables that it ran under, on ROCm.


class Matrix(BaseModel):
    environment: Environment
    shape: tuple[int, ...]
    unavailable: dict[str, str]  # Why a kernel was not tried at all.
    cells: list[Cell]
