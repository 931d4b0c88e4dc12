"""Links to objects of other rooms. A variable holds a stand-in, and events for it wait in the save."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from cavort.assets.level import ObjectLink
from cavort.model import stored_values
from cavort.model.collections.drafts import frozen
from cavort.model.contents import innermost, with_actors
from cavort.model.declarations import Parameter, Variable
from cavort.model.types import ACTOR, TEXT
from cavort.runtime.actor import AWAY, UNBORN, Actor, Payload
from cavort.runtime.library import GameLevel, Library, Machine, SpawnPoint
from cavort.runtime.rooms.doors import find_object
from cavort.runtime.saves import kept

if TYPE_CHECKING:
    from cavort.runtime.simulation import Simulation

# Beside an object's `kept var`s, whose entries all have a colon.
_WAITING = "waiting events"
# Of one object. The oldest give way, so that a plate that sends on every tick fills no save.
MAX_WAITING = 64


def target_of(link: ObjectLink, library: Library) -> tuple[GameLevel, SpawnPoint] | None:
    if not (game_level := library.assets.game_levels.get(link.level)):
        return None
    points = {each.id: each for each in game_level.spawn_points}
    item = None if link.id in points else find_object(game_level, link.id, library.program.models)
    found = points.get(item.id if item else link.id)
    return (game_level, found) if found else None


def resolved(actor: Actor, name: str, links: object, cast: Mapping[str, Actor]) -> object:
    """A spawn point's link, or a collection of them, for that variable. `cast` has its own room's actors."""
    sim, library = actor.sim, actor.machine.library
    machine = innermost(actor.machine.variables[name].type).machine

    def find(link: str | ObjectLink) -> Actor | None:
        found = cast.get(link) if isinstance(link, str) else stand_in(sim, link, library)
        return found if found and machine in ("", *found.lineage) else None

    return with_actors(links, find)


def stand_in(sim: Simulation, link: ObjectLink, library: Library) -> Actor | None:
    """The object as it will be when its room opens, before `enter`. It never runs."""
    if not (target := target_of(link, library)) or target[1].key in sim.saves.progress.removed:
        return None
    point = target[1]
    machine = library.machines[point.machine]
    actor = _stand_in_class(machine)()
    machine.load(actor, machine.first_values)
    actor.sim, actor.scene, actor.inactive = sim, sim.scenes.root, UNBORN | AWAY
    actor.stands_for = link, point.key  # type: ignore[attr-defined]
    for name, value in point.values.items():
        setattr(actor, f"v_{name}", value)
    if machine.slots.persistent:
        kept.attach(actor, point, sim.saves.progress)
    for name in machine.slots.stored:
        setattr(actor, f"o_{name}", getattr(actor, f"v_{name}"))
    return actor


def stand_in_again(sim: Simulation, old: Actor, library: Library) -> Actor | None:
    """After a hot reload. None if the object has been deleted."""
    return stand_in(sim, old.stands_for[0], library)  # type: ignore[attr-defined]


def _stand_in_class(machine: Machine) -> type[Actor]:
    if stand_in not in machine.cache:
        machine.cache[stand_in] = type("Actor", (machine.actor_class,), {"__slots__": ("stands_for",)})
    kind: type[Actor] = machine.cache[stand_in]
    return kind


def _storable(machine: Machine, event: str) -> list[Variable]:
    """An event's values that a save can hold. The others arrive with their defaults."""
    parameters: tuple[Parameter, ...] = machine.model.events[event].parameters
    return [
        Variable(each.name, "var", each.type, each.default)
        for each in parameters
        if not (
            each.type.holds(ACTOR) or each.type.holds(TEXT) or each.type.holds(replace(ACTOR, name="row"))
        )
    ]


def post(to: Actor, event: str, payload: Payload) -> None:
    """Keep an event for the object that `to` stands in for."""
    saves, (_, key) = to.sim.saves, to.stands_for  # type: ignore[attr-defined]
    values = {
        each.name: stored_values.to_json(frozen(payload[each.name]), each)
        for each in _storable(to.machine, event)
        if each.name in payload
    }
    entries = saves.progress.kept.get(key, {})
    waiting = [*_waiting(entries), [event, values]][-MAX_WAITING:]
    entries = {**entries, _WAITING: json.dumps(waiting)}
    saves.progress = replace(saves.progress, kept={**saves.progress.kept, key: entries})


def _waiting(entries: Mapping[str, str]) -> list[list[object]]:
    """A save may have been edited."""
    listed = json.loads(entries.get(_WAITING, "[]"))
    shaped = (each for each in listed if isinstance(each, list)) if isinstance(listed, list) else ()
    return [each for each in shaped if [*map(type, each)] == [str, dict]]


def collect(actor: Actor, key: str) -> None:
    """Put what has waited for a new actor's object in its inbox."""
    saves, machine = actor.sim.saves, actor.machine
    entries = saves.progress.kept.get(key, {})
    if _WAITING not in entries:
        return
    for event, values in _waiting(entries):
        if isinstance(event, str) and isinstance(values, dict) and event in machine.handled_events:
            stored = (each for each in _storable(machine, event) if each.name in values)
            read = {each.name: stored_values.from_json(values[each.name], each.type) for each in stored}
            actor.inbox += ((event, {name: each for name, each in read.items() if each is not None}),)
    others = {name: each for name, each in saves.progress.kept.items() if name != key}
    rest = {name: each for name, each in entries.items() if name != _WAITING}
    saves.progress = replace(saves.progress, kept=others | ({key: rest} if rest else {}))
