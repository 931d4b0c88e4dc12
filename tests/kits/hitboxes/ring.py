"""Machines from text on a floor, with sheets whose boxes are known."""

from functools import cache

from cavort.assets.sprite_sheet import Animation, Frame, Sheet
from cavort.language.build import build_program
from cavort.project.loading import vocabulary
from cavort.runtime.library import Assets, Library
from tests.kits.platformer.arena import PICTURE, level_of, populated

FLOOR = 64
BLADE = (6, -12, 20, 8)


def _frame(ticks, **boxes):
    return Frame(PICTURE, ticks, (8, 16), {name: (box,) for name, box in boxes.items()})


IDLE = Animation((_frame(1),), True)
CUT = Animation((_frame(3, hit=BLADE), _frame(3, hit=BLADE)), False)
SHEETS = {
    "sword": Sheet(
        {
            "idle": IDLE,
            "swing": Animation((_frame(2), _frame(6, hit=BLADE), _frame(2)), False),
            "cut": CUT,
            "cut2": CUT,
        }
    ),
    "lance": Sheet({"idle": Animation((_frame(1, hit=(0, -1, 60, 2)),), True)}),
    "tall": Sheet({"idle": Animation((_frame(1, hurt=(-6, -40, 12, 10)),), True)}),
}
# The lines of one who can hit and be hit, whatever its kits.
FIGHTS = """
    var sprite = "sword", blows = 0, harm = 0, landed = 0, spot_x = 0, spot_y = 0
    event show(name = "", keep = false)
    on show(name, keep): play(name, restart=true, keep_frame=keep)
    on struck(by, damage, at_x, at_y): blows += 1; harm += damage; spot_x = at_x; spot_y = at_y
    on hit_landed: landed += 1
"""
MACHINES = f"""
machine plain uses platformer:{FIGHTS}
machine walker uses topdown:{FIGHTS}
machine body uses platformer, hitboxes:{FIGHTS}
    var attached_to = none, attach_x = 0, floats = false, width = 12
machine crate uses rigid, hitboxes:{FIGHTS}
    var gravity_scale = 0
machine wisp uses hitboxes:{FIGHTS}
    var x = 0, y = 0, facing = 1, radius = 6
"""


@cache
def library(machines):
    text = f'machine main uses screens:\n    enter: level("arena")\n{machines}'
    return Library(build_program(text, "ring.fsm", vocabulary()), Assets(sheets=SHEETS))


def ring(*actors, more="", machines=MACHINES):
    """The world, then an actor for each dictionary of values. They stand on the floor unless `y` is given."""
    level = level_of(" ".join(["." * 40] * 4 + ["#" * 40]))
    return populated(library(machines + more), level, [{"y": FLOOR, **each} for each in actors])


def run(world, ticks, held=()):
    for _ in range(ticks):
        world.step(held)
