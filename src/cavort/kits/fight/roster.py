"""The `roster` kit: what a screen can show of a fighter that is in no ring."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Annotated

from cavort.base.diagnostics import did_you_mean
from cavort.model.command_notation import BUTTONS, CIRCLE
from cavort.model.declarations import Kit, Variable
from cavort.model.maths import MachineError
from cavort.runtime.draw_commands import SpriteFrame
from cavort.runtime.kit import KitActor
from cavort.runtime.library import Machine

FighterName = Annotated[str, "fighter"]

_NUMBER_PAD = {"DB": "1", "D": "2", "DF": "3", "B": "4", "F": "6", "UB": "7", "U": "8", "UF": "9"}
_CHARGE = re.compile(r"~\s*0*[1-9]")
_KEY = re.compile("[A-Za-z]+")
# Pixels from one icon to the next, and more before a button that follows a direction.
_STEP, _GAP = 9, 2


def _machine(actor: KitActor, fighter: str) -> Machine:
    machines = actor.machine.library.machines
    if fighter in machines and "fight" in machines[fighter].kits:
        return machines[fighter]
    hint = did_you_mean(fighter, (name for name, each in machines.items() if "fight" in each.kits))
    raise MachineError(f"there is no machine `{fighter}` that `uses fight`{hint}")


def _move(machine: Machine, number: float) -> Variable | None:
    listed = (each for each in machine.variables.values() if each.kind == "command" and each.doc)
    return next((each for place, each in enumerate(listed, start=1) if place == number), None)


def _title_of(actor: KitActor, fighter: FighterName) -> str:
    """The `title` of the machine of that name."""
    return str(_machine(actor, fighter).variables["title"].default)


def _move_name(actor: KitActor, fighter: FighterName, number: float) -> str:
    """A fighter's moves are its commands that have a `note`, from 1. `big_kick` gives "Big kick".

    Past the last, it is "".
    """
    move = _move(_machine(actor, fighter), number)
    return (move.name[0].upper() + move.name[1:]).replace("_", " ") if move else ""


def _move_note(actor: KitActor, fighter: FighterName, number: float) -> str:
    """That move's `note`."""
    move = _move(_machine(actor, fighter), number)
    return move.doc if move else ""


def _draw_move(
    actor: KitActor, fighter: FighterName, number: float, x: float, y: float, icons: Annotated[str, "sprite"]
) -> None:
    """That move's keys in a row, 9 pixels apart, as when facing right.

    `icons` is as for `draw_inputs`, and also has "charge", "circle" and "plus".
    """
    machine, sheet = _machine(actor, fighter), actor.machine.library.sheets.get(icons)
    if (move := _move(machine, number)) and sheet:
        notation = next(way.notation for way in machine.commands if way.name == move.name)
        actor.context.draw(
            SpriteFrame(animation.frames[0], x + across, y)
            for across, icon in icons_of(notation)
            if (animation := sheet.animations.get(icon))
        )


@lru_cache(maxsize=256)
def icons_of(notation: str) -> tuple[tuple[int, str], ...]:
    """Each with its distance from the first."""
    placed: list[tuple[int, str]] = []
    for icon in (icon for step in notation.split(",") for icon in _step_icons(step.strip())):
        gap = _GAP if placed and icon in BUTTONS and placed[-1][1] not in (*BUTTONS, "plus") else 0
        placed.append((placed[-1][0] + _STEP + gap if placed else 0, icon))
    return tuple(placed)


def _step_icons(step: str) -> list[str]:
    """Buttons of which any will do stand side by side. Of other alternatives, the first is shown."""
    if step == CIRCLE:
        return ["circle"]
    ways = [_KEY.findall(way) for way in step.split("|")]
    icons = ["charge"] if _CHARGE.search(step.split("|")[0]) else []
    if all(len(way) == 1 and way[0] in BUTTONS for way in ways):
        return icons + [way[0] for way in ways]
    return icons + [icon for key in ways[0] for icon in ("plus", _NUMBER_PAD.get(key, key))][1:]


KIT = Kit(
    "roster",
    "For screens that show fighters and [their moves](adding-a-fighter.md), given their machines' names.",
    actor=KitActor,
    triggers=(_title_of, _move_name, _move_note),
    drawing_actions=(_draw_move,),
    package="cavort.kits.fight",
)
