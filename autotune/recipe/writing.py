"""Writes a recipe as YAML that people read, whole or not at all."""

import contextlib
import errno
import os
import re
import secrets
import stat
from pathlib import Path
from typing import Any

import yaml

from autotune.errors import AutotuneError
from autotune.recipe.schema import END, Recipe

_HEADER = "# An autotune recipe. `autotune show FILE` explains it.\n"
_COMMENTS = {
    "sites": (
        "# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.\n"
        "# layout: nchw or nhwc. precision: fp32, bf16 or fp16.\n"
        "# Optional: kernel, conv_kernel, fuse, norm_layout, norm_precision.\n"
    ),
    "environment": "# Where it was measured.\n",
    "evidence": "# What was measured, before any edit. Times are in ms, intervals at 95%.\n",
    "trace": "# What was seen of the model. Not for editing.\n",
    END: "# Shows that the file is whole.\n",
}
# Collections at this depth are written on one line: a site, a layer, a timing.
_ONE_LINE_DEPTH = {"sites": 2, "environment": 3, "evidence": 3, "trace": 3}
_NO_WRAP = 2**30
# Text that some reader would take for a number, though YAML 1.1 does not: 1e3, 08, nan.
_NUMBER_LIKE = re.compile(r"\s*[-+]?(\.?(inf(inity)?|nan)|[\d_.]+(e[-+]?[\d_]+)?)\s*", re.IGNORECASE)

_Dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


def to_text(recipe: Recipe) -> str:
    """The recipe as YAML."""
    data = {**recipe._to_data(), END: True}
    parts = [_HEADER]
    for key, value in data.items():
        if key in _COMMENTS:
            parts.append(f"\n{_COMMENTS[key]}")
        node = _node({key: value}, _ONE_LINE_DEPTH.get(key, 2))
        parts.append(yaml.serialize(node, Dumper=_Dumper, width=_NO_WRAP, allow_unicode=True))
    return "".join(parts)


def _node(value: Any, block_levels: int) -> yaml.Node:
    """`value` as a YAML node, in block style for `block_levels` levels and on one line below them."""
    if isinstance(value, str):
        style = '"' if not value.isprintable() else "'" if _NUMBER_LIKE.fullmatch(value) else None
        return yaml.ScalarNode("tag:yaml.org,2002:str", value, style=style)
    if isinstance(value, dict):
        pairs = [(_node(key, 0), _node(each, block_levels - 1)) for key, each in value.items()]
        one_line = block_levels <= 0 or value.keys() == {"value", "low", "high"}
        return yaml.MappingNode("tag:yaml.org,2002:map", pairs, flow_style=one_line)
    if isinstance(value, list):
        items = [_node(each, block_levels - 1) for each in value]
        return yaml.SequenceNode("tag:yaml.org,2002:seq", items, flow_style=block_levels <= 0)
    return yaml.representer.SafeRepresenter().represent_data(value)


def save(recipe: Recipe, path: str | os.PathLike[str]) -> None:
    """Write `recipe` to `path`, or to the file that `path` links to. Missing directories are created."""
    write_text(to_text(recipe), path)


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
