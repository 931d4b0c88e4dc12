"""The `space` kit: cubes and spheres on an endless ground, seen through somebody's eyes."""

from __future__ import annotations

from cavort.kits.space.draw import pictures
from cavort.kits.space.step import move
from cavort.model.declarations import Kit, one_of, sense, variable

KIT = Kit(
    "space",
    "A body in [three dimensions](enemies.md#three-dimensions). Each tick, `vz -= gravity`, and it "
    "moves by its speeds, sliding along what it meets.",
    variables=(
        variable("x", 0, "Its middle, on the ground."),
        variable("y", 0, "Likewise."),
        variable("elevation", 0, "Of its lowest point, above the ground."),
        variable("vx", 0, "Along `x`, in a tick."),
        variable("vy", 0, "Along `y`."),
        variable("vz", 0, "Upward. It becomes 0 on a floor or under a ceiling."),
        variable("gravity", 0.02, "Taken from `vz` on each tick."),
        variable("heading", 0, "In degrees: 0 is along `x`, and 90, to the right of that, along `y`."),
        variable("pitch", 0, "In degrees upward, for the view. It is kept within 80."),
        variable("size", 6, "A cube's side or a sphere's diameter."),
        one_of("shape", ("sphere", "cube", "none"), "What is drawn."),
        variable("color", "white", "Of that shape."),
        variable("opacity", 1, "From 0 to 1."),
        variable("shine", 0, "From 0, matt, to 1."),
        variable("label", "", "Shown above it."),
        variable("eyes", 0, "If above 0, the room is seen from so high above its `elevation`."),
        variable(
            "solid",
            False,
            "A cube that others stop at and stand on. Nothing stops it, not even gravity.",
            "const",
        ),
        variable(
            "ghost",
            False,
            "It passes through other bodies, though not solid ones, and they through it.",
            "const",
        ),
        sense("floor", False, "Standing on the ground or a solid."),
        sense("wall", False, "It met the side of a solid on the last tick."),
    ),
    move=move,
    pictures=pictures,
    package=__name__,
    optional=("moderngl",),
)
