"""A data table as machines see it: typed columns, and rows that are constants."""

from __future__ import annotations

import keyword
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NoReturn, Protocol

from cavort.base.diagnostics import Span, did_you_mean
from cavort.model.collections.operation import operation, quoted
from cavort.model.maths import MachineError
from cavort.model.types import Type, dict_of, list_of, spell, type_of
from cavort.model.values import FrozenDict, Row

_EMPTY: dict[str, object] = {"number": 0.0, "boolean": False, "string": "", "list": ()}


def field_name(title: str) -> str:
    """The one spelling of a column's or a table's name: `Max HP` and `max_hp` are the same."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", title).lower())
    return re.sub("_+", "_", "".join(c if f"a{c}".isidentifier() else "_" for c in folded)).strip("_")


def written_column(name: str) -> str:
    """As it follows a row in a machine."""
    return f".{name}" if name.isidentifier() and not keyword.iskeyword(name) else f'["{name}"]'


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    type: Type
    cells: Sequence[Span]  # one for each row
    hint: str = ""  # why it has this type, for whoever expected another

    @property
    def empty(self) -> object:
        return _EMPTY[self.type.name]


class TableDict(FrozenDict):
    """A whole table. Terms are hashed often, so it does not look at its rows for that."""

    __slots__ = ("table",)
    table: str

    def __hash__(self) -> int:  # type: ignore[override]
        return len(self)


class TableList(tuple[Row, ...]):
    """`rows(TABLE)`."""

    table: str

    def __hash__(self) -> int:
        return len(self)


class DataTable:
    """Every machine that names it shares the same rows."""

    def __init__(
        self, name: str, file: str, columns: Iterable[Column], rows: Iterable[Sequence[Any]]
    ) -> None:
        self.name, self.file = name, file
        self.columns = {each.name: each for each in columns}
        self.key = next(iter(self.columns.values()))
        self.row_type = Type("row", table=name)
        self.list_type, self.dict_type = list_of(self.row_type), dict_of(self.key.type, self.row_type)
        seen: Counter[object] = Counter()
        made = []
        for cells in rows:
            made.append(Row(zip(self.columns, cells, strict=True), name, seen[cells[0]]))
            seen[cells[0]] += 1
        self.rows = TableList(made)
        self.by_key = TableDict((row[self.key.name], row) for row in made if not row.repeat)
        self.rows.table = self.by_key.table = name

    @cached_property
    def _indexes(self) -> Mapping[tuple[object, int], int]:
        return {(row[self.key.name], row.repeat): at for at, row in enumerate(self.rows)}

    @cached_property
    def strings(self) -> Mapping[int, tuple[Span, Row]]:
        """The place of each string, by its `id`. Python shares its shortest ones, so they have none."""
        return {
            id(each): (span, row)
            for name, column in self.columns.items()
            for row, span in zip(self.rows, column.cells, strict=True)
            for each in (row[name] if column.type.item else [row[name]])
            if isinstance(each, str) and len(each) > 1
        }

    def index_of(self, row: Row) -> int | None:
        """Where the row stands. It goes by its key, so it may be of an earlier version of the table."""
        return self._indexes.get((row.get(self.key.name), row.repeat))

    def successor(self, old: Row | TableDict | TableList) -> object:
        """Part of an earlier version, as it is now. A row that was deleted keeps the cells that still fit."""
        if not isinstance(old, Row):
            return self.by_key if isinstance(old, TableDict) else self.rows
        if not old:
            return old
        if (at := self.index_of(old)) is not None:
            return self.rows[at]
        cells = ((name, old.get(name), each) for name, each in self.columns.items())
        kept = ((name, cell if _fits(cell, each) else each.empty) for name, cell, each in cells)
        return Row(kept, self.name, old.repeat)


def cell_of(value: object, tables: Mapping[str, DataTable]) -> tuple[Span, Row] | None:
    """Where this very string was read. It stays the same object through constants, which leave no term."""
    if isinstance(value, str):
        for table in tables.values():
            if found := table.strings.get(id(value)):
                return found
    return None


def no_row(name: str) -> NoReturn:
    raise MachineError(f"this row is none, so it has no `{name}`")


@operation("[]")
def cell_for(row: Row, name: str | float) -> Any:
    field = name if name in row else field_name(spell(name))
    if field not in row or field == next(iter(row)):  # the first has a type of its own
        if not row:
            no_row(spell(name))
        hint = did_you_mean(str(field), list(row)[1:])
        raise MachineError(f"`data.{row.table}` has no column {quoted(name)} after its first{hint}")
    return row[field]


def written_part(value: object) -> str:
    """A table or row as a machine names it. Nothing for any other value."""
    if isinstance(value, TableDict | TableList):
        return f"data.{value.table}" if isinstance(value, TableDict) else f"rows(data.{value.table})"
    if isinstance(value, Row) and value and not value.repeat:
        return f"data.{value.table}[{quoted(next(iter(value.values())))}]"
    return ""


def _fits(cell: object, column: Column) -> bool:
    return cell is not None and column.type.accepts(type_of(cell))


class TableSource(Protocol):
    """Where the language gets its tables, since it reads no files."""

    def names(self) -> Iterable[str]: ...

    def read(self, name: str, use: Span) -> DataTable:
        """Raises `LoadError` if it is missing or has mistakes."""
