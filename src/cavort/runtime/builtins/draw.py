"""The actions of `draw:` blocks. They only note what is to be drawn."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, get_args

from cavort.assets.colors import PANEL_COLOR, parse_color
from cavort.model import terms
from cavort.model.declarations import Function, Parameter, Role, declare
from cavort.model.drawable import require_choice, require_drawable
from cavort.model.maths import MachineError
from cavort.model.types import NUMBER, STRING, as_text, clamp01
from cavort.runtime.actor import Actor
from cavort.runtime.draw_commands import (
    PLAIN,
    Bar,
    Blend,
    Circle,
    Line,
    Panel,
    Rectangle,
    Shape,
    SpriteFrame,
    Style,
    Styled,
    Text,
)

Color = Annotated[str, "colour"]
ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}
_LARGEST_SIZE, _MOST_COPIES = 32, 256


def parse_alignment(align: str) -> float:
    """The share of a text's width that lies left of its position."""
    if align not in ALIGNMENTS:
        raise MachineError(f'`align` is "left", "center" or "right", not "{align}"')
    return ALIGNMENTS[align]


def _add(actor: Actor, shape: Shape) -> None:
    require_drawable(*shape)
    actor.sim.painting.append(shape)


def draw_text(
    actor: Actor,
    text: object,
    x: float,
    y: float,
    color: Color = "white",
    align: Annotated[str, "alignment"] = "left",
    size: float = 1,
    outline: Color = "",
    width: float = 0,
    font: Annotated[str, "font"] = "",
    reveal: float = 1,
) -> None:
    """Text with its top at `y`. `align` is "left", "center" or "right"; `size` is a whole multiple.

    With a `width`, longer lines wrap. `{key:jump}` shows the key or button of that input. `font` names
    one in `fonts/`. `reveal` is the share of the text that shows, from 0 to 1, as for a typewriter.
    """
    if font and (complaint := actor.machine.library.assets.fonts.complaint(font)):
        raise MachineError(complaint)
    edge = parse_color(outline) if outline else None
    style = parse_color(color), parse_alignment(align), _multiple(size), edge
    _add(actor, Text(as_text(text), x, y, *style, width, font, min(max(reveal, 0.0), 1.0)))


def _draw_panel(
    actor: Actor, x: float, y: float, width: float, height: float, color: Color = PANEL_COLOR
) -> None:
    """A framed box, from its top left corner. The frame's shades come from `color`."""
    _add(actor, Panel(x, y, width, height, parse_color(color)))


def _draw_bar(
    actor: Actor, x: float, y: float, width: float, height: float, share: float, color: Color = "green"
) -> None:
    """A framed gauge, filled from the left by a `share` from 0 to 1. One taller than wide fills upward."""
    _add(actor, Bar(x, y, width, height, min(max(share, 0.0), 1.0), parse_color(color)))


def _draw_box(actor: Actor, x: float, y: float, width: float, height: float, color: Color = "white") -> None:
    """A filled rectangle, from its top left corner."""
    _add(actor, Rectangle(x, y, width, height, parse_color(color)))


def _draw_circle(actor: Actor, x: float, y: float, radius: float, color: Color = "white") -> None:
    """A filled circle, around its centre."""
    _add(actor, Circle(x, y, radius, parse_color(color)))


def _draw_line(actor: Actor, x1: float, y1: float, x2: float, y2: float, color: Color = "white") -> None:
    """A line one pixel wide."""
    _add(actor, Line(x1, y1, x2, y2, parse_color(color)))


def draw_sprite(
    actor: Actor,
    sprite: Annotated[str, "sprite"],
    x: float,
    y: float,
    animation: Annotated[str, "pose"] = "",
    ticks: float = 0,
    flip: bool = False,
    size: float = 1,
    filtered: bool = False,
    angle: float = 0,
    times: float = 1,
    step: float = 0,
) -> None:
    """A sprite as it looks `ticks` into an animation, its origin at `x`, `y`. Give `age` to play it.

    With `filtered`, it gets this actor's filters and flash. `angle` turns it clockwise about its origin.
    It is drawn so many `times`, up to 256, each `step` pixels further right.
    """
    sheet = actor.machine.library.assets.sheets.get(sprite)
    if sheet and (found := sheet.named(animation)):
        frame = found.frames[found.frame_at(max(ticks, 0.0))]
        chain = actor.filtering.shown(actor.now) if filtered and actor.filtering else ()
        require_drawable(times)
        for number in range(int(min(times, _MOST_COPIES))):
            _add(actor, SpriteFrame(frame, x + number * step, y, flip, _multiple(size), chain, angle))


def _translucent(actor: Actor, color: Color, opacity: float) -> str:
    """The colour with its opacity multiplied by a share from 0 to 1, as for fading the screen."""
    red, green, blue, alpha = parse_color(color)
    return f"#{red:02x}{green:02x}{blue:02x}{round(alpha * min(opacity, 1.0)) if opacity > 0.0 else 0:02x}"


def _multiple(size: float) -> int:
    return int(min(max(size, 1), _LARGEST_SIZE))


STYLE_PARAMETERS = (
    Parameter("opacity", NUMBER, 1.0, False),
    Parameter("blend", STRING, "normal", False, choices=get_args(Blend)),
    *(Parameter(name, NUMBER, 1.0, False) for name in ("scale", "scale_x", "scale_y")),
)


def _style(opacity: float, blend: Blend, scale: float, scale_x: float, scale_y: float) -> Style:
    require_drawable(scale, scale_x, scale_y)
    require_choice("blend", blend, Blend)
    return Style(scale * scale_x, scale * scale_y, clamp01(opacity), blend)


def _with_style(draw: Callable[..., None]) -> Function:
    """The drawing action, with the parameters of a style after its own."""
    plain, unstyled = declare(draw, Role.PAINT), tuple(each.default for each in STYLE_PARAMETERS)
    own = len(plain.parameters)

    def call(actor: Actor, *arguments: Any) -> None:
        style = _style(*arguments[own:])
        painting: list[Any] = actor.sim.painting
        first = len(painting)
        draw(actor, *arguments[:own])
        if style != PLAIN:
            painting[first:] = [Styled(shape, style) for shape in painting[first:] if style.opacity]

    def refine(term: terms.Call) -> terms.Call:
        """A call without a style pays nothing for it."""
        given = tuple(each.value for each in term.arguments[own:] if isinstance(each, terms.Const))
        return replace(term, function=plain, arguments=term.arguments[:own]) if given == unstyled else term

    return replace(plain, call=call, parameters=(*plain.parameters, *STYLE_PARAMETERS), refine=refine)


_DRAWING: tuple[Callable[..., None], ...] = (
    draw_text,
    _draw_box,
    _draw_panel,
    _draw_bar,
    _draw_circle,
    _draw_line,
    draw_sprite,
)
FUNCTIONS = (*map(_with_style, _DRAWING), declare(_translucent, Role.TRIGGER))
