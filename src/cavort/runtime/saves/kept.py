"""What the objects of levels keep: their `kept var`s, and whether they are removed for good."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from cavort.compiler import layout
from cavort.model import stored_values
from cavort.model.collections.drafts import frozen
from cavort.model.maths import MachineError
from cavort.model.stored_values import Entries, Slot, entry_name
from cavort.runtime.actor import Actor
from cavort.runtime.faults import ActorError
from cavort.runtime.library import SpawnPoint


class Origin(NamedTuple):
    """The object that an actor was made from. It goes with the actor, whichever scene that is in."""

    key: str  # empty once another game has been loaded; the actor then stores nothing more
    given: Mapping[str, object]  # the level's values
    # Its changed values as it last read or stored them. It stores only what has changed since, so an
    # actor of the same object in another scene is not undone by one that has stood still.
    seen: Entries
    removed: bool = False


_DETACHED = Origin("", {}, {})


def origin_of(actor: Actor) -> Origin | None:
    """None for a spawned actor, and for one of a machine that keeps nothing."""
    origin: Origin | None = getattr(actor, layout.ORIGIN, None)
    return origin


def attach(actor: Actor, spawn_point: SpawnPoint, progress: Slot) -> None:
    """Give a new actor of a level what its object has kept."""
    origin = Origin(spawn_point.key, spawn_point.values, {})
    if entries := progress.kept.get(spawn_point.key):
        for variable in actor.machine.slots.kept:
            if (value := stored_values.read_entry(entries, variable)) is not None:
                setattr(actor, layout.own(variable.name), value)
        origin = origin._replace(seen=_changed_values(actor, origin))
    setattr(actor, layout.ORIGIN, origin)


def attach_again(actor: Actor, spawn_point: SpawnPoint, progress: Slot) -> None:
    """After a hot reload, which may have edited the object, or made a variable `kept`."""
    origin = origin_of(actor) or Origin(spawn_point.key, {}, {})
    if origin.key:
        setattr(actor, layout.ORIGIN, origin._replace(given=spawn_point.values))


def detach(actors: Iterable[Actor]) -> None:
    for actor in actors:
        if origin_of(actor):
            setattr(actor, layout.ORIGIN, _DETACHED)


def mark_removed(actor: Actor) -> None:
    if origin := origin_of(actor):
        setattr(actor, layout.ORIGIN, origin._replace(removed=True))


def stored(actors: Iterable[Actor], progress: Slot) -> Slot:
    """`progress` with what these actors have changed."""
    changed: dict[str, Entries] = {}
    removed: dict[str, None] = {}
    for actor in actors:
        if not ((origin := origin_of(actor)) and origin.key and actor.alive):
            continue
        key, seen = origin.key, origin.seen
        if origin.removed and key not in progress.removed:
            removed[key] = None
        if (now := _changed_values(actor, origin)) != seen:
            entries = dict(changed.get(key, progress.kept.get(key, {})))
            for name in map(entry_name, actor.machine.slots.kept):
                if name in seen and name not in now:
                    entries.pop(name, None)
                elif now.get(name) != seen.get(name):
                    entries[name] = now[name]
            changed[key] = entries
            setattr(actor, layout.ORIGIN, origin._replace(seen=now))
    if changed:
        kept = {**progress.kept, **changed}
        for key in [key for key, entries in changed.items() if not entries]:
            del kept[key]
        progress = replace(progress, kept=kept)
    return replace(progress, removed={**progress.removed, **removed}) if removed else progress


def _changed_values(actor: Actor, origin: Origin) -> Entries:
    entries = {}
    for variable in actor.machine.slots.kept:
        value = frozen(getattr(actor, layout.own(variable.name)))  # its block may still be running
        given = origin.given.get(variable.name, variable.default)
        # Dicts and sets are equal in any order.
        if value is not given and (value != given or (variable.type.item and repr(value) != repr(given))):
            try:
                entries[entry_name(variable)] = stored_values.entry_text(value, variable)
            except MachineError as error:
                raise ActorError(actor, str(error)) from None
    return entries
