"""Turns the schema's objections into a place and a fix."""

import difflib
import re
from collections.abc import Iterable
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from autotune.plan import SPELLINGS
from autotune.recipe.document import Place
from autotune.recipe.schema import Recipe

_MAX_SHOWN = 60  # Characters of a wrong value to repeat.
_MAX_COMPARED = 300  # Comparing takes quadratic time.
_EXPECTED = {
    "bool": "true or false",
    "dict": "a mapping of `key: value` entries",
    "model": "a mapping of `key: value` entries",
    "finite": "a finite number",
    "float": "a finite number",
    "greater": "a number that is not negative",
    "int": "a whole number",
    "list": "a list",
    "string": "text",
}


def shown(value: object) -> str:
    """A value as a message repeats it: short, and with control characters escaped."""
    if value is None:
        return "nothing"
    if isinstance(value, dict | list):
        return "a mapping" if isinstance(value, dict) else "a list"
    text = str(value)
    return repr(text if len(text) <= _MAX_SHOWN else f"{text[:_MAX_SHOWN]}...")


def did_you_mean(word: object, options: Iterable[str]) -> str:
    """A question that names the nearest option, or an empty string when none is near."""
    by_lower = {option.lower(): option for option in options}
    typed = str(word).lower()[:_MAX_COMPARED]
    near = difflib.get_close_matches(typed, by_lower)
    near.sort(key=lambda option: not option.startswith(typed))  # "bfloat" means bfloat16, not float.
    return f"did you mean {by_lower[near[0]]!r}?" if near else ""


def faults(error: ValidationError) -> list[ErrorDetails]:
    """One objection for each mistake."""
    errors = error.errors(include_url=False)
    misspelt = {each["loc"][:-1] for each in errors if each["type"] == "extra_forbidden"}
    found: dict[Place, ErrorDetails] = {}
    for each in errors:
        if each["type"] == "missing" and each["loc"][:-1] in misspelt:
            continue
        if each["loc"][:2] == ("evidence", "alternatives"):
            each["loc"] = each["loc"][:4]  # A wrong time is objected to as a number, then as a reason.
        found.setdefault(each["loc"], each)
    return list(found.values())


def explain(error: ErrorDetails) -> tuple[Place, str]:
    """Where the fault is, and what to do about it."""
    place, kind, value = error["loc"], error["type"], error["input"]
    context = error.get("ctx", {})
    if kind == "unknown_site":
        fix = did_you_mean(context["site"], context["traced"]) or "correct its name or delete it"
        return ("sites", context["site"]), f"site {context['site']!r} is not a traced layer; {fix}"
    if kind == "unknown_rewrite":
        name = context["rewrite"]
        fix = did_you_mean(name, context["traced"]) or "correct its name or delete it"
        return (
            "rewrites",
            value["rewrites"].index(name),
        ), f"rewrite {shown(name)} was not traced; {fix}"
    if kind == "extra_forbidden":
        known = _keys(place[:-1])
        if " " not in str(place[-1]) and ":" in str(place[-1]):
            fix = "put a space after the colon"
        else:
            fix = did_you_mean(place[-1], known) or f"delete it or use one of {', '.join(known)}"
        return place, f"unknown key {shown(place[-1])}{_within(place[:-1])}; {fix}"
    if kind == "missing":
        return place, f"the key {place[-1]!r} is missing{_within(place[:-1])}; add it"
    if kind == "literal_error":
        options = re.findall(r"'([^']*)'", context["expected"])
        spellings = [word for word, meaning in SPELLINGS.items() if meaning in options]
        fix = f"use {context['expected']}"
        if value is not None and (guess := did_you_mean(value, options + spellings)):
            fix += f" ({guess})"
        problem = "no value" if value is None else f"unknown value {shown(value)}"
        return place, f"{problem}{_within(place)}; {fix}"
    if expected := _EXPECTED.get(kind.split("_")[0]):
        return place, f"expected {expected}{_within(place)}, found {shown(value)}"
    return place, f"wrong value {shown(value)}{_within(place)}: {error['msg'].removeprefix('Value error, ')}"


def _within(place: Place) -> str:
    words = (str(key) if re.fullmatch(r"[\w.]+", str(key)) else shown(key) for key in place)
    return f" in {' > '.join(words)}" if place else ""


def _keys(place: Place) -> list[str]:
    """The keys that the mapping at `place` may have."""
    kind: Any = Recipe
    for key in place:
        kind = kind.model_fields[key].annotation if _is_model(kind) else get_args(kind)[-1]
        if type(None) in get_args(kind):
            kind = get_args(kind)[0]
    return list(kind.model_fields)


def _is_model(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, BaseModel)
