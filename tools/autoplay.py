"""Finds a way through a level of the platformer demo, and writes it as the game's test.

`python -m tools.autoplay LEVEL HERO`. It tries moves from the most promising place reached so far, going
back by snapshots, and so also shows that a level can be finished without losing a life.
"""

from __future__ import annotations

import heapq
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from itertools import count

import cavort
from artwork.platformer.levels import NAMES
from cavort.project.templates import GAMES

GAME = GAMES / "platformer"
MAX_MOVES = 30_000
Keys = list[str]  # what is held on each tick
# Through the splash, the title and the choice of hero. The level opens at the end.
INTRO = ["", "confirm", "", "menu_down", "", "confirm", "", "", "", "confirm", "", ""]


@dataclass(frozen=True)
class Node:
    saved: cavort.Snapshot
    keys: Keys
    parent: Node | None
    passed: int  # cells of the route


def moves(hero: cavort.Actor) -> Iterator[tuple[Keys, str]]:
    """Each is a start, and what to hold after it until the hero is at rest again."""
    for way in ("right", "left"):
        yield [way] * 10, way
        for rise, drift in ((26, way), (8, way), (26, "")):
            yield [way, *[f"{way} jump"] * rise], drift
        yield ["", *["jump"] * 14, *[f"{way} jump"] * 12], way
        if hero["floor"] and hero["wall_actor"]:
            special = [*["attack"] * 72, ""] if hero.machine.name == "volt" else ["special", *[""] * 30]
            yield [way, *special], ""
            yield [way, "attack", *[""] * 16], ""
    if hero.machine.name == "volt" and hero["floor"]:
        yield ["special", *[""] * 22], ""
    if hero["ladder"] or hero["ladder_below"]:
        yield ["up"] * 16, ""
        yield ["down"] * 16, ""
    if hero["thin_floor"]:
        yield ["down", "down jump"], ""
    yield [""] * 24, ""


def at_rest(hero: cavort.Actor) -> bool:
    return hero["floor"] or hero.active("climbing") or hero.active("wall_sliding")


def tactics(hero: cavort.Actor, baron: cavort.Actor) -> list[Keys]:
    """Moves against the Baron, the boldest first: close in, strike while he is stunned, and else dodge."""
    toward, away = ("right", "left") if baron["x"] > hero["x"] else ("left", "right")
    gap, volt = abs(baron["x"] - hero["x"]), hero.machine.name == "volt"
    wait, advance, retreat = [""] * 16, [toward] * 10, [away] * 20
    if baron.active("stunned"):
        boldest = advance if gap > (130 if volt else 38) else [toward, "attack", *[""] * (14 if volt else 20)]
    else:
        boldest = advance if gap > 110 else wait
    leaps = [[way, *[f"{way} jump"] * 26, *[way] * 20] for way in ("", away, toward)]
    return [boldest, *leaps, retreat, [away] * 50, [toward] * 40]


def fight(world: cavort.World, screens: cavort.Actor) -> Keys:
    """Beats the Baron unhurt, going back a move whenever one leads only to harm."""
    hero, life = world["player"], world["life"]
    baron = next(actor for actor in world.actors if actor.machine.name == "baron")
    trail: list[tuple[cavort.Snapshot, Keys, list[Keys]]] = [(world.snapshot(), [], tactics(hero, baron))]
    for _ in range(MAX_MOVES):
        while trail and not trail[-1][2]:
            trail.pop()
        if not trail:
            break
        saved, before, untried = trail[-1]
        world.restore(saved)
        keys = untried.pop(0)
        for done, held in enumerate(keys, 1):
            world.step(held.split())
            if screens.active("results"):
                return before + keys[:done]
            if world["life"] < life:
                break
        else:
            trail.append((world.snapshot(), before + keys, tactics(hero, baron)))
    sys.exit("No way was found to beat the Baron unhurt.")


def search(level: str, name: str) -> Keys:
    route = [
        (16 * column + 8, 16 * row + 16)
        for column, row in import_module(f"artwork.platformer.levels.{level}").ROUTE
    ]
    world = cavort.World()
    screens = world.spawn(cavort.load(GAME))
    world["reached"] = NAMES.index(level) + 1
    intro = [key for key in INTRO if key != "menu_down" or level != NAMES[0]]
    intro[-4] = "menu_right" if name == "volt" else ""
    for held in intro:
        world.step(held.split())
    hero, order, visits = world["player"], count(), Counter[tuple[float, ...]]()
    frontier = [(0.0, next(order), Node(world.snapshot(), intro, None, 0))]
    furthest = 0
    while frontier and (tried := next(order)) < MAX_MOVES:
        node = heapq.heappop(frontier)[2]
        world.restore(node.saved)
        for start, drift in list(moves(hero)):
            world.restore(node.saved)
            keys: Keys = []
            passed = node.passed
            while len(keys) < len(start) or (not at_rest(hero) and len(keys) < 200):
                keys.append(start[len(keys)] if len(keys) < len(start) else drift)
                world.step(keys[-1].split())
                while (
                    passed < len(route) - 1
                    and abs(hero["x"] - route[passed][0]) + abs(hero["y"] - route[passed][1]) < 24
                ):
                    passed += 1
                if world["boss_share"]:
                    keys += fight(world, screens)
                if screens.active("results"):
                    return [key for each in _ancestry(node) for key in each.keys] + keys
                if world["life"] == 0:
                    break
            if world["life"] > 0:
                furthest = max(furthest, passed)
                place = (passed, hero["x"] // 12, hero["y"] // 12)
                visits[place] += 1
                distance = abs(hero["x"] - route[passed][0]) + abs(hero["y"] - route[passed][1])
                cost = distance - 1500 * passed + 25 * visits[place] ** 1.5 - 220 * world["life"]
                cost -= 4000 * hero.active("cheering")
                heapq.heappush(frontier, (cost, next(order), Node(world.snapshot(), keys, node, passed)))
    sys.exit(
        f"After {tried:,} moves, no way was found to cell {furthest} of the route, at {route[furthest]}."
    )


def _ancestry(node: Node | None) -> list[Node]:
    nodes = []
    while node:
        nodes.append(node)
        node = node.parent
    return nodes[::-1]


def script(level: str, name: str, keys: Keys) -> str:
    lines = [
        f"# {name.title()} finishes the level `{level}`. Found by `python -m tools.autoplay {level} {name}`."
    ]
    lines.append(f"set game.reached = {NAMES.index(level) + 1}")
    lines += [
        f"{tick} {held or '-'}" for tick, held in enumerate(keys) if tick == 0 or held != keys[tick - 1]
    ]
    done = f'active(results) and game.level == {NAMES.index(level) + 1} and game.hero == "{name.title()}"'
    end = len(keys)
    lines += [f"{end} -", f"{end} expect screens: {done} and game.lives >= 3"]
    if level == NAMES[-1]:
        lines += [f"{end + 60} confirm", f"{end + 61} -", f"{end + 120} expect screens: active(ending)"]
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in NAMES or sys.argv[2] not in ("fuse", "volt"):
        sys.exit(f"usage: python -m tools.autoplay {'|'.join(NAMES)} fuse|volt")
    found = search(*sys.argv[1:])
    (GAME / "tests" / f"{'_'.join(sys.argv[1:])}.inputs").write_text(
        script(sys.argv[1], sys.argv[2], found), encoding="utf-8"
    )
    print(f"Finished in {len(found):,} ticks.")
