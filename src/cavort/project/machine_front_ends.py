"""The front ends of `.fsm` files and of tables. One game may hold both, so they load the same way."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from cavort.base.diagnostics import OptionError, collecting_errors
from cavort.base.files import encoding_warnings
from cavort.language.spreadsheet import TABLE_SUFFIXES
from cavort.project.front_end import Chart, FrontEnd, Reading
from cavort.project.loading import open_game
from cavort.project.machine_files import table_as_fsm
from cavort.project.settings import FILE_NAME
from cavort.project.source_files import game_sources


class _Machines(FrontEnd):
    def read(self, path: Path, *, strict: bool = False, run_python: bool = False) -> Reading:
        reading = Reading()
        with collecting_errors(reading.diagnostics), encoding_warnings(reading.diagnostics.append):
            reading.game = open_game([path], run_python=run_python, models=reading.models)
        return reading

    def diagram(self, path: Path, machine: str | None, states: Sequence[range]) -> Chart:
        chart = self.table(path, machine)
        if states:
            raise OptionError("--state is for characters whose states have numbers; a machine is drawn whole")
        return chart

    def table(self, path: Path, machine: str | None) -> Chart:
        game = open_game([path], machine, run_python=False)
        return Chart(game.first.model, game_sources(game))


class _Fsm(_Machines):
    suffixes = (".fsm",)

    def claims(self, path: Path) -> bool:
        return super().claims(path) or (path / FILE_NAME).is_file()


class _Tables(_Machines):
    suffixes = TABLE_SUFFIXES

    def as_fsm(self, path: Path) -> str:
        return table_as_fsm(path)


FSM, TABLES = _Fsm(), _Tables()
