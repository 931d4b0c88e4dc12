"""Where a traveller's box is, and how it is put down in another room."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from cavort.assets.level import Point
from cavort.kits.collision.seams import terrain_around
from cavort.kits.collision.terrain import ONE_WAY, SOLID
from cavort.runtime.actor import Actor
from cavort.runtime.rooms.journey import Box

# How many places on each side of the leader are tried for another traveller, and the gap between them.
_PLACES, _GAP = 4, 2.0
_STEP = 4.0  # how far below its feet a box looks for a floor


def has_place(actor: Actor) -> bool:
    """One without an `x` and a `y` of its own, such as a status bar, just comes along."""
    variables = actor.machine.variables
    return all(
        n in variables and variables[n].kind == "var" and _number(actor, n, None) is not None for n in "xy"
    )


def _number(actor: Actor, name: str, default: Any = 0.0) -> Any:
    value = getattr(actor, f"v_{name}", None)
    return value if isinstance(value, float) else default


def position_of(actor: Actor) -> Point:
    return _number(actor, "x"), _number(actor, "y")


def box_of(actor: Actor) -> Box:
    (x, y), half, height = position_of(actor), _number(actor, "width") / 2, _number(actor, "height")
    if any(kit.centered for kit in actor.machine.model.kits):
        y += height / 2
    return x - half, y - height, x + half, y


def middle_of(actor: Actor) -> Point:
    left, top, right, bottom = box_of(actor)
    return (left + right) / 2, (top + bottom) / 2


def feet_of(box: Box) -> Point:
    return (box[0] + box[2]) / 2, box[3]


def shift(actor: Actor, dx: float, dy: float) -> None:
    x, y = position_of(actor)
    setattr(actor, "v_x", x + dx)  # noqa: B010
    setattr(actor, "v_y", y + dy)  # noqa: B010


def carry(actor: Actor, dx: float, dy: float) -> None:
    """Move it, and all that its kits remember of places."""
    for kit in actor.machine.model.kits:
        if kit.carry:
            kit.carry(actor, dx, dy)
    shift(actor, dx, dy)


def put_feet_at(actor: Actor, point: Point) -> None:
    x, y = feet_of(box_of(actor))
    carry(actor, point[0] - x, point[1] - y)


def _moved(box: Box, dx: float, dy: float) -> Box:
    return box[0] + dx, box[1] + dy, box[2] + dx, box[3] + dy


def _meet(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


class _Ground:
    """The room's, as one traveller meets it."""

    def __init__(self, actor: Actor) -> None:
        closed = any(kit.sorts_by_y for kit in actor.machine.model.kits)  # it is seen from above
        level, terrain = actor.scene.room.level, terrain_around(actor.sim.context, actor, closed=closed)
        assert level and terrain
        self.level, self._terrain = level, terrain

    def is_free(self, box: Box) -> bool:
        x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        inside = 0 <= x < self.level.width and 0 <= y < self.level.height
        return inside and not self._terrain.blocks(box)

    def is_safe(self, box: Box) -> bool:
        return self.is_free(box) and not self._terrain.zone_at("hazard", box)

    def holds_up(self, box: Box) -> bool:
        return self._terrain.blocks((box[0], box[3] - 1.0, box[2], box[3] + _STEP), SOLID | ONE_WAY)


def _nearest_first(reach: int) -> Iterator[tuple[int, int]]:
    """Offsets in growing squares. Upward comes first, as most that are stuck stand in the floor."""
    for distance in range(reach + 1):
        yield from dict.fromkeys(
            (across * distance, down * distance)
            for across, down in ((0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1))
        )


def step_free(actor: Actor, reach: int = 64, stride: int = 1) -> None:
    """To the nearest place where its middle is in the room and its box is outside the walls, if any."""
    ground, box = _Ground(actor), box_of(actor)
    meets_walls = actor.machine.model.level_collider and not getattr(actor, "v_ghost", False)
    x, y = middle_of(actor)
    for across, down in _nearest_first(reach):
        dx, dy = across * stride, down * stride
        if meets_walls or stride > 1:
            fits = ground.is_free(_moved(box, dx, dy))
        else:
            fits = 0 <= x + dx < ground.level.width and 0 <= y + dy < ground.level.height
        if fits:
            if dx or dy:
                carry(actor, dx, dy)
            return


def put_beside(actor: Actor, leader: Actor, others: Sequence[Actor]) -> None:
    """On free ground that it could walk to from the leader, and clear of the others; else at the leader."""
    put_feet_at(actor, feet_of(box_of(leader)))
    step_free(actor)
    ground, box, taken = _Ground(actor), box_of(actor), [box_of(each) for each in others]
    stride = (box[2] - box[0] + taken[0][2] - taken[0][0]) / 2 + _GAP
    falls = any(kit.gravity_variable for kit in actor.machine.model.kits)
    behind = -1.0 if _number(leader, "facing", 1.0) >= 0 else 1.0
    ways = [(behind * stride, 0.0), (-behind * stride, 0.0)]
    ways += [] if falls else [(0.0, sign * (box[3] - box[1] + _GAP)) for sign in (1, -1)]
    needs_floor = falls and ground.holds_up(box)
    for count in range(1, _PLACES + 1):
        for dx, dy in list(ways):
            there = _moved(box, dx * count, dy * count)
            between = _moved(there, -dx / 2, -dy / 2)
            if not (ground.is_safe(there) and ground.is_free(between)):
                ways.remove((dx, dy))
            elif (ground.holds_up(there) or not needs_floor) and not any(_meet(there, e) for e in taken):
                carry(actor, dx * count, dy * count)
                return
