"""Rooms from text, with actors whose every setting a test can change."""

from functools import cache

from cavort.assets.sprite_sheet import Animation, Frame, Sheet
from cavort.kits import topdown
from cavort.language.build import build_program
from cavort.project.loading import vocabulary
from cavort.runtime.library import Assets, Library
from tests.kits.platformer.arena import PICTURE, level_of, populated, settings_of

MACHINES = f"""
machine main uses screens:
    enter: level("arena")
machine body uses topdown:
{settings_of(topdown.KIT)}
    var dx = 0, dy = 0, speed = 1, acceleration = 1000, touched = 0, toucher = none, blows = 0
    var rock_ahead = false, sprite = "body"
    event swing, shove(by = none), pause, put(to_x = 0, to_y = 0)
    on touch(other): touched += 1; toucher = other
    on struck: blows += 1
    on swing: play("swing", restart=true)
    on shove(by): knock_back(by, 2)
    on pause: freeze(5)
    tick:
        if dx or dy: walk(dx, dy, speed, acceleration)
        rock_ahead = solid_at(x + 10 * ahead_x, y - 4 + 10 * ahead_y)
machine hunter uses topdown, steering:
    tick: hunt(nearest("body"), 1)
"""


def _frame(ticks, **boxes):
    return Frame(PICTURE, ticks, (8, 16), {name: (box,) for name, box in boxes.items()})


BLADE = (6, -8, 12, 8)
SHEETS = {
    "body": Sheet(
        {
            "idle": Animation((_frame(1),), True),
            "swing": Animation((_frame(2), _frame(3, hit=BLADE), _frame(3, hit=BLADE), _frame(2)), False),
        }
    ),
    "tall": Sheet({"idle": Animation((_frame(1, hurt=(-6, -30, 12, 10)),), True)}),
}


@cache
def _library():
    return Library(build_program(MACHINES, "room.fsm", vocabulary()), Assets(sheets=SHEETS))


def room(plan, *actors, lines=()):
    return populated(_library(), level_of(plan, lines), actors)
