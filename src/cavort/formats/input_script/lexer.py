"""An input script's text as lines. Those that the engine writes may be of any length and number."""

from __future__ import annotations

import re
from collections.abc import Iterator
from heapq import merge
from operator import attrgetter

from cavort.base.diagnostics import Diagnostic
from cavort.language.lexer import Line, read_lines

STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_WORDS = rf"(?:[^\s\"'#()\[\]{{}}\u200b\ufeff]++| |{STRING.pattern})*+"
# No indentation, comment, odd space or bracket in a bracket, so it needs none of a machine's line reader.
_PLAIN = re.compile(rf"(?=\S){_WORDS}(?:\({_WORDS}\){_WORDS})*+")
_BRACKETED = re.compile(r"(?<=\()[^)]+")
# The same, but for brackets of any kind and depth, as collections have them.
_NESTED = re.compile(rf"(?=\S){_WORDS}(?:[()\[\]{{}}]{_WORDS})*+")
_BRACKET = re.compile(r"[()\[\]{}]")


def script_rows(text: str, file: str, diagnostics: list[Diagnostic]) -> Iterator[Line]:
    """One at a time, since a long recording has millions."""
    rows = text.split("\n")
    is_plain = [bool(_PLAIN.fullmatch(row)) for row in rows]
    found = (_nested_line(file, at + 1, row) for at, row in enumerate(rows) if not is_plain[at])
    nested = {line.number - 1: line for line in found if line}
    others = "\n".join("" if is_plain[at] or at in nested else row for at, row in enumerate(rows))
    # This leaves nothing of a recording, whose notes are comments.
    others = re.sub(r"(?m)^#.*", "", others).rstrip("\n")
    lines = (_plain_line(file, at + 1, row) for at, row in enumerate(rows) if is_plain[at])
    rest = read_lines(others, file, diagnostics, nested=False)
    return merge(lines, nested.values(), rest, key=attrgetter("number"))


def _plain_line(file: str, number: int, row: str) -> Line:
    unquoted = STRING.sub(_hidden, row)
    return Line(file, number, [row], row, _BRACKETED.sub(_hidden, unquoted), unquoted, [0])


def _nested_line(file: str, number: int, row: str) -> Line | None:
    """None unless its brackets match."""
    if not _NESTED.fullmatch(row):
        return None
    unquoted = STRING.sub(_hidden, row)
    outline, closers, done = [], list[str](), 0
    for found in _BRACKET.finditer(unquoted):
        if found[0] in "([{":
            if not closers:
                outline.append(unquoted[done : found.end()])
                done = found.end()
            closers.append(")]}"["([{".index(found[0])])
        elif not closers or closers.pop() != found[0]:
            return None
        elif not closers:
            outline.append("\0" * (found.start() - done))
            done = found.start()
    return (
        None if closers else Line(file, number, [row], row, "".join(outline) + unquoted[done:], unquoted, [0])
    )


def _hidden(found: re.Match[str]) -> str:
    return "\0" * len(found[0])
