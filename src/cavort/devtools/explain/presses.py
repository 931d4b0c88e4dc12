"""What became of an actor's recent presses. The actor itself forgets those that are used or too old."""

from __future__ import annotations

import math

from cavort.compiler import layout
from cavort.devtools.explain.kit_hooks import CommandHistory, ExplainHooks, ask
from cavort.devtools.explain.report import counted, line_of
from cavort.model import terms
from cavort.model.statechart import Move, Rule
from cavort.runtime.actor import Actor
from cavort.runtime.input_state import Pad

# How many ticks further back than its longest window an actor's presses are followed.
MEMORY = 45


class Presses:
    def __init__(self) -> None:
        self._ages: dict[str, float] = {}  # in ticks on which the actor ran
        self._users: dict[str, tuple[Rule, int]] = {}
        self._commands: list[CommandHistory] | None = None

    def sensed(self, actor: Actor) -> None:
        waiting = {name: actor.now - tick for name, tick in actor.presses.items()}
        waiting |= dict.fromkeys(_pad(actor).pressed - actor.machine.slots.commands, 0.0)
        self._ages = {name: age + 1 for name, age in self._ages.items()} | waiting
        self._users = {name: user for name, user in self._users.items() if name not in waiting}
        if actor.machine.slots.commands:
            for history in self._command_histories(actor):
                history.record(actor)

    def _command_histories(self, actor: Actor) -> list[CommandHistory]:
        if self._commands is None:
            self._commands = ask(actor.machine.model.kits, ExplainHooks.command_history)
        return self._commands

    def fired(self, actor: Actor, rule: Rule, tick: int) -> None:
        if rule.move is Move.REACT or (rule.move is Move.STAY and not rule.actions):
            return
        for term in terms.walk([rule.guard]):
            match term:
                case terms.Buffered() | terms.Button(edge="pressed") if term.name in actor.presses:
                    self._users[term.name] = rule, tick

    def of_button(self, actor: Actor, term: terms.Button, value: bool) -> str:
        name, held = term.name, term.name in _pad(actor).held
        if value:
            return f"{name} was {term.edge}"
        if _controller(actor) == 0:
            return f"{name} was not {term.edge}: controller was 0, so it read nobody's inputs"
        if term.edge != "pressed":
            return f"{name} was still held" if held else f"{name} was not {term.edge}"
        age = self._ages.get(name)
        if held:
            return f"{name} was held, but not newly pressed" + (f": that was {_ago(age)}" if age else "")
        return f"{name} was pressed {_ago(age)}, not on this tick" if age else f"{name} was not pressed"

    def of_buffered(self, actor: Actor, term: terms.Buffered, window: float, value: bool, by: Rule) -> str:
        name, age = term.name, self._ages.get(term.name)
        done = f"the command {name} was given" if term.command else f"{name} was pressed"
        if value:
            return f"{done} {_ago(actor.now - actor.presses[name])}" if name in actor.presses else done
        if age is None:
            if term.command:
                return self._not_given(actor, name)
            return self.of_button(actor, terms.Button(term.span, term.type, name, "pressed"), False)
        if name in self._users:
            rule, tick = self._users[name]
            user = f"{line_of(rule.span, by.span)}, on tick {tick}"
            return f"{done} {_ago(age)}, but that {'' if term.command else 'press '}was used by {user}"
        early = counted(age - math.floor(window)) if math.isfinite(window) else "far"
        return f"{done} {_ago(age)}; the window is {window:g}: {early} too early"

    def _not_given(self, actor: Actor, name: str) -> str:
        ways = [each for each in actor.machine.model.commands if each.name == name]
        notation = "" if ways[0].notation == name else f" ({ways[0].notation})"
        reason = "".join(each.why_not(actor, name, MEMORY) for each in self._command_histories(actor))
        return f"the command {name}{notation} was not given" + f": {reason}" * bool(reason)

    def distance(self, name: str) -> float:
        """A button that has been pressed of late is likelier to be what the question is about."""
        return 1.5 if name not in self._ages else 1.0 - 0.5 / (1.0 + self._ages[name] / 10.0)


def _controller(actor: Actor) -> float:
    return getattr(actor, layout.own("controller"), 1.0)


def _pad(actor: Actor) -> Pad:
    return actor.sim.pads[_controller(actor)]


def _ago(age: float) -> str:
    return f"{counted(age)} ago" if age else "on this tick"
