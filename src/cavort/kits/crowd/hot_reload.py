"""A crowd's columns, migrated into an edited machine."""

from __future__ import annotations

from typing import Any

import numpy as np

from cavort.compiler import layout
from cavort.devtools.hot_reload.actors import watch_sources
from cavort.devtools.hot_reload.object_map import ObjectMap
from cavort.devtools.hot_reload.states import same_named_state
from cavort.kits.crowd.emitter import ALIVE
from cavort.kits.crowd.storage import CrowdStorage, Saved
from cavort.model.statechart import Kind, State


def migrate_crowd(old: CrowdStorage, object_map: ObjectMap) -> CrowdStorage:
    new = CrowdStorage(object_map.new, object_map(old.machine), old.size)
    new.owner, new.glows, new.first_id = object_map(old.owner), old.glows, old.first_id
    before, model = old.machine.model, new.machine.model
    saved = old.save()
    started, standing, stood, colors = saved.scalars
    colors = {
        found.index: rgba
        for i, rgba in colors.items()
        if (found := same_named_state(before.states[i], model))
    }
    columns = new.columns | _variables(old, new)
    for slot, source in watch_sources(old.machine.slots, before, new.machine.slots, model):
        if slot in columns and source in old.columns:
            columns[slot] = old.columns[source]
    lost = _migrate_states(old, new, columns) if started else np.zeros(old.size, np.bool_)
    if started:
        _migrate_memories(old, new, columns)
    scalars = started, standing, stood, colors
    new.load(Saved(columns, scalars))
    if lost.any():
        # A kernel can enter states only from the top, and only for everyone.
        firsts = {slot: each.default for slot, each in new.kernel.columns.items()}
        kept = {*_variables(old, new)}
        blank = {
            slot: each if slot in kept else np.full_like(each, firsts[slot]) for slot, each in columns.items()
        }
        new.load(Saved(blank, scalars))
        new.start(object_map.new.now)
        merged = {slot: np.where(lost, new.columns[slot], each) for slot, each in columns.items()}
        new.load(Saved(merged, scalars))
    return new


def _variables(old: CrowdStorage, new: CrowdStorage) -> dict[str, Any]:
    columns = {ALIVE: old.columns[ALIVE]} if ALIVE in old.columns and ALIVE in new.columns else {}
    for variable in new.machine.model.declared("var", "sense"):
        slot = layout.own(variable.name)
        before, after = old.kernel.columns.get(slot), new.kernel.columns.get(slot)
        if before and after and before.kind == after.kind:
            column = columns[slot] = old.columns[slot]
            if before.default != after.default:
                columns[slot] = np.where(
                    column == before.default, np.array(after.default, after.kind), column
                )
    return columns


def _migrate_states(old: CrowdStorage, new: CrowdStorage, columns: dict[str, Any]) -> Any:
    """Set leaves and clocks. Gives the members for whom some state has yet to be entered."""
    before, model = old.machine.model, new.machine.model
    inside: dict[State, Any] = {}
    for state in reversed(model.states):
        source = same_named_state(state, before) if state.kind is not Kind.CHOICE else None
        was = old.active(source) if source else np.zeros(old.size, np.bool_)
        inside[state] = np.logical_or.reduce([was, *(inside[child] for child in state.children)])
    lost = np.zeros(old.size, np.bool_)
    for state in model.states:
        active, source = inside[state], same_named_state(state, before)
        leaf, clock = layout.leaf(state.region), layout.entered(state)
        columns[leaf] = np.where(active, state.index, columns[leaf])
        if clock in columns:
            entered = old.columns.get(layout.entered(source), old.clock) if source else old.clock
            columns[clock] = np.where(active, entered, columns[clock])
        if state.children:
            wanted = len(state.children) if state.layered else 1
            lost |= active & (np.sum([inside[child] for child in state.children], axis=0) != wanted)
    return lost


def _migrate_memories(old: CrowdStorage, new: CrowdStorage, columns: dict[str, Any]) -> None:
    """The columns of `resume` and `previous`, which hold numbers of states."""
    before, model = old.machine.model, new.machine.model
    survivors = (
        next(filter(None, (same_named_state(s, model) for s in each.outward()))) for each in before.states
    )
    numbers = np.array([*(each.index for each in survivors), layout.INACTIVE])
    sources = {}
    for state in before.states:
        found = same_named_state(state, model)
        if found and [each.name for each in found.children] == [each.name for each in state.children]:
            sources[layout.history(found)] = layout.history(state)
    regions = {found.region: top.region for top in before.regions if (found := same_named_state(top, model))}
    for region, source in regions.items():
        sources[layout.before(region)] = layout.before(source)
        sources |= {layout.before_of(region, a): layout.before_of(source, b) for a, b in regions.items()}
    for slot, old_slot in sources.items():
        if slot in columns and old_slot in old.columns:
            columns[slot] = numbers[old.columns[old_slot]].astype(columns[slot].dtype)
