"""Timings on disk, by environment and key. Accuracy depends on the data, so it is never stored."""

import contextlib
import hashlib
import json
import os
from functools import cache
from pathlib import Path
from typing import TypeVar

from filelock import FileLock
from pydantic import TypeAdapter

from autotune.recipe.evidence import Environment

T = TypeVar("T")
_LOCK_SECONDS = 5


class Cache:
    """Never fails: a cache that cannot be read is empty, and one that cannot be written is skipped."""

    def __init__(self, environment: Environment) -> None:
        self.scope = digest(environment.model_dump_json(), _code_version())
        self._path = directory() / f"timings-{self.scope}.json"
        self._entries = self._read()
        self._new: dict[str, object] = {}

    def get(self, key: str, kind: TypeAdapter[T]) -> T | None:
        try:
            return kind.validate_python(self._entries[digest(key)])
        except (KeyError, ValueError):
            return None

    def put(self, key: str, kind: TypeAdapter[T], value: T) -> None:
        self._entries[digest(key)] = self._new[digest(key)] = kind.dump_python(value, mode="json")

    def save(self) -> None:
        """Merge what is new into the file, which other runs may have changed meanwhile."""
        if not self._new:
            return
        with contextlib.suppress(OSError):  # A lock's timeout is one too.
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{self._path}.lock", timeout=_LOCK_SECONDS):
                draft = self._path.with_suffix(".draft")
                draft.write_text(json.dumps(self._read() | self._new))
                draft.replace(self._path)
            self._new = {}

    def _read(self) -> dict[str, object]:
        try:
            entries = json.loads(self._path.read_bytes())
        except (OSError, ValueError, RecursionError):
            return {}
        return entries if isinstance(entries, dict) else {}


def directory() -> Path:
    if chosen := os.environ.get("AUTOTUNE_CACHE_DIR"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")) / "autotune"


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:20]


@cache
def _code_version() -> str:
    """Timings are of particular code, so they go stale when the kernels change."""
    package = Path(__file__).parent.parent
    sources = sorted(
        path for part in ("layers", "kernels", "pointwise") for path in (package / part).rglob("*.py")
    )
    return digest(*(source.read_text(encoding="utf-8") for source in sources))
