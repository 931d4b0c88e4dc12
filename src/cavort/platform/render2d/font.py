"""Text in the built-in pixel font.

A line is `LINE_HEIGHT` pixels high: 3 for the accents of capitals, 7 for capitals and 2 for descenders.
"""

from __future__ import annotations

from cavort.platform.backend import Color, Surface, graphics
from cavort.platform.cache import sized_cache
from cavort.platform.render2d.glyphs import HEIGHT, Glyph, glyphs_of

LINE_HEIGHT = HEIGHT
# Text is cut off at this width and height in pixels, which is past the edge of any screen.
MAX_SIDE = 8192
# The cache is bounded both ways: a ticking score makes many small pictures, a page of text a few large ones.
MAX_CACHED_PICTURES = 512
MAX_CACHED_PIXELS = 4_000_000

WHITE = (255, 255, 255, 255)

_LETTER_GAP = b"\0"


def cache_cost(picture: Surface) -> int:
    return max(picture.width * picture.height, MAX_CACHED_PIXELS // MAX_CACHED_PICTURES)


_cache = sized_cache(MAX_CACHED_PIXELS, cache_cost)


def render(text: str, color: Color, scale: int = 1, outline: Color | None = None) -> Surface:
    """The text on a transparent picture, which is shared: copy it before changing it.

    Its size is `measure(text, scale)`, and `scale` more on every side if it has an `outline` colour.
    """
    key = text, color, scale, outline
    try:
        return _cache[key]
    except KeyError:
        picture = _cache[key] = _draw(*key)
        return picture


def measure(text: str, scale: int = 1) -> tuple[int, int]:
    """The width and height of the text in pixels, without an outline."""
    _, (width, height) = _lay_out(text, scale)
    return width * scale, height * scale


def _lay_out(text: str, scale: int) -> tuple[list[list[Glyph]], tuple[int, int]]:
    """The glyphs of each line, and the size of them all, before scaling."""
    if not 1 <= scale <= MAX_SIDE:
        raise ValueError(f"the scale of text must be from 1 to {MAX_SIDE}, not {scale}")
    limit = MAX_SIDE // scale
    lines = [list(glyphs_of(line[:limit])) for line in text.split("\n")[: limit // LINE_HEIGHT + 1]]
    width = max(sum([len(glyph[0]) + 1 for glyph in line]) - 1 for line in lines)
    return lines, (min(max(width, 0), limit), min(len(lines) * LINE_HEIGHT, limit))


def _draw(text: str, color: Color, scale: int, outline: Color | None) -> Surface:
    lines, (width, height) = _lay_out(text, scale)
    rows = [
        _LETTER_GAP.join(parts)[:width].ljust(width, b"\0")
        for line in lines
        for parts in zip(*line or [(b"",) * LINE_HEIGHT], strict=True)
    ][:height]
    # One byte a pixel, which is an index of the palette.
    if outline is None:
        indexes, palette = b"".join(rows), [(0, 0, 0, 0), color]
    else:
        width, height = width + 2, height + 2
        indexes, palette = _outlined(rows, width), [(0, 0, 0, 0), outline, color]
    pixels = bytearray(4 * len(indexes))
    for place, channel in enumerate((2, 1, 0, 3)):
        levels = bytes((*each, 255)[channel] for each in palette)
        pixels[place::4] = indexes.translate(levels.ljust(256, b"\0"))
    picture = graphics.from_bytes(bytes(pixels), (width, height))
    return picture if scale == 1 else graphics.scale(picture, (width * scale, height * scale))


def _outlined(rows: list[bytes], width: int) -> bytes:
    """With a margin of one pixel; 2 for ink, and 1 next to it. One large number shifts all pixels at once."""
    padded = b"".join([bytes(width), *(b"\0" + row + b"\0" for row in rows), bytes(width)])
    ink = int.from_bytes(padded)
    spread = ink | ink << 8 | ink >> 8
    spread |= spread << 8 * width | spread >> 8 * width
    return (spread + ink).to_bytes(len(padded))
