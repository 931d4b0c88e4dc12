"""The `steering` kit: finding others, and ways to them."""

from __future__ import annotations

from cavort.kits.steering import actions, neighbours, step
from cavort.kits.steering.debug_draw import sketch
from cavort.model.declarations import Kit, Role, declare, event, sense, variable

_TRIGGERS = (
    *(neighbours.nearest, neighbours.count_near, neighbours.distance_to),
    *(actions.direction_to, actions.can_see),
)
_ACTIONS = (
    *(actions.turn, actions.face, actions.advance, actions.chase, actions.hunt, actions.go_to),
    *(actions.flee, actions.wander, actions.patrol, actions.call_allies),
)

KIT = Kit(
    "steering",
    "For [enemies](enemies.md), alone or beside a kit that moves them. A step holds for one tick.",
    variables=(
        variable("x", 0, "Where it is."),
        variable("y", 0, "Likewise; it grows downward."),
        variable("heading", 0, "In degrees: 0 is along `x`, and 90 along `y`."),
        variable("waypoint", 0, "The point of its route that `patrol` is going to, from 0."),
        variable("radius", 6, "Half the side of its box, if it has no `width` and `height`.", "const"),
        variable("tags", "", "Words by which others pick it out, with spaces between.", "const"),
        sense("stuck", False, "Its step of the last tick got less than a quarter of the way."),
    ),
    events=(event("called", "An ally has used `call_allies`.", by=None, target=None),),
    functions=(
        *(declare(each, Role.TRIGGER) for each in _TRIGGERS),
        *(declare(each, Role.ACTION) for each in _ACTIONS),
    ),
    slots={"stepped": None, "way": None},
    observes=("x", "y", "tags", "solid", "one_way", "width", "height", "radius", "size", "elevation"),
    sense=step.forget_steps,
    sketch=sketch,
    package=__name__,
)
