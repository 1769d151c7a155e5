"""Pick one finalist, and measure its gain afresh."""

from autotune.confirm.race import Verdict, confirm, pick

__all__ = ["Verdict", "confirm", "pick"]
