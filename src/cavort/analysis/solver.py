"""Whether a transition can ever fire. "No" is always certain; "yes" may only mean that nothing forbids it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import groupby
from math import ceil

from cavort.analysis.conditions import GuardEncoder, SatVariables
from cavort.analysis.sat import FALSE, TRUE, Formula, SatSolver, UndecidedError, all_of, any_of
from cavort.analysis.shadowing import EarlierRule, EarlierRules
from cavort.model import terms
from cavort.model.statechart import Kind, Model, Move, Rule, State
from cavort.model.terms import Expr

# Steps of the search: for one question, for a whole machine, and for each question once those are spent.
STEPS_PER_QUESTION = 40_000
STEPS_PER_MACHINE = 2_000_000
STEPS_WHEN_SPENT = 200
# A guard of more parts than this, or a longer chain of transitions that hide each other, is not looked into.
MAX_FORMULA_SIZE = 2_000
# Finding the fewest transitions to blame takes a search for each.
_MAX_TO_MINIMIZE = 12


class Verdict(Enum):
    POSSIBLE = "possible"
    IMPOSSIBLE = "impossible"
    SHADOWED = "shadowed"
    UNDECIDED = "undecided"


@dataclass(frozen=True, slots=True)
class Judgement:
    verdict: Verdict
    winners: tuple[Rule, ...] = ()  # of a shadowed transition
    because: str = ""  # the fact about its state, if any, that rules the guard out: a key of its premises

    @property
    def may_fire(self) -> bool:
        return self.verdict in (Verdict.POSSIBLE, Verdict.UNDECIDED)


class GuardSolver:
    """`never` gives, for some states, a condition that is known not to hold there."""

    def __init__(self, model: Model, never: Mapping[State, Expr] | None = None) -> None:
        self._model, self._never = model, never or {}
        self._variables = SatVariables(model)
        self._sat = SatSolver(self._variables.ranges)
        self._steps = STEPS_PER_MACHINE
        self._guards: dict[Rule, Formula] = {}
        self._encoders: dict[Rule, GuardEncoder] = {}
        self._too_large: set[Rule] = set()
        # By event, state and what they shadow. A state's transitions can shadow its `own` later ones, those
        # `inside` it and those in its `layers`. The transitions inside it can shadow those `around` them.
        self._earlier: dict[tuple[str, State, str], EarlierRules] = defaultdict(EarlierRules)
        self._pushes = any(rule.move is Move.PUSH for rule in model.rules)
        self._stays = {rule.owner for rule in model.rules if rule.move is Move.STAY and not rule.event}
        self._at_spawn = _active_at_spawn(model)
        self._judged: dict[Rule, Judgement] = {}
        self._rests: dict[tuple[State, bool], Formula] = {}
        if not model.scheduled:
            self._read_rules()

    def judge(self, rule: Rule) -> Judgement:
        if rule not in self._judged:
            self._judged[rule] = self._judge(rule, rule.owner)
        return self._judged[rule]

    def can_fire(self, rule: Rule, state: State) -> bool:
        """Whether the rule may be tried, and hold, while that state is active."""
        return self.judge(rule).may_fire and (state.contains(rule.owner) or self._judge(rule, state).may_fire)

    def can_hold(self, state: State, conditions: Sequence[Expr]) -> bool:
        """Whether the conditions may all hold at one moment while that state is active."""
        effects = self._model.effects
        if effects and any(isinstance(term, effects) for term in terms.walk(conditions)):
            return True
        encoder = GuardEncoder(self._variables, state)
        self._grant_steps()
        try:
            goal = all_of([*self._within(state), *map(encoder.formula, conditions)])
            return goal.size > MAX_FORMULA_SIZE or self._sat.solve([goal]) is not None
        except UndecidedError:
            return True

    def _read_rules(self) -> None:
        hidden: dict[State, Formula] = {}  # when a block's later `when` transitions are not tried
        # Regions whose transitions may be skipped from here on, while those of their inner layers are tried.
        overtaken: set[int] = set()
        for moment, (_, run) in enumerate(groupby(self._model.rules, lambda rule: rule.owner.region), 1):
            for rule in run:
                encoder = GuardEncoder(
                    self._variables, rule.owner, rule, moment if self._variables.layered else 0
                )
                guard = encoder.formula(rule.guard)
                if guard.size > MAX_FORMULA_SIZE:
                    guard = self._variables.fresh()
                    self._too_large.add(rule)
                self._encoders[rule], self._guards[rule] = encoder, guard
                deepest = rule.target if _into_layer(rule) and rule.target else rule.owner
                overtaken |= {state.region for state in deepest.outward()} - {deepest.region}
                if rule.move is not Move.REACT:
                    self._index_rule(rule, guard, hidden, rule.owner.region not in overtaken)

    def _index_rule(
        self, rule: Rule, holds: Formula, hidden: dict[State, Formula], before_layers: bool
    ) -> None:
        owner, target, event = rule.owner, rule.target, _event_of(rule)
        if rule.move is Move.POP:
            holds = all_of([holds, self._variables.fresh() if self._pushes else FALSE])
        fires = holds
        if not event:
            hides = hidden.get(owner, FALSE)
            fires = all_of([holds, hides.negated()])
            if target and rule.yields_if_active and owner.contains(target):
                there = self._encoders[rule].active(target)
                fires = all_of([fires, there.negated()])
                hides = any_of([hides, all_of([holds, there])])
                hidden[owner] = hides if hides.size <= MAX_FORMULA_SIZE // 10 else self._variables.fresh()
        if _into_layer(rule):  # it is passed over once that layer has moved, so it surely shadows nothing
            return
        self._earlier[event, owner, "own"].add(EarlierRule(rule, holds))
        if owner.children:
            self._earlier[event, owner, "inside"].add(EarlierRule(rule, fires))
            if before_layers:
                self._earlier[event, owner, "layers"].add(EarlierRule(rule, fires))
        for state in list(owner.outward())[1:] if owner.kind is not Kind.CHOICE else ():
            if state.region == owner.region and state.rules and state.rules[-1].index > rule.index:
                from_within = all_of([self._variables.inside(owner), fires])
                self._earlier[event, state, "around"].add(EarlierRule(rule, from_within))

    def _earlier_than(self, rule: Rule) -> list[EarlierRules]:
        owner, event = rule.owner, _event_of(rule)
        if rule.move is Move.REACT:
            return []
        keys = [(event, owner, "own"), (event, owner, "around")]
        if owner.kind is not Kind.CHOICE:
            outer = list(owner.outward())[1:]
            keys += [(event, each, "inside" if each.region == owner.region else "layers") for each in outer]
        return [self._earlier[key] for key in keys if key in self._earlier]

    def _within(self, state: State) -> Iterator[Formula]:
        """That the state is active, said of each region on the way to it."""
        for _, run in groupby(state.outward(), lambda each: each.region):
            yield self._variables.inside(next(run))

    def _resting(self, rule: Rule) -> Formula:
        """That the rule's state has come to rest in something in which the rule is tried."""
        owner, reacts = rule.owner, rule.move is Move.REACT
        if not owner.children or owner.layered:
            return TRUE
        if (owner, reacts) not in self._rests:
            stops = (Kind.CHOICE,) if reacts else (Kind.CHOICE, Kind.FINAL)
            inner = (each for each in self._model.inside(owner) if each.region == owner.region)
            leaves = [
                each for each in inner if each.kind not in stops and (each.layered or not each.children)
            ]
            self._rests[owner, reacts] = self._variables.resting_in(owner.region, leaves)
        return self._rests[owner, reacts]

    def _premises(self, rule: Rule) -> dict[str, Formula]:
        premises = {}
        owner = rule.owner
        if not rule.event and owner.kind is not Kind.CHOICE and owner not in self._at_spawn:
            premises["acted"] = self._variables.age(owner, ">=", 1.0)
        if owner in self._never:
            premises["never"] = self._encoders[rule].formula(self._never[owner]).negated()
        return premises

    def _judge(self, rule: Rule, state: State) -> Judgement:
        if self._model.scheduled:
            return Judgement(Verdict.POSSIBLE if self.can_hold(state, [rule.guard]) else Verdict.IMPOSSIBLE)
        if rule in self._too_large:
            return Judgement(Verdict.UNDECIDED)
        self._grant_steps()
        try:
            return self._decide(rule, state)
        except UndecidedError:
            return Judgement(Verdict.UNDECIDED)

    def _decide(self, rule: Rule, state: State) -> Judgement:
        solve, premises = self._sat.solve, self._premises(rule)
        given = [*self._within(rule.owner), *self._within(state), self._guards[rule]]
        goals = [*given, *premises.values()]
        resting = self._resting(rule)
        winners = self._winners(rule, [*goals, resting])
        if winners is None and (timer := self._timer(rule)):
            winners = self._winners(rule, [*goals, resting, timer.wins.negated()])
            if winners is not None:
                return Judgement(Verdict.SHADOWED, (*winners, timer.rule), "timer")
        if winners is None:
            return Judgement(Verdict.POSSIBLE)
        if winners:
            return Judgement(Verdict.SHADOWED, winners)
        if solve(given) is None:
            return Judgement(Verdict.IMPOSSIBLE)
        reasons = (key for key, premise in premises.items() if solve([*given, premise]) is None)
        return Judgement(Verdict.IMPOSSIBLE, because=next(reasons, "resting"))

    def _winners(self, rule: Rule, goals: list[Formula]) -> tuple[Rule, ...] | None:
        """The transitions that between them always win, or None if the rule can have its turn.

        An earlier rule is brought into the search only when it wins with the values found without it.
        """
        solve, indexes = self._sat.solve, self._earlier_than(rule)
        met: list[EarlierRule] = []
        while (values := solve([*goals, *(earlier.wins.negated() for earlier in met)])) is not None:
            winner = next((earlier for index in indexes for earlier in index.winning(values, rule)), None)
            if winner is None:
                return None
            met.append(winner)
        if len(met) <= _MAX_TO_MINIMIZE:
            for earlier in met[:-1]:
                others = [each for each in met if each is not earlier]
                if solve([*goals, *(each.wins.negated() for each in others)]) is None:
                    met = others
        return tuple(sorted((earlier.rule for earlier in met), key=lambda each: each.index))

    def _timer(self, rule: Rule) -> EarlierRule | None:
        """A later `after` of the same state that nothing can hold up: the state never grows older."""
        owner = rule.owner
        if (
            rule.event
            or owner.children
            or owner.kind is Kind.CHOICE
            or self._variables.layered
            or self._pushes
        ):
            return None
        if not self._stays.isdisjoint(owner.outward()) or not _reads_age(rule):
            return None
        for later in owner.rules:
            match later.guard:
                case terms.Compare(
                    operator=">=", left=terms.Age(state=owner.index), right=terms.Const() as ticks
                ):
                    if later.index > rule.index and later.target and not later.event:
                        return EarlierRule(later, self._variables.age(owner, ">", max(ceil(ticks.number), 1)))
        return None

    def _grant_steps(self) -> None:
        self._steps += max(self._sat.steps_left, 0)
        self._sat.steps_left = max(min(STEPS_PER_QUESTION, self._steps), STEPS_WHEN_SPENT)
        self._steps = max(self._steps - self._sat.steps_left, 0)


def _event_of(rule: Rule) -> str:
    return rule.event.name if rule.event else ""


def _into_layer(rule: Rule) -> bool:
    owner, target = rule.owner, rule.target
    return target is not None and owner.contains(target) and target.region != owner.region


def _reads_age(rule: Rule) -> bool:
    return any(isinstance(term, terms.Age) for term in terms.walk([rule.guard]))


def _active_at_spawn(model: Model) -> set[State]:
    """The states that can be active before the first tick. Only their transitions are ever tried at age 0."""
    found: set[State] = set()
    pending = [model.root]
    while pending:
        state = pending.pop()
        if state in found:
            continue
        found.add(state)
        pending += state.children if state.layered else state.children[:1]
        for rule in state.rules if state.kind is Kind.CHOICE else ():
            if rule.target:
                pending += model.inside(rule.target) if rule.move is Move.RESUME else ()
                pending += rule.target.outward()
    return found
