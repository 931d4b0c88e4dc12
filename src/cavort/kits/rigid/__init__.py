"""The `rigid` kit: bodies that Box2D moves."""

from __future__ import annotations

from cavort.kits.rigid import actions, step
from cavort.kits.rigid.body import SLOTS
from cavort.kits.rigid.debug_draw import sketch
from cavort.kits.rigid.level_objects import place
from cavort.kits.rigid.senses import PROPERTIES
from cavort.model.declarations import Kit, Role, declare, event, sense, variable

_VARIABLES = (
    variable("x", 0, "The body's middle, in pixels. Setting it teleports the body."),
    variable("y", 0, "Likewise; it grows downward."),
    variable("angle", 0, "In degrees, clockwise. It turns the sprite."),
    variable("vx", 0, "In metres a second."),
    variable("vy", 0, "In metres a second, downward."),
    variable("spin", 0, "In degrees a second."),
    variable("body", "dynamic", '"dynamic", "static", or "kinematic": moved only by its own velocity.'),
    variable("shape", "box", '"box", "circle" (of diameter `width`) or "polygon".'),
    variable("width", 16, "In pixels."),
    variable("height", 16, "In pixels."),
    variable("outline", "", 'A polygon\'s corners in pixels from the middle, as in "0,-8 8,8 -8,8".'),
    variable("kind", "", "What others' `contact` events call it. Empty means the machine's name."),
    variable("mass", 1, "In kilograms."),
    variable("friction", 0.5, "0 is ice, whatever it slides on.", "const"),
    variable(
        "bounce",
        0,
        "The share of its speed that it keeps in a bounce. Of two bodies', the greater holds.",
        "const",
    ),
    variable(
        "sensor", False, "It has contacts, but passes through everything. They have no normal.", "const"
    ),
    variable(
        "group", 0, "Bodies of the same group above 0 pass through each other, without contacts.", "const"
    ),
    variable("bullet", False, "However fast, it passes through no moving body either.", "const"),
    variable("upright", False, "Nothing turns it.", "const"),
    variable("gravity_scale", 1, "The share of the level's gravity that acts on it.", "const"),
    variable("damping", 0, "How quickly its velocity dies down.", "const"),
    variable("spin_damping", 0, "How quickly its spin dies down.", "const"),
    sense("floor", False, "Resting on something no steeper than 45 degrees."),
    sense("ceiling", False, "Touching something above."),
    sense("wall", False, "Touching something upright."),
    sense("wall_side", 0, "Where that is: -1 left, 1 right, else 0."),
    sense("floor_actor", None, "The actor that it rests on."),
    sense("joined", False, "It has a joint. One goes when the actor at its other end is removed."),
)
_CONTACT = (
    "It has begun to touch `other`, which is `none` for the level. The normal points toward this body, and "
    "`impulse` is in kg m/s. Of several on one tick, the hardest comes first."
)

KIT = Kit(
    "rigid",
    "Box2D moves the body, one step each tick. [Rigid bodies](rigid-bodies.md) shows these words at work.",
    variables=_VARIABLES,
    events=(
        event("contact", _CONTACT, other=None, kind="", normal_x=0, normal_y=0, impulse=0),
        event("parted", "It no longer touches `other`.", other=None),
    ),
    functions=(
        *(
            declare(each, Role.ACTION)
            for each in (actions.impulse, actions.force, actions.weld, actions.hinge, actions.unjoin)
        ),
        *(declare(each, Role.TRIGGER) for each in (actions.ray_distance, actions.ray_actor)),
        declare(actions.pixels_per_metre, Role.TRIGGER, bare=True),
    ),
    slots=SLOTS,
    properties=PROPERTIES,
    place=place,
    start=step.start,
    move=step.move,
    sketch=sketch,
    package=__name__,
    requires={
        "Box2D": "`pip install ufal.pybox2d`, or use Python 3.11 to 3.14 if that has no release for this one"
    },
)
