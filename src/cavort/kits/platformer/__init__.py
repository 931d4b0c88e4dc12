"""The `platformer` kit: boxes that run, jump and fall among tiles, lines, platforms and each other."""

from __future__ import annotations

from cavort.kits.collision import touch
from cavort.kits.platformer import actions, jumping, sleep, step
from cavort.kits.platformer.body import SLOTS, Body, by_room
from cavort.kits.platformer.debug_draw import sketch
from cavort.model.declarations import Kit, Role, Variable, declare, event, sense, variable
from cavort.model.types import Value
from cavort.runtime.simulation import Simulation


def _setting(name: str, default: Value, doc: str) -> Variable:
    return variable(name, default, doc, "const")


def _settle(sim: Simulation, bodies: list[Body]) -> None:
    rooms = by_room(bodies)
    for members in rooms.values():
        touch.report(sim, members)
    for scene in sim.scenes:
        if scene.game_level and not scene.suspended:
            sleep.update(sim, scene, rooms.get(scene, []))


_VARIABLES = (
    variable("x", 0, "The middle of the box, in pixels."),
    variable("y", 0, "The bottom of the box. It grows downward."),
    variable("vx", 0, "Pixels a tick, to the right. It becomes 0 where the box is stopped."),
    variable("vy", 0, "Pixels a tick, downward. Likewise."),
    variable("facing", 1, "1 for right, -1 for left. It mirrors the sprite."),
    variable("gravity", 0.25, "Added to `vy` on each tick."),
    _setting("width", 12, "Of the box."),
    _setting("height", 16, "Of the box."),
    _setting("max_fall", 6, "The greatest `vy` that gravity brings about."),
    _setting("floats", False, "Gravity does not act."),
    _setting("turns", True, "`facing` follows `vx`."),
    _setting("ghost", False, "Nothing stops, pushes or carries it. It still touches."),
    _setting("solid", False, "Others stand on it and stop at it. A solid ghost is a moving platform."),
    _setting("one_way", False, "A solid that holds others only from above."),
    _setting("pushable", False, "A solid that those with a `push_speed` can push."),
    _setting("push_speed", 0, "How fast it pushes a `pushable` solid by walking into it."),
    _setting("attached_to", None, "While set, it moves with that actor and collides with nothing."),
    _setting("attach_x", 0, "Its place ahead of that actor."),
    _setting("attach_y", 0, "Its place below that actor's feet."),
    _setting("sleeps", False, "It stands still, and costs nothing, while it is far out of view."),
    _setting("tags", "", "Words by which others pick it out, with spaces between."),
    _setting("touches", "", "Tags or machines that it gets `touch` for. Empty means all."),
    _setting("jump_height", 48, "How high `jump()` rises."),
    _setting(
        "jump_ticks", 0, "If above 0, `gravity` starts so that such a jump takes this long to its apex."
    ),
    _setting("jump_cut", 0.4, "The share of its speed that a jump keeps at `cut_jump()`."),
    _setting("jump_buffer", 5, "For `pressed(jump, within=jump_buffer)`."),
    _setting("coyote_ticks", 6, "How long `can_jump` still holds after walking off an edge."),
    _setting("corner_correction", 4, "A rising box that clips a corner by at most this is shifted past it."),
    _setting("apex_gravity", 1, "The share of gravity that acts near the top of a `jump()`."),
    _setting("apex_ticks", 4, "For how long before and after the top."),
    _setting("wall_slide_speed", 1, "For `wall_slide()`."),
    _setting("wall_jump_speed", 2, "For `wall_jump()`."),
    _setting("wall_jump_ticks", 10, "How long `steer` rests after `wall_jump()`."),
    sense("floor", False, "Standing on something."),
    sense("ceiling", False, "Touching something solid above."),
    sense("wall", False, "Touching something solid on the side that it faces."),
    sense("wall_left", False, "The same, on the left."),
    sense("wall_right", False, "The same, on the right."),
    sense("thin_floor", False, "Standing only on what it can drop through."),
    sense("ladder", False, "Its middle is in front of a ladder."),
    sense("ladder_below", False, "Standing on the top of a ladder."),
    sense("hazard", False, "Reaching into a hazard."),
    sense("floor_actor", None, "The solid actor that carries it."),
    sense("wall_actor", None, "The solid actor that it faces and touches."),
)
_ACTIONS = (
    jumping.jump,
    jumping.cut_jump,
    jumping.steer,
    jumping.wall_slide,
    jumping.wall_jump,
    actions.drop_through,
)
_FACTS = (jumping.can_jump, actions.ledge, actions.ladder_x, actions.level_width, actions.level_height)

KIT = Kit(
    "platformer",
    "Each tick, `vy += gravity`, then the box moves by `vx` and `vy` as far as it can. To change a `const` "
    "while the game runs, declare it as a `var`. [Platform games](platformer.md) shows these words at work.",
    variables=_VARIABLES,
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
    functions=(
        *(declare(each, Role.ACTION) for each in _ACTIONS),
        *(declare(each, Role.TRIGGER, bare=True) for each in _FACTS),
        *(declare(each, Role.TRIGGER) for each in (actions.solid_at, actions.room_for, touch.has_tag)),
    ),
    slots=SLOTS,
    observes=("tags", "one_way"),
    start=step.start,
    move=step.move,
    settle=_settle,
    sketch=sketch,
    package=__name__,
)
