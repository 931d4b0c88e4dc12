"""Makes the README's animated picture, of the platformer and the fighters: `python -m tools.showreel`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageOps

from cavort.formats.input_script.parser import Script, read_script
from cavort.kits.fight.tools.match_setup import open_match
from cavort.platform.backend import graphics
from cavort.project.loading import Game, open_game
from cavort.project.templates import GAMES
from cavort.session.renderer import Renderer
from cavort.session.session import Session

ROOT = Path(__file__).parents[1]
PICTURE = ROOT / "docs" / "images" / "showreel.gif"
CELL, GAP = (384, 216), 4
TICKS, TICKS_A_FRAME, MILLISECONDS = 300, 3, 50


def tested(folder: Path, test: str) -> tuple[Game, Script]:
    return open_game([folder]), read_script(folder / "tests" / f"{test}.inputs")


def film(game: Game, script: Script | None, start: int) -> Iterator[Image.Image]:
    session = Session(game, script)
    view = Renderer(session)
    for tick in range(start + TICKS):
        session.advance(session.next_input())
        if tick >= start and (tick - start) % TICKS_A_FRAME == 0:
            canvas = view.draw()
            picture = Image.frombytes("RGB", canvas.size, graphics.to_bytes(canvas, "RGB"))
            yield ImageOps.fit(picture, CELL, Image.Resampling.NEAREST)


def main() -> None:
    films = (
        film(*tested(GAMES / "platformer", "hills_fuse"), start=690),
        film(open_match("sable", "tor", None, (8, 8), True, None), None, start=240),
    )
    frames = []
    for pictures in zip(*films, strict=True):
        frames.append(frame := Image.new("RGB", (len(films) * (CELL[0] + GAP) - GAP, CELL[1])))
        for number, picture in enumerate(pictures):
            frame.paste(picture, (number * (CELL[0] + GAP), 0))
    # One palette for all, so that what stands still costs nothing.
    samples = Image.new("RGB", (frames[0].width, CELL[1] * len(frames[::5])))
    for number, frame in enumerate(frames[::5]):
        samples.paste(frame, (0, number * CELL[1]))
    palette = samples.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    first.save(PICTURE, save_all=True, append_images=rest, duration=MILLISECONDS, loop=0, optimize=True)


if __name__ == "__main__":
    main()
