"""The `space` kit: cubes and spheres on an endless ground, seen through somebody's eyes."""

from __future__ import annotations

from cavort.kits.space.body import Body
from cavort.kits.space.draw import draw_actor
from cavort.kits.space.sound import sound_at, sound_here
from cavort.kits.space.step import move
from cavort.model.declarations import Kit

KIT = Kit(
    "space",
    "A body in [three dimensions](enemies.md#three-dimensions). Each tick, `vz -= gravity`, and it "
    "moves by its speeds, sliding along what it meets.",
    actor=Body,
    actions=(sound_at, sound_here),
    move=move,
    draw=draw_actor,
    package=__name__,
    optional=("moderngl",),
)
