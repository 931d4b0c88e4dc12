"""Fifty hunters that find their way across platforms, against fifty that go straight at their target."""

from __future__ import annotations

import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import cavort
from benchmarks.measuring import Row, fastest
from cavort.kits.steering.platforms.graph import graph_of
from cavort.project.loading import open_game

HUNTERS, TICKS = 50, 360
GAME = """
machine main uses screens:
    enter: level("tower")
machine quarry:
    const perches = {perches}
    var x = 0, y = 0, turn = 0
    tick:
        if age % 120 == 0: turn += 1
        x = perches[turn % len(perches)][0]; y = perches[turn % len(perches)][1]
machine rat uses platformer, steering:
    const width = 12, height = 10, jump_height = 54, touches = "quarry"
    tick: {action}
"""
HUNT, CHASE = 'hunt(nearest("quarry"), 1.3, jump=true)', 'chase(nearest("quarry"), 1.3)'


def tower(columns: int, rows: int, action: str) -> Callable[[], cavort.World]:
    """It has a ledge or a one-way platform in about every 9 by 3 tiles."""
    dice, ground, perches = Random(1), [("solid", 0, rows * 16 - 16, columns * 16)], []
    for row in range(4, rows - 2, 3):
        for column in range(0, columns - 8, 9):
            x, width = (column + dice.randrange(3)) * 16, dice.randint(3, 6) * 16
            ground.append((dice.choice(("solid", "one_way")), x, row * 16, width))
            perches.append([x + 24, row * 16])
    objects = [f'class="{kind}" x="{x}" y="{y}" width="{width}" height="16"' for kind, x, y, width in ground]
    objects += [f'class="rat" x="{x}" y="{y}"' for x, y in dice.choices(perches, k=HUNTERS)]
    listed = "".join(f'<object id="{n + 1}" {each}/>' for n, each in enumerate(['class="quarry"', *objects]))
    size = f'orientation="orthogonal" width="{columns}" height="{rows}" tilewidth="16" tileheight="16"'
    files = {
        "game.toml": 'first_screen = "main"',
        "machines/main.fsm": GAME.format(perches=dice.choices(perches, k=5), action=action),
        "levels/tower.tmx": f"<map {size}><objectgroup>{listed}</objectgroup></map>",
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_text(text, encoding="utf-8")
        first = open_game([Path(folder)]).first

    def begin() -> cavort.World:
        graph_of.cache_clear()
        world = cavort.World()
        world.spawn(first)
        return world

    return begin


def playing(begin: Callable[[], cavort.World]) -> Callable[[], Callable[[], object]]:
    def set_up() -> Callable[[], object]:
        world = begin()
        return lambda: [world.step() for _ in range(TICKS)]

    return set_up


def slowest_tick(begin: Callable[[], cavort.World]) -> float:
    """Each tick counts with its better of two runs, both of which start with no graph."""
    best = [float("inf")] * TICKS
    for _ in range(2):
        world = begin()
        for tick in range(TICKS):
            start = time.perf_counter()
            world.step()
            best[tick] = min(best[tick], time.perf_counter() - start)
    return max(best)


def measure() -> Iterator[Row]:
    for columns, rows in (48, 28), (192, 112):
        hunters, size = tower(columns, rows, HUNT), f"{columns}x{rows} tiles"
        hunting, chasing = fastest(playing(hunters), playing(tower(columns, rows, CHASE)), rounds=2)
        detail = f"{hunting / TICKS * 1e3:.2f} and {chasing / TICKS * 1e3:.2f} ms a tick"
        yield Row(f"50 hunters / 50 chasers, {size}", detail, hunting / chasing)
        yield Row(
            f"their slowest tick, {size}", "from no graph", slowest_tick(hunters) * 1e3, " ms", at_most=16
        )
