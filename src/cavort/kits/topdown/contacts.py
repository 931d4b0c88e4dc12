"""`touch` events."""

from __future__ import annotations

from cavort.kits.collision import touch
from cavort.kits.collision.body import by_room
from cavort.kits.topdown.body import Walker
from cavort.runtime.kit import KitContext


def send_events(context: KitContext, bodies: list[Walker]) -> None:
    for members in by_room(bodies).values():
        pairs = dict.fromkeys(touch.touching(context, members))
        for body in members:
            if other := body.v_wall_actor:
                pairs |= {(a, b): None for a, b in ((body, other), (other, body)) if touch.asks_for(a, b)}
        for listener, other in pairs:
            context.send(listener, "touch", {"other": other}, sender=other)
