"""The `platformer` kit: boxes that fall, and stop at solid tiles."""

from __future__ import annotations

from cavort.kits.platformer import contacts, motion
from cavort.machine.vocabulary import Kit, Role, declare, event, sense, variable
from cavort.world.actor import Actor


def _level_height(actor: Actor) -> float:
    """The height of the level in pixels. An actor whose `y` is well past it has fallen out."""
    stage = actor.scene.room.stage
    return float(stage.level.height if stage else actor.sim.assets.view[1])


KIT = Kit(
    "platformer",
    "Each tick, `vy += gravity`, then the box moves by `vx` and `vy` as far as solid tiles let it.",
    variables=(
        variable("x", 0, "The middle of the box, in pixels."),
        variable("y", 0, "The bottom of the box. It grows downward."),
        variable("vx", 0, "Pixels a tick, to the right."),
        variable("vy", 0, "Pixels a tick, downward."),
        variable("facing", 1, "1 for right, -1 for left. It follows `vx`, and mirrors the sprite."),
        variable("gravity", 0.25, "Added to `vy` on each tick."),
        variable("width", 12, "Of the box.", "const"),
        variable("height", 16, "Of the box.", "const"),
        variable("max_fall", 6, "The greatest `vy` that gravity brings about.", "const"),
        sense("floor", False, "Standing on something."),
        sense("ceiling", False, "Touching something solid above."),
        sense("wall", False, "Touching something solid on the side that it faces."),
    ),
    events=(event("touch", "On each tick that the box overlaps another actor's.", other=None),),
    functions=(declare(_level_height, Role.TRIGGER, bare=True),),
    start=motion.start,
    move=motion.move,
    settle=contacts.report,
)
