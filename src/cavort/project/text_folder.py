"""A game's `text/*.csv` files, read into one catalog."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import Path

from cavort.base.csv_cells import CSV_SUFFIXES, MAX_CSV_BYTES
from cavort.base.diagnostics import Diagnostic, LoadError, collecting_errors
from cavort.base.file_system import file_system
from cavort.base.files import read_bytes, to_text
from cavort.model.statechart import Program
from cavort.model.tr_function import is_tr
from cavort.runtime.builtins import languages
from cavort.translation.catalog import FOLDER, Catalog
from cavort.translation.engine_words import PREFIX

_ENGINE_ROW = re.compile(rf'(^|[,;\t|])\s*"?{re.escape(PREFIX)}\w[\w.]*\s*"?\s*[,;\t|]', re.MULTILINE)


def read_catalog(folder: Path, program: Program | None, diagnostics: list[Diagnostic]) -> Catalog:
    """A game that translates nothing may keep other files in this folder, so those are left alone."""
    found = (
        each for each in file_system().files_under(folder / FOLDER) if each.suffix.lower() in CSV_SUFFIXES
    )
    files = [each for each in found if not any(step[0] in ".~" for step in each.relative_to(folder).parts)]
    if not (files and program):
        return Catalog()
    if not translates(program):
        files = list(filter(has_engine_words, files))
    from cavort.formats.text_tables import CatalogReader  # other games start sooner

    reader = CatalogReader(diagnostics)
    for path in sorted(files, key=Path.as_posix):
        with collecting_errors(diagnostics):
            reader.add(path)
    declared = program.game.get("language")
    return reader.catalog(str(declared.default) if declared else "")


def is_text_table(folder: Path, path: Path) -> bool:
    """Whether a file lies where the game in `folder` keeps its translations."""
    return path.suffix.lower() in CSV_SUFFIXES and path.resolve().is_relative_to((folder / FOLDER).resolve())


def translates(program: Program) -> bool:
    """Whether any machine calls `tr`, or asks about languages."""
    calls = program.calls()
    return bool(program.folded_messages) or any(is_tr(c) or c.function in languages.FUNCTIONS for c in calls)


def lists_languages(program: Program) -> bool:
    """Whether a run depends on which columns there are."""
    return any(each.function is languages.LANGUAGES for each in program.calls())


def has_engine_words(path: Path) -> bool:
    with suppress(LoadError):
        return bool(_ENGINE_ROW.search(to_text(read_bytes(path, MAX_CSV_BYTES))[0]))
    return False
