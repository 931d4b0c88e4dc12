"""A CSV file's cells, each with its place. The `csv` module cannot say where in a line a cell stands."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from cavort.base.diagnostics import Span, load_error

CSV_SUFFIXES = (".csv", ".tsv")
# With the empty rows and columns that a spreadsheet saves around the table.
MAX_GRID_CELLS = 200_000
# Room for the largest number of cells, each with a few words.
MAX_CSV_BYTES = 8_000_000
# Keeps the search for the header quick in a file that has none.
MAX_TITLE_ROWS = 100

INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\n])"?[,;\t ]*\n', re.IGNORECASE)
_SEPARATORS = ",;\t|"


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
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


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())


def separators(text: str) -> str:
    """Those that the file may use: the one that its `sep=` line names, or else all the usual ones."""
    declared = _SEPARATOR_LINE.match(text)
    return declared[1] if declared else _SEPARATORS


def split_rows(text: str, separator: str, file: str, clean: Callable[[str], str]) -> Iterator[list[Cell]]:
    """The rows that hold something. A spreadsheet hides a `sep=` line, so that has no row number."""
    declared = _SEPARATOR_LINE.match(text)
    start = declared.end() if declared else 0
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
        row.append(Cell(clean(content), span))
        limit_cells(count := count + 1, span)
        start = found.end() + 1
        passed = text[found.start() : start]
        if "\n" in passed:
            line, line_start = line + passed.count("\n"), found.start() + passed.rindex("\n") + 1
        if text[found.end() : start] != separator:
            if any(cell.text for cell in row):
                yield row
            row, number = [], number + 1


def padded(row: list[Cell], width: int) -> list[Cell]:
    """With an empty cell for each column that the row stops short of."""
    if len(row) >= width:
        return row
    last = row[-1].span
    end = replace(last, column=len(last.text) + 1, length=1)
    absent = (replace(end, cell=f"{_letters(column)}{row_number(last)}") for column in range(len(row), width))
    return [*row, *(Cell("", span) for span in absent)]


def row_number(cell: Span) -> int:
    """As a spreadsheet counts. It is not the line's if a cell above holds a line break."""
    return int(cell.cell.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ"))


def limit_cells(cells: int, span: Span) -> None:
    if cells > MAX_GRID_CELLS:
        message = f"with its empty ones, the file has more cells than the limit of {MAX_GRID_CELLS:,}"
        raise load_error(span, "limit", message)


def _letters(column: int) -> str:
    """A spreadsheet's name for a column, counted from 0: A to Z, then AA."""
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
