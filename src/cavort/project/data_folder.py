"""A game's data/ folder. A file is read only when a machine names it, as the others may be for its Python."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from cavort.base.csv_cells import CSV_SUFFIXES
from cavort.base.diagnostics import Diagnostic, LoadError, Span, did_you_mean, load_error
from cavort.base.file_system import file_system
from cavort.base.messages import first_few
from cavort.formats.file_names import as_text
from cavort.model.data_table import DataTable, field_name

FOLDER_NAME = "data"
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


class DataFolder:
    def __init__(self, game: Path) -> None:
        self._folder = game / FOLDER_NAME
        self._read: dict[str, DataTable | LoadError] = {}

    @cached_property
    def _visible(self) -> list[Path]:
        """Less the lock files that a spreadsheet leaves beside an open file."""
        return [self._folder / name for name in file_system().names_in(self._folder) if name[0] not in ".~"]

    def _files(self, name: str, suffixes: Iterable[str]) -> list[Path]:
        return [
            path for path in self._visible if path.suffix.lower() in suffixes and table_name(path) == name
        ]

    def names(self) -> list[str]:
        return [table_name(path) for path in self._visible if path.suffix.lower() in CSV_SUFFIXES]

    def read(self, name: str, use: Span) -> DataTable:
        from cavort.formats.data_table.reader import read_data_table

        if not (files := self._files(name, CSV_SUFFIXES)):
            raise LoadError([self._missing(name, use)])
        if len(files) > 1:
            message = f"`data.{name}` is also the name of {files[0].name}; rename or remove one of them"
            raise load_error(Span(str(files[1])), "duplicate", message)
        if name not in self._read:
            try:
                self._read[name] = read_data_table(files[0], name)
            except LoadError as error:
                self._read[name] = error
        if isinstance(found := self._read[name], LoadError):
            raise found
        return found

    def _missing(self, name: str, use: Span) -> Diagnostic:
        there = first_few([f"`{each}`" for each in sorted(self.names())], 8)
        others = f", or use one that is there: {there}" if self.names() else ""
        hint = did_you_mean(name, self.names()) or f"; add {FOLDER_NAME}/{name}.csv{others}"
        if workbooks := self._files(name, _WORKBOOKS):
            hint = f"; save {workbooks[0].name} as a CSV file beside it"
        return Diagnostic(use, "unknown-name", f"there is no data table `{name}`{hint}")


def table_name(path: Path) -> str:
    return field_name(as_text(path.stem))
