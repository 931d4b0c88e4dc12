"""Pictures of what the kit knows: boxes, and the keys that a player has pressed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Annotated

from cavort.assets.level import Color
from cavort.kits.fight.fighter import Box, Fighter, Ring
from cavort.kits.fight.input_signals import BACK, DOWN, FORWARD, UP
from cavort.model.command_notation import BUTTONS, SIGNALS
from cavort.model.maths import MachineError
from cavort.runtime.builtins import draw
from cavort.runtime.draw_commands import Line, Rectangle, Shape

_HIT, _HURT, _PUSH = (255, 60, 60), (70, 160, 255), (120, 255, 120)
_SHIELDED = (255, 255, 255)
_ROW = 11


def debug_shapes(fighters: Sequence[Fighter]) -> Iterator[Shape]:
    for each in fighters:
        if each.body and each.v_solid:
            yield from _outline(each, each.body, (*_PUSH, 160))
        for boxes, color in (
            (each.shape.hurt, _SHIELDED if each.invulnerabilities else _HURT),
            (each.shape.hit, _HIT),
        ):
            for box in boxes:
                yield from _outline(each, box, (*color, 255), filled=True)
        yield Line(each.v_x - 3, each.v_y, each.v_x + 3, each.v_y, (*_SHIELDED, 255))


def _outline(fighter: Fighter, box: Box, color: Color, *, filled: bool = False) -> Iterator[Shape]:
    left, right = sorted(fighter.v_x + edge * fighter.v_facing for edge in (box[0], box[2]))
    top, bottom = fighter.v_y + box[1], fighter.v_y + box[3]
    if filled:
        yield Rectangle(left, top, right - left, bottom - top, (*color[:3], 50))
    corners = ((left, top), (right, top), (right, bottom), (left, bottom))
    for number, corner in enumerate(corners):
        yield Line(*corners[number - 1], *corner, color)


def draw_boxes(ring: Ring) -> None:
    """Every hit box in red, hurt box in blue (white while invulnerable) and push box in green."""
    ring.context.draw(debug_shapes(ring.fighters))


def draw_inputs(ring: Ring, side: float, x: float, y: float, icons: Annotated[str, "sprite"]) -> None:
    """A player's last keys, each with its ticks. `icons` has animations "1" to "9", and one per button."""
    if side not in (1, 2):
        raise MachineError("`side` is 1 or 2")
    until = ring.clock
    for row, (tick, signals) in enumerate(ring.fighters[int(side) - 1].command_buffer.history):
        top = y + row * _ROW
        draw.draw_text(ring, min(until - tick, 99), x + 12, top - 2, "#c0cbdc", "right", outline="black")
        across = bool(signals & FORWARD) - bool(signals & BACK)
        number = 5 + across * (1 if side == 1 else -1) + 3 * (bool(signals & UP) - bool(signals & DOWN))
        for column, name in enumerate((str(number), *(each for each in BUTTONS if signals & SIGNALS[each]))):
            draw.draw_sprite(ring, icons, x + 15 + column * 10, top, name)
        until = tick
