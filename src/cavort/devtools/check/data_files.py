"""`cavort check data/items.csv`."""

from __future__ import annotations

import os
from pathlib import Path

from cavort.base.csv_cells import CSV_SUFFIXES
from cavort.base.diagnostics import Diagnostic, collecting_errors
from cavort.devtools.check.warnings import warnings_of
from cavort.formats.data_table.reader import read_data_table
from cavort.model.statechart import Model
from cavort.project.data_folder import FOLDER_NAME, table_name
from cavort.project.loading import folder_of, open_game
from cavort.project.machine_files import is_transition_table


def check_data_file(path: Path, diagnostics: list[Diagnostic], run_python: bool) -> bool:
    """Notes the mistakes in its cells, also those that its use by machines shows. False if it is no data."""
    whole = path.resolve()
    if path.suffix.lower() not in CSV_SUFFIXES or path.is_dir() or whole.parent.name != FOLDER_NAME:
        return False
    game = folder_of(path)
    if game and whole.is_relative_to(game.resolve() / "machines"):
        return False
    found: list[Diagnostic] = []
    models: dict[str, Model] = {}
    for subject in [game] if game else sorted(Path(os.path.normpath(path / ".." / "..")).glob("*.fsm")):
        with collecting_errors(found):
            found += warnings_of(open_game([subject], run_python=run_python, models=models), strict=True)
    own = [each for each in found if Path(each.span.file).resolve() == whole]
    if not (own or any(table_name(path) in model.tables for model in models.values())):
        if is_transition_table(path):
            return False
        read_data_table(path, table_name(path))
    diagnostics += own
    return True
