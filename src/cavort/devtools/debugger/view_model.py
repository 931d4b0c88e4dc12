"""From the debugger to the view state that shows it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from cavort.compiler import layout
from cavort.devtools.debugger import picking
from cavort.devtools.debugger.debugger import TIMELINE_TICKS, Debugger
from cavort.devtools.debugger.state_history import StateChange
from cavort.devtools.debugger.ui.view_state import Band, Entry, Sentence, StateRow, Stretch, ViewState
from cavort.devtools.debugger.value_rows import value_rows
from cavort.model import saves, terms
from cavort.model.kit_hooks import ask_kits
from cavort.model.statechart import Model
from cavort.model.value_text import abbreviated, rounded
from cavort.runtime.actor import Actor

_MAX_INPUTS, _MAX_LAYERS, _MAX_ENTRIES = 6, 3, 6


def view_state_of(debugger: Debugger) -> ViewState:
    answer = [Sentence(*each) for each in debugger.explanation()]
    actor, tick, ticks = (
        debugger.actor,
        debugger.tick,
        range(debugger.timeline_start, debugger.timeline_start + TIMELINE_TICKS),
    )
    changes = debugger.state_history.changes(actor.id, ticks.start, ticks.stop) if actor else []
    position, view = (
        picking.screen_position(actor) if actor else None,
        debugger.rewind_buffer.world.sim.assets.view,
    )
    return ViewState(
        tick,
        ticks,
        debugger.rewind_buffer.end,
        debugger.paused,
        debugger.speed,
        repr(actor) if actor else "nobody",
        (position[0] / view[0], position[1] / view[1]) if position else None,
        list(_states(debugger, actor)) if actor else [],
        [
            row
            for name, value in (_values(actor) if actor else ())
            for row in value_rows((name,), value, debugger.unfolded)
        ],
        [_entry(each) for each in [each for each in changes if each.tick <= tick][: -_MAX_ENTRIES - 1 : -1]],
        answer,
        [
            *(_state_bands(debugger, actor, changes, ticks) if actor else ()),
            *_input_bands(debugger, actor, ticks),
        ],
    )


def _states(debugger: Debugger, actor: Actor) -> Iterator[StateRow]:
    for name, depth in picking.state_names(actor):
        breaks = (actor.machine.name, name) in debugger.breakpoints
        yield StateRow(name, depth, picking.is_active(actor, name), breaks, name == debugger.asked_state)


def _values(actor: Actor) -> Iterator[tuple[str, object]]:
    """Pending events first, then senses, variables, `game.` values and saved games."""
    queued = [(event, payload) for _, to, event, payload in actor.sim.event_queue.queue if to is actor]
    for event, payload in (*actor.inbox, *queued):
        yield f"on {event}", " ".join(abbreviated(each, 16, rounded) for each in payload.values())
    model = actor.machine.model
    senses = {each: getattr(actor, layout.own(each.name)) for each in model.declared("sense")}
    yield from ((each.name, value) for each, value in senses.items() if value or each.span)
    yield from ((each.name, getattr(actor, layout.own(each.name))) for each in model.declared("var"))
    yield from ((f"game.{name}", actor.sim.values[name]) for name in _game_values(actor))
    if _uses_slots(model):
        declared = [each for each in actor.machine.library.program.game.values() if each.slot]
        for number, slot in actor.sim.saves.slots.items():
            yield f"has_slot({number})", True
            yield from ((f"slot({number}).{each.name}", slot.value(each)) for each in declared)
    for variables in ask_kits(model.kits, "debugger", "variables", actor):
        yield from variables.items()


def _game_values(actor: Actor) -> list[str]:
    """Those that its machine reads or sets."""
    return [name for name in _named_game_values(actor.machine.model) if name in actor.sim.values]


@lru_cache(maxsize=64)
def _named_game_values(model: Model) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.name for each in model.terms if isinstance(each, terms.GameVar)))


@lru_cache(maxsize=64)
def _uses_slots(model: Model) -> bool:
    return bool(saves.calls(model, *saves.NUMBERED))


def _entry(change: StateChange) -> Entry:
    pairs = list(zip(change.source.split("+"), change.target.split("+"), strict=False))
    source, target = next((each for each in pairs if each[0] != each[1]), pairs[-1])
    span = change.span
    where = f"{Path(span.file).name}:{span.line}  {span.text.strip()}" if span else "by the engine"
    return Entry(change.tick, f"{source} -> {target}", where)


def _stretches(names: Iterable[str], first: int) -> Iterator[Stretch]:
    for name, run in groupby(names):
        end = first + sum(1 for _ in run)
        if name:
            yield Stretch(first, end, name)
        first = end


def _state_bands(
    debugger: Debugger, actor: Actor, changes: list[StateChange], ticks: range
) -> Iterator[Band]:
    state, ends = changes[0].source if changes else actor.state, {each.tick: each.target for each in changes}
    layers: list[list[str]] = []
    for tick in ticks:
        state, record = ends.get(tick, state), debugger.state_history.records.get(tick)
        layers.append(state.split("+") if record and record.last_id >= actor.id else [])
    for number in range(min(max(map(len, layers)) or 1, _MAX_LAYERS)):
        names = (each[number] if number < len(each) else "" for each in layers)
        yield Band("" if number else "state", list(_stretches(names, ticks.start)), False)


def _input_bands(debugger: Debugger, actor: Actor | None, ticks: range) -> Iterator[Band]:
    """Those that were used, the actor's own first."""
    log, script_player = debugger.rewind_buffer.log, debugger.rewind_buffer.script_player
    known = range(ticks.start, min(ticks.stop, debugger.rewind_buffer.end))
    held = [
        (log.tick_input(tick) if tick < log.length else script_player.tick_input(tick)).buttons
        for tick in known
    ]
    own = {each.name for each in actor.machine.model.inputs} if actor else set()
    used = frozenset[str]().union(*held)
    mine = sorted(name for name in used if name.rpartition(".")[2] in own)
    for name in (mine or sorted(used))[:_MAX_INPUTS]:
        yield Band(name, list(_stretches((name * (name in each) for each in held), ticks.start)), True)
