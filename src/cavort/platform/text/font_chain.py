"""A chain of fonts, which is all that drawing and checking need of text."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from cavort.base.text_direction import directed, is_right_to_left
from cavort.platform.backend import Color, Ink, Run, Surface, graphics
from cavort.platform.cache import sized_cache
from cavort.platform.render2d import font, glyphs
from cavort.platform.text import bidi
from cavort.platform.text.clusters import JOINER, NON_JOINER, clusters, tidied, visible
from cavort.platform.text.faces import BUILT_IN_FACE, Face
from cavort.platform.text.ink import joined, painted
from cavort.platform.text.line_breaks import broken, fitting
from cavort.platform.text.writing_systems import JOINING, script_of

_ELLIPSIS = "..."
# A line is enlarged no further than to this height, so that its picture has a bound.
MAX_LINE_HEIGHT = 1024


class TextPicture(NamedTuple):
    """An outline or a tall letter reaches outside its line, so the picture's corner is not the line's."""

    picture: Surface  # shared: copy it before changing it
    left: int
    top: int
    width: int  # of the line, as `measure` gives it


class _Piece(NamedTuple):
    """A stretch of a line in one font, direction and script."""

    face: Face
    run: Run
    letters: tuple[str, ...]
    first: int  # how many letters are read before it
    left: int = 0
    width: int = 0


class FontChain:
    """Fonts in order. Each character comes from the first that has it, and the built-in font is the last.

    Texts are final here: `{key:jump}` and translations are filled in before. Widths are in the view's pixels.
    """

    def __init__(self, faces: Sequence[Face] = (), fallbacks: Sequence[Face] = ()) -> None:
        """A line has room for all the `faces`, and grows for one of the `fallbacks` where that is used."""
        own = faces or [BUILT_IN_FACE]
        self._faces = list(dict.fromkeys([*own, *fallbacks, BUILT_IN_FACE]))
        self._ascent = max(each.ascent for each in own)
        self._descent = max(each.descent for each in own)
        self._set_height = own[0].line_height
        self._largest = max(MAX_LINE_HEIGHT // max(each.ascent + each.descent for each in self._faces), 1)
        self._pictures = sized_cache(font.MAX_CACHED_PIXELS, _cost)
        self._choose = lru_cache(maxsize=8192)(self._choice)
        self._pieces = lru_cache(maxsize=256)(self._laid_out)
        self._wrapped = lru_cache(maxsize=256)(self._wrap)
        self._shortened = lru_cache(maxsize=256)(self._shorten)
        self._summary = lru_cache(maxsize=1024)(self._summarize)

    def line_height(self, size: int = 1, text: str = "") -> int:
        """From one line to the next. The `text` may need more, for a taller font that it falls back to."""
        if len(self._faces) == 1:
            return font.LINE_HEIGHT * size
        used = self._summary(text)[0]
        ascent = max([self._ascent, *(each.ascent for each in used)])
        descent = max([self._descent, *(each.descent for each in used)])
        return (self._set_height or ascent + descent) * min(size, self._largest)

    @property
    def row_offset(self) -> int:
        """Add it to the `y` of a line of the built-in font, as in a menu's row, to centre a line of ours."""
        spare = font.LINE_HEIGHT - self._ascent - self._descent
        on_its_baseline = BUILT_IN_FACE.ascent - self._ascent
        return (
            on_its_baseline if on_its_baseline >= 0 and spare >= 0 else max((spare + 1) // 2, on_its_baseline)
        )

    def measure(self, text: str, size: int = 1) -> int:
        """The width of the widest line, without an outline."""
        if self.is_built_in(text):
            return font.measure(text, size)[0]
        return max(_width(self._pieces(line, size)) for line in text.split("\n"))

    def wrap(self, text: str, width: int, size: int = 1) -> tuple[str, ...]:
        """Lines no wider than `width`."""
        return self._wrapped(text, width, size)

    def shorten(self, text: str, width: int) -> str:
        """One line no wider than `width`, ending in dots if it was cut."""
        return self._shortened(text, width)

    def lacks(self, text: str) -> str:
        """The characters that no font of the chain has, each once."""
        letters = dict.fromkeys(clusters(tidied(text).replace("\n", " ")))
        return "".join(dict.fromkeys("".join(self._choose(each)[2] for each in letters)))

    def is_built_in(self, text: str) -> bool:
        """Whether it looks as in a game without fonts."""
        if self._faces[0] is not BUILT_IN_FACE:
            return False
        return len(self._faces) == 1 or (
            self._ascent == BUILT_IN_FACE.ascent
            and all(each is BUILT_IN_FACE for each in self._summary(text)[0])
        )

    def render(
        self, line: str, color: Color, size: int = 1, outline: Color | None = None, shown: int | None = None
    ) -> TextPicture:
        """With `shown`, only so many of its letters are drawn, each where it stands in the whole line."""
        key = line, color, size, outline, shown
        try:
            return self._pictures[key]
        except KeyError:
            rendered = self._pictures[key] = self._render(*key)
            return rendered

    def draw(
        self,
        target: Surface,
        line: str,
        at: tuple[int, int],
        color: Color,
        align: float = 0.0,
        size: int = 1,
        outline: Color | None = None,
        shown: int | None = None,
    ) -> None:
        """One line with its top at `at`. `align` is the share of its width that lies left of there."""
        if shown is None and len(self._faces) == 1:  # the common case, with one cache in place of two
            picture, rim = font.render(line, color, size, outline), size if outline else 0
            left, top, width = -rim, -rim, picture.width - 2 * rim
        else:
            picture, left, top, width = self.render(line, color, size, outline, shown)
        graphics.blit(target, picture, (at[0] - int(width * align) + left, at[1] + top))

    def revealed(self, lines: Sequence[str], share: float) -> Iterator[tuple[str, int | None]]:
        """The lines that show when a share of all their letters does, each with its `shown`."""
        counts = [self._summary(line)[1] for line in lines]
        # The nudge makes `n / total` show n letters, however that was rounded.
        left = int(sum(counts) * share + 1e-6)
        for line, count in zip(lines, counts, strict=True):
            if left <= 0:
                return
            yield line, left if left < count else None
            left -= count

    def _wrap(self, text: str, width: int, size: int) -> tuple[str, ...]:
        def measure(line: str) -> int:
            if len(self._faces) == 1:
                return font.measure(line)[0] * size
            return _width(self._laid_out(line, size))

        lines: list[str] = []
        for paragraph in text[: font.MAX_SIDE].split("\n"):
            backwards = is_right_to_left(paragraph)
            # A line that starts with a word of the other direction must still run as its paragraph does.
            lines += (directed(line, backwards) for line in broken(paragraph, width, measure))
        return tuple(lines)

    def _shorten(self, text: str, width: int) -> str:
        text = text[: font.MAX_SIDE].replace("\n", " ")
        if self.measure(text) <= width:
            return text
        letters = clusters(text)
        count = fitting(letters, width, lambda start: self.measure(start + _ELLIPSIS))
        return "".join(letters[:count]).rstrip() + _ELLIPSIS

    def _choice(self, cluster: str) -> tuple[Face, str, str]:
        """The font for a cluster, the characters to ask of it, and those that go missing."""
        needed = visible(cluster)
        if not needed:
            return self._faces[0], "", ""
        joiner = cluster[-1] if cluster[-1] in (JOINER, NON_JOINER) else ""
        if needed[0].isspace() and not any(each.has(needed[0]) for each in self._faces[:-1]):
            needed = " " + needed[1:]
        # Where a whole cluster is one glyph, as some emoji are, the joiners inside it must reach the font.
        whole = (
            cluster if JOINER in cluster[:-1] and cluster.replace(JOINER, "") == needed else needed + joiner
        )
        # The built-in font drops marks that it lacks, so any font that has them all comes before it.
        marked = len(needed) > 1
        for face in sorted(self._faces, key=lambda each: marked and each is BUILT_IN_FACE):
            if face.has(needed) and not (marked and face is BUILT_IN_FACE):
                return face, whole, ""
        face = next((each for each in self._faces if each.has(needed[0])), BUILT_IN_FACE)
        if face is BUILT_IN_FACE:
            return face, needed, glyphs.lacks(needed)
        lacking = "".join(each for each in needed if not face.has(each))
        return face, "".join(each for each in needed if each not in lacking), lacking

    def _summarize(self, text: str) -> tuple[tuple[Face, ...], int]:
        """The fonts that it uses, and how many letters it has."""
        choices = [self._choose(each) for each in clusters(tidied(text[: font.MAX_SIDE]))]
        faces = [face for face, letter, _ in choices if letter]
        return tuple(dict.fromkeys(faces)), len(faces)

    def _laid_out(self, line: str, size: int) -> list[_Piece]:
        """From left to right."""
        size = min(size, self._largest)
        letters = clusters(tidied(line[: font.MAX_SIDE]))
        styled = [
            (face, level, script_of(letter[0]), letter)
            for (face, letter, _), level in zip(map(self._choose, letters), bidi.levels(letters), strict=True)
            if letter
        ]
        pieces, levels, first = [], [], 0
        for (face, level, script), group in groupby(styled, lambda each: each[:3]):
            own = tuple(each[3] for each in group)
            pieces.append(_Piece(face, Run("".join(own), bool(level % 2), script), own, first))
            levels.append(level)
            first += len(own)
        placed, left = [], 0
        for piece in bidi.reordered(pieces, levels) if any(levels) else pieces:
            placed.append(piece._replace(left=left, width=piece.face.measure(piece.run, size)))
            left += placed[-1].width + piece.face.gap * size
        return placed

    def _render(
        self, line: str, color: Color, size: int, outline: Color | None, shown: int | None
    ) -> TextPicture:
        if self.is_built_in(line):
            rim, start = size if outline else 0, line
            if shown is not None:
                start = "".join([each for each in clusters(tidied(line)) if visible(each)][:shown])
            return TextPicture(
                font.render(start, color, size, outline), -rim, -rim, font.measure(line, size)[0]
            )
        size = min(size, self._largest)
        pieces, rim = self._pieces(line, size), size if outline else 0
        width = _width(pieces)
        inks = (_ink_of(each, size, shown) for each in pieces if each.left < font.MAX_SIDE)
        ink = joined(filter(None, inks), min(width, font.MAX_SIDE))
        picture = painted(ink, color, outline, rim)
        return TextPicture(picture, -rim, self._ascent * size - ink.baseline - rim, width)


def _ink_of(piece: _Piece, size: int, shown: int | None) -> tuple[int, Ink] | None:
    """As much of it as shows, with its left edge."""
    face, run, letters, first, left, width = piece
    count = len(letters) if shown is None else min(shown - first, len(letters))
    if left + width > font.MAX_SIDE:
        fit = fitting(letters, font.MAX_SIDE, lambda start: face.measure(run._replace(text=start), size))
        count, width = min(count, fit), font.MAX_SIDE - left
    if count <= 0:
        return None
    if count < len(letters):
        # An Arabic letter has its form from the next, and must not change when that appears.
        joins = run.script in JOINING and unicodedata.category(letters[count][0]) in ("Lo", "Lm")
        joins = joins and letters[count][0] != "ء"
        run = run._replace(text="".join(letters[:count]) + JOINER * joins)
    ink = face.render(run, size)
    return left + (width - ink.width if run.right_to_left else 0), ink


def _width(pieces: list[_Piece]) -> int:
    return pieces[-1].left + pieces[-1].width if pieces else 0


def _cost(rendered: TextPicture) -> int:
    return font.cache_cost(rendered.picture)


# For the tools, which look the same whatever the game.
BUILT_IN = FontChain()
