"""A loaded game's warnings: the checker is told of its files here, as plain data."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from cavort.analysis.checks import STRICT_CODES, check_program, is_allowed
from cavort.analysis.facts import Facts
from cavort.analysis.strings import held_by
from cavort.app.bindings import bindings_for, inputs_of
from cavort.app.loading import Game
from cavort.crowd import kit as crowd
from cavort.machine import terms
from cavort.machine.findings import Finding, did_you_mean, in_file_order, noting
from cavort.machine.limits import MAX_FILE_BYTES
from cavort.machine.maths import MachineError
from cavort.machine.source import read_text
from cavort.machine.values import BOOLEAN
from cavort.media.keynames import fits
from cavort.world.colors import parse_color
from cavort.world.drawing import parse_alignment
from cavort.world.pads import split_input


def warnings_of(game: Game, *, strict: bool = False) -> list[Finding]:
    findings = [*game.warnings, *check_program(game.library.program, facts_of(game))]
    if not game.lone:
        findings += (each for each in _binding_slips(game) if not is_allowed(each))
    elif game.folder:
        findings = [each for each in findings if each.place.file == game.first.model.place.file]
    return in_file_order(each for each in findings if strict or each.code not in STRICT_CODES)


def facts_of(game: Game) -> Facts:
    judges = {"colour": _judge(parse_color), "alignment": _judge(parse_alignment)}
    if game.folder is None:
        return Facts(judges=judges)
    assets = game.library.assets
    sheets = {
        name: {key: each.loop for key, each in sheet.animations.items()}
        for name, sheet in assets.sheets.items()
    }
    placed = {each.machine for stage in assets.stages.values() for each in stage.placements}
    mentioned, is_all_seen = _mentioned_in_python(game.folder)
    started = {*placed, *mentioned, game.settings.first_screen or game.first.name}
    started |= crowd.started(game.library.program)
    boxes = {
        name: {
            key: {box for frame in each.frames for box in frame.boxes}
            for key, each in sheet.animations.items()
        }
        for name, sheet in assets.sheets.items()
    }
    files: dict[str, Collection[str]] = {"level": assets.stages, "sound": game.sounds}
    sprites = {} if "sprite" in mentioned else dict(_sprites(game))
    program = game.library.program
    calls = (
        term for model in program.models.values() for term in model.terms if isinstance(term, terms.Call)
    )
    if not is_all_seen and any(each.function.foreign for each in calls):
        sprites = {}
        mentioned |= {*program.game, *(name for model in program.models.values() for name in model.variables)}
    return Facts(sheets, files, started, judges, mentioned, boxes, sprites)


def _mentioned_in_python(folder: Path) -> tuple[set[str], bool]:
    """Every word of the game's Python, and whether that is all the code that its machines can call."""
    files, is_all_seen = set(folder.glob("*.py")), True
    if (folder / "game.py").is_file():
        from cavort.app.python_source.reading import read_python

        with noting([]):  # loading has told of any mistake that matters
            source = read_python(folder)
            files, is_all_seen = files | set(source.files), not source.uses_packages
    mentioned: set[str] = set()
    for path in files:
        with noting([]):
            mentioned.update(re.findall(r"\w+", read_text(path, MAX_FILE_BYTES)))
    return mentioned, is_all_seen


def _sprites(game: Game) -> Iterator[tuple[str, list[str]]]:
    models = game.library.program.models
    placed: dict[str, list[str]] = {}
    for each in (each for stage in game.library.assets.stages.values() for each in stage.placements):
        if "sprite" in each.values:
            placed.setdefault(each.machine, []).append(str(each.values["sprite"]))
    for name, model in models.items():
        if "sprite" in model.variables:
            held = held_by(model, "sprite", models.values(), placed.get(name, ()))
            if held.complete:
                yield name, [str(each.value) for each in held.values]


def _judge(parse: Callable[[str], object]) -> Callable[[str], str]:
    def complaint(text: str) -> str:
        try:
            parse(text)
        except MachineError as error:
            return str(error)
        return ""

    return complaint


def _binding_slips(game: Game) -> Iterator[Finding]:
    inputs = inputs_of(game)
    bound = {split_input(name)[1] for name in bindings_for(game)}
    for name, each in inputs.items():
        if name not in bound and each.place and each.type == BOOLEAN:
            message = f"no key is bound to `{name}`, so the player cannot press it; bind it in game.toml"
            yield Finding(each.place, "unbound", message, "warning")
    for written, controls in game.settings.bindings.items():
        name, place = split_input(written)[1], game.settings.places[f"bindings.{written}"]
        if name not in inputs:
            hint = did_you_mean(name, inputs) or "; declare it with `input`, or remove this line"
            message = f"no machine has an input `{name}`, so its keys do nothing{hint}"
            yield Finding(place, "unbound", message, "warning")
            continue
        axis = inputs[name].type != BOOLEAN
        for control in (each for each in controls if not fits(each, axis=axis)):
            kind, cure = (
                ("an axis", "`stick_x` or `a/d`") if axis else ("a button", "`space` or `stick_left`")
            )
            message = f"`{name}` is {kind}, so `{control}` does nothing for it; give it one such as {cure}"
            yield Finding(place, "unbound", message, "warning")
