"""The `steering` kit: finding others, and ways to them."""

from __future__ import annotations

from cavort.kits.steering import actions, neighbours, step
from cavort.kits.steering.body import Agent
from cavort.kits.steering.debug_draw import debug_shapes
from cavort.kits.steering.platforms.walkers import note_solids
from cavort.model.declarations import Kit, event
from cavort.runtime.kit import KitContext

_TRIGGERS = (
    *(neighbours.nearest, neighbours.count_near, neighbours.distance_to),
    *(actions.direction_to, actions.can_see, actions.can_reach, actions.no_path, actions.on_ladder),
)
_ACTIONS = (
    *(actions.turn, actions.face, actions.advance, actions.chase, actions.hunt, actions.go_to),
    *(actions.flee, actions.wander, actions.patrol, actions.call_allies),
)


def _sense(context: KitContext, actors: list[Agent]) -> None:
    step.forget_steps(context, actors)
    note_solids(context, actors)


KIT = Kit(
    "steering",
    "For [enemies](enemies.md), alone or beside a kit that moves them. A step holds for one tick.",
    actor=Agent,
    events=(event("called", "An ally has used `call_allies`.", by=None, target=None),),
    actions=_ACTIONS,
    triggers=_TRIGGERS,
    sense=_sense,
    debug_draw=debug_shapes,
    collides_with_level=True,
    package=__name__,
)
