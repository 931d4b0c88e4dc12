"""What each of the overlay's keys and clicks does."""

from __future__ import annotations

from collections.abc import Callable

from cavort.devtools.debugger import picking
from cavort.devtools.debugger.debugger import SPAN, Debugger
from cavort.devtools.debugger.ui.view_state import Order
from cavort.session.script_player import TickInput


def run_command(debugger: Debugger, order: Order, sample: Callable[[], TickInput]) -> None:
    world = debugger.rewind_buffer.world
    match order:
        case "switch", _:
            debugger.switch()
        case "play", _:
            debugger.play()
        case "slow", _:
            debugger.slow_down()
        case "again", _:
            debugger.again()
        case "take over", _:
            debugger.take_over()
        case "step", int(ticks):
            debugger.step(ticks, sample())
        case "go to", int(tick):
            debugger.go_to(tick)
        case "change", int(way):
            _next_change(debugger, way)
        case "pick", (float(across), float(down)):
            width, height = world.sim.assets.view
            debugger.choose(picking.clicked(world, across * width, down * height))
        case "actor", int(way) if actor := debugger.actor:
            cast = world.sim.actor_table.visible() or [actor]
            debugger.choose(cast[(cast.index(actor) + way) % len(cast)] if actor in cast else cast[0])
        case "ask", str(state):
            debugger.pause()
            debugger.question = None if state == debugger.question else state
        case "ask", int(way) if actor := debugger.actor:
            names = [None, *(name for name, _ in picking.state_names(actor))]
            at = names.index(debugger.question) if debugger.question in names else 0
            debugger.question = names[(at + way) % len(names)]
        case "break", str(state):
            debugger.break_on(state)
        case "break", None if debugger.question:
            debugger.break_on(debugger.question)


def _next_change(debugger: Debugger, way: int) -> None:
    """Of the chosen actor's state, or of the buttons: a press that did nothing is what one looks for."""
    actor, tick, log = debugger.actor, debugger.tick, debugger.rewind_buffer.log
    first, end = max(tick - SPAN, 1), min(tick + SPAN, log.length)
    number = actor.id if actor else 0
    debugger.state_history.learn(first, end)
    ticks = {each.tick for each in debugger.state_history.changes(number, first, end)}
    ticks |= {
        each for each in range(first, end) if log.tick_input(each).buttons - log.tick_input(each - 1).buttons
    }
    onward = (each for each in ticks if (each - tick) * way > 0)
    debugger.go_to(min(onward, key=lambda each: abs(each - tick), default=tick + way * SPAN))
