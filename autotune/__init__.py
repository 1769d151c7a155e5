"""Choose layout, precision and kernel for each normalization layer by timing them.

Names are imported on first use, so that reading a recipe needs no torch and applying one needs
neither Optuna nor Lightning.
"""

from typing import TYPE_CHECKING, Any

from autotune.errors import AutotuneError, AutotuneWarning, Interrupted
from autotune.imports import imported

if TYPE_CHECKING:
    from autotune.callback import AutotuneCallback
    from autotune.loop import attach
    from autotune.patch import apply, remove, status
    from autotune.pipeline import tune
    from autotune.recipe import Recipe, load

__all__ = [
    "AutotuneCallback",
    "AutotuneError",
    "AutotuneWarning",
    "Recipe",
    "apply",
    "attach",
    "load",
    "remove",
    "status",
    "tune",
]

_HOMES = {
    "AutotuneCallback": "callback",
    "Recipe": "recipe",
    "apply": "patch",
    "attach": "loop",
    "load": "recipe",
    "remove": "patch",
    "status": "patch",
    "tune": "pipeline",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'autotune' has no attribute {name!r}")
    try:
        return getattr(imported(f"autotune.{_HOMES[name]}"), name)
    except KeyboardInterrupt:  # To the caller of `autotune.tune(...)`, these seconds are part of tuning.
        raise Interrupted from None


def __dir__() -> list[str]:
    return list(__all__)
