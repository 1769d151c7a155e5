"""Write a file whole or not at all."""

import contextlib
import errno
import os
import secrets
import stat
from pathlib import Path

from autotune.errors import AutotuneError


def write_text(text: str, path: str | os.PathLike[str]) -> None:
    write_bytes(text.encode(), path)


def write_bytes(content: bytes, path: str | os.PathLike[str]) -> None:
    """Replace the file at `path` in one step, keeping its permissions. A failure leaves nothing behind."""
    check_writable(path)
    target = _target(path)
    missing = [folder for folder in target.parents if not folder.exists()]
    draft = target.with_name(f".autotune-{secrets.token_hex(6)}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            _copy_access(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except BaseException as error:
        with contextlib.suppress(OSError):
            draft.unlink(missing_ok=True)
            for folder in missing:
                folder.rmdir()
        if isinstance(error, OSError):
            raise _unwritable(path, error.strerror or str(error)) from None
        raise


def check_writable(path: str | os.PathLike[str]) -> None:
    """Raise AutotuneError if a file could not be saved at `path`. Changes nothing."""
    if not isinstance(path, str | os.PathLike):
        raise AutotuneError(f"path must be the path of a file, got {type(path).__name__}")
    try:
        target = _target(path)
        mode = _mode(target)
        if os.fspath(path).endswith(("/", os.sep)) or (mode is not None and stat.S_ISDIR(mode)):
            raise _unwritable(path, "it is a directory; give the name of a file")
        if mode is not None and not stat.S_ISREG(mode):
            raise _unwritable(path, "it is not a regular file")
        if mode is not None and not os.access(target, os.W_OK):
            raise _unwritable(path, "the file is read-only")
        folder = next(folder for folder in target.parents if _mode(folder) is not None)
        if not folder.is_dir():
            raise _unwritable(path, f"{folder} is not a directory")
        # Only an attempt tells: permission bits say nothing of quotas, or of what root may do.
        probe = folder / f".autotune-{secrets.token_hex(6)}.tmp"
        probe.touch(exist_ok=False)
        probe.unlink()
    except (OSError, ValueError, RuntimeError) as error:
        raise _unwritable(path, getattr(error, "strerror", None) or str(error)) from None


def _target(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.realpath(Path(path).expanduser()))


def _mode(path: Path) -> int | None:
    try:
        return path.stat().st_mode
    except OSError as error:
        if error.errno in (errno.ENOENT, errno.ENOTDIR):
            return None
        raise


def _copy_access(old: Path, new: Path) -> None:
    # The old file may not exist, and some file systems have neither modes nor owners.
    with contextlib.suppress(OSError):
        status = old.stat()
        new.chmod(stat.S_IMODE(status.st_mode))
        if hasattr(os, "chown"):
            os.chown(new, -1, status.st_gid)
            os.chown(new, status.st_uid, -1)


def _unwritable(path: str | os.PathLike[str], reason: str) -> AutotuneError:
    return AutotuneError(f"cannot write {os.fspath(path)}: {reason}")
