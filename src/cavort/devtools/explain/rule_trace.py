"""What one actor's rules came to, noted at the moments at which they were tried."""

from __future__ import annotations

from dataclasses import dataclass, field

from cavort.base.diagnostics import Span
from cavort.compiler import layout
from cavort.compiler.compiler import Generated
from cavort.devtools.explain.clauses import Reasons, reasons
from cavort.devtools.explain.evaluator import Evaluator
from cavort.devtools.explain.history import ActorListener
from cavort.devtools.explain.incoming_transitions import way_from_here
from cavort.devtools.explain.presses import Presses
from cavort.model.statechart import Kind, Move, Rule, State
from cavort.runtime.actor import Actor, Payload


@dataclass(eq=False)
class Firing:
    """A rule that held or, without one, the actor's start."""

    tick: int
    rule: Rule | None
    source: str = ""
    why: Reasons = field(default_factory=lambda: Reasons(True))
    idle: bool = False  # its target was active already
    after: Firing | None = None  # what led to its choice
    target: str = ""
    entered: list[State] = field(default_factory=list)
    # What the arrows that had yet to be tried would have come to, just before.
    untried: dict[Rule, Reasons] = field(default_factory=dict)

    @property
    def moves(self) -> bool:
        return not (self.idle or (self.rule and self.rule.move in (Move.STAY, Move.REACT)))

    @property
    def chain(self) -> list[Firing]:
        return [*self.after.chain, self] if self.after else [self]


@dataclass(eq=False)
class Attempt:
    """An arrow that could have led to the goal."""

    way: tuple[Rule, ...]
    why: Reasons | None = None  # None if its event never came
    tried: bool = False


class RuleTrace(ActorListener):
    def __init__(self, subject: Actor) -> None:
        super().__init__(subject)
        self.firings: list[Firing] = []
        self.goal: State | None = None  # set for the tick that is asked about
        self.attempts: dict[Rule, Attempt] = {}
        self.decided = -1  # the last tick on which it came to Decide
        self.resting: list[tuple[State, float]] = []  # with their ages, at that time
        self.events: dict[str, Payload] = {}
        self._presses = Presses()
        self._code: dict[int, Generated] = {}
        self._compiled_for = subject.machine

    def deciding(self, actor: Actor) -> None:
        if not self.follows(actor):
            return
        self._presses.sensed(actor)
        self.decided, self.resting, self.events = self.tick, resting(actor), dict(reversed(actor.inbox))
        for rule in actor.machine.model.rules if self.goal else ():
            if actor.is_in(rule.owner) and (attempt := self._attempt(actor, rule)):
                attempt.why = self._out_of_turn(actor, rule)

    def tried(self, actor: Actor, rule: Rule, held: bool, payload: Payload) -> None:
        if not self.follows(actor):
            return
        attempt = self._attempt(actor, rule) if self.goal else None
        why = self._reasons(actor, rule, payload) if held or attempt else Reasons(False)
        # Of several events of one name, the one that came nearest is told.
        if attempt and not (attempt.tried and attempt.why and attempt.why.distance <= why.distance):
            attempt.why, attempt.tried = why, True
        if held:
            self._note(actor, rule, why, payload)

    def _note(self, actor: Actor, rule: Rule, why: Reasons, payload: Payload) -> None:
        idle = bool(rule.target and rule.yields_if_active and actor.is_in(rule.target))
        firing = Firing(self.tick, rule, actor.state, why, idle)
        if rule.owner.kind is Kind.CHOICE:
            firing.after = next((each for each in reversed(self.firings) if rule.owner in each.entered), None)
            for later in rule.owner.rules if self.goal else ():
                self._attempt(actor, later)
        for other, attempt in self.attempts.items() if rule.move is not Move.REACT else ():
            if not attempt.tried and actor.is_in(other.owner):
                given = payload if other.event and other.event == rule.event else None
                if (found := self._out_of_turn(actor, other, given)) is not None:
                    firing.untried[other] = found
        self.firings.append(firing)
        if not idle:
            self._presses.fired(actor, rule, self.tick)

    def moved(self, actor: Actor, source: str, target: str, span: Span | None, rule: Rule | None) -> None:
        if self.follows(actor):
            next(each for each in reversed(self.firings) if each.rule is rule).target = target

    def entered(self, actor: Actor, state: State) -> None:
        if self.follows(actor):
            if state.kind is Kind.MACHINE:
                self.firings.append(Firing(self.tick, None))
            self.firings[-1].entered.append(state)

    def _attempt(self, actor: Actor, rule: Rule) -> Attempt | None:
        assert self.goal
        if rule not in self.attempts and (way := way_from_here(actor, rule, self.goal)):
            self.attempts[rule] = Attempt(way)
        return self.attempts.get(rule)

    def _out_of_turn(self, actor: Actor, rule: Rule, payload: Payload | None = None) -> Reasons | None:
        if payload is None:
            payload = self.events.get(rule.event.name) if rule.event else {}
        return None if payload is None else self._reasons(actor, rule, payload)

    def _reasons(self, actor: Actor, rule: Rule, payload: Payload) -> Reasons:
        if actor.machine is not self._compiled_for:
            self._code, self._compiled_for = {}, actor.machine
        return reasons(Evaluator(actor, rule, payload, self._code), self._presses)

    def entry_of(self, state: str) -> Firing | None:
        return next((d for d in reversed(self.firings) if any(s.name == state for s in d.entered)), None)


def age_of(actor: Actor, state: State) -> float:
    entered: float = getattr(actor, layout.entered(state))
    return actor.now - entered


def resting(actor: Actor) -> list[tuple[State, float]]:
    return [(state, age_of(actor, state)) for state in actor.resting_states()]
