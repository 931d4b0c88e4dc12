"""A chain of fonts, which is all that drawing and checking need of text."""

from __future__ import annotations

from typing import NamedTuple

from cavort.platform.backend import Color, Surface, graphics
from cavort.platform.render2d import font, glyphs
from cavort.platform.render2d.text_layout import shortened, wrapped


class TextPicture(NamedTuple):
    """An outline or a tall letter reaches outside its line, so the picture's corner is not the line's."""

    picture: Surface  # shared: copy it before changing it
    left: int
    top: int
    width: int  # of the line, as `measure` gives it


class FontChain:
    """Fonts in order. Each character comes from the first that has it, and the built-in font is the last.

    Texts are final here: `{key:jump}` and translations are filled in before. Widths are in the view's pixels.
    """

    def line_height(self, size: int = 1) -> int:
        return font.LINE_HEIGHT * size

    @property
    def row_offset(self) -> int:
        """Add it to the `y` of a line of the built-in font, as in a menu's row, to centre a line of ours."""
        return 0

    def measure(self, text: str, size: int = 1) -> int:
        """The width of the widest line, without an outline."""
        return font.measure(text, size)[0]

    def wrap(self, text: str, width: int, size: int = 1) -> tuple[str, ...]:
        """Lines no wider than `width`."""
        return wrapped(text, width // size)

    def shorten(self, text: str, width: int) -> str:
        """One line no wider than `width`, ending in dots if it was cut."""
        return shortened(text, width)

    def lacks(self, text: str) -> str:
        """The characters that no font of the chain has, each once."""
        return glyphs.lacks(text)

    def render(self, line: str, color: Color, size: int = 1, outline: Color | None = None) -> TextPicture:
        picture, rim = font.render(line, color, size, outline), size if outline else 0
        return TextPicture(picture, -rim, -rim, picture.width - 2 * rim)

    def draw(
        self,
        target: Surface,
        line: str,
        at: tuple[int, int],
        color: Color,
        align: float = 0.0,
        size: int = 1,
        outline: Color | None = None,
    ) -> None:
        """One line with its top at `at`. `align` is the share of its width that lies left of there."""
        picture, left, top, width = self.render(line, color, size, outline)
        graphics.blit(target, picture, (at[0] - int(width * align) + left, at[1] + top))
