"""The recipe's file, which several jobs may share."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

from autotune.recipe import Recipe, load


class RecipeFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen: tuple[int, int] | None = None

    def read(self) -> Recipe | None:
        self._seen = self._version()
        return None if self._seen is None else load(self.path)

    def overlook(self) -> None:
        """Take the present file as seen, without reading it."""
        self._seen = self._version()

    @contextlib.contextmanager
    def turn(self) -> Iterator[Recipe | None]:
        """Wait until no other job is tuning for this path. Gives the recipe that one wrote meanwhile."""
        with contextlib.ExitStack() as stack:
            with contextlib.suppress(OSError, NotImplementedError):  # No locks here: each job tunes alone.
                target = self.path.resolve()
                target.parent.mkdir(parents=True, exist_ok=True)
                stack.enter_context(FileLock(target.with_name(f".{target.name}.lock")))
            yield self.read() if self._version() != self._seen else None

    def _version(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        return status.st_ino, status.st_mtime_ns
