"""What `cavort check` finds in fighters."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from cavort.analysis.project_info import ProjectInfo
from cavort.base.diagnostics import Diagnostic
from cavort.kits.fight.checks import names, sheets
from cavort.model.statechart import Program


def program_warnings(program: Program, info: ProjectInfo, abstract: Collection[str]) -> Iterator[Diagnostic]:
    models = program.models.values()
    fighters = [each for each in models if names.uses(each, "fight") and each.name not in abstract]
    players = [each for each in fighters if each.commands]
    yield from names.missing_machines(program, info)
    yield from names.unknown_commands(program, players)
    yield from sheets.sheet_warnings(program, info, fighters, players)


def started_machines(program: Program) -> set[str]:
    return {str(name.value) for name, _ in names.machines_named(program)}
