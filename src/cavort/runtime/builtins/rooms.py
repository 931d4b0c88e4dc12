"""The words for rooms that every machine has."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Literal

from cavort.model.declarations import Role, declare
from cavort.model.maths import MachineError
from cavort.model.values import RoomBox
from cavort.runtime.actor import Actor
from cavort.runtime.rooms import doors, placing, travel
from cavort.runtime.rooms.journey import Journey, Move, is_within, journeys, room_of
from cavort.runtime.scenes import Scene

RoomName = Annotated[str, "room"]


def _scene_of(actor: Actor) -> Scene | None:
    """That of the actor's room. A screen, a menu or a status bar means the room that is being played."""
    sim = actor.sim
    if not (scenes := [scene for scene, _ in journeys(sim)]):
        return None
    return max(scenes, key=lambda e: (is_within(actor.scene, e), e.owner is actor, not e.suspended, e.id))


def _playing(actor: Actor, word: str) -> tuple[Scene, Journey]:
    if not (scene := _scene_of(actor)):
        raise MachineError(f"`{word}` needs a room; a screen opens the first with `open_room`")
    return scene, scene.state(Journey)


def _go_to_room(
    actor: Actor, name: RoomName, at: str = "", transition: Literal["", "cut", "fade"] = ""
) -> None:
    """Take the travellers to a [room](rooms.md) at the end of the tick, to the object that is tagged `at`.

    A door whose field refers to an object of that room needs no `at`.
    """
    scene, journey = _playing(actor, "go_to_room")
    sim, to, is_screen = actor.sim, travel.level_named(actor, name), actor.machine.model.owns_scenes
    travellers = travel.placed_travellers(sim, scene)
    door = travel.door_tagged(actor, to, at) if at else None
    if not is_screen and doors.is_rebound(journey, travellers, scene.clock(sim.now)):
        return
    if not door and scene.game_level:
        door = doors.linked_door(scene.game_level, to, actor, travellers[0] if travellers else None)
    style = journey.style._replace(transition=transition or journey.style.transition)
    travel.request(sim, scene, Move(to, style, door=door, screen=actor if is_screen else None))


def _add_traveller(actor: Actor, machine: Annotated[str, "machine"], controller: float = 0) -> None:
    """Spawn a traveller beside the others, as when a second player drops in, with that `controller`."""
    scene, journey = _playing(actor, "add_traveller")
    found = actor.machine.library.machines[machine]
    if controller and getattr(found.variables.get("controller"), "kind", "") != "var":
        raise MachineError(f"`{machine}` needs a `var controller = 1` to be given another")
    new = actor.sim.spawn_from(actor, 0, found, {"controller": controller} if controller else {}, scene)
    if not journey.travels(new):
        journey.machines += (machine,)
    journey.joining += (new,) if placing.has_place(new) else ()


def _room(actor: Actor) -> str:
    """The name of the present room, as `level` takes it. While none is open, it is `""`."""
    game_level = actor.scene.room.game_level
    if (not game_level or actor.machine.model.owns_scenes) and (scene := _scene_of(actor)):
        game_level = scene.game_level
    return game_level.name if game_level else ""


def _room_names(actor: Actor) -> Sequence[str]:
    """The rooms of all the game's worlds, in the editor's order."""
    return actor.machine.library.assets.world_map.names


def _room_box(actor: Actor, name: RoomName) -> RoomBox:
    """Where a room lies: its `x`, `y`, `width` and `height` in pixels, its `depth`, and its `world`."""
    _, level, place = room_of(actor.sim, travel.level_named(actor, name))
    numbers = {"x": place.x, "y": place.y, "width": level.width, "height": level.height, "depth": place.depth}
    return RoomBox({key: float(each) for key, each in numbers.items()} | {"world": place.world})


FUNCTIONS = (
    *(declare(each, Role.ACTION) for each in (_go_to_room, _add_traveller)),
    declare(_room, Role.TRIGGER, bare=True),
    *(declare(each, Role.TRIGGER) for each in (_room_names, _room_box)),
)
