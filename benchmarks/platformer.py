"""500 actors that walk, hop, collide and animate on a scrolling level: whole frames, and against arcade."""

from __future__ import annotations

import json
import random
import statistics
import subprocess
import sys
import time
from array import array
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import cavort
from benchmarks.measuring import Row
from cavort.assets.level import TILE_MASK, Level, ObjectLayer, TileLayer
from cavort.assets.transforms import cell_transform
from cavort.kits.collision.shapes import collision_outlines
from cavort.platform.render2d.painter import Painter
from cavort.project.loading import vocabulary
from cavort.project.machine_files import read_program
from cavort.project.templates import GAMES
from cavort.runtime.draw_list import compose
from cavort.runtime.library import Assets, GameLevel, Library, SpawnPoint

ACTORS, FRAMES, VIEW = 500, 1200, (640, 360)
PEN = 41  # columns of the demo's first level that hold the crowd: flat ground, steps and slopes
ARCADE = "arcade==3.3.3"
DEMO = cavort.load(GAMES / "platformer").library.assets


def scene(copies: int) -> GameLevel:
    """The demo's first level, so many times side by side. Each further copy has a sleeping crowd."""
    level = DEMO.game_levels["hills"].level
    wall = next(key for key, tile in level.tiles.items() if tile.kind == "solid" and not tile.shapes)

    def widened(layer: TileLayer) -> TileLayer:
        cells = array("I")
        for start in range(0, len(layer.cells), level.columns):
            row = layer.cells[start : start + level.columns]
            if layer.name == "ground":
                row[PEN] = wall
            cells += row * copies
        return replace(layer, cells=cells)

    kept = (layer for layer in level.layers if not isinstance(layer, ObjectLayer))
    layers = tuple(widened(layer) if isinstance(layer, TileLayer) else layer for layer in kept)
    cast = [SpawnPoint("hero", "hero", {"x": 320.0, "y": 310.0}, {})]
    for copy in range(copies):
        dice = random.Random(1)
        for _ in range(ACTORS):
            place = {"x": copy * level.width + dice.uniform(16, PEN * 16 - 16), "y": dice.uniform(150, 240)}
            habits = {
                "speed": dice.uniform(0.5, 1.5),
                "rest": dice.uniform(30, 200),
                "way": dice.choice((-1.0, 1.0)),
            }
            cast.append(SpawnPoint(str(len(cast)), "walker", {**place, **habits, "sleeps": copy > 0}, {}))
    return GameLevel("scene", replace(level, columns=level.columns * copies, layers=layers), tuple(cast))


class Run:
    def __init__(self, game_level: GameLevel) -> None:
        assets = Assets(VIEW, sheets=DEMO.sheets, game_levels={"scene": game_level})
        library = Library(read_program([Path(__file__).with_suffix(".fsm")], vocabulary()), assets)
        self.world, self._painter = cavort.World(), Painter(assets)
        self.world.spawn(library.machines["main"])
        self.steps: list[float] = []
        self.frames: list[float] = []

    def frame(self) -> None:
        start = time.perf_counter()
        self.world.step()
        stepped = time.perf_counter()
        self._painter.paint(compose(self.world.sim), self.world.tick)
        if self.world.tick > 60:  # by then all have landed, and the pictures are loaded
            self.steps.append(stepped - start)
            self.frames.append(time.perf_counter() - start)


def shapes(level: Level) -> Iterator[list[tuple[float, float]]]:
    ground = next(layer for layer in level.layers if isinstance(layer, TileLayer) and layer.name == "ground")
    for index, cell in enumerate(ground.cells):
        if cell and (tile := level.tiles[cell & TILE_MASK]).kind == "solid":
            row, column = divmod(index, level.columns)
            yield from (
                list(each.moved(16 * column, 16 * row).points)
                for each in collision_outlines(tile, "", cell_transform(tile, cell, 16))
            )


def arcade_step(game_level: GameLevel) -> float:
    """arcade needs an older Pillow than ours, so it is installed aside and runs in a process of its own."""
    home = Path(sys.prefix) / "peers" / "arcade"
    if not (home / "arcade").is_dir():
        subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--target", home, ARCADE], check=True)
    walkers = [dict(each.values) for each in game_level.spawn_points[1:]]
    task = json.dumps({"home": str(home), "walls": list(shapes(game_level.level)), "walkers": walkers})
    peer = [sys.executable, "-I", "-S", Path(__file__).with_name("platformer_arcade.py")]
    return float(
        subprocess.run(peer, input=task, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    )


def measure() -> Iterator[Row]:
    game_level = scene(1)
    small, large = Run(game_level), Run(scene(10))
    for _ in range(FRAMES // 100):
        for run in (small, large):
            for _ in range(100):
                run.frame()
    walkers = [actor for actor in small.world.actors if actor.machine.name == "walker"]
    assert sum(not each.inactive and each["y"] <= 320 for each in walkers) == ACTORS, (
        "all must be awake and in the level"
    )
    assert any(each["bumps"] for each in walkers)
    frame, step = statistics.median(small.frames), statistics.median(small.steps)
    worst = statistics.quantiles(small.frames, n=100)[-1]
    detail = f"median {frame * 1e3:.1f} ms, of it the tick {step * 1e3:.1f}"
    yield Row("500 actors drawn, 99th percentile", detail, worst * 1e3, " ms", at_most=16.7)
    yield Row(
        "a level ten times larger / this",
        "median frames",
        statistics.median(large.frames) / frame,
        at_most=1.1,
    )
    theirs = arcade_step(game_level)
    yield Row(
        "arcade's physics / our whole tick", f"{theirs * 1e3:.1f} ms a tick", theirs / step, at_least=20
    )
