"""What a scene knows when its level is a room: who travels, and where they are bound."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from cavort.assets.level import Point
from cavort.model import terms
from cavort.runtime.actor import Actor
from cavort.runtime.library import GameLevel, Machine
from cavort.runtime.scenes import Scene, SceneState

if TYPE_CHECKING:
    from cavort.assets.world_map import Room
    from cavort.runtime.rooms.transition import Transition
    from cavort.runtime.simulation import Simulation

Box = tuple[float, float, float, float]  # left, top, right, bottom


class Style(NamedTuple):
    """How a change of room is shown."""

    transition: str = "cut"
    ticks: float = 20.0
    hold: bool = False


class Move(NamedTuple):
    """A change of room that waits for the end of the tick. It has at most one of the three places."""

    to: GameLevel
    style: Style
    shift: Point | None = None  # over an edge: from the old room's pixels to the new one's
    door: Box | None = None  # the object to arrive at
    point: Point | None = None  # the leader's `x` and `y`
    screen: Actor | None = None  # if a screen asked: what it spawns on this tick is meant for the new room
    crosser: Actor | None = None  # who has gone over the edge


class Doorway(NamedTuple):
    """The object at which the travellers have arrived, and which must not send them straight back."""

    box: Box
    until: float  # on the scene's clock
    asked: bool = False


class Journey(SceneState):
    def __init__(self) -> None:
        self.machines: tuple[str, ...] = ()  # those of the travellers
        self.style = Style()
        self.move: Move | None = None
        self.joining: tuple[Actor, ...] = ()  # added on this tick, and yet to be put beside the leader
        self.first_id = 0  # of the present room's objects, whose ids are in a row
        self.unannounced = False  # `entered_room` is due
        self.doorway: Doorway | None = None
        self.led_by: tuple[int, float] = (0, 0.0)  # the last crosser's id, and until when only it may cross
        self.transition: Transition | None = None

    def travels(self, actor: Actor) -> bool:
        return any(each in self.machines for each in actor.lineage)

    def starts_travellers(self, machine: Machine) -> bool:
        """Whether it is a traveller's, or only marks a start: as it enters, it spawns one and goes."""
        entering = list(terms.walk(machine.model.root.blocks.get("enter", ())))
        models = machine.library.program.models
        is_marker = any(terms.built_in_name(each) == "remove" for each in entering)
        spawned = (models[each.machine] for each in entering if is_marker and isinstance(each, terms.Spawn))
        return any(name in self.machines for each in (machine.model, *spawned) for name in each.lineage)

    def migrate(self, translate: Any) -> Journey:
        successor = Journey()
        # A transition holds pictures of the old version of the game.
        successor.load(translate(self.save() | {"transition": None}))
        return successor


def journeys(sim: Simulation) -> list[tuple[Scene, Journey]]:
    return [(scene, found) for scene in sim.scenes.all if (found := scene.find(Journey)) and not scene.closed]


def is_within(inner: Scene | None, scene: Scene) -> bool:
    """Whether what is in `inner` is in the scene's room, or will be once that is open."""
    while inner and inner is not scene and not (inner.game_level or inner.camera.own):
        inner = inner.parent
    return inner is scene


def is_traveller(actor: Actor) -> bool:
    journey = actor.scene.room.find(Journey)
    return journey is not None and journey.travels(actor)


def travellers_in(sim: Simulation, scene: Scene) -> list[Actor]:
    """By id."""
    journey = scene.find(Journey)
    found = (
        {each for name in journey.machines for each in sim.actor_table.of_machine(name)} if journey else ()
    )
    here = (each for each in found if is_within(each.scene, scene) and not each.scene.closed)
    return sorted(here, key=lambda each: each.id)


def room_of(sim: Simulation, game_level: GameLevel) -> Room:
    return sim.assets.world_map.room(game_level.name, game_level.level)
