"""Bodies are upright cylinders, so that they slide round the corners of cubes and past each other."""

from __future__ import annotations

from math import ceil
from typing import NamedTuple

from cavort.kits.collision.spatial_hash import SpatialHash
from cavort.kits.space.body import Body
from cavort.model.portable_math import hypot
from cavort.runtime.faults import ActorError
from cavort.runtime.kit import KitContext
from cavort.runtime.scenes import Scene

MAX_PITCH = 80.0
# Of speeds and sizes; and of places.
LARGEST, FARTHEST = 1000.0, 1e9
_GAP = 1e-6


class _Block(NamedTuple):
    """A square with round corners, seen from above. A cube has no `radius`, and a body no `half`."""

    id: int
    x: float
    y: float
    half: float
    radius: float
    low: float
    high: float

    def offset(self, x: float, y: float) -> tuple[float, float]:
        """From the nearest point of the square."""
        dx, dy, half = x - self.x, y - self.y, self.half
        return dx - min(max(dx, -half), half), dy - min(max(dy, -half), half)


def move(context: KitContext, bodies: list[Body]) -> None:
    rooms: dict[Scene, SpatialHash[_Block]] = {}
    for body in bodies:
        _check(body)
        body.v_pitch = min(max(body.v_pitch, -MAX_PITCH), MAX_PITCH)
        if body.v_solid:
            body.v_x, body.v_y = body.v_x + body.v_vx, body.v_y + body.v_vy
            body.v_elevation += body.v_vz
    # Each meets the others where they were before any of them moved, so their order does not matter.
    for each in context.present(Body):
        _file(_check(each), rooms.setdefault(each.scene.room, SpatialHash()))
    for body in bodies:
        if not body.v_solid:
            _move(body, rooms[body.scene.room])


def _check(body: Body) -> Body:
    fast = not abs(body.v_vx) + abs(body.v_vy) + abs(body.v_vz) + abs(body.v_gravity) <= LARGEST
    if fast or not (0.0 <= body.v_size <= LARGEST and abs(body.v_x) + abs(body.v_y) <= FARTHEST):
        limits = f"sizes are from 0 to {LARGEST:,g}, speeds at most that, and places within a billion of 0"
        raise ActorError(body, f"`{body.machine.name}` is past a limit: {limits}")
    return body


def _file(body: Body, grid: SpatialHash[_Block]) -> None:
    if body.v_solid or not body.v_ghost:
        x, y, half, low = body.v_x, body.v_y, body.v_size / 2, body.v_elevation
        square = half if body.v_solid else 0.0
        grid.add(
            _Block(body.id, x, y, square, half - square, low, low + body.v_size),
            x - half,
            y - half,
            x + half,
            y + half,
        )


def _move(body: Body, grid: SpatialHash[_Block]) -> None:
    radius, (x, y), (vx, vy) = body.v_size / 2, (body.v_x, body.v_y), (body.v_vx, body.v_vy)
    low, height, speed = body.v_elevation, max(body.v_size, body.v_eyes), hypot(vx, vy)
    reach = radius + speed
    near = sorted(grid.near(x - reach, y - reach, x + reach, y + reach))
    near = [each for each in near if each.id != body.id and (each.half or not body.v_ghost)]
    beside = [each for each in near if each.low < low + height - _GAP and low + _GAP < each.high]
    # Solids come last, so that no body can press another into one.
    beside.sort(key=lambda each: bool(each.half))
    parts, body.v_wall = ceil(speed / max(radius / 2, 0.1)) or 1, False

    def is_wedged(x: float, y: float) -> bool:
        return any(each.half and any(_way_out(each, x, y, radius, 0.0)) for each in beside)

    for _ in range(parts):
        before, (x, y) = (x, y), (x + vx / parts, y + vy / parts)
        for block in beside:
            out_x, out_y = _way_out(block, x, y, radius, speed / parts)
            x, y = x + out_x, y + out_y
            body.v_wall |= bool(block.half and (out_x or out_y))
        if body.v_wall and is_wedged(x, y) and not is_wedged(*before):
            x, y = before
    body.v_x, body.v_y = x, y
    over = [each for each in near if each.half and hypot(*each.offset(x, y)) <= max(radius - 2 * _GAP, 0.0)]
    floor = max((each.high for each in over if each.high <= low + _GAP), default=0.0)
    ceiling = min((each.low - height for each in over if each.low >= low + height - _GAP), default=FARTHEST)
    vz = max(body.v_vz - body.v_gravity, -LARGEST / 2)
    body.v_elevation = max(min(low + vz, ceiling), floor, 0.0)
    body.v_floor = body.v_elevation <= floor and vz <= 0.0
    body.v_vz = vz if body.v_elevation == low + vz else 0.0


def _way_out(block: _Block, x: float, y: float, radius: float, step: float) -> tuple[float, float]:
    dx, dy = block.offset(x, y)
    distance = hypot(dx, dy)
    depth = radius + block.radius - distance
    if depth <= _GAP and distance:
        return 0.0, 0.0
    if distance:
        # Another body only takes back this one's own step, and so never shoves it.
        share = (depth if block.half else min(depth, step)) / distance
        return dx * share, dy * share
    if not block.half:
        return 0.0, 0.0
    dx, dy, out = x - block.x, y - block.y, block.half + radius
    if abs(dx) >= abs(dy):
        return (out if dx >= 0.0 else -out) - dx, 0.0
    return 0.0, (out if dy >= 0.0 else -out) - dy
