"""A typewriter that reveals a page of dialogue, a letter on each frame."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from importlib.resources import files
from pathlib import Path

import pygame

from benchmarks.measuring import Row, fastest
from cavort.assets.fonts import GameFonts, OutlineFont
from cavort.platform.render2d.painter import Painter
from cavort.runtime.camera import Camera
from cavort.runtime.draw_commands import Paint, Text
from cavort.runtime.library import Assets

PAGE = " ".join(f"The keeper of gate {n} has lost his key, and will let nobody by." for n in range(7))
WIDTH, WHITE = 300, (255, 255, 255, 255)
FONT = Path(str(files("pygame") / "freesansbold.ttf"))


def measure() -> Iterator[Row]:
    def ours(fonts: GameFonts) -> Callable[[], object]:
        painter, camera = Painter(Assets(fonts=fonts)), Camera()
        shapes = (Text(PAGE, 8, 8, WHITE, 0, 1, None, WIDTH, "", n / len(PAGE)) for n in range(len(PAGE)))
        frames = [[Paint(each, camera)] for each in shapes]
        return lambda: [painter.paint(each, 0) for each in frames]

    def by_hand() -> Callable[[], object]:
        pygame.font.init()
        font, canvas = pygame.font.Font(FONT, 12), pygame.Surface((320, 180), 0, 32)

        def frame(count: int) -> None:
            canvas.fill("black")
            canvas.blit(font.render(PAGE[:count], False, WHITE, wraplength=WIDTH), (8, 8))

        return lambda: [frame(count) for count in range(len(PAGE))]

    outline = GameFonts({"a": OutlineFont(FONT, FONT.read_bytes())}, ("a",))
    typed, theirs = fastest(lambda: ours(outline), by_hand)
    yield Row(
        "text",
        f"a frame of a typewriter, {len(PAGE)} letters of a TTF",
        typed / len(PAGE) * 1000,
        " ms",
        at_most=1,
    )
    yield Row("text", "against SDL_ttf rendering the visible text anew", typed / theirs)
