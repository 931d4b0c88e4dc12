"""`touch` and `struck` events."""

from __future__ import annotations

from cavort.kits.collision import touch
from cavort.kits.platformer.body import Box, box_of, by_room, overlap
from cavort.kits.topdown.body import Walker, with_frozen
from cavort.runtime.animation import animation_of
from cavort.runtime.simulation import Simulation


def report(sim: Simulation, bodies: list[Walker]) -> None:
    for room, members in by_room(bodies).items():
        pairs = dict.fromkeys(touch.touching(sim, members))
        for body in members:
            if other := body.v_wall_actor:
                pairs |= {(a, b): None for a, b in ((body, other), (other, body)) if touch.asks_for(a, b)}
        for listener, other in pairs:
            sim.event_queue.send(other, listener, "touch", {"other": other})
        _report_strikes(sim, members, with_frozen(sim, room, members))


def _report_strikes(sim: Simulation, attackers: list[Walker], present: list[Walker]) -> None:
    targets: list[tuple[Walker, list[Box]]] | None = None
    for attacker in attackers:
        if not (blows := frame_boxes(attacker, "hit")):
            attacker.victims = ()
            continue
        if targets is None:
            listening = (each for each in present if "struck" in each.machine.code.handlers)
            targets = [(each, frame_boxes(each, "hurt") or [box_of(each)]) for each in listening]
        for target, boxes in targets:
            is_new = target is not attacker and target.id not in attacker.victims
            if is_new and any(overlap(blow, box) for blow in blows for box in boxes):
                attacker.victims += (target.id,)
                sim.event_queue.send(attacker, target, "struck", {"by": attacker})


def frame_boxes(body: Walker, name: str) -> list[Box]:
    """Those of the frame that is shown, in the level."""
    if not (animation := animation_of(body)):
        return []
    if not (boxes := animation.frames[animation.frame_at(body.animation_age)].boxes.get(name)):
        return []
    lefts = (body.v_x - x - width if body.v_facing < 0.0 else body.v_x + x for x, _, width, _ in boxes)
    return [
        (left, body.v_y + y, left + width, body.v_y + y + height)
        for left, (_, y, width, height) in zip(lefts, boxes, strict=True)
    ]
