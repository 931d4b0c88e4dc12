"""A CSV file's cells to the values of a data table."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from cavort.base.csv_cells import INVISIBLE, Cell
from cavort.base.diagnostics import Diagnostic, LoadError, collecting_errors, load_error
from cavort.base.gc import without_gc
from cavort.formats.csv_table import read_csv_table
from cavort.formats.data_table.booleans import boolean
from cavort.formats.data_table.columns import infer_type, read_header
from cavort.formats.data_table.numbers import Numeral, amount, marks_of, number, numeral
from cavort.model.data_table import Column, DataTable
from cavort.model.limits import MAX_COLLECTION_SIZE, MAX_ERRORS
from cavort.model.types import BOOLEAN, NUMBER, Type

# A key must equal what a machine's author types, so no space or mark may hide in it.
_TYPEABLE = dict.fromkeys(map(ord, INVISIBLE)) | dict.fromkeys(map(ord, "\u00a0\u2007\u2009\u202f"), " ")


@dataclass(frozen=True, slots=True)
class _Written:
    column: Column
    pieces: list[list[Cell]]  # of each cell: a list's members, or else the cell unless it is empty

    @property
    def type(self) -> Type:
        return self.column.type.item or self.column.type


@without_gc()
def read_data_table(path: Path, name: str) -> DataTable:
    """Raises `LoadError` with every cell that is wrong."""
    table = read_csv_table(path)
    if len(table.rows) > MAX_COLLECTION_SIZE:
        message = f"the table has more rows than the limit of {MAX_COLLECTION_SIZE:,}"
        raise load_error(table.rows[MAX_COLLECTION_SIZE][0].span, "limit", message)
    errors: list[Diagnostic] = []
    written: dict[str, _Written] = {}
    for at, header in enumerate(table.header):
        cells = [_typeable(row[at]) for row in table.rows]
        with collecting_errors(errors):
            field, declared = read_header(_typeable(header))
            if field in written:
                raise load_error(header.span, "duplicate", f"there is already a column `{field}`")
            kind, hint = (declared, "") if declared else infer_type(header, cells)
            pieces = [_pieces(cell, kind, table.separator) for cell in cells]
            written[field] = _Written(Column(field, kind, [cell.span for cell in cells], hint), pieces)
    values = _values(list(written.values()), table.separator, errors)
    if errors:
        raise LoadError(errors[:MAX_ERRORS])
    return DataTable(name, str(path), (each.column for each in written.values()), zip(*values, strict=True))


def _typeable(cell: Cell) -> Cell:
    return cell if cell.text.isascii() else Cell(cell.text.translate(_TYPEABLE), cell.span)


def _pieces(cell: Cell, kind: Type, separator: str) -> list[Cell]:
    if not kind.item:
        return [cell] if cell.text else []
    text = cell.text[1:-1] if cell.text[:1] + cell.text[-1:] == "[]" else cell.text
    if re.search("[;|\n]", text):
        parts = re.split("[;|\n]", text)
    elif (
        kind.item == NUMBER
        and (separator != "," or re.search(r",\d{3}\b", text))
        and "," in text
        and numeral(text)
    ):
        message = f"`{text}` may be one number or several; put `|` between numbers, or after a single one"
        raise load_error(cell.span, "type", message)
    else:
        parts = re.split(", " if kind.item == NUMBER and ", " in text else ",", text)
    return [Cell(each.strip(), cell.span) for each in parts if each.strip()]


def _values(columns: list[_Written], separator: str, errors: list[Diagnostic]) -> list[list[object]]:
    numerals = [_numerals(each) for each in columns]
    in_file = marks_of(found for each in numerals for found in each.values())
    values: list[list[object]] = []
    for written, known in zip(columns, numerals, strict=True):
        read = _CellReader(written.type, known, marks_of(known.values()) or in_file, separator)
        values.append([])
        for cells in written.pieces:
            try:
                members = tuple(map(read, cells))
            except LoadError as error:
                errors += error.diagnostics
                if len(errors) > MAX_ERRORS:
                    break
            else:
                is_single = members and not written.column.type.item
                values[-1].append(members[0] if is_single else members or written.column.empty)
    return values


def _numerals(written: _Written) -> dict[str, Numeral]:
    texts = {cell.text for cells in written.pieces for cell in cells} if written.type == NUMBER else ()
    return {text: found for text in texts if (found := amount(text))}


class _CellReader:
    """Reads the cells of one column."""

    def __init__(self, kind: Type, numerals: dict[str, Numeral], marks: set[str], separator: str) -> None:
        self._type, self._numerals, self._marks, self._separator = kind.name, numerals, marks, separator
        self._has_percent = any(each.is_percent for each in numerals.values())

    def __call__(self, cell: Cell) -> object:
        if self._type == NUMBER.name:
            return self._number(cell)
        if self._type != BOOLEAN.name:
            return cell.text
        if (truth := boolean(cell.text)) is None:
            raise load_error(cell.span, "type", f"`{cell.text}` is not true or false, as its column must be")
        return truth

    def _number(self, cell: Cell) -> float:
        if not (found := self._numerals.get(cell.text)):
            raise load_error(cell.span, "type", f"`{cell.text}` is not a number, as its column must be")
        if self._separator == "," and found.mark == "," and "." in self._marks:
            message = f"`{cell.text}` has a decimal comma, but other numbers of its column have a point"
            raise load_error(cell.span, "type", f"{message}; write them all alike")
        value = number(cell, found, self._marks, self._separator)
        if self._has_percent and not found.is_percent and abs(value) > 1:
            message = (
                f"other cells of this column are percentages, and `{cell.text}` would be {value * 100:g}%"
            )
            raise load_error(cell.span, "type", f"{message}; write a `%` in every cell, or in none")
        return value
