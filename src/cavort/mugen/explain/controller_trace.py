"""What one player's ChangeState and SelfState controllers came to, noted as they were tried."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, cast

from cavort.base.diagnostics import Span
from cavort.devtools.explain.clauses import Reasons
from cavort.devtools.explain.history import ActorListener
from cavort.devtools.explain.report import Mark
from cavort.model.statechart import Rule
from cavort.mugen.character import Character
from cavort.mugen.explain.evaluator import Evaluator, RingSnapshot, ring_snapshot, undoing
from cavort.mugen.explain.instrument import Rolls, changes_state
from cavort.mugen.explain.triggers import reasons
from cavort.mugen.language.possible_values import outcomes
from cavort.mugen.language.statedefs import Controller, Statedef
from cavort.mugen.runtime.player import Player
from cavort.runtime.actor import Actor


class Change(NamedTuple):
    tick: int
    source: str
    target: str
    span: Span | None
    why: Reasons | None = None  # known only on a tick that is instrumented


@dataclass
class Attempt:
    """A controller that could have led to the goal."""

    controller: Controller
    why: Reasons
    obstacle: str = ""  # what kept it from being tried
    winner: Change | None = None


class ControllerTrace(ActorListener):
    def __init__(self, subject: Actor, goal: int | None = None) -> None:
        super().__init__(subject)
        self.changes: list[Change] = []
        self.attempts: dict[int, Attempt] = {}  # by the identity of the controller
        self.rolls: Rolls = {}
        self._goal = goal
        self._current: tuple[Character, Statedef, Controller, RingSnapshot] | None = None

    def reached(self, p: Player, character: Character, statedef: Statedef, controller: Controller) -> None:
        if self.follows(p):
            self.rolls.clear()
            self._current = character, statedef, controller, ring_snapshot(p)

    def passed(self, p: Player, character: Character, statedef: Statedef, controller: Controller) -> None:
        if not (self.follows(p) and self._current):
            return
        with undoing(p, self._current[3]):
            if attempt := self._attempt(p, character, statedef, controller):
                attempt.obstacle = _obstacle(p, statedef, controller)
                self._keep(attempt)
        self._current = None

    def moved(self, actor: Actor, source: str, target: str, span: Span | None, rule: Rule | None) -> None:
        """It is told just before the change."""
        if not self.follows(actor):
            return
        p, current, self._current = cast("Player", actor), self._current, None
        change, own = Change(self.tick, source, target, span), p.state_character.statedefs.get(p.stateno)
        cut_off = [(p.state_character, own, own.controllers)] if own and self._goal is not None else []
        if current:
            character, statedef, controller, snapshot = current
            with undoing(p, snapshot):
                change = change._replace(
                    why=reasons(Evaluator(p, character, statedef, self.rolls), controller)
                )
            cut_off.append((character, statedef, statedef.controllers))
        for character, statedef, controllers in cut_off:
            for each in filter(changes_state, controllers):
                if id(each) in self.attempts:
                    continue
                with undoing(p, current[3] if current else None):
                    attempt = self._attempt(p, character, statedef, each)
                if attempt:
                    attempt.winner = None if current and each is current[2] else change
                    self._keep(attempt)
        self.changes.append(change)

    def _keep(self, attempt: Attempt) -> None:
        """A state may run twice on one tick; the nearer miss is told."""
        known = self.attempts.get(id(attempt.controller))
        if known is None or known.winner or attempt.why.distance < known.why.distance:
            self.attempts[id(attempt.controller)] = attempt

    def _attempt(
        self, p: Player, character: Character, state: Statedef, controller: Controller
    ) -> Attempt | None:
        if self._goal is None:
            return None
        (value,) = controller.arguments["value"]
        known = outcomes(value, p.stateno)
        if known is not None and self._goal not in known:
            return None
        evaluator = Evaluator(p, character, state, self.rolls)
        why = reasons(evaluator, controller)
        if (number := int(evaluator(value) or 0)) == self._goal:
            return Attempt(controller, why)
        if known is None:
            return None
        marks = (*(() if why.held else why.marks), Mark(value.span, f"this came to {number}"))
        return Attempt(controller, Reasons(False, marks, why.distance + 1.0))

    def entry_of(self, state: str) -> Change | None:
        return next((each for each in reversed(self.changes) if each.target == state), None)


def _obstacle(p: Player, statedef: Statedef, controller: Controller) -> str:
    if p.pause and not controller.ignores_pause:
        return "it is not tried in a hit pause, since it lacks `ignorehitpause = 1`"
    left = p.waits.get(controller.section.line, 0) if statedef.number >= 0 else 0
    if controller.persistent != 1 and not 0 <= left <= 1:
        return f"it had run already in this state, and has `persistent = {controller.persistent}`"
    return ""
