"""Why a choice or a plan cannot be used."""

from dataclasses import dataclass
from typing import Literal

Cause = Literal["inaccurate", "range", "unchecked", "blocked", "slow", "raised", "out of memory", "too large"]


@dataclass(frozen=True)
class Rejection:
    """Code decides by `cause`. `detail` is for people, and `str` gives the text that a recipe stores."""

    cause: Cause
    detail: str = ""

    def __str__(self) -> str:
        if self.cause == "raised":
            return f"raised {self.detail}"
        return f"{self.cause}: {self.detail}" if self.detail else self.cause
