"""`touch` and `struck` events."""

from __future__ import annotations

from cavort.kits.collision import touch
from cavort.kits.collision.body import Box, box_of, by_room, overlap
from cavort.kits.topdown.body import Walker
from cavort.runtime.kit import KitContext


def send_events(context: KitContext, bodies: list[Walker]) -> None:
    for room, members in by_room(bodies).items():
        pairs = dict.fromkeys(touch.touching(context, members))
        for body in members:
            if other := body.v_wall_actor:
                pairs |= {(a, b): None for a, b in ((body, other), (other, body)) if touch.asks_for(a, b)}
        for listener, other in pairs:
            context.send(listener, "touch", {"other": other}, sender=other)
        _send_strikes(context, members, members + context.frozen(Walker, room))


def _send_strikes(context: KitContext, attackers: list[Walker], present: list[Walker]) -> None:
    targets: list[tuple[Walker, list[Box]]] | None = None
    for attacker in attackers:
        if not (blows := context.frame_boxes(attacker, "hit")):
            attacker.victims = ()
            continue
        if targets is None:
            listening = (each for each in present if "struck" in each.machine.handled_events)
            targets = [(each, context.frame_boxes(each, "hurt") or [box_of(each)]) for each in listening]
        for target, boxes in targets:
            is_new = target is not attacker and target.id not in attacker.victims
            if is_new and any(overlap(blow, box) for blow in blows for box in boxes):
                attacker.victims += (target.id,)
                context.send(target, "struck", {"by": attacker}, sender=attacker)
