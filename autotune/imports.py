"""Import a part of the package into a program that may already have seeded its random numbers."""

import importlib
import random
import sys
from types import ModuleType


def imported(name: str) -> ModuleType:
    """The module `name`. Libraries such as rich draw from `random` as they load, and that is undone."""
    if name in sys.modules:  # Setting the state again could undo another thread's draws.
        return importlib.import_module(name)
    state = random.getstate()
    try:
        return importlib.import_module(name)
    finally:
        random.setstate(state)
