"""The small languages of the command line: shapes, keyword arguments, pins and blocks."""

import ast
import re
from collections.abc import Sequence
from typing import Any

from autotune.errors import AutotuneError

_WORDS = {"true": True, "false": False, "none": None, "null": None}


def parse_input(text: str) -> tuple[tuple[int, ...], str | None]:
    """The shape in `16,3,160,160` or `16x3x160x160`, and the dtype's name if one follows a colon."""
    shape, _, dtype = text.partition(":")
    sizes = re.split(r"\s*[,xX\u00d7]\s*|\s+", shape.strip().strip("()[]").strip().removesuffix(","))
    if not all(re.fullmatch(r"[0-9]{1,12}", size) and int(size) > 0 for size in sizes):
        raise AutotuneError(f"--input must be positive whole numbers, such as 16,3,160,160; got {text!r}")
    return tuple(map(int, sizes)), dtype.strip() or None


def parse_args(items: Sequence[str] | None) -> dict[str, Any]:
    """Keyword arguments from `key=value` items. A value is a Python literal, or else text."""
    keywords: dict[str, Any] = {}
    for item in items or ():
        key, equals, value = (part.strip() for part in item.partition("="))
        if not equals or not key.isidentifier():
            raise AutotuneError(f"--arg must be key=value, such as num_classes=10; got {item!r}")
        if key in keywords:
            raise AutotuneError(f"--arg gives {key} twice")
        keywords[key] = _literal(value)
    return keywords


def parse_pins(items: Sequence[str] | None) -> dict[str, dict[str, Any]]:
    """Pins from `GLOB:key=value,key=value` items."""
    pins: dict[str, dict[str, Any]] = {}
    for item in items or ():
        pattern, colon, settings = item.rpartition(":")
        for setting in settings.split(","):
            key, _, value = (part.strip() for part in setting.partition("="))
            if not (colon and key and value):
                raise AutotuneError(
                    f"--pin must be GLOB:key=value, such as 'head.*:layout=nchw,precision=fp32'; got {item!r}"
                )
            meant = _WORDS.get(value.lower(), value) if key == "fuse" else value
            if pins.setdefault(pattern, {}).setdefault(key, meant) != meant:
                raise AutotuneError(f"--pin gives {pattern!r} two values for {key}")
    return pins


def parse_blocks(items: Sequence[str] | None) -> dict[str, list[str]]:
    """Block lists from `WHAT:precision,precision` items."""
    blocks: dict[str, list[str]] = {}
    for item in items or ():
        what, colon, precisions = item.rpartition(":")
        if not colon or not parse_list([precisions]):
            raise AutotuneError(f"--block must be WHAT:PRECISION, such as InstanceNorm:fp16; got {item!r}")
        blocks.setdefault(what, []).extend(parse_list([precisions]))
    return blocks


def parse_list(items: Sequence[str] | None) -> list[str]:
    """The words of an option that may be repeated or separated by commas."""
    return [word for item in items or () for word in item.replace(",", " ").split()]


def _literal(text: str) -> Any:
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError):
        return text
