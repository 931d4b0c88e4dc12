"""The `steering` kit: finding others, and ways to them."""

from __future__ import annotations

from cavort.kits.steering import actions, neighbours, step
from cavort.kits.steering.body import Agent
from cavort.kits.steering.debug_draw import debug_shapes
from cavort.model.declarations import Kit, event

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
    actor=Agent,
    events=(event("called", "An ally has used `call_allies`.", by=None, target=None),),
    actions=_ACTIONS,
    triggers=_TRIGGERS,
    sense=step.forget_steps,
    debug_draw=debug_shapes,
    collides_with_level=True,
    package=__name__,
)
