"""What each of the overlay's keys and clicks does."""

from __future__ import annotations

from collections.abc import Callable

from cavort.devtools.debugger import picking
from cavort.devtools.debugger.debugger import TIMELINE_TICKS, Debugger
from cavort.devtools.debugger.ui.view_state import Command
from cavort.session.script_player import TickInput


def run_command(debugger: Debugger, command: Command, sample: Callable[[], TickInput]) -> None:
    world = debugger.rewind_buffer.world
    match command:
        case "switch", _:
            debugger.toggle()
        case "play", _:
            debugger.toggle_pause()
        case "slow", _:
            debugger.slow_down()
        case "again", _:
            debugger.replay_recent()
        case "take over", _:
            debugger.take_over()
        case "step", int(ticks):
            debugger.step(ticks, sample())
        case "go to", int(tick):
            debugger.go_to(tick)
        case "change", int(direction):
            _next_change(debugger, direction)
        case "pick", (float(across), float(down)):
            width, height = world.sim.assets.view
            debugger.select(picking.clicked(world, across * width, down * height))
        case "actor", int(direction) if actor := debugger.actor:
            actors = world.sim.actor_table.visible() or [actor]
            debugger.select(
                actors[(actors.index(actor) + direction) % len(actors)] if actor in actors else actors[0]
            )
        case "ask", str(state):
            debugger.pause()
            debugger.asked_state = None if state == debugger.asked_state else state
        case "ask", int(direction) if actor := debugger.actor:
            names = [None, *(name for name, _ in picking.state_names(actor))]
            at = names.index(debugger.asked_state) if debugger.asked_state in names else 0
            debugger.asked_state = names[(at + direction) % len(names)]
        case "unfold", (tuple(place), int(count)):
            debugger.unfolded[place] = count
        case "break", str(state):
            debugger.toggle_breakpoint(state)
        case "break", None if debugger.asked_state:
            debugger.toggle_breakpoint(debugger.asked_state)


def _next_change(debugger: Debugger, direction: int) -> None:
    """Go to the selected actor's next change of state, or to the next press, which may have done nothing."""
    actor, tick, log = debugger.actor, debugger.tick, debugger.rewind_buffer.log
    first, end = max(tick - TIMELINE_TICKS, 1), min(tick + TIMELINE_TICKS, log.length)
    number = actor.id if actor else 0
    debugger.state_history.ensure(first, end)
    ticks = {each.tick for each in debugger.state_history.changes(number, first, end)}
    ticks |= {
        each for each in range(first, end) if log.tick_input(each).buttons - log.tick_input(each - 1).buttons
    }
    ahead = (each for each in ticks if (each - tick) * direction > 0)
    debugger.go_to(min(ahead, key=lambda each: abs(each - tick), default=tick + direction * TIMELINE_TICKS))
