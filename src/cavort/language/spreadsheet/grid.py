"""Finds a transition table's header and rows among a file's cells."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from cavort.base.csv_cells import INVISIBLE, MAX_TITLE_ROWS, Cell, limit_cells, padded, separators, split_rows
from cavort.base.diagnostics import Span, load_error

SENSE_WORDS = r"environments?|senses?"
_CORNER = re.compile(rf"(?:current )?states?(?: ?[\\/x×] ?(inputs?|{SENSE_WORDS}))?")
_ENVIRONMENT = re.compile(rf"(?:{SENSE_WORDS})(?: ?[\\/x×] ?inputs?)?")
_INVISIBLE = dict.fromkeys(map(ord, INVISIBLE))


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


def read_grid(text: str, file: str) -> Grid:
    for separator in separators(text):
        rows = split_rows(text, separator, file, _clean)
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


def _clean(text: str) -> str:
    """On one line, with single spaces. An apostrophe in front tells a spreadsheet that it is no formula."""
    return " ".join(text.translate(_INVISIBLE).strip().removeprefix("'").split())


def _body(rows: Iterator[list[Cell]], width: int) -> list[list[Cell]]:
    body: list[list[Cell]] = []
    for row in rows:
        limit_cells((len(body) + 1) * width, row[-1].span)
        body.append(padded(row, width))
    return body
