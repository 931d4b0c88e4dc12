"""Whether an arrow can ever fire. "No" is always certain; "yes" may only mean that nothing forbids it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import groupby
from math import ceil

from cavort.analysis.conditions import Reading, Unknowns
from cavort.analysis.sat import FALSE, TRUE, Formula, Search, UndecidedError, all_of, any_of
from cavort.analysis.shadowing import EarlierRule, EarlierRules
from cavort.model import terms
from cavort.model.statechart import Kind, Model, Move, Rule, State
from cavort.model.terms import Expr

# Steps of the search: for one question, for a whole machine, and for each question once those are spent.
STEPS_PER_QUESTION = 40_000
STEPS_PER_MACHINE = 2_000_000
STEPS_WHEN_SPENT = 200
# A guard of more parts than this, or a longer chain of arrows that hide each other, is not looked into.
MAX_FORMULA_SIZE = 2_000
# Finding the fewest arrows to blame takes a search for each.
_MAX_TO_WEED = 12


class Verdict(Enum):
    POSSIBLE = "possible"
    IMPOSSIBLE = "impossible"
    SHADOWED = "shadowed"
    UNDECIDED = "undecided"


@dataclass(frozen=True, slots=True)
class Judgement:
    verdict: Verdict
    winners: tuple[Rule, ...] = ()  # of a shadowed arrow
    because: str = ""  # the fact about its state, if any, that rules the guard out: a key of its premises

    @property
    def may_fire(self) -> bool:
        return self.verdict in (Verdict.POSSIBLE, Verdict.UNDECIDED)


class Reasoner:
    """`never` gives, for some states, a condition that is known not to hold there."""

    def __init__(self, model: Model, never: Mapping[State, Expr] | None = None) -> None:
        self._model, self._never = model, never or {}
        self._unknowns = Unknowns(model)
        self._search = Search(self._unknowns.universes)
        self._steps = STEPS_PER_MACHINE
        self._guards: dict[Rule, Formula] = {}
        self._readings: dict[Rule, Reading] = {}
        self._too_large: set[Rule] = set()
        # By event, state and whom they stop: the state's arrows as rivals of its `own` later ones, of those
        # `inside` it and of those in its `layers`; and the arrows inside it, of those `around` them.
        self._rivals: dict[tuple[str, State, str], EarlierRules] = defaultdict(EarlierRules)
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
        reading = Reading(self._unknowns, state)
        self._grant_steps()
        try:
            goal = all_of([*self._within(state), *map(reading.formula, conditions)])
            return goal.size > MAX_FORMULA_SIZE or self._search.solve([goal]) is not None
        except UndecidedError:
            return True

    def _read_rules(self) -> None:
        hidden: dict[State, Formula] = {}  # when a block's later `when` arrows are not tried
        # Regions whose arrows may be passed over from here on, while those of their inner layers are tried.
        overtaken: set[int] = set()
        for moment, (_, run) in enumerate(groupby(self._model.rules, lambda rule: rule.owner.region), 1):
            for rule in run:
                reading = Reading(self._unknowns, rule.owner, rule, moment if self._unknowns.layered else 0)
                guard = reading.formula(rule.guard)
                if guard.size > MAX_FORMULA_SIZE:
                    guard = self._unknowns.fresh()
                    self._too_large.add(rule)
                self._readings[rule], self._guards[rule] = reading, guard
                deepest = rule.target if _into_layer(rule) and rule.target else rule.owner
                overtaken |= {state.region for state in deepest.outward()} - {deepest.region}
                if rule.move is not Move.REACT:
                    self._enlist(rule, guard, hidden, rule.owner.region not in overtaken)

    def _enlist(self, rule: Rule, holds: Formula, hidden: dict[State, Formula], before_layers: bool) -> None:
        owner, target, event = rule.owner, rule.target, _event_of(rule)
        if rule.move is Move.POP:
            holds = all_of([holds, self._unknowns.fresh() if self._pushes else FALSE])
        fires = holds
        if not event:
            hides = hidden.get(owner, FALSE)
            fires = all_of([holds, hides.negated()])
            if target and rule.yields_if_active and owner.contains(target):
                there = self._readings[rule].active(target)
                fires = all_of([fires, there.negated()])
                hides = any_of([hides, all_of([holds, there])])
                hidden[owner] = hides if hides.size <= MAX_FORMULA_SIZE // 10 else self._unknowns.fresh()
        if _into_layer(rule):  # it is passed over once that layer has moved, so it is no sure rival
            return
        self._rivals[event, owner, "own"].add(EarlierRule(rule, holds))
        if owner.children:
            self._rivals[event, owner, "inside"].add(EarlierRule(rule, fires))
            if before_layers:
                self._rivals[event, owner, "layers"].add(EarlierRule(rule, fires))
        for state in list(owner.outward())[1:] if owner.kind is not Kind.CHOICE else ():
            if state.region == owner.region and state.rules and state.rules[-1].index > rule.index:
                from_within = all_of([self._unknowns.inside(owner), fires])
                self._rivals[event, state, "around"].add(EarlierRule(rule, from_within))

    def _rivals_of(self, rule: Rule) -> list[EarlierRules]:
        owner, event = rule.owner, _event_of(rule)
        if rule.move is Move.REACT:
            return []
        keys = [(event, owner, "own"), (event, owner, "around")]
        if owner.kind is not Kind.CHOICE:
            outer = list(owner.outward())[1:]
            keys += [(event, each, "inside" if each.region == owner.region else "layers") for each in outer]
        return [self._rivals[key] for key in keys if key in self._rivals]

    def _within(self, state: State) -> Iterator[Formula]:
        """That the state is active, said of each region on the way to it."""
        for _, run in groupby(state.outward(), lambda each: each.region):
            yield self._unknowns.inside(next(run))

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
            self._rests[owner, reacts] = self._unknowns.resting_in(owner.region, leaves)
        return self._rests[owner, reacts]

    def _premises(self, rule: Rule) -> dict[str, Formula]:
        premises = {}
        owner = rule.owner
        if not rule.event and owner.kind is not Kind.CHOICE and owner not in self._at_spawn:
            premises["acted"] = self._unknowns.age(owner, ">=", 1.0)
        if owner in self._never:
            premises["never"] = self._readings[rule].formula(self._never[owner]).negated()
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
        solve, premises = self._search.solve, self._premises(rule)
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
        """The arrows that between them always win, or None if the rule can have its turn.

        A rival is brought into the search only when it spoils the values found without it.
        """
        solve, indexes = self._search.solve, self._rivals_of(rule)
        met: list[EarlierRule] = []
        while (values := solve([*goals, *(rival.wins.negated() for rival in met)])) is not None:
            spoiler = next((rival for index in indexes for rival in index.winning(values, rule)), None)
            if spoiler is None:
                return None
            met.append(spoiler)
        if len(met) <= _MAX_TO_WEED:
            for rival in met[:-1]:
                others = [each for each in met if each is not rival]
                if solve([*goals, *(each.wins.negated() for each in others)]) is None:
                    met = others
        return tuple(sorted((rival.rule for rival in met), key=lambda each: each.index))

    def _timer(self, rule: Rule) -> EarlierRule | None:
        """A later `after` of the same state that nothing can hold up: the state never grows older."""
        owner = rule.owner
        if (
            rule.event
            or owner.children
            or owner.kind is Kind.CHOICE
            or self._unknowns.layered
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
                        return EarlierRule(later, self._unknowns.age(owner, ">", max(ceil(ticks.number), 1)))
        return None

    def _grant_steps(self) -> None:
        self._steps += max(self._search.steps_left, 0)
        self._search.steps_left = max(min(STEPS_PER_QUESTION, self._steps), STEPS_WHEN_SPENT)
        self._steps = max(self._steps - self._search.steps_left, 0)


def _event_of(rule: Rule) -> str:
    return rule.event.name if rule.event else ""


def _into_layer(rule: Rule) -> bool:
    owner, target = rule.owner, rule.target
    return target is not None and owner.contains(target) and target.region != owner.region


def _reads_age(rule: Rule) -> bool:
    return any(isinstance(term, terms.Age) for term in terms.walk([rule.guard]))


def _active_at_spawn(model: Model) -> set[State]:
    """The states that can be active before the first tick. Only their arrows are ever tried at age 0."""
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
