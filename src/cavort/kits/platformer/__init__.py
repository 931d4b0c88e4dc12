"""The `platformer` kit: boxes that run, jump and fall among tiles, lines, platforms and each other."""

from __future__ import annotations

from cavort.kits.collision import touch
from cavort.kits.collision.body import level_width
from cavort.kits.hitboxes import STRIKES
from cavort.kits.platformer import actions, jumping, step
from cavort.kits.platformer.body import Body
from cavort.kits.platformer.debug_draw import debug_shapes
from cavort.model.declarations import Kit, event

KIT = Kit(
    "platformer",
    "Each tick, `vy += gravity`, then the box moves by `vx` and `vy` as far as it can. To change a `const` "
    "while the game runs, declare it as a `var`. [Platform games](platformer.md) shows these words at work.",
    actor=Body,
    includes=(STRIKES,),
    events=(
        event(
            "touch",
            'On each tick that the box overlaps another. `side` is "top" if the other is on top of it, '
            '"bottom" if it is on top of the other, and else "side".',
            other=None,
            side="side",
        ),
        event(
            "crushed",
            "A platform presses it against something, or it is inside a solid with no way out.",
            by=None,
        ),
    ),
    actions=(
        jumping.jump,
        jumping.cut_jump,
        jumping.steer,
        jumping.wall_slide,
        jumping.wall_jump,
        actions.drop_through,
    ),
    triggers=(
        jumping.can_jump,
        actions.ledge,
        actions.ladder_x,
        level_width,
        actions.level_height,
        actions.solid_at,
        actions.room_for,
        touch.has_tag,
    ),
    start=step.start,
    carry=step.carry,
    move=step.move,
    settle=step.settle,
    debug_draw=debug_shapes,
    collides_with_level=True,
    ghost_variables=("ghost", "attached_to"),
    gravity_variable="gravity",
    tag_variables=("touches",),
    package=__name__,
)
