"""Reads CSV files of translations, with a row for each key and a column for each language."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from cavort.base.csv_cells import Cell
from cavort.base.diagnostics import Diagnostic, Span, did_you_mean, load_error, warning
from cavort.base.gc import without_gc
from cavort.formats.csv_table import read_csv_table
from cavort.model.limits import MAX_ERRORS
from cavort.translation.catalog import Catalog, Translation
from cavort.translation.language_codes import CODE, normalized
from cavort.translation.plurals import FORMS, OTHER

_KEY = "key"
_NOTES = re.compile(r"(note|comment|remark|context|description)s?")
_HEADING = re.compile(rf"({CODE.pattern})|.*\(\s*({CODE.pattern})\s*\)")  # `de`, or `German (de)`
_WITH_FORM = re.compile(r"(.+?)\s*\[\s*=?([^\[\]]*?)\s*\]")


class CatalogReader:
    def __init__(self, diagnostics: list[Diagnostic]) -> None:
        self._diagnostics = diagnostics
        self._spellings: dict[str, str] = {}  # of each language, as its first column has it
        self._firsts: list[str] = []  # each file's first language
        self._texts: dict[str, dict[str, dict[str, Translation]]] = {}
        self._cells: dict[str, dict[str, dict[str, Span]]] = {}

    def catalog(self, starting_language: str) -> Catalog:
        """Where files begin with different languages, the fallback is the one that the game starts in."""
        wanted = self._spellings.get(normalized(starting_language))
        fallback = [wanted] if wanted in self._firsts else self._firsts[:1]
        order = dict.fromkeys(filter(None, (*fallback, *self._spellings.values())))
        return Catalog(tuple(order), self._texts, self._cells)

    @without_gc()
    def add(self, path: Path) -> None:
        """Raises `LoadError`."""
        table = read_csv_table(path, key=_KEY)
        keys = next(at for at, cell in enumerate(table.header) if cell.word == _KEY)
        columns = self._languages([(at, cell) for at, cell in enumerate(table.header) if at != keys])
        if not columns:
            message = "no column is a language; head each with its code, as in `key,en,de,pt-BR`"
            raise load_error(table.header[keys].span, "syntax", message)
        self._firsts.append(next(iter(columns)))
        for row in table.rows:
            self._row(row[keys], {language: row[at] for language, at in columns.items()})

    def _languages(self, headings: Sequence[tuple[int, Cell]]) -> dict[str, int]:
        columns: dict[str, int] = {}
        for at, cell in headings:
            if found := _HEADING.fullmatch(cell.text):
                code = found[1] or found[2]
                # A spreadsheet may capitalise what is typed, and machines compare these strings.
                base = re.split("[-_]", code)[0]
                language = self._spellings.setdefault(normalized(code), base.lower() + code[len(base) :])
                if columns.setdefault(language, at) != at:
                    raise load_error(cell.span, "duplicate", f"there is a column `{language}` already")
            elif not _NOTES.fullmatch(cell.word):
                cure = "use a code such as `de` or `pt-BR`, or put # in front if it holds notes"
                self._warn(cell, "translation", f"`{cell.text}` is no language, so it is not read; {cure}")
        return columns

    def _row(self, first: Cell, cells: dict[str, Cell]) -> None:
        if not first.text:
            if any(each.text for each in cells.values()):
                self._warn(first, "translation", "this row has no key, so it is never shown; give it one")
            return
        key, form = first.text, OTHER
        if found := _WITH_FORM.fullmatch(key):
            key, form = found[1], found[2].lower()
            if form not in FORMS and not re.fullmatch("0|[1-9][0-9]{0,14}", form):
                hint = did_you_mean(form, FORMS) or f"; use {', '.join(FORMS)}, or a count such as 0"
                self._warn(first, "plural", f"`{form}` is no plural form, so this row is never shown{hint}")
                return
        if form == OTHER and not any(each.text for each in cells.values()):  # a heading, or yet to be written
            return
        places = self._cells.setdefault(key, {}).setdefault(form, {"": first.span})
        if earlier := next((places[each] for each in cells if each in places), None):
            where = "" if earlier.file == first.span.file else f" of {Path(earlier.file).name}"
            message = f"`{first.text}` is also the key on line {earlier.line}{where}, which is shown instead"
            self._warn(first, "duplicate", f"{message}; rename or remove one of them")
        for language, cell in cells.items():
            places.setdefault(language, cell.span)
            if cell.text:
                forms = self._texts.setdefault(key, {}).setdefault(language, {})
                forms.setdefault(form, Translation(cell.text, cell.span))

    def _warn(self, cell: Cell, code: str, message: str) -> None:
        if len(self._diagnostics) < MAX_ERRORS:
            self._diagnostics.append(warning(cell.span, code, message))
