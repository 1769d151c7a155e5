"""Measures which norm kernels work on a device, in which layouts and dtypes."""

from autotune.probe.cells import Cell, Matrix, Question
from autotune.probe.survey import probe

__all__ = ["Cell", "Matrix", "Question", "probe"]
