"""Text to a tree of logical lines: comments dropped, bracketed lines joined, indentation resolved."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field

from cavort.base.diagnostics import Diagnostic, Span, load_error
from cavort.model.limits import MAX_ERRORS, MAX_LINE_LENGTH, MAX_NESTING

_MARKS = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|["'#()\[\]{}]""")
# Word processors and web pages put these where spaces belong.
_ODD_SPACES = str.maketrans(dict.fromkeys("\t\f\v\xa0\u2002\u2003\u2009\u200b\u202f\u3000\ufeff", " "))
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_HIDDEN = "\0"

# For text that was generated: from a spot in it to the spot in the user's own file.
SpanSource = Callable[[Span], Span]


@dataclass(slots=True)
class Line:
    file: str
    number: int
    physical: list[str]
    code: str = ""  # the physical lines without comments, a space between each two
    outline: str = ""  # the same, with the insides of strings and brackets hidden
    unquoted: str = ""  # the same, with only the insides of strings hidden
    starts: list[int] = field(default_factory=list)  # where each physical line begins in `code`
    broken: bool = False  # its mistake has been reported
    children: list[Line] = field(default_factory=list)
    span_source: SpanSource | None = None

    def source_text(self) -> SourceText:
        return SourceText(self, 0, len(self.code)).strip()

    def span(self, start: int, end: int) -> Span:
        row = bisect_right(self.starts, start) - 1
        column = start - self.starts[row] + 1
        span = Span(self.file, self.number + row, column, max(1, end - start), self.physical[row])
        return self.span_source(span) if self.span_source else span


@dataclass(slots=True)
class SourceText:
    """A stretch of a logical line. Searches see nothing inside strings or brackets."""

    line: Line
    start: int
    end: int

    def __bool__(self) -> bool:
        return self.end > self.start

    @property
    def text(self) -> str:
        return self.line.code[self.start : self.end]

    @property
    def span(self) -> Span:
        return self.line.span(self.start, self.end)

    @property
    def after(self) -> Span:
        """Where something that is missing at the end belongs."""
        return self.line.span(self.end, self.end)

    def strip(self) -> SourceText:
        text = self.text
        start = self.start + len(text) - len(text.lstrip())
        return SourceText(self.line, start, start + len(text.strip())) if text.strip() else self.cut(0, 0)

    def cut(self, start: int, end: int | None = None) -> SourceText:
        return SourceText(self.line, self.start + start, self.end if end is None else self.start + end)

    def partition(self, pattern: str) -> tuple[SourceText, SourceText | None]:
        """What stands before and after the first match; the second is None if there is no match."""
        found = re.search(pattern, self.line.outline[self.start : self.end])
        if not found:
            return self, None
        return self.cut(0, found.start()).strip(), self.cut(found.end()).strip()

    def split(self, separator: str) -> list[SourceText]:
        """The parts between separators, at this span's own depth of brackets. Empty ones are dropped."""
        parts, start, depth = [], 0, 0
        for found in re.finditer(rf"[()\[\]{{}}{separator}]", self.line.unquoted[self.start : self.end]):
            depth += (found[0] in "([{") - (found[0] in ")]}")
            if found[0] == separator and not depth:
                parts.append(self.cut(start, found.start()).strip())
                start = found.end()
        return [part for part in (*parts, self.cut(start).strip()) if part]


def read_lines(
    text: str,
    file: str,
    diagnostics: list[Diagnostic],
    *,
    nested: bool = True,
    span_source: SpanSource | None = None,
) -> list[Line]:
    """The file's outermost lines, each holding those under it. Unless `nested`, all are outermost."""
    rows = text.split("\n")
    tab = _tab_width(rows)
    top = Line(file, 0, [])
    open_blocks: list[tuple[int, Line]] = [(-1, top)]  # each with its indentation
    row = 0
    while row < len(rows) and len(diagnostics) <= MAX_ERRORS:
        line = _join(rows, Line(file, row + 1, [], span_source=span_source), tab, diagnostics)
        indent = _indent(rows[row], tab) if nested else 0
        row += len(line.physical)
        if not line.code.strip():
            continue
        closed = indent
        while open_blocks[-1][0] >= indent:
            closed = open_blocks.pop()[0]
        if closed != indent and len(open_blocks) > 1:
            message = "this line is indented differently from the others of its block"
            diagnostics.append(Diagnostic(line.source_text().cut(0, 1).span, "syntax", message))
            indent = closed
        if len(open_blocks) > MAX_NESTING:
            raise load_error(
                line.source_text().span, "limit", f"blocks nest deeper than the limit of {MAX_NESTING}"
            )
        open_blocks[-1][1].children.append(line)
        open_blocks.append((indent, line))
    return top.children


def _tab_width(rows: list[str]) -> int:
    """A tab is one level, so in a file that mixes tabs and spaces it is as wide as one level of spaces."""
    indents = {len(row) - len(row.lstrip(" ")) for row in rows if row.strip()[:1] not in "#"}
    return 2 if 2 in indents else 3 if 3 in indents else 4


def _indent(row: str, tab: int) -> int:
    blank = len(row) - len(row.translate(_ODD_SPACES).lstrip(" "))
    return len(row[:blank].expandtabs(tab))


def _join(rows: list[str], line: Line, tab: int, diagnostics: list[Diagnostic]) -> Line:
    """Fill a logical line from the row that it starts at. It runs on while a bracket is open."""
    first = line.number - 1
    brackets: list[int] = []
    for row in range(first, len(rows)):
        text = rows[row]
        if row > first:
            visible = text.strip()[:1]
            if visible not in "#)]}" and _indent(text, tab) <= _indent(rows[first], tab):
                break
            _extend(line, " ", " ", True)
        line.starts.append(len(line.code))
        line.physical.append(text)
        mistake = _scan(line, text, brackets)
        if len(line.code) > MAX_LINE_LENGTH:
            message = f"the line is longer than the limit of {MAX_LINE_LENGTH:,} characters"
            raise load_error(line.span(0, 1), "limit", message)
        if mistake:
            diagnostics.append(Diagnostic(line.span(len(line.code) - 1, 0), "syntax", mistake))
            line.broken = True
        if mistake or not brackets:
            return line
    message = f"this `{line.code[brackets[-1]]}` is never closed"
    diagnostics.append(Diagnostic(line.span(brackets[-1], 0), "syntax", message))
    line.broken = True
    return line


def _scan(line: Line, text: str, brackets: list[int]) -> str:
    """Add a physical line. At a mistake, stop just after it and say what it is."""
    spaced = text.translate(_ODD_SPACES)
    done = 0
    for found in _MARKS.finditer(spaced):
        between, mark = spaced[done : found.start()], found[0]
        _extend(line, between, between, bool(brackets))
        done = found.end()
        if mark == "#" or len(line.code) > MAX_LINE_LENGTH:
            return ""
        if len(mark) > 1:
            _extend(line, text[found.start() : done], _HIDDEN * len(mark), bool(brackets))
        elif mark in _CLOSERS:
            _extend(line, mark, mark, bool(brackets))
            brackets.append(len(line.code) - 1)
        else:
            _extend(line, mark, mark, len(brackets) > 1)
            if mark in "\"'":
                return "this string is never closed"
            if not brackets or _CLOSERS[line.code[brackets.pop()]] != mark:
                return f"this `{mark}` closes nothing"
    _extend(line, spaced[done:], spaced[done:], bool(brackets))
    return ""


def _extend(line: Line, code: str, unquoted: str, bracketed: bool) -> None:
    line.code += code
    line.unquoted += unquoted
    line.outline += _HIDDEN * len(code) if bracketed else unquoted
