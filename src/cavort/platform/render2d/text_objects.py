"""A level's text objects, in the built-in font."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from cavort.assets.level import Color, LevelObject
from cavort.assets.transforms import turn
from cavort.platform.backend import Surface, graphics
from cavort.platform.render2d import font
from cavort.platform.render2d.tile_cache import Box, draw_turned, turned_bounds


def sign_bounds(sign: LevelObject) -> list[tuple[int, int, int, int]]:
    return [turned_bounds(box, sign.rotation) for _, box in _placed(sign)]


def draw_sign(target: Surface, sign: LevelObject, tint: Color, left: int, top: int) -> None:
    """`tint` and the target are premultiplied by alpha."""
    for line, (x, y, width, height) in _placed(sign):
        if width:
            stamp = graphics.premultiply(font.render(line, sign.text_style.color))
            graphics.fill(stamp, tint, blend="multiply_rgba")
            draw_turned(target, stamp, (x - left, y - top, width, height), sign.rotation)


def _placed(sign: LevelObject) -> Iterator[tuple[str, Box]]:
    style = sign.text_style
    # Rounded down, so that the words fit the box that they were given in the editor.
    scale = max(1, style.size // font.LINE_HEIGHT)
    lines = _lines(sign.text, sign.width / scale if style.wrap and sign.width else None)
    height = font.LINE_HEIGHT * scale
    cos, sin = turn(sign.rotation)
    for row, (line, width) in enumerate(lines):
        x = (sign.width - width * scale) * style.align[0] // 1
        y = (sign.height - height * len(lines)) * style.align[1] // 1 + row * height
        yield line, (sign.x + x * cos - y * sin, sign.y + x * sin + y * cos, width * scale, height)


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
