"""The `topdown` kit: boxes that walk among walls and each other, seen from above."""

from __future__ import annotations

from cavort.kits.collision import touch
from cavort.kits.collision.body import level_width
from cavort.kits.hitboxes import STRIKES
from cavort.kits.hitboxes.body import STRUCK
from cavort.kits.topdown import actions, contacts, step
from cavort.kits.topdown.body import Walker, ahead_x, ahead_y
from cavort.kits.topdown.debug_draw import debug_shapes
from cavort.model.declarations import Kit, event

KIT = Kit(
    "topdown",
    "Each tick, the box moves by `vx` and `vy`, sliding along what it meets. To change a `const` while the "
    "game runs, declare it as a `var`. [Games seen from above](topdown.md) shows these words at work.",
    actor=Walker,
    includes=(STRIKES,),
    events=(
        event(
            "touch",
            "On each tick that it overlaps another box, or either stops the other.",
            other=None,
        ),
        STRUCK,  # it also comes to a machine that declares it again
    ),
    actions=(actions.walk, actions.stop),
    triggers=(
        ahead_x,
        ahead_y,
        level_width,
        actions.level_height,
        actions.solid_at,
        touch.has_tag,
    ),
    start=step.start,
    carry=step.carry,
    move=step.move,
    settle=contacts.send_events,
    debug_draw=debug_shapes,
    sorts_by_y=True,
    collides_with_level=True,
    ghost_variables=("ghost",),
    tag_variables=("touches",),
    package=__name__,
)
