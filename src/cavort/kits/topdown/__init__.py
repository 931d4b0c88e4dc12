"""The `topdown` kit: boxes that walk among walls and each other, seen from above."""

from __future__ import annotations

from cavort.kits.collision import touch
from cavort.kits.platformer.actions import level_width
from cavort.kits.topdown import actions, contacts, step
from cavort.kits.topdown.debug_draw import sketch
from cavort.model.declarations import Kit, Role, declare, event, one_of, sense, variable

_VARIABLES = (
    variable("x", 0, "The middle of the box, which is the patch of floor that it stands on."),
    variable("y", 0, "The bottom of the box. Of actors with the same `z`, the lower is drawn in front."),
    variable("vx", 0, "Pixels a tick, to the right. It becomes 0 where the box is stopped."),
    variable("vy", 0, "Pixels a tick, downward. Likewise."),
    one_of("direction", ("down", "up", "side"), 'Which way it looks: "down", "up", or to the "side".'),
    variable("facing", 1, "-1 while it looks to the left, and else 1. It mirrors the sprite."),
    variable("width", 12, "Of the box.", "const"),
    variable("height", 8, "Of the box.", "const"),
    variable("ghost", False, "Nothing stops it, and it stops nothing. It still touches.", "const"),
    variable("solid", False, "Others stop at it, and it stops at them.", "const"),
    variable("pushable", False, "A solid that those with a `push_speed` can push.", "const"),
    variable("push_speed", 0, "How fast it pushes a `pushable` solid by walking into it.", "const"),
    variable("corner_correction", 5, "It slips round a corner that it clips by at most this.", "const"),
    variable("tags", "", "Words by which others pick it out, with spaces between.", "const"),
    variable("touches", "", "Tags or machines that it gets `touch` for. Empty means all.", "const"),
    sense("wall", False, "Something solid stopped it on the last tick, along `x` or `y`."),
    sense("wall_actor", None, "The actor that did, or that it pushes."),
    sense("hazard", False, "Reaching into a hazard."),
)

KIT = Kit(
    "topdown",
    "Each tick, the box moves by `vx` and `vy`, sliding along what it meets. To change a `const` while the "
    "game runs, declare it as a `var`. [Games seen from above](topdown.md) shows these words at work.",
    variables=_VARIABLES,
    events=(
        event(
            "touch",
            "On each tick that it overlaps another box, or either stops the other.",
            other=None,
        ),
        event(
            "struck",
            "A `hit` box of another's frame meets a `hurt` box of its own, or without one its box. "
            "It comes once for each run of frames that have `hit` boxes.",
            by=None,
        ),
    ),
    functions=(
        *(declare(each, Role.ACTION) for each in (actions.walk, actions.stop, actions.knock_back)),
        *(
            declare(each, Role.TRIGGER, bare=True)
            for each in (actions.ahead_x, actions.ahead_y, level_width, actions.level_height)
        ),
        *(declare(each, Role.TRIGGER) for each in (actions.solid_at, touch.has_tag)),
    ),
    slots={"stood": None, "in_the_open": False, "victims": ()},
    observes=("x", "y", "tags"),
    start=step.start,
    move=step.move,
    settle=contacts.report,
    sketch=sketch,
    sorts_by_y=True,
    package=__name__,
)
