"""Levels from text, with actors whose every setting a test can change."""

from array import array
from functools import cache
from pathlib import Path

import cavort
from cavort.assets.level import FLIP_X, Level, LevelObject, ObjectLayer, Tile, TileLayer
from cavort.assets.sprite_sheet import Picture
from cavort.base.diagnostics import Span
from cavort.kits import platformer
from cavort.language.build import build_program
from cavort.model.types import spell
from cavort.project.loading import vocabulary
from cavort.runtime.library import Assets, GameLevel, Library, SpawnPoint

PICTURE = Picture(Path("tiles.png"), (0, 0, 16, 16))


def settings_of(kit):
    """Its constants, declared again as variables."""
    values = {each.name: each.default for each in kit.variables if each.kind == "const"}
    written = {name: repr(each) if isinstance(each, str) else spell(each) for name, each in values.items()}
    return "\n".join(f"    var {name} = {value}" for name, value in written.items())


MACHINES = f"""
machine main uses screens:
    enter: level("arena")
machine body uses platformer:
{settings_of(platformer.KIT)}
    var walk = 0, drives = false, crushes = 0, touched = ""
    event drop, leap(height = 0), follow
    on drop: drop_through()
    on leap(height): jump(height)
    on follow: camera_follow()
    on crushed: crushes += 1
    on touch(other, side): touched = f"{{other}} {{side}}"
    tick:
        if walk or drives: vx = walk
machine runner extends body:
    input right, left, jump
    tick: steer(1.5 * (right - left))
    state grounded:
        when pressed(jump, within=jump_buffer) and can_jump -> jumping: jump()
        when not floor -> falling
    state jumping:
        when not jump or vy >= 0 -> falling: cut_jump()
    state falling:
        when pressed(jump, within=jump_buffer) and can_jump -> jumping: jump()
        when floor -> grounded
        when wall and vy > 0 -> sliding
    state sliding:
        tick: wall_slide()
        when pressed(jump) -> jumping: wall_jump()
        when floor or not wall -> falling
machine patrol extends body:
    var roomy = true, rock_ahead = false, middle = 0
    tick:
        if ledge: walk = 0; vx = 0
        roomy = room_for(24)
        rock_ahead = solid_at(x + 10, y - 4)
        middle = ladder_x
"""


def shape(points, kind="", form="polygon"):
    return LevelObject("", "", kind, form, 0, 0, 0, 0, Span("arena"), points=tuple(points))


def line(*points, kind="solid"):
    return shape(points, kind, "polyline")


def ramp(left, right):
    return Tile(PICTURE, "solid", shapes=(shape([(0, 16 - left), (16, 16 - right), (16, 16), (0, 16)]),))


TILES = {
    1: Tile(PICTURE, "solid"),
    2: Tile(PICTURE, "one_way"),
    3: Tile(PICTURE, "ladder"),
    4: Tile(PICTURE, "hazard", shapes=(shape([(2, 10), (14, 10), (14, 16), (2, 16)]),)),
    **{5: ramp(0, 16), 6: ramp(0, 8), 7: ramp(8, 16)},
}
CELLS = {".": 0, "#": 1, "=": 2, "H": 3, "^": 4, "/": 5, "a": 6, "b": 7}
CELLS |= {"\\": 5 | FLIP_X, "c": 7 | FLIP_X, "d": 6 | FLIP_X}
PLATFORM = {"solid": True, "ghost": True, "floats": True, "width": 32, "height": 8}
BLOCK = {"solid": True, "pushable": True, "width": 16, "height": 16}


@cache
def _library():
    return Library(build_program(MACHINES, "arena.fsm", vocabulary()), Assets())


def level_of(plan, lines=()):
    rows = plan.split()
    cells = array("I", (CELLS[mark] for row in rows for mark in row))
    layers = (TileLayer(name="ground", cells=cells), ObjectLayer(name="lines", objects=tuple(lines)))
    return Level(Path("arena.tmx"), len(rows[0]), len(rows), 16, 16, TILES, layers)


def populated(library, level, actors):
    """The world, then an actor for each dictionary of values."""
    spawn_points = []
    for number, values in enumerate(actors):
        given = {key: float(v) if type(v) is int else v for key, v in values.items() if key != "machine"}
        spawn_points.append(SpawnPoint(str(number), values.get("machine", "body"), given, {}))
    library.assets.game_levels["arena"] = GameLevel("arena", level, tuple(spawn_points))
    world = cavort.World()
    world.spawn(library.machines["main"])
    return world, *world.actors[1:]


def arena(plan, *actors, lines=()):
    return populated(_library(), level_of(plan, lines), actors)


def follow(world, actor, ticks, *names, held=()):
    """The values of these variables at the end of each tick."""
    seen = []
    for _ in range(ticks):
        world.step(held)
        seen.append(tuple(actor[name] for name in names) if len(names) != 1 else actor[names[0]])
    return seen
