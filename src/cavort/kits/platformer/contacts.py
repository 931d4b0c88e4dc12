"""`touch` events between actors whose boxes overlap."""

from __future__ import annotations

from cavort.kits.platformer.body import Body
from cavort.world.simulation import Simulation


def report(sim: Simulation, bodies: list[Body]) -> None:
    """Sweeps from left to right, so that only boxes that share some columns are compared."""
    open_boxes: list[Body] = []
    for body in sorted(bodies, key=lambda each: (each.v_x - each.v_width / 2, each.id)):
        left = body.v_x - body.v_width / 2
        open_boxes = [other for other in open_boxes if other.v_x + other.v_width / 2 > left]
        for other in open_boxes:
            overlap = body.v_y - body.v_height < other.v_y and other.v_y - other.v_height < body.v_y
            if overlap and other.scene.room is body.scene.room:
                sim.mail.send(other, body, "touch", {"other": other})
                sim.mail.send(body, other, "touch", {"other": body})
        open_boxes.append(body)
