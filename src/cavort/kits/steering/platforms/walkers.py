"""What pathfinding needs to know of an actor and of the solid actors around it."""

from __future__ import annotations

from math import floor
from operator import attrgetter
from typing import Any

from cavort.kits.collision.terrain import terrain_of
from cavort.kits.platformer import jumping
from cavort.kits.platformer.body import Body
from cavort.kits.platformer.sleep import sleepers_of
from cavort.kits.steering.body import Agent
from cavort.kits.steering.platforms.graph import Graph, graph_of
from cavort.kits.steering.platforms.probe import Solid, Walker
from cavort.model import terms
from cavort.runtime.actor import Actor
from cavort.runtime.kit import KitContext
from cavort.runtime.scenes import SceneState

# Speeds are rounded down to so many parts of a pixel, so that those which differ a little share a graph.
_SPEED_PARTS = 20
_FASTEST = 16.0  # in the air, which bounds the ground that one take-off covers
# Ticks: a solid that has moved counts again once it has stood for so long. A lift's pause is shorter.
_SETTLED = 150.0
_OBSTACLE_SENSES = {"wall", "wall_left", "wall_right", "ledge", "stuck", "solid_at", "ladder"}


def is_platformer(actor: Any) -> bool:
    """Whether gravity holds it to the ground of a level."""
    if not isinstance(actor, Body) or actor.v_floats or actor.v_ghost or actor.v_attached_to:
        return False
    return actor.v_gravity > 0.0 and actor.v_max_fall > 0.0 and actor.scene.room.level is not None


def graph_for(actor: Any, target: Actor | None, speed: float, jump: bool, climb: bool) -> Graph:
    walker = Walker(
        *(actor.v_width, actor.v_height, actor.v_gravity, actor.v_max_fall),
        *(actor.v_apex_gravity, actor.v_apex_ticks, actor.v_corner_correction),
        floor(min(speed, _FASTEST) * _SPEED_PARTS + 1e-9) / _SPEED_PARTS or speed,
        max(actor.v_jump_height, 0.0) if jump else 0.0,
        climb,
    )
    room = actor.scene.room
    found = room.find(Solids)
    still = found.still if found else {}
    boxes = tuple(box for each, box in still.items() if not (target and each == target.id)) if still else ()
    return graph_of(terrain_of(room.level), boxes, walker)


class Solids(SceneState):
    """A room's solid actors, by id, as the tick began."""

    def __init__(self) -> None:
        self.boxes: dict[int, Solid] = {}
        self.moved: dict[int, float] = {}  # the tick of each recent move
        self.still: dict[int, Solid] = {}  # the others, which a graph holds

    def update(self, boxes: dict[int, Solid], now: float) -> None:
        if self.moved or boxes != self.boxes:
            recent = {each: tick for each, tick in self.moved.items() if now - tick < _SETTLED}
            self.moved = recent | {
                each: now for each, box in boxes.items() if self.boxes.get(each, box) != box
            }
            self.still = {each: box for each, box in boxes.items() if each not in self.moved}
            self.boxes = boxes


def note_solids(context: KitContext, actors: list[Agent]) -> None:
    """Those that steer are left out, since they will soon be elsewhere."""
    rooms = dict.fromkeys(each.scene.room for each in actors if isinstance(each, Body))
    solids = [each for each in context.present(Body) if each.v_solid] if rooms else []
    for room in rooms:
        asleep = (each for cell in sleepers_of(context, room).solids.cells.values() for each in cell)
        boxes = {
            each.id: (each.v_x, each.v_y, each.v_width, each.v_height, each.v_one_way)
            for each in sorted((*solids, *asleep), key=attrgetter("id"))
            if each.alive and each.scene.room is room and not (each.v_attached_to or isinstance(each, Agent))
        }
        if boxes or room.find(Solids):
            room.state(Solids).update(boxes, context.now)


def gets_over_by_itself(actor: Agent) -> bool:
    """Whether its machine both looks out for obstacles and leaves the ground, by rules of its own."""
    cache = actor.machine.cache
    if gets_over_by_itself not in cache:
        looks = leaves = False
        for term in actor.machine.model.terms:
            match term:
                case terms.Call(function=function):
                    leaves |= function.call in (jumping.jump, jumping.wall_jump)
                    looks |= function.name in _OBSTACLE_SENSES
                case terms.Assign(target=terms.Var(name=name)):
                    leaves |= name in ("vy", "floats")
                case terms.Var(name=name):
                    looks |= name in _OBSTACLE_SENSES
        cache[gets_over_by_itself] = looks and leaves
    return bool(cache[gets_over_by_itself])
