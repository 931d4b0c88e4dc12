"""A data table's row as Python gets it: `cavort.Row`."""

from __future__ import annotations

from typing import Any

from cavort.base.diagnostics import did_you_mean
from cavort.model import values


class Row(dict[str, Any]):
    """A copy of one row of a data table. Its cells are both items and attributes."""

    __slots__ = ("_original",)
    _original: values.Row

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"the row has no column `{name}`{did_you_mean(name, self)}")
        return self[name]


def copy_of(row: values.Row, cells: dict[str, Any]) -> Row:
    copy = Row(cells)
    copy._original = row
    return copy


def original_of(copy: Row) -> values.Row | None:
    """None if Python made it."""
    return getattr(copy, "_original", None)
