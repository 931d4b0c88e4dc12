"""A file's cells, each with its place. The `csv` module cannot say where in a line a cell stands."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from cavort.base.diagnostics import Span, load_error
from cavort.language.spreadsheet.limits import MAX_GRID_CELLS, MAX_TITLE_ROWS

SENSE_WORDS = r"environments?|senses?"
_CORNER = re.compile(rf"(?:current )?states?(?: ?[\\/x×] ?(inputs?|{SENSE_WORDS}))?")
_ENVIRONMENT = re.compile(rf"(?:{SENSE_WORDS})(?: ?[\\/x×] ?inputs?)?")
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\n])"?[,;\t ]*\n', re.IGNORECASE)
_SEPARATORS = ",;\t|"
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))


@dataclass(frozen=True, slots=True)
class Cell:
    text: str  # on one line, with single spaces
    span: Span

    @property
    def word(self) -> str:
        return fold(self.text)

    @property
    def is_note(self) -> bool:
        return self.text.startswith("#") and not self.is_error

    @property
    def is_error(self) -> bool:
        """Whether it is what a spreadsheet shows for a formula that failed."""
        return bool(re.fullmatch(r"#[\w/¡¿]+[!?]|#n/a|#nv|###+|err:\d+", self.word))


@dataclass(frozen=True, slots=True)
class Grid:
    titles: list[Cell]
    header: list[Cell]
    corner: int  # the column of the states
    rows: list[list[Cell]]  # those that hold something, each at least as long as the header

    @property
    def axis(self) -> str:
        """What the corner calls the columns, as in `state \\ input`."""
        found = _CORNER.fullmatch(self.header[self.corner].word)
        return (found and found[1]) or ""

    @property
    def environment(self) -> int | None:
        """The column that gives each row's senses, if there is one."""
        return next((i for i, cell in enumerate(self.header) if _ENVIRONMENT.fullmatch(cell.word)), None)


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())


def read_grid(text: str, file: str) -> Grid:
    declared = _SEPARATOR_LINE.match(text)
    start = declared.end() if declared else 0
    for separator in declared[1] if declared else _SEPARATORS:
        rows = _rows(text, start, separator, file)
        titles: list[Cell] = []
        for row in islice(rows, MAX_TITLE_ROWS + 1):
            filled = [column for column, cell in enumerate(row) if cell.text]
            if len(filled) > 1 and _CORNER.fullmatch(row[filled[0]].word):
                return Grid(titles, row, filled[0], _body(rows, len(row)))
            titles += [row[column] for column in filled]
    message = (
        "this is not a transition table: it needs a header row that starts with `state`, "
        "such as `state,none,jump` or `state,environment,none,jump`"
    )
    raise load_error(Span(file, 1), "syntax", message)


def _body(rows: Iterator[list[Cell]], width: int) -> list[list[Cell]]:
    body: list[list[Cell]] = []
    for row in rows:
        last = row[-1].span
        _limit((len(body) + 1) * width, last)
        number = last.cell.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
        end = replace(last, column=len(last.text) + 1, length=1)
        absent = (replace(end, cell=f"{_letters(column)}{number}") for column in range(len(row), width))
        body.append([*row, *(Cell("", span) for span in absent)])
    return body


def _rows(text: str, start: int, separator: str, file: str) -> Iterator[list[Cell]]:
    """The rows that hold something. A spreadsheet hides a `sep=` line, so that has no row number."""
    mark = re.escape(separator)
    pad = rf"[^\S\n{mark}]*"
    pattern = re.compile(rf'{pad}"([^"]*(?:""[^"]*)*)"{pad}(?![^{mark}\n])|[^{mark}\n]*')
    lines = text.split("\n")
    line, line_start = text.count("\n", 0, start), start
    row: list[Cell] = []
    number = count = 0
    while start <= len(text):
        found = pattern.match(text, start)
        assert found
        raw = found[0]
        content = raw if found[1] is None else found[1].replace('""', '"')
        indent = len(raw) - len(raw.lstrip()) if raw.strip() else 0
        column, name = start - line_start + indent + 1, f"{_letters(len(row))}{number + 1}"
        span = Span(file, line + 1, column, max(1, len(raw.strip())), lines[line], name)
        # An apostrophe in front tells a spreadsheet that the cell is no formula.
        row.append(Cell(" ".join(content.translate(_INVISIBLE).strip().removeprefix("'").split()), span))
        _limit(count := count + 1, span)
        start = found.end() + 1
        passed = text[found.start() : start]
        if "\n" in passed:
            line, line_start = line + passed.count("\n"), found.start() + passed.rindex("\n") + 1
        if text[found.end() : start] != separator:
            if any(cell.text for cell in row):
                yield row
            row, number = [], number + 1


def _limit(cells: int, span: Span) -> None:
    if cells > MAX_GRID_CELLS:
        message = f"with its empty ones, the file has more cells than the limit of {MAX_GRID_CELLS:,}"
        raise load_error(span, "limit", message)


def _letters(column: int) -> str:
    """A spreadsheet's name for a column, counted from 0: A to Z, then AA."""
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
