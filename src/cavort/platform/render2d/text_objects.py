"""A level's text objects, in the built-in font."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from cavort.assets.level import Color, LevelObject
from cavort.model.portable_math import direction
from cavort.platform.backend import Surface, graphics
from cavort.platform.render2d import font
from cavort.platform.render2d.tile_cache import Box, draw_rotated, rotated_bounds


def text_object_bounds(text_object: LevelObject) -> list[tuple[int, int, int, int]]:
    return [rotated_bounds(box, text_object.rotation) for _, box in _placed(text_object)]


def draw_text_object(target: Surface, text_object: LevelObject, tint: Color, left: int, top: int) -> None:
    """`tint` and the target are premultiplied by alpha."""
    for line, (x, y, width, height) in _placed(text_object):
        if width:
            image = graphics.premultiply(font.render(line, text_object.text_style.color))
            graphics.fill(image, tint, blend="multiply_rgba")
            draw_rotated(target, image, (x - left, y - top, width, height), text_object.rotation)


def _placed(text_object: LevelObject) -> Iterator[tuple[str, Box]]:
    style = text_object.text_style
    # Rounded down, so that the words fit the box that they were given in the editor.
    scale = max(1, style.size // font.LINE_HEIGHT)
    lines = _lines(text_object.text, text_object.width / scale if style.wrap and text_object.width else None)
    height = font.LINE_HEIGHT * scale
    cos, sin = direction(text_object.rotation)
    for row, (line, width) in enumerate(lines):
        x = (text_object.width - width * scale) * style.align[0] // 1
        y = (text_object.height - height * len(lines)) * style.align[1] // 1 + row * height
        yield (
            line,
            (text_object.x + x * cos - y * sin, text_object.y + x * sin + y * cos, width * scale, height),
        )


@lru_cache(maxsize=256)
def _lines(text: str, room: float | None) -> tuple[tuple[str, int], ...]:
    lines = []
    for paragraph in text.splitlines():
        line, *words = [paragraph] if room is None else paragraph.split(" ")
        for word in words:
            if font.measure(f"{line} {word}")[0] > min(room or 0, font.MAX_SIDE - 1):
                lines.append(line)
                line = word
            else:
                line += f" {word}"
        lines.append(line)
    return tuple((line, font.measure(line)[0]) for line in lines)
