"""A level's text objects."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from cavort.assets.level import Color, LevelObject
from cavort.model.portable_math import direction
from cavort.platform.backend import Surface, graphics
from cavort.platform.render2d import font
from cavort.platform.render2d.tile_cache import Box, draw_rotated, rotated_bounds
from cavort.platform.text.font_chain import FontChain


def text_object_bounds(text_object: LevelObject, chain: FontChain) -> list[tuple[int, int, int, int]]:
    return [rotated_bounds(box, text_object.rotation) for _, box in _placed(text_object, chain)]


def draw_text_object(
    target: Surface, text_object: LevelObject, chain: FontChain, tint: Color, left: int, top: int
) -> None:
    """`tint` and the target are premultiplied by alpha."""
    for picture, (x, y, width, height) in _placed(text_object, chain):
        if width and height:
            image = graphics.premultiply(picture)
            graphics.fill(image, tint, blend="multiply_rgba")
            draw_rotated(target, image, (x - left, y - top, width, height), text_object.rotation)


def _placed(text_object: LevelObject, chain: FontChain) -> Iterator[tuple[Surface, Box]]:
    style, text = text_object.text_style, text_object.text
    # Rounded down, so that the words fit the box that they were given in the editor.
    size = max(1, style.size // chain.line_height(1, text))
    room = text_object.width if style.wrap else 0
    # The built-in font is stretched as it is drawn, so its size has no limit.
    if chain.is_built_in(text):
        lines, stretch, size = _lines(text, room / size if room else None), size, 1
    else:
        plain = "\n".join(text.splitlines())
        lines, stretch = chain.wrap(plain, int(room), size) if room else tuple(plain.split("\n")), 1
    height = chain.line_height(size, text) * stretch
    cos, sin = direction(text_object.rotation)
    for row, line in enumerate(lines):
        picture, _, top, width = chain.render(line, style.color, size)
        x = (text_object.width - width * stretch) * style.align[0] // 1
        y = (text_object.height - height * len(lines)) * style.align[1] // 1 + row * height + top
        corner = text_object.x + x * cos - y * sin, text_object.y + x * sin + y * cos
        yield picture, (*corner, picture.width * stretch, picture.height * stretch)


@lru_cache(maxsize=256)
def _lines(text: str, room: float | None) -> tuple[str, ...]:
    """In the built-in font, where a word that is too long stays whole."""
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
    return tuple(lines)
