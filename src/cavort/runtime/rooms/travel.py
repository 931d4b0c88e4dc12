"""A change of room: who asks for it, when an edge is crossed, and who goes along."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

from cavort.assets.level import Point
from cavort.base.diagnostics import did_you_mean
from cavort.model.maths import MachineError
from cavort.runtime.actor import ASLEEP, Actor
from cavort.runtime.library import GameLevel, Library, Machine
from cavort.runtime.rooms import doors, party, placing, transition
from cavort.runtime.rooms.journey import (
    Box,
    Journey,
    Move,
    Style,
    is_within,
    journeys,
    room_of,
    travellers_in,
)
from cavort.runtime.scenes import Scene

if TYPE_CHECKING:
    from cavort.assets.world_map import Room
    from cavort.runtime.simulation import Simulation

EVENT = "entered_room"
MAX_TICKS = 600  # of a transition
# For so long after a crossing, the others cannot pull the party back, as by falling down the way up.
_LEAD_TICKS = 60.0
_INSIDE = 0.01  # how far from an edge the middle of a traveller that may not cross is kept


def level_named(actor: Actor, name: str) -> GameLevel:
    levels = actor.machine.library.assets.game_levels
    if name not in levels:
        raise MachineError(f"there is no room `{name}`{did_you_mean(name, levels)}")
    return levels[name]


def door_tagged(actor: Actor, game_level: GameLevel, tag: str) -> Box:
    models = actor.machine.library.program.models
    if not (item := doors.find_object(game_level, tag, models)):
        raise MachineError(doors.no_such_tag(game_level, tag, models))
    return doors.box_in(game_level, item)


def open_room(
    actor: Actor, state: int, name: str, machines: tuple[str, ...], at: str, point: Point | None, style: Style
) -> None:
    if not actor.machine.model.owns_scenes:
        raise MachineError("a room belongs to a screen's state; write `uses screens, rooms`")
    if not 1 <= style.ticks <= MAX_TICKS:
        raise MachineError(f"`ticks` must be from 1 to {MAX_TICKS}")
    to, scene = level_named(actor, name), actor.sim.scenes.started_by(actor, state)
    door = door_tagged(actor, to, at) if at else None
    journey = scene.state(Journey)
    journey.machines, journey.style = machines, style
    request(actor.sim, scene, Move(to, style, None, door, None if door else point, actor))


def request(sim: Simulation, scene: Scene, move: Move) -> None:
    assert scene.owner
    sim.require_room(len(move.to.spawn_points))
    scene.state(Journey).move = move
    sim.pending_levels.append((scene, move.to, scene.owner.machine))


def _placed(sim: Simulation, scene: Scene) -> list[Actor]:
    return [e for e in travellers_in(sim, scene) if placing.has_place(e) and not sim.is_leaving(e)]


def placed_travellers(sim: Simulation, scene: Scene) -> list[Actor]:
    """Those that are not carried. The first is the leader."""
    return party.leader_first(_placed(sim, scene))


def cross_edges(sim: Simulation) -> None:
    """Once everyone has moved."""
    for scene, journey in journeys(sim):
        if scene.suspended or journey.move or not scene.game_level:
            continue
        joining, journey.joining = journey.joining, ()
        placed = _placed(sim, scene)
        if not (travellers := party.leader_first(placed)):
            continue
        room, leaders = room_of(sim, scene.game_level), party.may_lead(placed)
        if scene.clock(sim.now) < journey.led_by[1]:
            leaders = [each for each in leaders if each.id == journey.led_by[0]] or leaders
        outside = {each: beyond for each in travellers if (beyond := _room_entered(sim, room, each))}
        if crosser := next((each for each in leaders if each in outside), None):
            journey.joining = joining
            to, (left, top, _, _) = (
                sim.assets.game_levels[outside[crosser].name],
                outside[crosser].box_from(room),
            )
            if not any(each is scene for each, _, _ in sim.pending_levels):
                journey.led_by = crosser.id, scene.clock(sim.now) + _LEAD_TICKS
                request(sim, scene, Move(to, journey.style, (-left, -top), crosser=crosser))
            continue
        for count, each in enumerate(joining):
            placing.put_beside(each, leaders[0], [*travellers, *joining[:count]])
        for each in outside:
            with party.carrying(placed):
                _hold_back(each, room, [e for e in party.leader_first(placed, leaders[0]) if e is not each])


def _room_entered(sim: Simulation, room: Room, actor: Actor) -> Room | None:
    x, y = placing.middle_of(actor)
    if 0.0 <= x < room.level.width and 0.0 <= y < room.level.height:
        return None
    for each in sim.assets.world_map.neighbours(room):
        left, top, right, bottom = each.box_from(room)
        if left <= x < right and top <= y < bottom:
            return each
    return None


def _hold_back(actor: Actor, room: Room, others: list[Actor]) -> None:
    """One that may not cross waits at the edge, or comes back to the first of the others if it has fallen."""
    (x, y), width, height = placing.middle_of(actor), room.level.width, room.level.height
    if y >= height and any(
        getattr(actor, f"v_{kit.gravity_variable}", 0) for kit in actor.machine.model.kits
    ):
        placing.put_beside(actor, others[0], others)
    else:
        dx, dy = min(max(x, _INSIDE), width - _INSIDE) - x, min(max(y, _INSIDE), height - _INSIDE) - y
        placing.shift(actor, dx, dy)


class Change:
    """One opening of a room. `Simulation._open_level` calls the steps in their order."""

    def __init__(self, sim: Simulation, scene: Scene, journey: Journey, move: Move, library: Library) -> None:
        self._sim, self._scene, self._journey, self._move = sim, scene, journey, move
        self._machines: Mapping[str, Machine] = library.machines
        self._starts_travellers = cache(lambda name: journey.starts_travellers(library.machines[name]))
        self._camera = scene.camera if scene.game_level else None
        new = [(parent, each) for parent, each in sim.spawned if is_within(each.scene, scene)]
        self.travellers = [each for each in travellers_in(sim, scene) if not sim.is_leaving(each)]
        self._came = any(map(placing.has_place, self.travellers))
        self.travellers += (
            each
            for _, each in sorted(new, key=lambda e: e[0])
            if journey.travels(each) and each not in journey.joining
        )
        self.left_behind: list[Actor] = []
        if scene.game_level:
            meant = move.screen.id if move.screen else None
            here = [each for each in sim.actor_table if is_within(each.scene, scene)]
            here += (each for parent, each in new if parent != meant)
            self.left_behind = [each for each in here if not journey.travels(each)]
        journey.first_id = sim.last_id + 1
        journey.transition = transition.begin(sim, scene, journey, move)
        self._hold = move.style.ticks if journey.transition and move.style.hold else 0.0
        for each in filter(placing.has_place, self.travellers):
            placing.carry(each, *(move.shift or (0.0, 0.0)))
        self._bursts = {each: each.bursts for each in sim.scenes.all if is_within(each, scene)}

    def standing_for(self, machine: str) -> Actor | None:
        """The traveller for whose sake an object of this machine is skipped."""
        if not (self.travellers and self._starts_travellers(machine)):
            return None
        lineage = self._machines[machine].model.lineage
        named = next((each for each in lineage if each in self._journey.machines), None)
        return next((each for each in self.travellers if not named or named in each.lineage), None)

    def arrive(self, made: list[Actor]) -> list[Actor]:
        """Once the room's actors are made, and before they start. Gives any traveller that it has added."""
        sim, move, journey = self._sim, self._move, self._journey
        sim.context.cache.clear()  # kits' indexes are of the old room
        own = [each for each in made if self._starts_travellers(each.machine.name)]
        added = self._first_traveller() if self._lacks_the_first(own) else []
        placed = [each for each in (*self.travellers, *own, *added) if placing.has_place(each)]
        for each in self.travellers:
            if each.id:
                sim.actor_table.set_inactive(each, ASLEEP, False)
        if placed and (self._came or added or move.door or move.point):
            # A traveller that is met in this room stays where the room has it.
            arriving = party.leader_first([e for e in placed if e not in own or not self._came], move.crosser)
            with party.carrying(placed):
                self._put_down(arriving[0])
                for count, each in enumerate(arriving[1:], 1):
                    placing.put_beside(each, arriving[0], arriving[:count])
        for each in journey.joining if placed else ():
            placing.put_beside(each, party.leader_first(placed)[0], placed)
            placed.append(each)
        self._bring_the_view()
        journey.doorway = move.door and doors.doorway_at(move.door, self._scene.clock(sim.now) + self._hold)
        journey.move, journey.joining, journey.unannounced = None, (), True
        return added

    def hold(self, made: list[Actor]) -> None:
        for each in (*self.travellers, *made) if self._hold else ():
            self._sim.freeze(each, self._hold)

    def _lacks_the_first(self, own: list[Actor]) -> bool:
        """Whether the hero is missing. A pet or a status bar does not stand in for one."""
        journey, present = self._journey, (*self.travellers, *own)
        if not (journey.machines and present):
            return bool(journey.machines)
        first = self._machines[journey.machines[0]].model
        return bool(first.inputs) and not any(
            first.name in each.lineage
            or not journey.travels(each)  # a marker
            or (party.is_played(each) and placing.has_place(each))
            for each in present
        )

    def _first_traveller(self) -> list[Actor]:
        """A game may start in a room that has no hero. It gets the values of the world's own, if any."""
        sim, machines = self._sim, self._journey.machines
        has_goal = self._move.door or self._move.point
        if self._camera and not has_goal:
            return []
        world = room_of(sim, self._move.to).place.world
        levels = sorted(sim.assets.game_levels.values(), key=lambda e: room_of(sim, e).place.world != world)
        points = (point for each in levels for point in each.spawn_points)
        start = min(
            (e for e in points if self._starts_the_first(e.machine)),
            key=lambda e: e.machine != machines[0],
            default=None,
        )
        if not has_goal:
            # The game may have its own time for the hero to appear.
            program = self._machines[machines[0]].library.program
            markers = [start.machine] if start else []
            if party.is_ever_spawned(machines[0], program, markers) or (
                not start and party.makes_by_name(program)
            ):
                return []
        return [sim.make_from(self._machines[start.machine if start else machines[0]], self._scene, start)]

    def _starts_the_first(self, machine: str) -> bool:
        lineage, (first, *others) = self._machines[machine].model.lineage, self._journey.machines
        return self._starts_travellers(machine) and (first in lineage or not set(others) & set(lineage))

    def _put_down(self, leader: Actor) -> None:
        move, level = self._move, self._move.to.level
        if move.point:
            x, y = placing.position_of(leader)
            placing.carry(leader, move.point[0] - x, move.point[1] - y)
        elif move.door:
            placing.put_feet_at(leader, placing.feet_of(move.door))
        elif not move.shift:
            starts = (e for e in move.to.spawn_points if self.standing_for(e.machine) is leader)
            if (start := next(starts, None)) and start.values.keys() >= {"x", "y"}:
                x, y = placing.position_of(leader)
                placing.carry(leader, start.values["x"] - x, start.values["y"] - y)  # type: ignore[operator]
            else:
                placing.put_feet_at(leader, (level.width / 2, level.height / 2))
                stride = max(level.tile_width // 2, 2)
                placing.step_free(leader, min(max(level.width, level.height) // stride, 256), stride)
        placing.step_free(leader)

    def _bring_the_view(self) -> None:
        """The camera goes on following a traveller, and over an edge the particles fly on."""
        scene, camera, shift = self._scene, self._camera, self._move.shift
        if camera:
            scene.camera = scene.camera._replace(zooming=camera.zooming)
            if followed := [each for each in self.travellers if camera.keeps(each)]:
                target = camera.target if camera.target in followed else followed[0]
                scene.camera = scene.camera.following_like(camera)._replace(target=target)
        for each, bursts in self._bursts.items() if camera else ():
            if shift:
                each.bursts = tuple(
                    e._replace(x=e.x + shift[0], y=e.y + shift[1]) if not e.on_screen else e for e in bursts
                )
            else:
                each.bursts = tuple(e for e in bursts if e.on_screen)


def begin_change(sim: Simulation, scene: Scene, game_level: GameLevel, library: Library) -> Change | None:
    """None for a plain `level(...)`, which ends the scene's journey."""
    journey = scene.find(Journey)
    if journey and journey.move and journey.move.to is game_level:
        return Change(sim, scene, journey, journey.move, library)
    scene.states.pop(Journey, None)
    return None


def end_tick(sim: Simulation) -> None:
    """`entered_room` is handled at once, so that the room's first picture has what it sets."""
    for scene, journey in journeys(sim):
        if journey.transition and journey.transition.is_over(scene.clock(sim.now)):
            journey.transition = None
        # A screen that has been paused on this very tick hears of it when it goes on.
        if journey.unannounced and scene.game_level and not scene.suspended:
            journey.unannounced = False
            kits = (groups for kit, groups in sim.actor_table.kits.items() if kit.joins_levels)
            users = [each for groups in kits for group in groups for each in group.actors]
            for each in users:
                sim.context.send_now(each, EVENT, {"name": scene.game_level.name})
            sim.context.handle_events([each for each in users if not each.inactive])
