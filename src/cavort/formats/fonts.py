"""Reads a font file, and the TOML beside it."""

from __future__ import annotations

import struct
import unicodedata
from pathlib import Path

from cavort.assets.fonts import GridFont, OutlineFont
from cavort.base.diagnostics import Span, load_error
from cavort.base.files import read_bytes
from cavort.formats.documents import image_size
from cavort.formats.toml import Table, read_toml

VERSION = 1
# Noto's largest collection of Chinese, Japanese and Korean fonts has 120 MB.
MAX_FONT_BYTES = 128_000_000
MAX_SIZE = 256  # of an em, a cell's side or a line, in pixels

_SIGNATURES = (b"\0\1\0\0", b"OTTO", b"true")
_NEEDED_TABLES = {b"cmap", b"maxp"}
_OUTLINE_TABLES = {b"glyf", b"CFF ", b"CFF2"}


def read_outline_font(path: Path, settings: Path | None = None) -> OutlineFont:
    data = read_bytes(path, MAX_FONT_BYTES)
    starts = _face_starts(path, data)
    if settings is None:
        return OutlineFont(path, data)
    with read_toml(settings, VERSION) as top:
        if index := top.integer("index", 0, low=0, high=len(starts) - 1):
            # Back ends open the first font of a collection, so the chosen one takes its place.
            data = data[:12] + struct.pack(">I", starts[index]) + data[16:]
        size = top.integer("size", None, low=4, high=MAX_SIZE)
        return OutlineFont(path, data, size, top.flag("smooth", None), _line_height(top))


def _face_starts(path: Path, data: bytes) -> tuple[int, ...]:
    """Where each font of the file begins. A file that is no font, or is cut short, is refused here."""
    cause = "it is cut short or damaged"
    if data[:4] in (b"wOFF", b"wOF2"):
        cause = "it is a web font (WOFF); convert it to TTF"
    elif data[:4] not in (*_SIGNATURES, b"ttcf"):
        cause = "it is no TTF, OTF or TTC file" if data else "the file is empty"
    else:
        try:
            starts: tuple[int, ...] = (0,)
            if data[:4] == b"ttcf":
                starts = struct.unpack_from(f">{min(int.from_bytes(data[8:12]), 256)}I", data, 12)
            faces = [_table_ends(data, start) for start in starts]
            if faces and all(
                each.keys() >= _NEEDED_TABLES and max(each.values()) <= len(data) for each in faces
            ):
                if not any(map(_OUTLINE_TABLES.isdisjoint, faces)):
                    return starts
                cause = "it has only bitmaps, as a font of colour emoji has; make a grid of glyphs from it"
        except struct.error:
            pass
    raise load_error(Span(str(path)), "font", f"the font cannot be read: {cause}")


def _table_ends(data: bytes, start: int) -> dict[bytes, int]:
    (count,) = struct.unpack_from(">H", data, start + 4)
    records = struct.iter_unpack(">4s4xII", data[start + 12 : start + 12 + 16 * count])
    return {tag: offset + length for tag, offset, length in records}


def read_grid_font(picture: Path, settings: Path) -> GridFont:
    size = image_size(picture, Span(str(picture)))
    with read_toml(settings, VERSION) as top:
        for key, example in (("cell", "[8, 12]"), ("characters", '"ABC"')):
            if key not in top:
                top.report(
                    top.span(), "missing", f"a grid of glyphs needs `{key}`, as in `{key} = {example}`"
                )
        cell = top.pair("cell", None, low=1, high=MAX_SIZE)
        rows = top.texts("characters", ())
        corners = _corners(top, rows, cell, picture.name, size) if cell else {}
        cell = cell or (MAX_SIZE, MAX_SIZE)
        monospace = top.flag("monospace", False)
        return GridFont(
            picture,
            cell,
            corners,
            baseline=top.integer("baseline", None, low=0, high=cell[1]),
            spacing=top.integer("spacing", 0 if monospace else 1, low=0, high=MAX_SIZE),
            monospace=monospace,
            widths=_widths(top.table("widths"), corners),
            line_height=_line_height(top),
        )


def _line_height(top: Table) -> int | None:
    return top.integer("line_height", None, low=1, high=MAX_SIZE)


def _corners(
    top: Table, texts: tuple[str, ...], cell: tuple[int, int], picture: str, size: tuple[int, int]
) -> dict[str, tuple[int, int]]:
    """Each text, and each line of one, begins a row of the grid. A long one goes on in the next row."""
    columns, rows = size[0] // cell[0], size[1] // cell[1]
    lines = [
        (index, unicodedata.normalize("NFC", line))
        for index, text in enumerate(texts)
        for line in text.removesuffix("\n").split("\n")
    ]
    corners: dict[str, tuple[int, int]] = {}
    row = 0
    for index, line in lines:
        span = top.span("characters", index)
        for place, character in enumerate(line):
            if character == " ":  # an empty cell
                continue
            if not columns or row + place // columns >= rows:
                message = (
                    f"`{character}` lies outside {picture}: its {size[0]} x {size[1]} pixels hold "
                    f"{columns} x {rows} cells of {cell[0]} x {cell[1]}"
                )
                top.report(span, "range", message)
                return corners
            if character in corners:
                top.report(span, "duplicate", f"`{character}` is listed twice; a space marks an unused cell")
            corners[character] = place % columns * cell[0], (row + place // columns) * cell[1]
        row += max(len(line) - 1, 0) // max(columns, 1) + 1
    return corners


def _widths(table: Table, corners: dict[str, tuple[int, int]]) -> dict[str, int]:
    widths = {}
    for key in table:
        width = table.integer(key, 0, low=0, high=MAX_SIZE)
        for character in unicodedata.normalize("NFC", key):
            widths[character] = width
            if corners and character not in corners and character != " ":
                table.report(table.span(key), "unknown-name", f"`{character}` is not among the `characters`")
    return widths
