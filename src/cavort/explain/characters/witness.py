"""What one player's ChangeState and SelfState controllers came to, noted as they were tried."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, cast

from cavort.explain.characters.gauge import Gauge, Moment, aside, moment_of
from cavort.explain.characters.probing import Rolls, changes_state
from cavort.explain.characters.triggers import reasons
from cavort.explain.clauses import Reasons
from cavort.explain.lines import Mark
from cavort.explain.replay import Follower
from cavort.machine.findings import Place
from cavort.machine.model import Rule
from cavort.mugen.character import Character
from cavort.mugen.language.outcomes import outcomes
from cavort.mugen.language.reading import Controller, Statedef
from cavort.mugen.runtime.player import Player
from cavort.world.actor import Actor


class Change(NamedTuple):
    tick: int
    source: str
    target: str
    place: Place | None
    why: Reasons | None = None  # known only on a tick that is probed


@dataclass
class Attempt:
    """A controller that could have led to the goal."""

    controller: Controller
    why: Reasons
    obstacle: str = ""  # what kept it from being tried
    winner: Change | None = None


class Witness(Follower):
    def __init__(self, subject: Actor, goal: int | None = None) -> None:
        super().__init__(subject)
        self.changes: list[Change] = []
        self.attempts: dict[int, Attempt] = {}  # by the identity of the controller
        self.rolls: Rolls = {}
        self._goal = goal
        self._current: tuple[Character, Statedef, Controller, Moment] | None = None

    def reached(self, p: Player, kin: Character, statedef: Statedef, controller: Controller) -> None:
        if self.follows(p):
            self.rolls.clear()
            self._current = kin, statedef, controller, moment_of(p)

    def passed(self, p: Player, kin: Character, statedef: Statedef, controller: Controller) -> None:
        if not (self.follows(p) and self._current):
            return
        with aside(p, self._current[3]):
            if attempt := self._attempt(p, kin, statedef, controller):
                attempt.obstacle = _obstacle(p, statedef, controller)
                self._keep(attempt)
        self._current = None

    def moved(self, actor: Actor, source: str, target: str, place: Place | None, rule: Rule | None) -> None:
        """It is told just before the change."""
        if not self.follows(actor):
            return
        p, current, self._current = cast("Player", actor), self._current, None
        change, own = Change(self.tick, source, target, place), p.state_kin.statedefs.get(p.stateno)
        cut_off = [(p.state_kin, own, own.controllers)] if own and self._goal is not None else []
        if current:
            kin, statedef, controller, moment = current
            with aside(p, moment):
                change = change._replace(why=reasons(Gauge(p, kin, statedef, self.rolls), controller))
            cut_off.append((kin, statedef, statedef.controllers))
        for kin, statedef, controllers in cut_off:
            for each in filter(changes_state, controllers):
                if id(each) in self.attempts:
                    continue
                with aside(p, current[3] if current else None):
                    attempt = self._attempt(p, kin, statedef, each)
                if attempt:
                    attempt.winner = None if current and each is current[2] else change
                    self._keep(attempt)
        self.changes.append(change)

    def _keep(self, attempt: Attempt) -> None:
        """A state may run twice on one tick; the nearer miss is told."""
        known = self.attempts.get(id(attempt.controller))
        if known is None or known.winner or attempt.why.remoteness < known.why.remoteness:
            self.attempts[id(attempt.controller)] = attempt

    def _attempt(self, p: Player, kin: Character, state: Statedef, controller: Controller) -> Attempt | None:
        if self._goal is None:
            return None
        (value,) = controller.arguments["value"]
        known = outcomes(value, p.stateno)
        if known is not None and self._goal not in known:
            return None
        gauge = Gauge(p, kin, state, self.rolls)
        why = reasons(gauge, controller)
        if (number := int(gauge(value) or 0)) == self._goal:
            return Attempt(controller, why)
        if known is None:
            return None
        marks = (*(() if why.held else why.marks), Mark(value.place, f"this came to {number}"))
        return Attempt(controller, Reasons(False, marks, why.remoteness + 1.0))

    def entry_of(self, state: str) -> Change | None:
        return next((each for each in reversed(self.changes) if each.target == state), None)


def _obstacle(p: Player, statedef: Statedef, controller: Controller) -> str:
    if p.pause and not controller.ignores_pause:
        return "it is not tried in a hit pause, since it lacks `ignorehitpause = 1`"
    left = p.waits.get(controller.section.line, 0) if statedef.number >= 0 else 0
    if controller.persistent != 1 and not 0 <= left <= 1:
        return f"it had run already in this state, and has `persistent = {controller.persistent}`"
    return ""
