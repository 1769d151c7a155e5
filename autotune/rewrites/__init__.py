"""Changes to the ops between sites. Each kind is one file, and is listed in `registry.py`."""

from autotune.rewrites.registry import REWRITES, find, usable

__all__ = ["REWRITES", "find", "usable"]
