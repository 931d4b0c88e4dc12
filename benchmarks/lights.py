"""What lights, a zoom and scaled sprites add to a 640x360 frame of the starter game's level."""

from __future__ import annotations

import shutil
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import cavort
from benchmarks.measuring import Row
from cavort.platform.render2d.painter import Painter
from cavort.project.templates import GAMES
from cavort.runtime.draw_list import compose

ROUNDS, FRAMES = 10, 20
SCREEN = """
machine screens uses screens:
    event won
    const colors = ["orange", "cyan", "pink", "green"]
    enter: level("meadow"); {enter}
    draw:
        draw_text("HUD", 4, 4)
        for i in range({count}): {draw}
"""
# Each moves, and flickers in size and strength, so no frame is like the last.
LIGHT = (
    "draw_light(110 + 140 * (i % 4) + 9 * sin(age / 7), 110 + 140 * (i // 4), {radius} + 6 * sin(age + i), "
    "colors[i % 4], 0.9 + 0.1 * sin(age / 3))"
)
SPRITE = 'draw_sprite("hero", 30 + 30 * (i % 20), 60 + 60 * (i // 20), scale_x=1.5 + 0.4 * sin(age / 9 + i))'
DARK = 'ambient("#203050")'
SCENES = {
    "plain": ("pass", 0, "pass"),
    "8 lights of radius 100": (DARK, 8, LIGHT.format(radius=100)),
    "8 lights of radius 200": (DARK, 8, LIGHT.format(radius=200)),
    "a zoom of 2": ("camera_zoom(2, 0)", 0, "pass"),
    "a zoom of 1.5": ("camera_zoom(1.5, 0)", 0, "pass"),
    "a zoom of 0.5": ("camera_zoom(0.5, 0)", 0, "pass"),
    "100 sprites of changing scale": ("pass", 100, SPRITE),
}


def _rival(folder: Path, enter: str, count: int, draw: str) -> Callable[[], float]:
    shutil.copytree(GAMES / "starter", folder)
    (folder / "game.toml").write_text('version = 1\nsize = [640, 360]\nfirst_screen = "screens"\n', "utf-8")
    (folder / "machines/screens.fsm").write_text(SCREEN.format(enter=enter, count=count, draw=draw), "utf-8")
    world = cavort.World()
    world.spawn(cavort.load(folder))
    painter = Painter(world.sim.assets)

    def frame() -> float:
        """In milliseconds of CPU time."""
        world.step()
        start = time.process_time()
        painter.paint(compose(world.sim), world.tick)
        return (time.process_time() - start) * 1000

    return frame


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        rivals = [_rival(Path(folder, str(number)), *each) for number, each in enumerate(SCENES.values())]
        rounds = [[mean(frame() for _ in range(FRAMES)) for frame in rivals] for _ in range(ROUNDS)]
    plain, *others = map(min, zip(*rounds, strict=True))
    yield Row("lights", "a plain 640x360 frame", plain, " ms")
    for name, spent in zip(list(SCENES)[1:], others, strict=True):
        limit = 3 if "lights" in name else None
        yield Row("lights", f"added by {name} ({spent / plain:.1f}x)", spent - plain, " ms", at_most=limit)
