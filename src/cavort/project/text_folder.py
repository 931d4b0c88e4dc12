"""A game's `text/*.csv` files, read into one catalog."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cavort.base.csv_cells import CSV_SUFFIXES, Cell
from cavort.base.diagnostics import (
    Diagnostic,
    LoadError,
    Span,
    collecting_errors,
    did_you_mean,
    load_error,
    warning,
)
from cavort.base.file_system import file_system
from cavort.base.files import read_bytes, to_text
from cavort.base.gc import without_gc
from cavort.formats.csv_table import MAX_CSV_BYTES, CsvTable, read_csv_table
from cavort.model.limits import MAX_ERRORS
from cavort.model.statechart import Program
from cavort.model.tr_function import is_tr
from cavort.runtime.builtins import languages
from cavort.translation.catalog import FOLDER, Catalog, Translation
from cavort.translation.engine_words import PREFIX
from cavort.translation.language_codes import CODE, normalized
from cavort.translation.plurals import FORMS, OTHER

_KEY = "key"
_NOTES = re.compile(r"(note|comment|remark|context|description)s?")
_HEADING = re.compile(rf"({CODE.pattern})|.*\(\s*({CODE.pattern})\s*\)")  # `de`, or `German (de)`
_WITH_FORM = re.compile(r"(.+?)\s*\[\s*=?([^\[\]]*?)\s*\]")
_ENGINE_ROW = re.compile(rf'(^|[,;\t|])\s*"?{re.escape(PREFIX)}\w[\w.]*\s*"?\s*[,;\t|]', re.MULTILINE)


def read_catalog(folder: Path, program: Program | None, diagnostics: list[Diagnostic]) -> Catalog:
    """A game that translates nothing may keep other files in this folder, so those are left alone."""
    found = (
        each for each in file_system().files_under(folder / FOLDER) if each.suffix.lower() in CSV_SUFFIXES
    )
    files = [each for each in found if not any(step[0] in ".~" for step in each.relative_to(folder).parts)]
    if not (files and program):
        return Catalog()
    if not _translates(program):
        files = list(filter(has_engine_words, files))
    reader = _Reader(diagnostics)
    for path in sorted(files, key=Path.as_posix):
        with collecting_errors(diagnostics):
            reader.add(read_csv_table(path, key=_KEY))
    declared = program.game.get("language")
    return reader.catalog(str(declared.default) if declared else "")


def is_text_table(folder: Path, path: Path) -> bool:
    """Whether a file lies where the game in `folder` keeps its translations."""
    return path.suffix.lower() in CSV_SUFFIXES and path.resolve().is_relative_to((folder / FOLDER).resolve())


def _translates(program: Program) -> bool:
    calls = program.calls()
    return bool(program.folded_messages) or any(is_tr(c) or c.function in languages.FUNCTIONS for c in calls)


def lists_languages(program: Program) -> bool:
    """Whether a run depends on which columns there are."""
    return any(each.function is languages.LANGUAGES for each in program.calls())


def has_engine_words(path: Path) -> bool:
    with suppress(LoadError):
        return bool(_ENGINE_ROW.search(to_text(read_bytes(path, MAX_CSV_BYTES))[0]))
    return False


class _Reader:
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
    def add(self, table: CsvTable) -> None:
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
