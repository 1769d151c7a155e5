"""Why a GPU kernel cannot be launched."""

from autotune.errors import AutotuneError


class BuildError(AutotuneError):
    """A kernel could not be imported, compiled or loaded. Nothing was launched."""


class StillCompiling(BuildError):
    """A program is being compiled in the background."""
