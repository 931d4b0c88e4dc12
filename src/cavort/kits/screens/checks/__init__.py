"""What `cavort check` finds in screens."""

from __future__ import annotations

from collections.abc import Iterator

from cavort.analysis.flow import Flow
from cavort.base.diagnostics import Diagnostic
from cavort.kits.screens.checks import cut_labels, menus, row_heights, spawns
from cavort.model.statechart import Model, Program
from cavort.project.loading import Game


def machine_warnings(model: Model, program: Program, flow: Flow) -> Iterator[Diagnostic]:
    yield from menus.missing_items(model, program)
    yield from menus.idle_menus(model)
    yield from menus.duplicate_labels(model)
    yield from menus.repeated_labels(model)
    yield from spawns.spawns_outside_levels(model, program, flow)


def game_warnings(game: Game) -> list[Diagnostic]:
    return [*cut_labels.cut_labels(game), *dict.fromkeys(row_heights.low_rows(game))]
