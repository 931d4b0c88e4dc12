"""Lists, sets and dicts in input scripts. They may be far longer than Python's parser could bear."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from cavort.base.diagnostics import LoadError, load_error
from cavort.formats.input_script.lexer import STRING
from cavort.language.lexer import SourceText
from cavort.language.parse_expressions import syntax_error
from cavort.model.limits import MAX_COLLECTION_SIZE, MAX_EXPRESSION_DEPTH
from cavort.model.stored_values import NOT_FINITE
from cavort.model.values import FrozenDict, OrderedSet

_EMPTY_SET = r"set\s*\(\s*\)"
STARTS_COLLECTION = re.compile(rf"[\[{{]|{_EMPTY_SET}")
_TOKEN = re.compile(rf"""{_EMPTY_SET}|{STRING.pattern}|'(?:[^'\\]++|\\.)*+'|[^\s\[\]{{}},:"']++|\S""")


def read_collection(source_text: SourceText, simple: Callable[[SourceText], object]) -> Any:
    """`simple` reads a value that is no collection."""
    reader = _Reader(source_text, simple)
    value = reader.value(0)
    if reader.token:
        raise reader.mistake("this is not expected here")
    return value


class _Reader:
    def __init__(self, source_text: SourceText, simple: Callable[[SourceText], object]) -> None:
        self._source_text, self._simple = source_text, simple
        self._matches = _TOKEN.finditer(source_text.text)
        self._place, self.token = (0, 0), ""
        self._advance()

    def _advance(self) -> None:
        found = next(self._matches, None)
        self._place, self.token = (found.span(), found[0]) if found else (self._place, "")

    def _take(self, token: str) -> bool:
        if is_next := self.token == token:
            self._advance()
        return is_next

    @property
    def _here(self) -> SourceText:
        return self._source_text.cut(*self._place)

    def mistake(self, message: str) -> LoadError:
        return syntax_error(self._here.span, message)

    def value(self, depth: int) -> object:
        if depth > MAX_EXPRESSION_DEPTH:
            message = f"this nests deeper than the limit of {MAX_EXPRESSION_DEPTH}"
            raise load_error(self._here.span, "limit", message)
        if self._take("["):
            return tuple(self._members("]", lambda: self.value(depth + 1)))
        if self._take("{"):
            entries = self._members("}", lambda: self._entry(depth + 1))
            if len({len(each) for each in entries}) > 1:
                raise syntax_error(self._source_text.span, "in a dict, every key needs a `:` and a value")
            is_set = entries and len(entries[0]) == 1
            return OrderedSet.fromkeys(each[0] for each in entries) if is_set else FrozenDict(entries)
        if self.token in "]},:":
            raise self.mistake("a value is missing here")
        value: object
        if self.token in NOT_FINITE:  # a saved collection may hold these, and a recording then does
            value = float(self.token)
        else:
            value = OrderedSet() if STARTS_COLLECTION.fullmatch(self.token) else self._simple(self._here)
        self._advance()
        return value

    def _entry(self, depth: int) -> tuple[object, ...]:
        first = self.value(depth)
        return (first, self.value(depth)) if self._take(":") else (first,)

    def _members(self, end: str, read: Callable[[], Any]) -> list[Any]:
        members: list[Any] = []
        while not self._take(end):
            if len(members) == MAX_COLLECTION_SIZE:
                message = f"this has more than the limit of {MAX_COLLECTION_SIZE:,} items"
                raise load_error(self._here.span, "limit", message)
            members.append(read())
            if not self._take(",") and self.token != end:
                raise self.mistake(f"a `,` or `{end}` is missing before this")
        return members
