"""The tables of an `.sff`, version 1 or 2: where each sprite and palette lies. No pixel is read here."""

from __future__ import annotations

import struct
from collections.abc import Collection, Sequence
from enum import IntEnum
from typing import NamedTuple

from cavort.base.diagnostics import Span, load_error

Key = tuple[int, int]

# Links are numbers of 16 bits, so the format itself holds no more.
MAX_SPRITES = MAX_PALETTES = 65_536
COSTUME: Key = (1, 1)
STANDING, SMALL_PORTRAIT, LARGE_PORTRAIT = (0, 0), (9000, 0), (9000, 1)
PCX_HEADER, PCX_PALETTE = 128, 768

_SIGNATURE = b"ElecbyteSpr\0"
_HEADER_1, _SPRITE_1 = struct.Struct("<20xII4xB"), struct.Struct("<IIhhHHHB13x")
_PCX_BOUNDS = struct.Struct("<4x4H")
_HEADER_2, _SPRITE_2 = struct.Struct("<36x5I4xI"), struct.Struct("<4H2hHBBIIHH")
_PALETTE_2 = struct.Struct("<HH2xHII")


class Compression(IntEnum):
    """As version 2 numbers them."""

    LOST = -2  # a link to a sprite that is not there
    PCX = -1
    RAW = 0
    RLE8 = 2
    RLE5 = 3
    LZ5 = 4
    PNG8 = 10
    PNG24 = 11
    PNG32 = 12


class PixelData(NamedTuple):
    """Packed pixels, which several sprites may share."""

    size: tuple[int, int]
    compression: int
    depth: int
    start: int
    end: int


class SpriteEntry(NamedTuple):
    key: Key
    axis: tuple[int, int]
    stored: PixelData
    palette: int


class PaletteEntry(NamedTuple):
    """Where a palette's colours are."""

    key: Key | None
    start: int
    end: int
    layout: str  # "RGB", "RGBA", or "RGBX" if the fourth byte means nothing


class Index(NamedTuple):
    version: int
    entries: list[SpriteEntry]
    palette_entries: list[PaletteEntry]


_LOST = PixelData((0, 0), Compression.LOST, 8, 0, 0)


def read_index(data: bytes, span: Span, acts: Collection[bytes] | None) -> Index:
    """`acts` are the colours of a character's costumes, and None for any other file."""
    if not data.startswith(_SIGNATURE):
        raise load_error(span, "sprites", "this is not a M.U.G.E.N sprite file")
    try:
        match data[15:16]:
            case b"\1":
                return _read_version_1(data, span, acts)
            case b"\2":
                return _read_version_2(data, span)
    except (struct.error, EOFError):
        raise load_error(span, "sprites", "the file is cut short, or one of its tables is damaged") from None
    raise load_error(span, "sprites", "the file is of neither SFF version 1 nor 2")


def _check_count(count: int, limit: int, what: str, span: Span) -> None:
    if count > limit:
        raise load_error(span, "limit", f"the file claims {count:,} {what}; the limit is {limit:,}")


def _follow(links: Sequence[int | None], what: str, span: Span) -> list[int | None]:
    """For each, the one at the end of its links, or None if they lead out of the table."""
    ends: dict[int, int | None] = {at: at for at, link in enumerate(links) if link is None}
    for first in range(len(links)):
        at, afterimage = first, set[int]()
        while at not in ends and at < len(links):
            if at in afterimage:
                raise load_error(span, "sprites", f"the links of the file's {what} {first + 1} go in a loop")
            afterimage.add(at)
            at = links[at] or 0
        ends.update(dict.fromkeys(afterimage, ends.get(at)))
    return [ends[at] for at in range(len(links))]


def _read_version_1(data: bytes, span: Span, acts: Collection[bytes] | None) -> Index:
    count, at, one_palette = _HEADER_1.unpack_from(data)
    _check_count(count, MAX_SPRITES, "sprites", span)
    entries: list[SpriteEntry] = []
    links: list[int | None] = []
    palette_entries: list[PaletteEntry] = []
    seen: set[int] = set()
    # Some editors count more sprites than they write.
    while len(entries) < count and not (entries and at in (0, len(data))):
        if at in seen:
            raise load_error(span, "sprites", "the file's list of sprites goes in a loop")
        seen.add(at)
        following, length, x, y, group, number, link, shares = _SPRITE_1.unpack_from(data, at)
        start, stored = at + _SPRITE_1.size, _LOST
        if length:
            # Some editors write wrong lengths, so the next sprite's place counts for more.
            end = following if start < following <= len(data) else start + length
            if end > len(data):
                raise EOFError
            if not (shares and palette_entries):
                palette_entries.append(PaletteEntry(None, max(end - PCX_PALETTE, start), end, "RGB"))
            left, top, right, bottom = _PCX_BOUNDS.unpack_from(data, start)
            size = (right - left + 1) & 0xFFFF, (bottom - top + 1) & 0xFFFF
            stored = PixelData(size, Compression.PCX, 8, start, end)
        entries.append(SpriteEntry((group, number), (x, y), stored, len(palette_entries) - 1))
        links.append(None if length else link)
        at = following
    for at, source in enumerate(_follow(links, "sprite", span)):
        if source is not None and source != at:
            entries[at] = SpriteEntry(*entries[at][:2], *entries[source][2:])
    if acts is not None:
        _mark_costume_palettes(data, entries, palette_entries, acts, bool(one_palette))
    return Index(1, entries, palette_entries)


def _mark_costume_palettes(
    data: bytes,
    entries: list[SpriteEntry],
    palette_entries: list[PaletteEntry],
    acts: Collection[bytes],
    one_palette: bool,
) -> None:
    """Mark the palettes that an `.act` replaces: those of the standing sprite and of the small portrait."""
    first = {each.key: at for at, each in reversed(list(enumerate(entries))) if each.stored is not _LOST}
    if not first:
        return
    body = entries[first.get(STANDING, min(first.values()))].palette
    worn = {body, entries[first[SMALL_PORTRAIT]].palette if SMALL_PORTRAIT in first else body}

    def colours(at: int) -> bytes:
        return data[palette_entries[at].start : palette_entries[at].end]

    own = colours(body)
    if one_palette:
        # The header says that the palette is shared, and some editors still store it with each sprite.
        worn.update(at for at in range(len(palette_entries)) if colours(at) == own)
    for key in (SMALL_PORTRAIT, LARGE_PORTRAIT):
        # A portrait keeps a palette that it stores itself, even if the sprites after it share that.
        # Only a small one that was drawn in a costume's colours changes with the costume.
        if (
            key in first
            and palette_entries[(portrait := entries[first[key]]).palette].end == portrait.stored.end
        ):
            if key == SMALL_PORTRAIT and colours(portrait.palette) in (own, *acts):
                continue
            palette_entries.append(palette_entries[portrait.palette])
            entries[first[key]] = portrait._replace(palette=len(palette_entries) - 1)
    for at in worn:
        palette_entries[at] = palette_entries[at]._replace(key=COSTUME)


def _read_version_2(data: bytes, span: Span) -> Index:
    sprites_at, sprites, palettes_at, palettes, literal, translated = _HEADER_2.unpack_from(data)
    _check_count(sprites, MAX_SPRITES, "sprites", span)
    _check_count(palettes, MAX_PALETTES, "palettes", span)

    def byte_range(start: int, length: int) -> tuple[int, int]:
        if length and start + length > len(data):
            raise EOFError
        return start, start + length

    rows = [_PALETTE_2.unpack_from(data, palettes_at + n * _PALETTE_2.size) for n in range(palettes)]
    sources = _follow([None if length else link for _, _, link, _, length in rows], "palette", span)
    layout = "RGBA" if data[13] else "RGBX"
    palette_entries = []
    for (group, number, *_), source in zip(rows, sources, strict=True):
        start, length = (0, 0) if source is None else rows[source][3:]
        palette_entries.append(PaletteEntry((group, number), *byte_range(literal + start, length), layout))

    entries: list[SpriteEntry] = []
    links: list[int | None] = []
    for at in range(sprites_at, sprites_at + sprites * _SPRITE_2.size, _SPRITE_2.size):
        group, number, width, height, x, y, link, compression, depth, start, length, palette, flags = (
            _SPRITE_2.unpack_from(data, at)
        )
        start += translated if flags & 1 else literal
        stored = PixelData((width, height), compression, depth, *byte_range(start, length))
        # An empty sprite has no pixels either, and its link of 0 means nothing.
        links.append(None if length or not (width or height or link) else link)
        entries.append(SpriteEntry((group, number), (x, y), stored, palette))
    for at, source in enumerate(_follow(links, "sprite", span)):
        if source != at:
            entries[at] = entries[at]._replace(stored=_LOST if source is None else entries[source].stored)
    return Index(2, entries, palette_entries)
