"""The Move phase of platformer actors."""

from __future__ import annotations

from cavort.kits.platformer.body import Body
from cavort.kits.platformer.terrain import Terrain, terrain_of
from cavort.world.faults import ActorError
from cavort.world.simulation import Simulation

_FARTHEST = 1e12
# How far a box looks for what it touches.
_REACH = 0.001


def start(body: Body) -> None:
    if stage := body.scene.room.stage:
        _require_finite(body)
        _feel(body, terrain_of(stage.level))


def move(sim: Simulation, bodies: list[Body]) -> None:
    for body in bodies:
        _require_finite(body)
        if body.v_vx:
            body.v_facing = 1.0 if body.v_vx > 0.0 else -1.0
        body.v_vy = min(body.v_vy + body.v_gravity, max(body.v_max_fall, body.v_vy))
        if stage := body.scene.room.stage:
            terrain = terrain_of(stage.level)
            _slide(body, terrain)
            _feel(body, terrain)
        else:
            _move_by_senses(body)


def _require_finite(body: Body) -> None:
    if not sum(map(abs, (body.v_x, body.v_y, body.v_vx, body.v_vy, body.v_gravity))) < _FARTHEST:
        raise ActorError(body, "the position or speed has grown too large to move by")


def _move_by_senses(body: Body) -> None:
    """Without a level, whoever drives the world sets the senses, and those stop the body."""
    if (body.v_floor and body.v_vy > 0.0) or (body.v_ceiling and body.v_vy < 0.0):
        body.v_vy = 0.0
    if body.v_wall:
        body.v_vx = 0.0
    body.v_x += body.v_vx
    body.v_y += body.v_vy


def _slide(body: Body, terrain: Terrain) -> None:
    half = body.v_width / 2
    if vx := body.v_vx:
        side = half if vx > 0.0 else -half
        edge = body.v_x + side
        reached = terrain.across(edge, vx, body.v_y - body.v_height, body.v_y)
        body.v_x, body.v_vx = (body.v_x + vx, vx) if reached == edge + vx else (reached - side, 0.0)
    if vy := body.v_vy:
        side = 0.0 if vy > 0.0 else -body.v_height
        edge = body.v_y + side
        reached = terrain.along(edge, vy, body.v_x - half, body.v_x + half)
        body.v_y, body.v_vy = (body.v_y + vy, vy) if reached == edge + vy else (reached - side, 0.0)


def _feel(body: Body, terrain: Terrain) -> None:
    left, right = body.v_x - body.v_width / 2, body.v_x + body.v_width / 2
    top, bottom = body.v_y - body.v_height, body.v_y
    body.v_floor = body.v_vy >= 0.0 and terrain.along(bottom, _REACH, left, right) != bottom + _REACH
    body.v_ceiling = terrain.along(top, -_REACH, left, right) != top - _REACH
    side, reach = (left, -_REACH) if body.v_facing < 0.0 else (right, _REACH)
    body.v_wall = terrain.across(side, reach, top, bottom) != side + reach
