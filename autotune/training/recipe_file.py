"""The recipe's file, which several jobs may share."""

import contextlib
import errno
import os
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from autotune.errors import AutotuneError, warn
from autotune.recipe import Recipe, load
from autotune.recipe.reuse import is_reusable
from autotune.terminal import announce

# After a passing fault of the disk there may still be a file, which a new recipe must not replace.
_NO_FILE = (errno.ENOENT, errno.ENOTDIR, errno.EACCES, errno.ELOOP, errno.ENAMETOOLONG)


class RecipeFile:
    """Reads and writes the file, and notices when another job has written it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen: tuple[int, int] | None = None
        self._written: tuple[int, int] | None = None

    def read(self) -> Recipe | None:
        """The file's recipe. None if there is no file, or if it holds a result that is no verdict."""
        self._seen = self._version()
        recipe = None if self._seen is None else load(self.path)
        if recipe is None or is_reusable(recipe):
            return recipe
        announce(f"{self.path} is not used, because its result ({recipe.evidence.status}) is no verdict.")
        return None

    def write(self, recipe: Recipe) -> None:
        try:
            recipe.save(self.path)
            self._written = self._version()
        except AutotuneError as error:
            warn(f"The recipe is in use, but has no file. {error}")

    def rewrite(self, recipe: Recipe) -> None:
        """Replace what `write` has written, unless somebody has changed the file since."""
        if self._written is not None and self._written == self._version():
            self.write(recipe)

    def overlook(self) -> None:
        """Take the present file as seen, without reading it."""
        self._seen = self._version()

    @contextlib.contextmanager
    def turn(self) -> Iterator[Recipe | None]:
        """Wait until no other job is tuning for this path. Gives the recipe that one wrote meanwhile."""
        with contextlib.ExitStack() as stack:
            # On a disk without locks each job tunes alone. A marker file would outlive a job that is killed.
            with contextlib.suppress(OSError):
                target = Path(os.path.realpath(self.path))
                target.parent.mkdir(parents=True, exist_ok=True)
                lock = FileLock(target.with_name(f".{target.name}.lock"), fallback_to_soft=False)
                try:
                    stack.enter_context(lock.acquire(blocking=False))
                except Timeout:
                    announce(
                        f"Waiting for another job that is tuning {self.path}: it holds {lock.lock_file}."
                    )
                    stack.enter_context(lock)
            yield self.read() if self._version() != self._seen else None

    def _version(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError as error:
            if error.errno in _NO_FILE:
                return None
            raise
        return status.st_ino, status.st_mtime_ns
