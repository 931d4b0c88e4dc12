"""The `rigid` kit: bodies that Box2D moves."""

from __future__ import annotations

from cavort.kits.hitboxes import STRIKES
from cavort.kits.rigid import actions, step
from cavort.kits.rigid.body import Body
from cavort.kits.rigid.debug_draw import debug_shapes
from cavort.kits.rigid.level_objects import spawn_values
from cavort.kits.rigid.senses import PROPERTIES
from cavort.model.declarations import Kit, event

_CONTACT = (
    "It has begun to touch `other`, which is `none` for the level. The normal points toward this body, and "
    "`impulse` is in kg m/s. Of several on one tick, the hardest comes first."
)

KIT = Kit(
    "rigid",
    "Box2D moves the body, one step each tick. [Rigid bodies](rigid-bodies.md) shows these words at work.",
    actor=Body,
    includes=(STRIKES,),
    events=(
        event("contact", _CONTACT, other=None, kind="", normal_x=0, normal_y=0, impulse=0),
        event("parted", "It no longer touches `other`.", other=None),
    ),
    actions=(actions.impulse, actions.force, actions.weld, actions.hinge, actions.unjoin),
    triggers=(actions.ray_distance, actions.ray_actor, actions.pixels_per_metre),
    properties=PROPERTIES,
    spawn_values=spawn_values,
    start=step.start,
    carry=step.carry,
    move=step.move,
    centered=True,
    debug_draw=debug_shapes,
    collides_with_level=True,
    ghost_variables=("sensor",),
    gravity_variable="gravity_scale",
    package=__name__,
    requires={
        "Box2D": "`pip install ufal.pybox2d`, or use Python 3.11 to 3.14 if that has no release for this one"
    },
)
