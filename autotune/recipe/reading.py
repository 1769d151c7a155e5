"""Reads a recipe as people leave it after editing, or says where it is wrong."""

import contextlib
import json
import os
import re
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from autotune.errors import AutotuneError
from autotune.recipe.contents import END, FORMAT
from autotune.recipe.document import Document, DocumentError, Place, Unquoted
from autotune.recipe.messages import explain, faults, shown
from autotune.recipe.reuse import review_format_1
from autotune.recipe.schema import Recipe
from autotune.recipe.trace import Trace

MAX_BYTES = 128 * 2**20  # A recipe of 10,000 sites has about 15 MiB.

_MAX_FAULTS = 5  # Reported at once.
_CUT_SHORT = (
    f"the closing line `{END}: true` is missing, so the file may have been cut short; "
    "restore it or tune again, or add that line if nothing else is missing"
)


def load(path: str | os.PathLike[str]) -> Recipe:
    """Read the recipe at `path`. Nothing that the file names is imported or run."""
    if not isinstance(path, str | os.PathLike):
        raise AutotuneError(f"path must be the path of a recipe file, got {type(path).__name__}")
    source = os.fspath(path)
    try:
        with Path(path).expanduser().open("rb") as file:
            _check_size(os.fstat(file.fileno()).st_size, source)
            raw = file.read(MAX_BYTES + 1)  # A pipe has no size to ask for.
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise AutotuneError(f"cannot read the recipe {source}: {reason}") from None
    _check_size(len(raw), source)
    return from_text(_decode(raw, source), source)


def from_text(text: str, source: str) -> Recipe:
    """Read a recipe from YAML text. Messages call it `source`."""
    _check_size(len(text), source)
    with contextlib.suppress(MemoryError):  # Leaving the block frees what was built.
        return _read(text, source)
    raise AutotuneError(f"{source}: it holds more values than there is memory for; is it a recipe?")


def _read(text: str, source: str) -> Recipe:
    try:
        document = Document(text.lstrip("\ufeff").removesuffix("\x1a"))
    except DocumentError as error:
        message = str(error)
        if error.syntax and "format" in text and not re.search(rf"\b{END}\W+true", text, re.IGNORECASE):
            message += f". Also, {_CUT_SHORT}"
        raise AutotuneError(_located(source, error.line, message)) from None

    def located(place: Place, message: str) -> str:
        return _located(source, document.line(place), message)

    if problem := _envelope_problem(document.data):
        raise AutotuneError(located(*problem))
    data = {key: value for key, value in document.data.items() if key not in ("format", END)}
    _read_times(data)
    try:
        recipe = Recipe.model_validate(data)
    except ValidationError as error:
        found = faults(error)
        lines = [located(*explain(each)) for each in found[:_MAX_FAULTS]]
        if len(found) > _MAX_FAULTS:
            lines.append(f"and {len(found) - _MAX_FAULTS} more")
        raise AutotuneError("\n".join(lines)) from None
    if next(reversed(document.data)) != END and (name := _outside_every_network(recipe.trace)) is not None:
        lack = f"the trace has no network for the layer {shown(name)}, so the file may have been cut short"
        raise AutotuneError(located(("trace",), f"{lack}; restore it or tune again"))
    if float(document.data["format"]) == 1:
        review_format_1(recipe)
    return recipe


def _located(source: str, line: int | None, message: str) -> str:
    return f"{source}, line {line}: {message}" if line else f"{source}: {message}"


def _check_size(size: int, source: str) -> None:
    if size > MAX_BYTES:
        raise AutotuneError(f"{source}: larger than the limit of {MAX_BYTES >> 20} MiB; is it a recipe?")


def _decode(raw: bytes, source: str) -> str:
    encoding = json.detect_encoding(raw).removesuffix("-sig")  # `from_text` strips the byte order mark.
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = raw[: error.start].decode(encoding, "replace").count("\n") + 1
        if error.end == len(raw) and error.reason.startswith(("unexpected end", "truncated")):
            message = "the file was cut short in the middle of a character; restore it or tune again"
        else:
            message = f"not {encoding.upper()} text; if this is a recipe, save it as UTF-8"
        raise AutotuneError(_located(source, line, message)) from None


def _envelope_problem(data: Any) -> tuple[Place, str] | None:
    """What keeps `data` from being a whole recipe of a known format."""
    if data is None:
        return (), "the file is empty or was cut short; restore it, or delete it and tune again"
    if not isinstance(data, dict) or not data.keys() & {"format", "sites"}:
        return (), "not a recipe, or one that was cut short: it has neither `format` nor `sites`"
    version = str(data.get("format"))
    if re.fullmatch(r"[0-9]{1,9}", version) and int(version) > FORMAT:
        newer = f"format {version} is newer than this autotune, which reads format {FORMAT}"
        return ("format",), f"{newer}; upgrade norm-autotune or tune again"
    if str(data.get(END)).lower() not in ("true", "yes", "on"):
        return (END,), _CUT_SHORT
    if version.removesuffix(".0") not in map(str, range(1, FORMAT + 1)):
        return ("format",), f"expected `format: {FORMAT}`, found {shown(data.get('format'))}"
    return None


def _outside_every_network(trace: Trace) -> str | None:
    """A layer whose output nothing would restore. Unless the closing key is last, that may be a cut."""
    networks = {network.module for network in trace.networks if not network.inner}
    for name in trace.layers:
        parts = name.split(".")
        if networks.isdisjoint(".".join(parts[:depth]) for depth in range(len(parts) + 1)):
            return name
    return None


def _read_times(data: dict[str, Any]) -> None:
    """An alternative is a time or a reason: the one place where quotes decide what a value means."""
    evidence = data.get("evidence")
    alternatives = evidence.get("alternatives") if isinstance(evidence, dict) else None
    for row in alternatives.values() if isinstance(alternatives, dict) else ():
        for choice, value in row.items() if isinstance(row, dict) else ():
            if type(value) is Unquoted:
                with contextlib.suppress(ValueError):
                    row[choice] = float(re.sub(r"(?i)\.(?=inf$|nan$)", "", value))
