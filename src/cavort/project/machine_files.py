"""Reads `.fsm` files and tables, and hands their text to the language."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from cavort.base.diagnostics import Diagnostic, LoadError
from cavort.base.file_system import file_system
from cavort.base.files import decode, read_bytes, read_text
from cavort.base.gc import without_gc
from cavort.language import spreadsheet
from cavort.language.build import Build, build
from cavort.language.parser import parse
from cavort.language.spreadsheet import TABLE_SUFFIXES
from cavort.language.spreadsheet.limits import MAX_TABLE_BYTES
from cavort.language.syntax import FileSyntax
from cavort.model.declarations import Vocabulary
from cavort.model.limits import MAX_FILE_BYTES
from cavort.model.statechart import Program
from cavort.project.data_folder import DataFolder

MACHINE_SUFFIXES = (".fsm", *TABLE_SUFFIXES)


def read_program(paths: Sequence[Path], vocabulary: Vocabulary) -> Program:
    """Raises `LoadError` with every mistake found."""
    return build_files(paths, vocabulary).checked()


@without_gc()
def build_files(paths: Sequence[Path], vocabulary: Vocabulary, game: Path | None = None) -> Build:
    """Load files together. A machine that they name and lack is looked for beside them, by its name.

    Their data tables are those of the folder `game`, or else those in a data/ beside the last file.
    """
    tables = DataFolder(game or paths[-1].parent)
    paths = list(dict.fromkeys(paths))
    files: list[FileSyntax] = []
    syntax_errors: list[Diagnostic] = []
    while True:
        files += [_parse_file(path, syntax_errors) for path in paths[len(files) :]]
        built = build(files, vocabulary, syntax_errors, tables)
        missing = sorted(built.missing_machines) if built.errors else ()
        folders = dict.fromkeys(path.parent for path in paths)
        beside = (_file_of(name, folder) for name in missing for folder in folders)
        further = [path for path in beside if path and path not in paths]
        if not further:
            return built
        paths += further


def table_as_fsm(path: Path) -> str:
    return spreadsheet.to_fsm_text(read_text(path, MAX_TABLE_BYTES), str(path))


def is_transition_table(path: Path) -> bool:
    """Whether a file that nobody named is plainly meant as a machine, and is not other data."""
    try:
        return spreadsheet.has_transition_header(decode(read_bytes(path, MAX_TABLE_BYTES), str(path)))
    except LoadError:
        return False


def _file_of(machine: str, folder: Path) -> Path | None:
    if file_system().is_file(path := folder / f"{machine}.fsm"):
        return path
    tables = (folder / f"{machine}{suffix}" for suffix in TABLE_SUFFIXES)
    return next((path for path in tables if file_system().is_file(path) and is_transition_table(path)), None)


def _parse_file(path: Path, diagnostics: list[Diagnostic]) -> FileSyntax:
    is_table = path.suffix.lower() in TABLE_SUFFIXES
    try:
        if is_table:
            return spreadsheet.parse_table(read_text(path, MAX_TABLE_BYTES), str(path), diagnostics)
        return parse(read_text(path, MAX_FILE_BYTES), str(path), diagnostics)
    except LoadError as error:
        diagnostics += error.diagnostics
        return FileSyntax(doubtful={spreadsheet.machine_name(str(path)) if is_table else path.stem})
