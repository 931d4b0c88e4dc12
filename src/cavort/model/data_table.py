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

from cavort.base.diagnostics import Span
from cavort.model.maths import MachineError
from cavort.model.types import Type, dict_of, list_of, type_of
from cavort.model.values import FrozenDict, Row

# What a variable for a row holds when it is `none`.
NO_ROW = Row()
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
        # The cells that were read as constants, and so left no term that leads back to them.
        self.read_at_load: dict[object, Span] = {}

    @cached_property
    def _indexes(self) -> Mapping[tuple[object, int], int]:
        return {(row[self.key.name], row.repeat): at for at, row in enumerate(self.rows)}

    def index_of(self, row: Row) -> int | None:
        """Where the row stands. It goes by its key, so it may be of an earlier version of the table."""
        return self._indexes.get((row.get(self.key.name), row.repeat))

    def successor(self, old: Row | TableDict | TableList) -> object:
        """Part of an earlier version, as it is now. A row that was deleted keeps the cells that still fit."""
        if not isinstance(old, Row):
            return self.by_key if isinstance(old, TableDict) else self.rows
        if (at := self.index_of(old)) is not None:
            return self.rows[at]
        cells = ((name, old.get(name), each) for name, each in self.columns.items())
        kept = ((name, cell if _fits(cell, each) else each.empty) for name, cell, each in cells)
        return Row(kept, self.name, old.repeat)


def no_row(name: str) -> NoReturn:
    raise MachineError(f"this row is none, so it has no `{name}`")


def _fits(cell: object, column: Column) -> bool:
    return cell is not None and column.type.accepts(type_of(cell))


class TableSource(Protocol):
    """Where the language gets its tables, since it reads no files."""

    def names(self) -> Iterable[str]: ...

    def read(self, name: str, use: Span) -> DataTable:
        """Raises `LoadError` if it is missing or has mistakes."""
