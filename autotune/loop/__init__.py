"""Tuning inside any training loop, whose steps are found by watching its optimizers."""

from autotune.loop.attachment import Attachment, attach

__all__ = ["Attachment", "attach"]
