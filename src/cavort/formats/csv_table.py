"""A spreadsheet's CSV file as a header and rows of cells, however it was saved.

Data tables and translations are read this way. What a cell means is for them to say.
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from cavort.base.csv_cells import (
    INVISIBLE,
    MAX_CSV_BYTES,
    MAX_TITLE_ROWS,
    Cell,
    limit_cells,
    padded,
    row_number,
    separators,
    split_rows,
)
from cavort.base.diagnostics import Diagnostic, LoadError, Span, load_error
from cavort.base.files import read_text
from cavort.base.gc import without_gc
from cavort.model.limits import MAX_ERRORS, MAX_TEXT_LENGTH

_BLANK = INVISIBLE + "".join(c for c in map(chr, range(0x3001)) if c.isspace())
_QUOTED = re.compile('"[^"]*"')
_NUMERAL = re.compile(r"[-+]?[\d.,]+")
# A failed formula, as Excel and LibreOffice save it in their common languages. `#1!` and `#fff` are text.
_FAILED_FORMULA = re.compile(
    r"#(n/[ad]|nv|n/b|i/t|н/д|saknas!|puuttuu!|[¡¿]?div/0!|дел/0!|deel/0!|dziel/0!|[¡¿]?(name|nom|nome|nombre|naam"
    r"|nazwa|namn|имя)\?|[¡¿]?(value|wert|valeur|valore?|waarde|arg|знач|ref|bezug|rif|verw|adr|ссылка|num|zahl"
    r"|nombre|núm|getal|liczba|число|nul|null|nulo|nullo|spill|calc|error)!)|(err|fehler):\d{3}"
)


@dataclass(frozen=True, slots=True)
class CsvTable:
    """Cells are in NFC, with no spaces around them. Line breaks and spaces inside are as they were typed."""

    header: list[Cell]  # the columns that have names, less notes
    rows: list[list[Cell]]  # those that hold something, each with one cell for each of those columns
    separator: str  # empty if there is one column


def read_csv_table(path: Path, *, key: str = "") -> CsvTable:
    """Raises `LoadError`. If a column must be named `key`, the header is the first row that has it."""
    return parse_csv_table(read_text(path, MAX_CSV_BYTES), str(path), key=key)


@without_gc()
def parse_csv_table(text: str, file: str, *, key: str = "") -> CsvTable:
    def rows_with(separator: str) -> Iterable[list[Cell]]:
        # No text file holds a NUL, so with that each row is one cell.
        return (row for row in split_rows(text, separator or "\0", file, _clean) if not _is_comment(row))

    present = [each for each in separators(text) if each in text]
    tops = {each: list(islice(rows_with(each), MAX_TITLE_ROWS + 1)) for each in (*present, "")}
    starts = {each: at for each, top in tops.items() if (at := _header_row(top, key, bool(each))) is not None}
    if not starts:
        wanted = f"has a column `{key}`" if key else "names its columns, such as `name,price`"
        raise load_error(Span(file, 1), "syntax", f"the table needs a header row that {wanted}")
    separator = max(starts, key=lambda each: _fit(tops[each], starts[each], each))
    unquoted = _QUOTED.sub("", text)  # so that a file past the limit is refused before its cells are made
    limit_cells(unquoted.count("\n") + unquoted.count(separator or "\0"), Span(file))
    header, *rows = islice(rows_with(separator), starts[separator], None)
    limit_cells(len(header) * len(rows), header[-1].span)
    return _table(header, rows, separator)


def _clean(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip(_BLANK))


def _filled(row: list[Cell]) -> list[Cell]:
    return [cell for cell in row if cell.text]


def _is_comment(row: list[Cell]) -> bool:
    """A space must follow the `#`, since `#ff8800` and `#1` are values. Markdown leaves fences."""
    return next(cell for cell in row if cell.text).text.startswith(("# ", "```"))


def _header_row(top: list[list[Cell]], key: str, is_split: bool) -> int | None:
    """Which of the first rows names the columns. Those above it are titles."""
    if key:
        return next((at for at, row in enumerate(top) if any(cell.word == key for cell in row)), None)
    rows = [_filled(row) for row in top]
    if not is_split:
        return _after_titles(rows) if rows else None
    if all(len(row) == 1 for row in rows):  # one column, among empty ones
        return _after_titles(rows) if rows and all(len(row) > 1 for row in top) else None
    first = next(at for at, row in enumerate(rows) if len(row) > 1)
    widest = max(map(len, rows))
    for at in range(first, len(rows)):
        row, above = rows[at], rows[first:at]
        if len(row) * 2 > widest and not any(_NUMERAL.fullmatch(cell.text) for cell in row):
            # A title may fill a few cells, as `Exported,1 May` does.
            is_apart = bool(above) and row_number(row[0].span) > row_number(above[-1][0].span) + 1
            if all(len(each) * 2 <= len(row) or (is_apart and len(each) < len(row)) for each in above):
                first = at
    # `1,5` in a single column of numbers is no header.
    return None if first and _NUMERAL.fullmatch(rows[first][0].text) else first


def _after_titles(rows: list[list[Cell]]) -> int:
    """In a single column, only an empty row sets a title apart, and a title is more than one word."""
    numbers = [row_number(row[0].span) for row in rows[:2]]
    return int(len(rows) > 2 and " " in rows[0][0].text and numbers[1] > numbers[0] + 1)


def _fit(top: list[list[Cell]], start: int, separator: str) -> tuple[float, int]:
    """How well a separator explains the first rows. Commas are the likeliest to be part of a cell."""
    if not separator:
        return 0.5, 0
    header, body = top[start], top[start + 1 :]
    widths = Counter(len(row) for row in body)
    split = len(body) - widths[1]
    has_others = any(mark in cell.text for cell in header for mark in ",;\t")
    score: float = split + widths[len(header)] - widths[1] - has_others
    if start == 0 and len(header) > 1 and not has_others:  # rows that were typed may stop short
        score = max(score, 0) + 0.75
    return score, "|,;\t".find(separator)


def _table(header: list[Cell], rows: list[list[Cell]], separator: str) -> CsvTable:
    columns = [at for at, cell in enumerate(header) if cell.text and not cell.is_note]
    if not columns:
        raise load_error(
            header[0].span, "syntax", "the header names no column; one that starts with # is a note"
        )
    names = [header[at] for at in columns]
    errors = [Diagnostic(cell.span, "syntax", fault) for cell in names if (fault := _fault(cell))]
    body = []
    for row in rows:
        whole = padded(row, len(header))
        cells = [whole[at] for at in columns]
        # Files that were joined repeat their header.
        is_header = len(names) > 1 and all(a.text == b.text for a, b in zip(cells, names, strict=True))
        if any(cell.text for cell in cells) and not is_header:
            body.append(cells)
        errors += (Diagnostic(cell.span, "syntax", fault) for cell in cells if (fault := _fault(cell)))
        stray = (
            cell for at, cell in enumerate(row) if cell.text and not (at < len(header) and header[at].text)
        )
        errors += (_unnamed(cell, names[0], separator) for cell in islice(stray, 1) if not cell.is_note)
        if len(errors) >= MAX_ERRORS:
            break
    if errors:
        raise LoadError(errors)
    return CsvTable(names, body, separator)


def _fault(cell: Cell) -> str:
    text = cell.text
    if len(text) > MAX_TEXT_LENGTH:
        return f"this is longer than the limit of {MAX_TEXT_LENGTH:,} characters"
    if text[:1] in ("#", "E", "F") and _FAILED_FORMULA.fullmatch(cell.word):
        return f"`{text}` is what a spreadsheet saves for a formula that failed; mend the formula"
    if text[:1] == '"' and text.count('"') % 2 and cell.span.text.startswith(text, cell.span.column - 1):
        return 'this cell opens a quote and never closes it; inside quotes, write a quote as ""'
    return ""


def _unnamed(cell: Cell, first: Cell, separator: str) -> Diagnostic:
    message = f"this column has no name in the header, row {row_number(first.span)}"
    cure = f"name it, with # in front if it holds notes, or quote a cell that holds a `{separator}`"
    return Diagnostic(cell.span, "syntax", f"{message}; {cure}")
