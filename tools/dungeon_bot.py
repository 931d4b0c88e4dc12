"""Plays the dungeon example from the title to victory, and writes that as the game's test.

`python -m tools.dungeon_bot`. It walks from tile to tile of the plans, and strikes whatever comes near.
"""

from __future__ import annotations

import math
import sys
from collections import deque
from collections.abc import Callable
from pathlib import Path

import cavort
from artwork.dungeon import plans

GAME = Path(__file__).resolve().parent.parent / "examples" / "dungeon"
PLANS = {"cellar": plans.CELLAR.split(), "crypt": plans.CRYPT.split()}
OBSTACLES = "#tbIo*B"
TILE, REACH, PATIENCE = 16, 25, 2000
Spot = tuple[float, float]
Cell = tuple[int, int]


def middle(actor: cavort.Actor) -> Spot:
    """Of a box 8 pixels high."""
    return actor["x"], actor["y"] - 4


def cell_of(spot: Spot) -> Cell:
    return int(spot[0] // TILE), int(spot[1] // TILE)


def next_spot(rows: list[str], start: Spot, goal: Spot) -> Spot:
    """The middle of the next tile on the shortest way, or the goal once that is on the same tile."""
    last = cell_of(goal)
    onward, queue = {last: goal}, deque([last])
    while queue:
        x, y = queue.popleft()
        for i, j in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if (i, j) not in onward and rows[j][i] not in OBSTACLES:
                onward[i, j] = (x + 0.5) * TILE, (y + 0.5) * TILE
                queue.append((i, j))
    return onward.get(cell_of(start), goal)


class Bot:
    def __init__(self) -> None:
        self.world = cavort.World()
        self.screens = self.world.spawn(cavort.load(GAME))
        self.lines = ["# From the title to victory. Played by `python -m tools.dungeon_bot`."]
        self._held = ""

    def all(self, *machines: str) -> list[cavort.Actor]:
        return [actor for actor in self.world.actors if actor.machine.name in machines]

    def hold(self, keys: str, ticks: int = 1) -> None:
        if keys != self._held:
            self.lines.append(f"{self.world.tick:<5}{keys or '-'}")
        self._held = keys
        for _ in range(ticks):
            self.world.step(keys.split())

    def note(self, text: str) -> None:
        self.lines += ["", f"# {text}"]

    def expect(self, condition: str) -> None:
        self.lines.append(f"{self.world.tick - 1:<5}expect {condition}")

    def _strike(self, here: Spot) -> bool:
        near = [spot for spot in map(middle, self.all("slime", "skeleton")) if math.dist(here, spot) < REACH]
        if near:
            x, y = min(near, key=lambda spot: math.dist(here, spot))
            dx, dy = x - here[0], y - here[1]
            way = ("left", "right")[dx > 0] if abs(dx) > abs(dy) else ("up", "down")[dy > 0]
            self.tick_input(f"{way} attack")
            self.tick_input("", 14)
        return bool(near)

    def until(self, done: Callable[[], object], keys: Callable[[Spot], str]) -> None:
        deadline = self.world.tick + PATIENCE
        while not done():
            here = middle(self.all("hero")[0])
            if self.world.tick > deadline or not self.world["hearts"]:
                sys.exit(f"It gets no further than the tile {cell_of(here)} of the {self.world['storey']}.")
            if not self._strike(here):
                self.tick_input(keys(here), 3)

    def go(self, goal: Callable[[], Spot], done: Callable[[], object]) -> None:
        def keys(here: Spot) -> str:
            x, y = next_spot(PLANS[self.world["storey"]], here, goal())
            gaps = {"left": here[0] - x, "right": x - here[0], "up": here[1] - y, "down": y - here[1]}
            return " ".join(key for key, gap in gaps.items() if gap > 3)

        self.until(done, keys)

    def get(self, actor: cavort.Actor) -> None:
        """Go to it until it is gone: taken, or slain."""
        self.go(lambda: middle(actor), lambda: not actor.alive)

    def push_right(self, block: cavort.Actor, plate: cavort.Actor) -> None:
        behind = block["x"] - TILE, block["y"] - TILE / 2
        self.go(lambda: behind, lambda: math.dist(middle(self.all("hero")[0]), behind) < 5)
        self.until(lambda: plate.active("sunk"), lambda _: "right")


def through_the_cellar(bot: Bot) -> None:
    (second_key, first_key), (_, first_door) = bot.all("key"), bot.all("door")
    (block,), (plate,), (stairs,) = bot.all("block"), bot.all("plate"), bot.all("stairs")
    bot.note("The first key lies among the slimes.")
    bot.get(first_key)
    bot.expect("game.keys == 1")
    bot.note("It opens the first door.")
    bot.go(lambda: middle(first_door), lambda: first_door.active("open"))
    bot.expect("game.keys == 0")
    bot.note("The block on the plate opens the gate to the second key.")
    bot.push_right(block, plate)
    bot.expect("plate: active(sunk)")
    bot.get(second_key)
    bot.expect("game.keys == 1")
    bot.note("Through the second door, and down the stairs.")
    top_step = stairs["x"], stairs["y"] - 12
    bot.go(lambda: top_step, lambda: bot.screens.active("climbing"))
    bot.tick_input("", 25)
    bot.expect('game.storey == "crypt"')


def through_the_crypt(bot: Bot) -> None:
    bot.note("The gate opens when its four guards are dead.")
    for monster in reversed(bot.all("slime", "skeleton")):
        if monster.alive and monster["tags"] == "guard":
            bot.get(monster)
    bot.tick_input("", 35)
    bot.expect("guarded_gate: active(open)")
    bot.note("The last key, the last door, and the ember.")
    bot.get(bot.all("key")[0])
    bot.expect("game.keys == 1")
    bot.get(bot.all("ember")[0])
    bot.tick_input("", 45)
    bot.expect("screens: active(victory)")


def script() -> str:
    bot = Bot()
    bot.tick_input("", 5)
    bot.tick_input("confirm")
    bot.tick_input("", 4)
    through_the_cellar(bot)
    through_the_crypt(bot)
    bot.note("Playing again starts afresh.")
    bot.tick_input("confirm")
    bot.tick_input("", 4)
    bot.expect('game.storey == "cellar" and game.hearts == 5 and count(key) == 2')
    return "\n".join([*bot.lines, ""])


if __name__ == "__main__":
    (GAME / "tests" / "victory.inputs").write_text(script(), encoding="utf-8", newline="\n")
