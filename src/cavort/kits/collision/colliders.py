"""All that can stop a body in one level on one tick: the terrain, and solid actors."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Generic, TypeAlias

from cavort.kits.collision.body import EPSILON, NEARBY, TOLERANCE, Box, BoxActor, Boxed, box_of, overlap
from cavort.kits.collision.segments import Line
from cavort.kits.collision.spatial_hash import SpatialHash
from cavort.kits.collision.terrain import ONE_WAY, SOLID, Terrain
from cavort.runtime.actor import Actor

# What stopped a body. The terrain itself stands for one of its whole tiles.
Obstacle: TypeAlias = Terrain | Line | Boxed | None
# The body's new x or y, the obstacle, and that one's rise per pixel where they meet.
Hit = tuple[float, Obstacle[Boxed], float]

_TIE = 1e-9


class Colliders(Generic[Boxed]):
    def __init__(
        self,
        terrain: Terrain,
        solids: Iterable[Boxed] = (),
        sleeping: SpatialHash[Boxed] | None = None,
        seams: Mapping[Actor, Terrain] | None = None,
    ) -> None:
        self.terrain = terrain
        self.seams = seams or {}  # the travellers, whose ground goes on into the next rooms
        self.solids: SpatialHash[Boxed] = SpatialHash(NEARBY)
        self.sleeping = sleeping or SpatialHash()
        for body in solids:
            self.solids.add(body, *box_of(body))

    def terrain_for(self, body: Boxed) -> Terrain:
        return self.seams.get(body, self.terrain)

    def solids_near(self, area: Box) -> Iterable[Boxed]:
        awake = self.solids.near(*area)
        if asleep := self.sleeping.near(*area):
            return [*awake, *sorted((each for each in asleep if each.alive), key=lambda each: each.id)]
        return awake

    def sweep(
        self, body: Boxed, vertical: bool, distance: float, *, one_ways: bool = True, only_fixed: bool = False
    ) -> Hit[Boxed]:
        """How far the body gets along one axis. With `only_fixed`, loose solids are no obstacle."""
        terrain, ahead = self.seams.get(body, self.terrain), distance > 0.0
        x, bottom, half, height = body.v_x, body.v_y, body.v_width * 0.5, body.v_height
        left, top, right = x - half, bottom - height, x + half
        if vertical:
            start, offset, low, high, middle = (
                bottom,
                0.0 if ahead else -height,
                left,
                right,
                bottom - height * 0.5,
            )
            kinds = SOLID | ONE_WAY if ahead and one_ways else SOLID
            reached = terrain.along(start + offset, distance, left, right, kinds)
            area = (left, top, right, bottom + distance) if ahead else (left, top + distance, right, bottom)
        else:
            start, offset, low, high, middle = x, half if ahead else -half, top, bottom, x
            reached = terrain.across(start + offset, distance, top, bottom)
            area = (left, top, right + distance, bottom) if ahead else (left + distance, top, right, bottom)
        edge, sign, slope = start + offset, 1.0 if ahead else -1.0, 0.0
        what: Obstacle[Boxed] = None if reached == edge + distance else terrain
        for line in terrain.lines.near(*area):
            if (
                line.left > area[2]
                or line.right < area[0]
                or line.top > area[3]
                or line.bottom < area[1] - TOLERANCE
            ):
                continue
            if (one_ways or not line.one_way) and (
                met := line.meet(vertical, ahead, low, high, edge, middle)
            ):
                nearer = (reached - met[0]) * sign
                # Of two that are equally near, the one to walk on counts.
                better = abs(met[1]) < abs(slope) if vertical else line.gentle
                if nearer > _TIE or (nearer > -_TIE and what is not None and better):
                    reached, what, slope = met[0], line, met[1]
        for solid in self.solids_near(area):
            if solid is body or (only_fixed and not solid.v_ghost and not (solid.inactive and solid.asleep)):
                continue
            if solid.v_one_way and not (vertical and ahead and one_ways):
                continue
            face = facing_side(solid, vertical, ahead, low, high, edge)
            if face is not None and (reached - face) * sign > 0.0:
                reached, what, slope = face, solid, 0.0
        return (start + distance if what is None else reached - offset), what, slope

    def blocks(self, body: Boxed, box: Box) -> bool:
        """Whether the body would be inside something solid if it had this box."""
        solids = (each for each in self.solids_near(box) if each is not body and not each.v_one_way)
        return self.terrain_for(body).blocks(box) or any(overlap(box, box_of(each)) for each in solids)


def facing_side(
    other: BoxActor, vertical: bool, ahead: bool, low: float, high: float, edge: float
) -> float | None:
    """Where an edge that spans `low` to `high` would meet another body; None if that is beside or behind."""
    x, bottom, half = other.v_x, other.v_y, other.v_width * 0.5
    if vertical:
        if x + half <= low + EPSILON or x - half >= high - EPSILON:
            return None
        face = bottom - other.v_height if ahead else bottom
    else:
        if bottom <= low + EPSILON or bottom - other.v_height >= high - EPSILON:
            return None
        face = x - half if ahead else x + half
    # A wall allows for more than `overlap` does, so that whatever is not inside it is stopped by it.
    slack = TOLERANCE if other.v_one_way else 20.0 * TOLERANCE
    return face if (edge - face if ahead else face - edge) <= slack else None
