"""What is sure to go wrong with a game's saves."""

from __future__ import annotations

from collections.abc import Iterator

from cavort.base.diagnostics import Diagnostic, Span, warning
from cavort.model import saves, terms
from cavort.model.maths import MachineError
from cavort.model.statechart import Program
from cavort.model.stored_values import slot_number
from cavort.project.loading import Game


def save_warnings(game: Game) -> Iterator[Diagnostic]:
    yield from _bad_numbers(game.library.program)
    if game.folder and not game.lone:  # a lone file may be one of a game that does the rest
        yield from _never_saved(game.library.program)
        yield from _never_placed(game)
        yield from _shared_iids(game)


def _bad_numbers(program: Program) -> Iterator[Diagnostic]:
    calls = (each for model in program.models.values() for each in saves.calls(model, *saves.NUMBERED))
    for span, number in {each.span: each.arguments[0] for each in calls}.items():
        if isinstance(number, terms.Const):
            try:
                slot_number(number.number)
            except MachineError as error:
                yield warning(span, "bad-slot", f"{error}, so this is a fault when it runs")


def _never_saved(program: Program) -> Iterator[Diagnostic]:
    called = {call.function.name for call in program.calls()}
    only_resets = "new_game" in called and called.isdisjoint(saves.NUMBERED)
    first = next((each for each in program.game.values() if each.slot), None)
    if first and first.span and "save_slot" not in called and not only_resets:
        message = f"no machine calls `save_slot`, so `game.{first.name}` is lost when the game is closed"
        yield warning(first.span, "unsaved", f"{message}; call it, or write `saved var`")


def _never_placed(game: Game) -> Iterator[Diagnostic]:
    """A line of a base machine is of use if any machine that inherits it is placed."""
    levels = game.library.assets.game_levels.values()
    placed = {each.machine for game_level in levels for each in game_level.spawn_points}
    models = game.library.program.models
    bases = {name for machine in placed for name in models[machine].lineage}
    extended = {name for model in models.values() for name in model.lineage[1:]}
    useful: set[Span | None] = set()
    found: dict[Span, str] = {}
    for name, model in sorted(models.items(), key=lambda each: each[0] not in extended):
        kept = {each.span: each.name for each in model.declared("var") if each.kept and each.span}
        removals = [each.span for each in saves.calls(model, "remove_for_good")]
        if name in bases:
            useful.update(kept, removals)
        start = f"no level places a `{name}`, and a spawned actor keeps nothing, so"
        for span, variable in kept.items():
            found.setdefault(span, f"{start} `{variable}` starts afresh each time; use a `slot var`")
        for span in removals:
            found.setdefault(span, f"{start} this does no more than `remove()`")
    yield from (warning(span, "unsaved", message) for span, message in found.items() if span not in useful)


def _shared_iids(game: Game) -> Iterator[Diagnostic]:
    """As after copying an LDtk project's file."""
    persistent = {name for name, model in game.library.program.models.items() if saves.is_persistent(model)}
    homes: dict[str, str] = {}
    told: set[object] = set()
    for game_level in game.library.assets.game_levels.values() if persistent else ():
        for each in game_level.spawn_points:
            home = homes.setdefault(each.key, game_level.name) if each.machine in persistent else None
            if home not in (None, game_level.name) and (path := game_level.level.path) not in told:
                told.add(path)
                message = f"a `{each.machine}` of `{game_level.name}` has the iid of one in `{home}`"
                message += ", so what one keeps, both keep; delete it and place it again"
                yield warning(Span(str(path)), "shared-iid", message)
