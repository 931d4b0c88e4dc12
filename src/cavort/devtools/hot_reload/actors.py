"""An actor's variables, clocks and waiting events, migrated into an edited machine."""

from __future__ import annotations

from dataclasses import fields
from typing import Any

from cavort.compiler import layout
from cavort.devtools.hot_reload.object_map import ObjectMap
from cavort.devtools.hot_reload.states import same_named_state
from cavort.model import terms
from cavort.model.declarations import Function
from cavort.model.statechart import Model
from cavort.model.types import type_of
from cavort.runtime.actor import COMMON_SLOTS, Actor, Payload
from cavort.runtime.saves.kept import origin_of
from cavort.runtime.state_visit import StateVisit

_COPIED = [slot for slot in COMMON_SLOTS if slot not in ("inactive", "inbox")]


def migrate_slots(old: Actor, new: Actor, object_map: ObjectMap) -> None:
    """All but its states."""
    for slot in _COPIED:
        setattr(new, slot, object_map(getattr(old, slot)))
    old_firsts = old.machine.slots.defaults
    for kit in new.machine.model.kits:
        for slot in kit.slots:
            if slot in old_firsts and (value := getattr(old, slot)) is not old_firsts[slot]:
                is_visit = isinstance(value, StateVisit)
                setattr(new, slot, _migrated_visit(value, old, new) if is_visit else object_map(value))
    if new.machine.slots.persistent:
        setattr(new, layout.ORIGIN, origin_of(old))
    _migrate_variables(old, new, object_map)
    _migrate_watches(old, new)
    if new.alive:
        waiting = ((event, payload_for(new, event, object_map(payload))) for event, payload in old.inbox)
        new.inbox = tuple((event, payload) for event, payload in waiting if payload is not None)


def _migrated_visit(visit: StateVisit, old: Actor, new: Actor) -> StateVisit:
    model = new.machine.model
    state = same_named_state(old.machine.model.states[visit.first], model)
    # Nothing was entered before the machine itself, so a stay in a state that has gone is over.
    return StateVisit.of(state, visit.entered) if state else StateVisit.of(model.root, -1.0)


def _migrate_variables(old: Actor, new: Actor, object_map: ObjectMap) -> None:
    before, held = old.machine.model.variables, old.machine.slots.properties
    for variable in new.machine.model.declared("var", "sense"):
        slot, was = layout.own(variable.name), before.get(variable.name)
        stored = slot not in new.machine.slots.properties
        if was and was.kind in ("var", "sense") and (slot not in held or (stored and old.alive)):
            setattr(new, slot, object_map.kept(getattr(old, slot), was, variable))
        if stored:
            setattr(new, layout.seen(variable.name), getattr(new, slot))


def _migrate_watches(old: Actor, new: Actor) -> None:
    for slot, source in watch_sources(
        old.machine.slots, old.machine.model, new.machine.slots, new.machine.model
    ):
        setattr(new, slot, getattr(old, source))


def watch_sources(
    old: layout.Layout, before: Model, new: layout.Layout, after: Model
) -> list[tuple[str, str]]:
    """The slot of each `since` condition that was there before, with the one that it had."""
    known = {_meaning(condition, before): slot for condition, slot in old.watches.items()}
    found = ((slot, known.get(_meaning(condition, after))) for condition, slot in new.watches.items())
    return [(slot, source) for slot, source in found if source]


def _meaning(part: Any, model: Model) -> object:
    """A term without what differs from load to load: the numbers of states, and a game's own functions."""
    if isinstance(part, Function):
        return part.name
    if isinstance(part, tuple):
        return tuple(_meaning(each, model) for each in part)
    if isinstance(part, terms.Local):
        return part.name.rpartition("_")[0]  # less the number that makes it unique
    if not isinstance(part, terms.Term):
        return part
    parts = {each.name: getattr(part, each.name) for each in fields(part) if each.compare}
    for name, states in (("state", model.states), ("region", model.regions)):
        if name in parts:
            parts[name] = states[parts[name]].name
    return type(part), _meaning(tuple(parts.values()), model)


def payload_for(actor: Actor, event: str, payload: Payload) -> Payload | None:
    """Less the values whose type has changed. None if the actor no longer handles the event."""
    if event not in actor.machine.code.handlers:
        return None
    types = {each.name: each.type for each in actor.machine.model.events[event].parameters}
    return {
        name: value
        for name, value in payload.items()
        if types.get(name, kind := type_of(value)).accepts(kind)
    }
