"""One cell: the transitions in force in a state, tried in written order with some of their inputs known."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cavort.analysis.solver import GuardSolver
from cavort.analysis.tables.cached_solver import CachedSolver, Condition
from cavort.analysis.tables.partial_eval import Assumptions, assume, fails, holds, is_active, joined, negated
from cavort.analysis.tables.table import Cell, Mark
from cavort.analysis.tables.target_resolution import Fork, Rest, Stop, TargetResolver, rests
from cavort.analysis.unparse import unparse
from cavort.model import terms
from cavort.model.statechart import Kind, Model, Move, Rule, State
from cavort.model.terms import Const, Expr
from cavort.model.types import BOOLEAN

PUSHED = "something is pushed"

_Outcome = Rest | Fork | Move  # the move is `pop` or `stay`


@dataclass(frozen=True, slots=True)
class _Branch:
    test: Expr
    outcome: _Outcome
    if_pushed: bool = False


def names_read(rules: Sequence[Rule]) -> frozenset[str]:
    readers = (terms.Var, terms.Button, terms.Buffered)
    return frozenset(t.name for t in terms.walk(rule.guard for rule in rules) if isinstance(t, readers))


class TableContext:
    """What the cells of all states share."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.solver = GuardSolver(model)
        self.cached_solver = CachedSolver(self.solver, model)
        self.targets = TargetResolver(model)
        self.pushes = any(rule.move is Move.PUSH for rule in model.rules)
        self.always_pushed = _always_pushed(model) if self.pushes else set()
        self.read_by_choices = names_read([rule for rule in model.rules if rule.owner.kind is Kind.CHOICE])
        self.read_by = {rule: names_read([rule]) for rule in model.rules}


class StateCells:
    """The cells of one innermost state. Other layers are taken to stand still."""

    def __init__(self, shared: TableContext, state: State) -> None:
        self._shared, self._model, self._state = shared, shared.model, state
        in_force = sorted((rule for each in state.outward() for rule in each.rules), key=lambda r: r.index)
        self._transitions = [
            rule
            for rule in in_force
            if rule.move is not Move.REACT
            and (rule.move is not Move.POP or shared.pushes)
            and (state.kind is not Kind.FINAL or rule.owner.region != state.region)
        ]
        self._read = shared.read_by_choices.union(*(shared.read_by[rule] for rule in self._transitions))
        self._cells: dict[tuple[frozenset[str], frozenset[str], str], Cell] = {}
        self._guards: dict[tuple[Rule, frozenset[str], frozenset[str]], Expr] = {}
        self._worded: dict[tuple[_Branch, ...], Cell] = {}

    def cell(self, fixed: frozenset[str], on: frozenset[str], event: str = "") -> Cell:
        """What the `when` transitions do, or the transitions on that event."""
        key = (fixed, on & self._read, event)
        if key not in self._cells:
            branches = tuple(self._branches(Assumptions(fixed, key[1], state=self._state), event))
            if branches not in self._worded:
                self._worded[branches] = self._word(_merged(self._possible(branches)))
            self._cells[key] = self._worded[branches]
        return self._cells[key]

    def moves(self) -> Iterator[tuple[str, Rule]]:
        """Each place that the state can move to, with the transition that leads there."""
        given = Assumptions(state=self._state)
        for rule in self._transitions:
            idle = rule.move is Move.STAY or holds(self._yields(rule))
            if idle or not self._shared.solver.can_fire(rule, self._state):
                continue
            if not rule.target:
                yield rule.move.value, rule
                continue
            for rest in rests(self._shared.targets.of(rule, self._state, given)):
                if not self._aside(rest):
                    yield self._name(rest), rule

    def _guard(self, rule: Rule, given: Assumptions) -> Expr:
        key = (rule, given.fixed, given.on & self._shared.read_by[rule])
        if key not in self._guards:
            self._guards[key] = assume(rule.guard, given, self._model)
        return self._guards[key]

    def _yields(self, rule: Rule) -> Expr:
        """The condition under which the transition changes nothing, because its target is active."""
        active = is_active(rule.target, self._state) if rule.target and rule.yields_if_active else False
        if rule.target and active is None:
            return terms.Active(rule.span, BOOLEAN, rule.target.index)
        return Const(rule.span, BOOLEAN, active)

    def _aside(self, rest: Rest) -> bool:
        """Whether it lies wholly in another layer, so that this state stays as it is."""
        return all(self._state.around(stop.state).layered for stop in rest)

    def _branches(self, given: Assumptions, event: str) -> Iterator[_Branch]:
        needs: dict[State, list[Expr]] = {}  # what must hold for a block's later transitions to be tried
        for rule in self._transitions:
            if (rule.event.name if rule.event else "") != event or fails(guard := self._guard(rule, given)):
                continue
            test = joined("and", (guard, *needs[rule.owner]), guard) if rule.owner in needs else guard
            if fails(test):
                continue
            if not fails(yields := self._yields(rule)):
                needs.setdefault(rule.owner, []).append(negated(guard))
                if holds(yields):
                    continue
                test = joined("and", (test, negated(yields)), test)
            outcome = self._shared.targets.of(rule, self._state, given) if rule.target else rule.move
            if not isinstance(outcome, Move) and all(map(self._aside, rests(outcome))):
                # It moves another layer, but still ends the pass for its own and for those around it.
                for owner in self._state.outward():
                    if self._model.regions[owner.region].contains(rule.owner):
                        needs.setdefault(owner, []).append(negated(test))
                continue
            if_pushed = rule.move is Move.POP and self._state not in self._shared.always_pushed
            yield _Branch(test, outcome, if_pushed)
            if holds(test) and not if_pushed:
                return

    def _possible(self, branches: Sequence[_Branch]) -> Iterator[_Branch]:
        """The branches that can be taken, ending with one that always is."""
        cached_solver, always = self._shared.cached_solver, Const(self._state.span, BOOLEAN, True)
        passed: list[Condition] = []
        for branch in branches:
            sure = holds(branch.test)
            if not sure:
                if not cached_solver.can_hold(self._state, cached_solver.condition(branch.test), passed):
                    continue
                missed = cached_solver.condition(negated(branch.test))
                sure = not cached_solver.can_hold(self._state, missed, passed)
                passed += [] if branch.if_pushed else [missed]
            yield replace(branch, test=always) if sure else branch
            if sure and not branch.if_pushed:
                return
        yield _Branch(always, Move.STAY)

    def _word(self, branches: list[_Branch]) -> Cell:
        first = branches[0].outcome
        if len(branches) == 1 and isinstance(first, Fork):
            return Cell(Mark.DEPENDS, self._ways(first))
        clauses = tuple((self._name(each.outcome), self._condition(each)) for each in branches)
        return Cell(Mark.DEPENDS if clauses[1:] else Mark.STILL if first is Move.STAY else Mark.MOVE, clauses)

    def _condition(self, branch: _Branch) -> str:
        parts = [branch.test, *[terms.Var(branch.test.span, BOOLEAN, PUSHED)] * branch.if_pushed]
        test = joined("and", parts, branch.test)
        return "" if holds(test) else unparse(test, self._model, self._state)

    def _ways(self, fork: Fork) -> tuple[tuple[str, str], ...]:
        return tuple((self._name(way), self._condition(_Branch(test, way))) for test, way in fork.ways)

    def _name(self, outcome: _Outcome) -> str:
        if isinstance(outcome, Fork):
            return f"({Cell(Mark.DEPENDS, self._ways(outcome)).text})"
        if isinstance(outcome, Move):
            return self._state.name if outcome is Move.STAY else outcome.value
        if outcome == (Stop(self._state),):
            return str(Stop(self._state, Move.AGAIN))  # its bare name would mean that nothing happens
        return self._state.name if self._aside(outcome) else "+".join(map(str, outcome))


def _merged(branches: Iterator[_Branch]) -> list[_Branch]:
    """Neighbours with the same outcome become one branch."""
    kept: list[_Branch] = []
    for branch in branches:
        if kept and (kept[-1].outcome, kept[-1].if_pushed) == (branch.outcome, branch.if_pushed):
            branch = replace(branch, test=joined("or", (kept.pop().test, branch.test), branch.test))
        kept.append(branch)
    if len(kept) > 1 and kept[-2].if_pushed and kept[-1].outcome is Move.STAY:
        # With no transition below it to take over, it goes without saying that `pop` needs something pushed.
        kept[-2] = replace(kept[-2], if_pushed=False)
        if holds(kept[-2].test):
            kept.pop()
    return kept


def _always_pushed(model: Model) -> set[State]:
    """The states that are only ever reached by way of a `push`. With layers, each has its own stack."""
    if len(model.regions) > 1:
        return set()
    bare: set[State] = set()
    pending = [model.root, *(rule.target for rule in model.rules if rule.move is Move.CLEAR and rule.target)]
    while pending:
        if (state := pending.pop()) in bare:
            continue
        bare.add(state)
        pending += [*state.outward(), *state.children[:1]]
        for rule in state.rules:
            if rule.target and rule.move is not Move.PUSH:
                pending += model.inside(rule.target) if rule.move is Move.RESUME else [rule.target]
    return set(model.states) - bare
