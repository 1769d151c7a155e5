"""YAML text to plain data, within limits.

Every scalar stays text, and the schema decides what it means. That is how a layer named `1.10` or `on`
keeps its name. No tag is ever constructed.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import yaml

# A recipe of 10,000 sites has about a million values, five levels and no alias.
MAX_VALUES = 10_000_000  # An alias counts as all the values that it stands for.
MAX_DEPTH = 20
MAX_ALIASES = 100_000

_TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH} levels"
_Parser: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_PLAIN_TAGS = frozenset(
    [None, "!", *(f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "map", "seq"))]
)
# What editors and web pages put into a file, with its fix.
_PASTED = {
    "\t": "indent with spaces, not tabs",
    "\u00a0": "replace the no-break spaces on this line or the one before with ordinary ones",
    "```": "delete the Markdown fence",
}

Place = Sequence[str | int]


class Unquoted(str):
    """A scalar without quotes, which may therefore be a number."""

    __slots__ = ()


class DocumentError(Exception):
    """The text is not a YAML document that a recipe could be."""

    def __init__(self, message: str, line: int | None, *, syntax: bool = False) -> None:
        super().__init__(message)
        self.line = line
        self.syntax = syntax


class Document:
    """Nested dicts, lists, strings and None in `data`, and the line of each entry."""

    def __init__(self, text: str) -> None:
        self._lines: dict[int, tuple[object, dict[str | int, int]]] = {}
        self._anchors: dict[str, Any] = {}
        self._aliases = 0
        self._events: Iterator[Any] = yaml.parse(text, _Parser)
        try:
            _count_before_building(text)
            self.data = self._root()
        except yaml.MarkedYAMLError as error:
            raise _syntax_error(error, text) from None
        except (yaml.YAMLError, UnicodeError) as error:
            raise _character_error(error, text) from None

    def line(self, place: Place) -> int | None:
        """The line of the entry at `place`, or of the nearest one that encloses it."""
        node, line = self.data, None
        for key in place:
            lines = self._lines.get(id(node), (None, {}))[1]
            if key not in lines:
                break
            node, line = node[key], lines[key]
        return line

    def _root(self) -> Any:
        root = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent) and (value := self._value(event, 0)) is not None:
                if root is not None:
                    raise _at(event, "a second YAML document starts here; keep one recipe in each file")
                root = value
        return root

    def _value(self, event: Any, depth: int) -> Any:
        value = self._node(event, depth)
        return None if type(value) is Unquoted and value in _NULLS else value

    def _node(self, event: Any, depth: int) -> Any:
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self._alias(event)
        if event.tag not in _PLAIN_TAGS:
            raise _at(event, f"the tag {event.tag!r} is not allowed, as a recipe is plain data; delete it")
        node: Any
        if kind is yaml.ScalarEvent:
            node = Unquoted(event.value) if event.implicit[0] else event.value
        elif depth >= MAX_DEPTH:
            raise _at(event, _TOO_DEEP)
        elif kind is yaml.MappingStartEvent:
            node = self._mapping(depth + 1)
        else:
            node = self._sequence(depth + 1)
        if event.anchor is not None:
            self._anchors[event.anchor] = node
        return node

    def _alias(self, event: Any) -> Any:
        self._aliases += 1
        if self._aliases > MAX_ALIASES:
            raise _at(event, f"more than the limit of {MAX_ALIASES:,} aliases; write the values out")
        if event.anchor not in self._anchors:
            raise _at(event, f"the alias *{event.anchor} has no complete &{event.anchor} before it")
        return self._anchors[event.anchor]

    def _sequence(self, depth: int) -> list[Any]:
        items: list[Any] = []
        lines: dict[str | int, int] = {}
        while type(event := next(self._events)) is not yaml.SequenceEndEvent:
            lines[len(items)] = event.start_mark.line + 1
            items.append(self._value(event, depth))
        if lines:
            self._lines[id(items)] = items, lines  # Holding the node keeps its id from being reused.
        return items

    def _mapping(self, depth: int) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        lines: dict[str | int, int] = {}
        merged: dict[str, Any] = {}
        while type(event := next(self._events)) is not yaml.MappingEndEvent:
            key = self._node(event, depth)
            if not isinstance(key, str):
                raise _at(event, "a key must be a name, not a list or a mapping")
            value = self._value(next(self._events), depth)
            if key == "<<" and type(key) is Unquoted:
                for other in value if isinstance(value, list) else [value]:
                    if not isinstance(other, dict):
                        raise _at(event, "'<<' must be followed by the alias of a mapping")
                    merged = other | merged
                continue
            key = str(key)
            if key in entries:
                raise _at(event, f"duplicate key {key!r}, also on line {lines[key]}; delete one of the two")
            entries[key], lines[key] = value, event.start_mark.line + 1
        if merged:
            entries = merged | entries
        if lines:
            self._lines[id(entries)] = entries, lines
        return entries


def _count_before_building(text: str) -> None:
    """Refuse a document with too many values in seconds, since building it would take gigabytes.

    Punctuation is counted at once, and a value needs at least half a mark. Only where that leaves doubt
    does libyaml count the parser's events, of which a list or a mapping has two.
    """
    marks = sum(map(text.count, ",:-?[{"))
    if marks > 2 * MAX_VALUES:
        raise DocumentError(_too_many(), None)
    doubtful = 2 * marks > MAX_VALUES
    if doubtful and yaml.__with_libyaml__ and _Parser(text).raw_parse() > MAX_VALUES:
        raise DocumentError(_too_many(), None)
    if ("*" in text and "&" in text) or (doubtful and not yaml.__with_libyaml__):
        _count_with_aliases(text)


def _count_with_aliases(text: str) -> None:
    values = 0
    sizes: dict[str | None, int] = {}  # The number of values under each anchor.
    enclosing: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _Parser):
        kind = type(event)
        if kind is yaml.ScalarEvent:
            values += 1
        elif isinstance(event, yaml.AliasEvent):
            values += sizes.get(event.anchor, 1)
        elif isinstance(event, yaml.CollectionStartEvent):
            enclosing.append((event.anchor, values))
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = enclosing.pop()
            sizes[anchor] = values - before
        if values > MAX_VALUES:
            raise _at(event, f"{_too_many()}, with aliases written out")
        if len(enclosing) > MAX_DEPTH:
            raise _at(event, _TOO_DEEP)


def _too_many() -> str:
    return f"more than the limit of {MAX_VALUES:,} values"


def _at(event: Any, message: str) -> DocumentError:
    return DocumentError(message, event.start_mark.line + 1)


def _syntax_error(error: yaml.MarkedYAMLError, text: str) -> DocumentError:
    line = error.problem_mark.line + 1 if error.problem_mark else None
    if "nesting depth" in str(error.problem):  # The scanner looks ahead, and may hit its own limit first.
        return DocumentError(_TOO_DEEP, line)
    if conflict := re.search(r"^<{7} ", text, re.MULTILINE):
        line = text.count("\n", 0, conflict.start()) + 1
        return DocumentError("two versions of the file are mixed here; resolve the merge conflict", line)
    message = f"not valid YAML: {error.problem}"
    if error.context and error.context_mark and error.context_mark.line + 1 != line:
        message += f" {error.context} that starts on line {error.context_mark.line + 1}"
    nearby = "".join(text.splitlines()[max(line - 2, 0) : line]) if line else ""
    causes = (fix for mark, fix in _PASTED.items() if mark in nearby)
    fix = next(causes, "check the indentation, brackets and quotes")
    return DocumentError(f"{message}; {fix}", line, syntax=True)


def _character_error(error: Exception, text: str) -> DocumentError:
    found = yaml.reader.Reader.NON_PRINTABLE.search(text)
    if found is None:
        return DocumentError(f"not valid YAML: {error}", None, syntax=True)
    line = text.count("\n", 0, found.start()) + 1
    return DocumentError(f"the character {found[0]!r} is not allowed in YAML; delete it", line, syntax=True)
