"""Tuning inside a Lightning run."""

from autotune.callback.callback import AutotuneCallback

__all__ = ["AutotuneCallback"]
