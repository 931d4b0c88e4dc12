"""From the coverage of glyphs to a picture. It works on whole rows of bytes, so it needs no numpy."""

from __future__ import annotations

from collections.abc import Iterable

from cavort.platform.backend import Color, Ink, Surface, graphics

# Coverage as a row of up to eight set bits, so that `|` takes the greater of two pixels.
_TO_BITS = bytes((1 << min(8, (level + 8) // 16)) - 1 for level in range(256))
_FROM_BITS = bytes(bits.bit_count() * 255 // 8 for bits in range(256))
_UNLESS_SOLID = b"\xff" * 255 + b"\0"


def rows_of(ink: Ink) -> list[bytes]:
    return [ink.alpha[row * ink.width : (row + 1) * ink.width] for row in range(ink.height)]


def enlarged(ink: Ink, times: int) -> Ink:
    if times == 1:
        return ink
    wide = bytearray(len(ink.alpha) * times)
    for offset in range(times):
        wide[offset::times] = ink.alpha
    rows = rows_of(Ink(bytes(wide), ink.width * times, ink.height, 0))
    return Ink(b"".join(row * times for row in rows), *(each * times for each in ink[1:]))


def trimmed(ink: Ink) -> Ink:
    """Without the empty rows above and below."""
    if not (rest := ink.alpha.lstrip(b"\0")):
        return Ink(b"", ink.width, 0, 0)
    top = (len(ink.alpha) - len(rest)) // ink.width
    bottom = (len(ink.alpha.rstrip(b"\0")) - 1) // ink.width + 1
    return Ink(ink.alpha[top * ink.width : bottom * ink.width], ink.width, bottom - top, ink.baseline - top)


def joined(pieces: Iterable[tuple[int, Ink]], width: int) -> Ink:
    """Pieces on one baseline, each with its left edge. What lies outside `width` is cut off."""
    pieces = [(left, ink) for left, ink in pieces if ink.height]
    baseline = max((ink.baseline for _, ink in pieces), default=0)
    height = baseline + max((ink.height - ink.baseline for _, ink in pieces), default=0)
    alpha = bytearray(width * height)
    for left, ink in pieces:
        start, end = max(-left, 0), min(ink.width, width - left)
        for y, row in enumerate(rows_of(ink) if start < end else (), baseline - ink.baseline):
            alpha[y * width + left + start : y * width + left + end] = row[start:end]
    return Ink(bytes(alpha), width, height, baseline)


def overlaid(under: bytes, over: bytes) -> bytes:
    return (int.from_bytes(under) | int.from_bytes(over)).to_bytes(len(under))


def painted(ink: Ink, color: Color, outline: Color | None, rim: int) -> Surface:
    """With an outline, it is `rim` pixels larger on every side."""
    if outline is None:
        return _tinted(ink.alpha, (ink.width, ink.height), color)
    size = width, _ = ink.width + 2 * rim, ink.height + 2 * rim
    side, lid = bytes(rim), bytes(width * rim)
    alpha = b"".join([lid, *(side + row + side for row in rows_of(ink)), lid])
    # One large number shifts all pixels at once.
    spread = int.from_bytes(alpha.translate(_TO_BITS))
    for step in (8, 8 * width):
        for _ in range(rim):
            spread |= spread << step | spread >> step
    spread &= int.from_bytes(alpha.translate(_UNLESS_SOLID))  # so that it shows through no translucent letter
    picture = _tinted(spread.to_bytes(len(alpha)).translate(_FROM_BITS), size, outline)
    graphics.blit(picture, _tinted(alpha, size, color))
    return picture


def _tinted(alpha: bytes, size: tuple[int, int], color: Color) -> Surface:
    red, green, blue, opacity = (*color, 255)[:4]
    pixels = bytearray((blue, green, red, 0)) * len(alpha)
    pixels[3::4] = alpha if opacity == 255 else alpha.translate(bytes(n * opacity // 255 for n in range(256)))
    return graphics.from_bytes(bytes(pixels), size)
