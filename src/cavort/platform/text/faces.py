"""One font of a chain, and the built-in font as one."""

from __future__ import annotations

from typing import Protocol

from cavort.platform.backend import Ink, Run
from cavort.platform.render2d import font, glyphs
from cavort.platform.text.bidi import MIRRORED
from cavort.platform.text.clusters import clusters
from cavort.platform.text.ink import enlarged


class Face(Protocol):
    """`size` is a whole multiple, and the other numbers are pixels at size 1."""

    ascent: int  # from a line's top to its baseline
    descent: int  # and from there to the next line
    line_height: int | None  # if its author has set one
    gap: int  # after a run, if the widths of its glyphs include none

    def has(self, letters: str) -> bool:
        """Whether it can show these, which are a character and perhaps its marks."""

    def measure(self, run: Run, size: int) -> int: ...

    def render(self, run: Run, size: int) -> Ink: ...


def left_to_right(run: Run) -> list[str]:
    """The clusters of a run, for a font that does no shaping."""
    return clusters(run.text.translate(MIRRORED))[::-1] if run.right_to_left else clusters(run.text)


class BuiltInFace:
    ascent, descent, gap = glyphs.BASELINE, glyphs.HEIGHT - glyphs.BASELINE, 1
    line_height: int | None = None

    def has(self, letters: str) -> bool:
        return not glyphs.lacks(letters)

    def measure(self, run: Run, size: int) -> int:
        return font.measure(run.text)[0] * size

    def render(self, run: Run, size: int) -> Ink:
        shapes = glyphs.glyphs_of("".join(left_to_right(run)))
        rows = [b"\0".join(parts) for parts in zip(*shapes, strict=True)] or [b""]
        return enlarged(
            Ink(b"".join(rows).replace(b"\1", b"\xff"), len(rows[0]), len(rows), self.ascent), size
        )


BUILT_IN_FACE = BuiltInFace()
