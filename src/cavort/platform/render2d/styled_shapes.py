"""Draws shapes that are scaled, faded or blended. Each goes onto a layer first, as far as it is in view."""

from __future__ import annotations

from collections.abc import Callable
from math import pi

from cavort.model.values import AnyText
from cavort.platform.backend import Surface, graphics
from cavort.platform.rect import Rect, area_of
from cavort.platform.render2d.shapes import ShapePainter, to_pixel
from cavort.platform.render2d.sprites import SpritePainter, rotation
from cavort.platform.render2d.styles import Stretch, fade, lay
from cavort.runtime.camera import Camera
from cavort.runtime.draw_commands import Bar, Circle, Line, Paint, Panel, Rectangle, SpriteFrame, Style, Text

# Far outside any view. Sizes are held to it, so that a back end is never asked to walk a billion rows.
_LARGEST = 1e5
_MOST_CORNERS = 180  # of an ellipse


def draw_styled(
    shapes: ShapePainter, sprites: SpritePainter, paint: Paint, show: Callable[[AnyText], str]
) -> None:
    shape, camera, style = paint
    canvas, left, top = shapes.canvas, to_pixel(camera.left), to_pixel(camera.top)
    x, y = (shape.x1, shape.y1) if isinstance(shape, Line) else (shape.x, shape.y)
    at = to_pixel(x) - left, to_pixel(y) - top
    if isinstance(shape, SpriteFrame):
        style = style._replace(scale_x=style.scale_x * shape.size, scale_y=style.scale_y * shape.size)
        sprites.draw_styled(shape.frame, at, shape.flipped, shape.filters, shape.angle, style)
    elif isinstance(shape, Text):
        for picture, corner in shapes.text_pictures(shape, show(shape.text)):
            _stretched(canvas, picture, corner, at, style)
    elif isinstance(shape, Circle) and abs(style.scale_x) != abs(style.scale_y):
        _ellipse(canvas, shape, at, style)
    else:
        scaled, area = _scaled(shape, style)
        if seen := area.move(*at).clip(area_of(canvas)):
            layer = graphics.create(seen.size)
            shapes.on(layer).draw(Paint(scaled, Camera(seen.x - at[0], seen.y - at[1])), show)
            _finish(canvas, layer, seen, style)


def _finish(canvas: Surface, layer: Surface, area: Rect, style: Style) -> None:
    layer = graphics.premultiply(layer)
    fade(layer, style.opacity)
    lay(canvas, layer, area.corner, style.blend)


def _stretched(
    canvas: Surface, picture: Surface, corner: tuple[int, int], at: tuple[int, int], style: Style
) -> None:
    stretch = Stretch(style.scale_x, style.scale_y)
    if part := stretch.covered(area_of(picture).move(*corner)).clip(area_of(canvas).move(-at[0], -at[1])):
        _finish(canvas, stretch.applied(picture, corner, part), part.move(*at), style)


def _ellipse(canvas: Surface, circle: Circle, at: tuple[int, int], style: Style) -> None:
    most = 4.0 * (canvas.width + canvas.height)
    across, down = (min(circle.radius * abs(scale), most) for scale in style[:2])
    area = Rect(*at, 0, 0).grow(round(across), round(down)).clip(area_of(canvas))
    if area and min(across, down) >= 0.5:
        # About the middles of pixels, as a circle is.
        x, y, corners = (
            at[0] - area.x,
            at[1] - area.y,
            min(4 * int(pi * max(across, down) / 4 + 2), _MOST_CORNERS),
        )
        turns = (rotation(360 * each / corners) for each in range(corners))
        points = [(x + each.real * (across - 0.01), y + each.imag * (down - 0.01)) for each in turns]
        layer = graphics.create(area.size)
        graphics.polygon(layer, circle.color, points)
        _finish(canvas, layer, area, style)


def _scaled(
    shape: Line | Circle | Rectangle | Panel | Bar, style: Style
) -> tuple[Line | Circle | Rectangle | Panel | Bar, Rect]:
    """The shape as it is placed at 0, 0, and the area around it. Lines and frames keep their thickness."""

    def times(across: float, down: float) -> tuple[int, int]:
        x, y = (
            min(max(each, -_LARGEST), _LARGEST) for each in (across * style.scale_x, down * style.scale_y)
        )
        return to_pixel(x), to_pixel(y)

    if isinstance(shape, Line):
        x, y = times(to_pixel(shape.x2) - to_pixel(shape.x1), to_pixel(shape.y2) - to_pixel(shape.y1))
        return Line(0, 0, x, y, shape.color), Rect(0, 0, 1, 1).union(Rect(x, y, 1, 1))
    if isinstance(shape, Circle):
        radius = abs(times(max(shape.radius, 0.0), 0.0)[0])
        return Circle(0, 0, radius, shape.color), Rect(0, 0, 0, 0).grow(radius + 1, radius + 1)
    width, height = times(max(shape.width, 0.0), max(shape.height, 0.0))
    area = Rect(min(width, 0), min(height, 0), abs(width), abs(height))
    return shape._replace(x=area.x, y=area.y, width=area.width, height=area.height), area
