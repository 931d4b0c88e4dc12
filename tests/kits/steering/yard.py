"""Actors that do what a test tells them, on open ground or in a level made from text."""

import textwrap

import cavort
from cavort.language.build import build_program
from cavort.project.loading import vocabulary
from cavort.project.templates import GAMES
from cavort.runtime.library import Assets, GameLevel, Library, SpawnPoint
from tests.kits.platformer.arena import level_of

CREATURE = (GAMES / "patrol" / "machines" / "creature.fsm").read_text(encoding="utf-8")
PROPS = """
machine main uses screens:
    enter: level("yard")
machine mark:
    var x = 0, y = 0, tags = ""
machine crate:
    var x = 0, y = 0, width = 20, height = 20, solid = true
"""


def yard(text, *cast, plan=None, objects=(), seed=0):
    """The world and its cast, each given as a machine's name, x, y and perhaps more values."""
    library = Library(build_program(PROPS + textwrap.dedent(text), "yard.fsm", vocabulary()), Assets())
    world = cavort.World(seed)
    cast = [(name, {"x": float(x), "y": float(y), **dict(*more)}) for name, x, y, *more in cast]
    if plan is None:
        return world, *(world.spawn(library.machines[name], **values) for name, values in cast)
    placed = tuple(SpawnPoint(str(n), name, values, {}) for n, (name, values) in enumerate(cast))
    library.assets.game_levels["yard"] = GameLevel("yard", level_of(plan, objects), placed)
    world.spawn(library.machines["main"])
    return world, *world.actors[1:]


def doing(action, kits="steering", more="pass"):
    return f"""
machine doer uses {kits}:
    {more}
    var answer = 0
    def mark = nearest("mark")
    tick: {action}
"""


def at(actor):
    return actor["x"], actor["y"]
