"""What can be drawn, as plain data. The draw list holds these, and the painter draws them.

A shape is in level pixels, and `draw:` blocks and kits make it without knowing the camera. The draw list
pairs it with one, in a `Paint`. Colours are (red, green, blue, alpha), each from 0 to 255.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

if TYPE_CHECKING:
    from cavort.assets.level import Color
    from cavort.assets.sprite_sheet import Frame
    from cavort.model.values import AnyText
    from cavort.runtime.camera import Camera
    from cavort.runtime.filter_chain import Chain
    from cavort.runtime.library import GameLevel
    from cavort.runtime.particles_shake import Burst

INK: Color = (24, 20, 37, 255)
MAX_LIGHT_RADIUS = 1024.0

Blend = Literal["normal", "add", "subtract", "multiply", "screen", "lighten"]


class Style(NamedTuple):
    """A scale is about the point at which a thing is placed. A negative one mirrors."""

    scale_x: float = 1.0
    scale_y: float = 1.0
    opacity: float = 1.0
    blend: Blend = "normal"


PLAIN = Style()


class Line(NamedTuple):
    """A line one pixel wide."""

    x1: float
    y1: float
    x2: float
    y2: float
    color: Color


class Rectangle(NamedTuple):
    """A filled rectangle, from its top left corner."""

    x: float
    y: float
    width: float
    height: float
    color: Color


class Circle(NamedTuple):
    """A filled circle, around its centre."""

    x: float
    y: float
    radius: float
    color: Color


class Text(NamedTuple):
    """Text with its top at `y`."""

    text: AnyText
    x: float
    y: float
    color: Color
    align: float = 0.0  # the share of its width that lies left of `x`
    size: int = 1
    outline: Color | None = INK
    width: float = 0.0  # longer lines wrap, unless this is 0
    font: str = ""
    reveal: float = 1.0  # the share of its letters that shows


class Panel(NamedTuple):
    """A framed box, from its top left corner."""

    x: float
    y: float
    width: float
    height: float
    color: Color


class Bar(NamedTuple):
    """A framed gauge, filled by a `share` from 0 to 1."""

    x: float
    y: float
    width: float
    height: float
    share: float
    color: Color


class SpriteFrame(NamedTuple):
    """One frame of a sprite sheet, with its origin at `x`, `y`."""

    frame: Frame
    x: float
    y: float
    flipped: bool = False
    size: int = 1
    filters: Chain = ()
    angle: float = 0.0  # degrees clockwise


Shape = Line | Rectangle | Circle | Text | Panel | Bar | SpriteFrame


class Paint(NamedTuple):
    """A shape, seen through a camera."""

    shape: Shape
    camera: Camera
    style: Style = PLAIN


class Styled(NamedTuple):
    """A shape with a style, as a `draw:` block notes it."""

    shape: Shape
    style: Style


class Light(NamedTuple):
    x: float
    y: float
    radius: float
    color: tuple[int, ...]  # without alpha
    strength: float


class Lighting(NamedTuple):
    """Multiplies all that has been drawn by the sum of an ambient colour and some lights."""

    ambient: tuple[int, ...]
    lights: Sequence[Light]
    camera: Camera


class Zoomed(NamedTuple):
    """Commands to draw on a canvas of this size, which the view then shows from `corner` on, zoomed."""

    commands: Sequence[DrawCommand]
    size: tuple[int, int]
    corner: tuple[float, float]
    camera: Camera  # at the canvas's top left


class SideBySide(NamedTuple):
    """Pictures, each with the left, top, right and bottom of the part of the view that it covers."""

    parts: Sequence[tuple[Sequence[DrawCommand], tuple[float, float, float, float]]]
    camera: Camera


class LevelLayers(NamedTuple):
    """The layers of a level that lie behind its actors, or those in front."""

    game_level: GameLevel
    camera: Camera
    front: bool
    stood: int = 0  # ticks for which its tiles have stood still


class Sprite(NamedTuple):
    """An actor's own picture. These are drawn in batches."""

    frame: Frame
    x: float
    y: float
    flipped: bool
    camera: Camera
    opacity: float = 1.0


class Filtered(NamedTuple):
    """A sprite that is filtered, turned, scaled or blended before it is drawn."""

    sprite: Sprite
    chain: Chain
    angle: float = 0.0
    style: Style = PLAIN

    @property
    def camera(self) -> Camera:
        return self.sprite.camera


class Particles(NamedTuple):
    """The particles of some bursts, at one moment of their scene's clock."""

    bursts: tuple[Burst, ...]
    clock: float
    camera: Camera


class CustomCommand(Protocol):
    """A command of a feature's own, which that feature's renderer draws."""

    @property
    def camera(self) -> Camera: ...


DrawCommand = (
    LevelLayers | Sprite | Filtered | Paint | Particles | Lighting | Zoomed | SideBySide | CustomCommand
)
