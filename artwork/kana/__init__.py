"""The `kana` font: hiragana, katakana and Japanese punctuation, to stand beside the built-in font."""

import json
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from cavort.platform.render2d import glyphs as built_in

Dots = set[tuple[int, int]]
Glyph = tuple[Dots, int]  # and its width

CELL, COLUMNS = (12, built_in.HEIGHT), 20
BODY = 8  # rows, one more than a capital has
MARKS = {
    "\u3099": {(0, 0), (0, 1), (2, 0), (2, 1)},  # dakuten
    "\u309a": {(1, 0), (0, 1), (2, 1), (1, 2)},  # handakuten
}
MARK_TOPS = {"て": (5,)}  # in its hollow, as in print
KANA = [chr(code) for code in range(0x3041, 0x3100)]
# Japanese keyboards type these for digits, Latin letters and their punctuation.
FULL_WIDTH = [chr(code) for code in range(0xFF01, 0xFF5E)]
IDEOGRAPHIC_SPACE = "\u3000"


def drawn() -> dict[str, Glyph]:
    found = {}
    text = Path(__file__).with_name("glyphs.txt").read_text(encoding="utf-8")
    for strip in text.strip().split("\n\n")[1:]:
        names, *rows = (line.split() for line in strip.split("\n"))
        for name, grid in zip(names, zip(*rows, strict=True), strict=True):
            numbered = enumerate(grid, built_in.BASELINE - BODY)
            found[name] = (
                {(x, y) for y, row in numbered for x, dot in enumerate(row) if dot == "#"},
                len(grid[0]),
            )
    return found


def voiced(plain: Glyph, mark: Dots, tops: Sequence[int]) -> Glyph:
    """The mark goes as far in as it can without touching the kana, and as low. Beside it, it stays high."""
    dots, width = plain
    near = {(x + across, y + down) for x, y in dots for across in (-1, 0, 1) for down in (-1, 0, 1)}
    inside = [(left, top) for left in range(width - 3, width - 1) for top in tops]
    for left, top in [*inside, *((left, 0) for left in range(width - 1, width + 2))]:
        if near.isdisjoint(placed := {(x + left, y + top) for x, y in mark}):
            break
    return dots | placed, max(width, left + 3)


def widened(character: str) -> Glyph:
    (rows,) = built_in.glyphs_of(unicodedata.normalize("NFKC", character))
    return {(x + 1, y) for y, row in enumerate(rows) for x, dot in enumerate(row) if dot}, len(rows[0]) + 2


def glyphs() -> dict[str, Glyph]:
    found = drawn()
    for character in KANA:
        plain, *marks = unicodedata.normalize("NFD", character)
        if marks and plain in found:
            found[character] = voiced(found[plain], MARKS[marks[0]], MARK_TOPS.get(plain, (2, 1, 0)))
    wide = {each: widened(each) for each in FULL_WIDTH}
    return dict(sorted((wide | found | {IDEOGRAPHIC_SPACE: (set(), 7)}).items()))


def build(folder: Path) -> None:
    font = glyphs()
    characters = "".join(font)
    rows = [characters[start : start + COLUMNS] for start in range(0, len(characters), COLUMNS)]
    picture = Image.new("LA", (CELL[0] * COLUMNS, CELL[1] * len(rows)))
    widths = {2: " "}  # the built-in font's
    for place, (character, (dots, width)) in enumerate(font.items()):
        for x, y in dots:
            picture.putpixel((place % COLUMNS * CELL[0] + x, place // COLUMNS * CELL[1] + y), (255, 255))
        if not {0, width - 1} <= {x for x, _ in dots}:
            widths[width] = widths.get(width, "") + character
    lines = [
        "# Made by `python -m artwork kana`.",
        f"cell = {list(CELL)}",
        f"baseline = {built_in.BASELINE}",
        "characters = [",
        *(f"    {json.dumps(row, ensure_ascii=False)}," for row in rows),
        "]",
        "",
        "[widths]",
        *(f"{json.dumps(group, ensure_ascii=False)} = {width}" for width, group in sorted(widths.items())),
    ]
    folder.mkdir(parents=True, exist_ok=True)
    picture.save(folder / "kana.png", optimize=True)
    (folder / "kana.toml").write_text("\n".join(lines) + "\n", encoding="utf-8")
