"""What kept variables add to opening a level, and what full slots add to a snapshot."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import cavort
from benchmarks.measuring import Row, fastest
from cavort.project.loading import open_game

OBJECTS, OPENINGS, SNAPSHOTS = 1000, 10, 50
GAME = """
machine main uses screens:
    input again, save
    tick:
        if again: level("cellar")
        if save: save_slot(1); save_slot(2); save_slot(3)
machine chest:
    var x = 0, y = 0
    {} opened = false
    enter: opened = x % 10 == 0
"""


def cellar(declaration: str) -> cavort.World:
    """One chest in ten has been opened."""
    objects = "".join(f'<object id="{n + 1}" class="chest" x="{n}" y="8"/>' for n in range(OBJECTS))
    size = 'orientation="orthogonal" width="128" height="8" tilewidth="8" tileheight="8"'
    files = {
        "game.toml": 'first_screen = "main"',
        "machines/main.fsm": GAME.format(declaration),
        "levels/cellar.tmx": f"<map {size}><objectgroup>{objects}</objectgroup></map>",
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_text(text, encoding="utf-8")
        world = cavort.World()
        world.spawn(open_game([Path(folder)]).first)
    world.step({"again"})
    world.step({"again"})
    return world


def opening(world: cavort.World) -> Callable[[], Callable[[], object]]:
    return lambda: lambda: [world.step({"again"}) for _ in range(OPENINGS)]


def snapshots(world: cavort.World) -> Callable[[], Callable[[], object]]:
    return lambda: lambda: [world.snapshot().tick for _ in range(SNAPSHOTS)]


def measure() -> Iterator[Row]:
    plain, kept = fastest(opening(cellar("var")), opening(cellar("kept var")))
    detail = f"{kept / OPENINGS * 1e3:.1f} and {plain / OPENINGS * 1e3:.1f} ms"
    yield Row("opening 1,000 objects again, kept / plain", detail, kept / plain)
    saved = cellar("kept var")
    saved.step({"save"})
    empty, full = fastest(snapshots(cellar("kept var")), snapshots(saved))
    detail = f"{full / SNAPSHOTS * 1e6:.0f} and {empty / SNAPSHOTS * 1e6:.0f} µs"
    yield Row("a snapshot with three slots / none", detail, full / empty, at_most=1.1)
