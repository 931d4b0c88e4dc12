"""A font whose glyphs are the cells of a picture."""

from __future__ import annotations

import unicodedata
from collections import Counter

from cavort.assets.fonts import GridFont
from cavort.platform.backend import Ink, Run, graphics
from cavort.platform.text.bidi import MIRRORED
from cavort.platform.text.clusters import visible
from cavort.platform.text.faces import left_to_right
from cavort.platform.text.ink import enlarged, overlaid

Glyph = list[bytes]  # its rows
_ON_THE_BASELINE = "HEILTAxnm1"


class GridFace:
    def __init__(self, font: GridFont) -> None:
        self._font = font
        picture = graphics.image_loader()(font.path, 0, None)
        self._alpha, self._stride = _coverage(graphics.to_bytes(picture, "RGBA")), picture.width
        self._glyphs: dict[str, Glyph | None] = {}
        self.ascent = self._baseline() if font.baseline is None else font.baseline
        self.descent = font.cell[1] - self.ascent
        self.line_height, self.gap = font.line_height, font.spacing

    def has(self, letters: str) -> bool:
        return all(self._glyph(each) is not None for each in letters)

    def measure(self, run: Run, size: int) -> int:
        return max(sum([len(each[0]) + self.gap for each in self._shapes(run)]) - self.gap, 0) * size

    def render(self, run: Run, size: int) -> Ink:
        rows = [bytes(self.gap).join(parts) for parts in zip(*self._shapes(run), strict=True)] or [b""]
        return enlarged(Ink(b"".join(rows), len(rows[0]), len(rows), self.ascent), size)

    def _shapes(self, run: Run) -> list[Glyph]:
        shapes = []
        for cluster in left_to_right(run):
            found = [glyph for each in visible(cluster) if (glyph := self._glyph(each)) is not None]
            if not found and (unmirrored := self._glyph(cluster.translate(MIRRORED)[0])) is not None:
                found = [unmirrored]
            shapes += [_stacked(found)] if len(found) > 1 else found
        return shapes

    def _glyph(self, character: str) -> Glyph | None:
        if character not in self._glyphs:
            self._glyphs[character] = self._cut(character)
        return self._glyphs[character]

    def _cut(self, character: str) -> Glyph | None:
        font, (cell_width, height) = self._font, self._font.cell
        width = font.widths.get(character, cell_width if font.monospace else None)
        if character == " " or (character.isspace() and character in font.corners):
            is_wide = unicodedata.east_asian_width(character) == "F"
            usual = cell_width if is_wide else max(cell_width // 3, 1)
            return [bytes(usual if width is None else width)] * height
        rows = self._cell(character)
        if not (inked := [row for row in rows if any(row)]):
            return None
        if width is not None:
            return [row[:width].ljust(width, b"\0") for row in rows]
        left = cell_width - max(len(row.lstrip(b"\0")) for row in inked)
        right = max(len(row.rstrip(b"\0")) for row in inked)
        return [row[left:right] for row in rows]

    def _cell(self, character: str) -> Glyph:
        if character not in self._font.corners:
            return []
        (left, top), (width, height) = self._font.corners[character], self._font.cell
        starts = range(top * self._stride + left, (top + height) * self._stride, self._stride)
        return [self._alpha[start : start + width] for start in starts]

    def _baseline(self) -> int:
        """The row that most glyphs stand on."""
        sample = [each for each in _ON_THE_BASELINE if each in self._font.corners] or [*self._font.corners][
            :100
        ]
        feet = (
            max((y + 1 for y, row in enumerate(self._cell(each)) if any(row)), default=0) for each in sample
        )
        commonest = Counter(filter(None, feet)).most_common(1)
        return commonest[0][0] if commonest else self._font.cell[1]


def _coverage(rgba: bytes) -> bytes:
    """The picture's alpha. If it has none, its commonest colour is the paper and all else is ink."""
    if (alpha := rgba[3::4]).strip(b"\xff"):
        return alpha
    pixels = memoryview(rgba).cast("I")
    paper = Counter(pixels).most_common(1)[0][0]
    return bytes(0 if each == paper else 255 for each in pixels)


def _stacked(shapes: list[Glyph]) -> Glyph:
    """A letter with its marks, centred on each other."""
    width = max(len(each[0]) for each in shapes)
    rows = [bytes(width)] * len(shapes[0])
    for shape in shapes:
        rows = [overlaid(under, over.center(width, b"\0")) for under, over in zip(rows, shape, strict=True)]
    return rows
