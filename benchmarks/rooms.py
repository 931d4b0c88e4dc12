"""A walk through a world of rooms: the frames on which the room changes, and what the world's size costs."""

from __future__ import annotations

import json
import random
import shutil
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Row, fastest
from cavort.project.loading import open_game
from cavort.project.templates import GAMES
from cavort.session.renderer import Renderer
from cavort.session.session import Session

COLUMNS, ROWS, IN_A_ROW = 48, 28, 6
CHANGES, WALKS, TICKS = 5, 3, 600
MACHINES = """
machine main uses screens, rooms:
    enter: open_room("world/r0_0", travellers=hero, x=40, y=400, transition="{transition}")
machine hero uses platformer:
    enter: camera_follow(); play("walk")
    tick: vx = 4
machine beetle uses platformer:
    enter: vx = 0.5; play("walk")
    tick: vx = -0.5 * facing if wall else 0.5 * facing
"""


def _map(dice: random.Random) -> dict[str, object]:
    """Three layers of tiles that cover a third of it each, a floor, and ten enemies."""

    def layer(cells: list[int], kind: str) -> dict[str, object]:
        return {"type": "tilelayer", "class": kind, "width": COLUMNS, "height": ROWS, "data": cells}

    def scattered() -> list[int]:
        return [dice.randint(1, 16) * (dice.random() < 1 / 3) for _ in range(COLUMNS * ROWS)]

    beetles = [{"id": n, "class": "beetle", "x": 60 * n, "y": 400, "point": True} for n in range(1, 11)]
    layers = [layer(scattered(), "scenery") for _ in range(3)]
    layers += [layer([0] * COLUMNS * (ROWS - 3) + [1] * COLUMNS * 3, "solid")]
    tiles = {"tilewidth": 16, "tileheight": 16}
    tileset = {"firstgid": 1, "name": "tiles", "image": "../art/tiles.png", **tiles}
    objects = {"type": "objectgroup", "objects": beetles}
    return {"width": COLUMNS, "height": ROWS, **tiles, "tilesets": [tileset], "layers": [*layers, objects]}


def _game(folder: Path, rooms: int, transition: str) -> Path:
    shutil.copytree(GAMES / "starter/art", folder / "art")
    dice = random.Random(1)
    pattern = {"regexp": r"r(\d+)_(\d+)", "multiplierX": 16 * COLUMNS, "multiplierY": 16 * ROWS}
    files = {
        "game.toml": 'size = [640, 360]\nfirst_screen = "main"\n',
        "machines/main.fsm": MACHINES.format(transition=transition),
        "levels/world.world": json.dumps({"type": "world", "patterns": [pattern]}),
        **{f"levels/r{n % IN_A_ROW}_{n // IN_A_ROW}.tmj": json.dumps(_map(dice)) for n in range(rooms)},
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def _walk(folder: Path) -> list[tuple[float, bool]]:
    """Each frame's seconds of work, and whether it shows a change. Each room is new."""
    session = Session(open_game([folder]))
    renderer, frames, changes = Renderer(session), [], 0
    scene = session.world.sim.scenes.all[-1]
    while changes < CHANGES:
        before, start = scene.game_level, time.process_time()
        session.world.step()
        renderer.draw()
        renderer.preload()
        frames.append((time.process_time() - start, changed := scene.game_level is not before))
        changes += changed
    return frames[1:]  # the first is part of loading


def _slowest(folder: Path) -> tuple[float, float]:
    """In milliseconds: of the frames with a change, and of all. Each frame counts with its best time."""
    frames = [min(each) for each in zip(*(_walk(folder) for _ in range(WALKS)), strict=True)]
    return 1000 * max(seconds for seconds, changed in frames if changed), 1000 * max(frames)[0]


def _ticks(folder: Path) -> Callable[[], Callable[[], object]]:
    world = Session(open_game([folder])).world
    start = world.snapshot()

    def set_up() -> Callable[[], object]:
        world.restore(start)
        return lambda: [world.step() for _ in range(TICKS)]

    return set_up


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        for transition in ("cut", "slide", "fade"):
            change, worst = _slowest(small := _game(Path(scratch, transition), 12, transition))
            yield Row("rooms", f"the slowest first entry, with a {transition}", change, " ms", at_most=16.7)
            yield Row(
                "rooms", f"the slowest frame of that walk, with a {transition}", worst, " ms", at_most=16.7
            )
        large = _game(Path(scratch, "large"), 200, "fade")
        few, many = fastest(_ticks(small), _ticks(large))
        yield Row("rooms", "a tick among 200 rooms, compared with 12", many / few, at_most=1.05)
        start = time.process_time()
        open_game([large])
        yield Row("rooms", "loading 200 rooms", time.process_time() - start, " s")
        tracemalloc.start()
        game = open_game([large])
        held = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        yield Row("rooms", f"memory of {len(game.library.assets.world_map.rooms)} rooms", held / 2**20, " MB")
