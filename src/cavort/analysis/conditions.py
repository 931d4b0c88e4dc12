"""Guards as formulas for the SAT solver. A term that is not understood becomes a free variable of its own.

So every real situation satisfies the formula of what holds in it, and "no values fit" is always the truth.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import fields, replace
from math import ceil, floor, inf, nextafter
from typing import Any

from cavort.analysis.sat import FALSE, TRUE, Atom, Bounds, Formula, all_of, any_of, complement, either
from cavort.model import maths, saves, terms
from cavort.model.declarations import Role
from cavort.model.limits import MAX_PRESS_WINDOW
from cavort.model.statechart import Kind, Model, Rule, State
from cavort.model.terms import Expr
from cavort.model.types import BOOLEAN, NUMBER

_YES: Bounds = (1.0, inf)
# A button is up, just pressed, held since earlier, or just released.
_EDGES: dict[str, Bounds] = {"pressed": (1.0, 2.0), "held": (1.0, 3.0), "released": (3.0, inf)}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_NEVER_NEGATIVE = ("abs", "hypot", "sqrt")
_COUNTS = ("frame", "frames_left", "count", "len", ".count", ".index")
# Such as `right - left`, which is followed through its few values.
_MAX_OUTCOMES = 16
# A scheduled model's integers have 32 bits.
_WRAPS_AT = float(2**31)


class SatVariables:
    """Numbers the variables of one machine, and keeps what each can be at all."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.ranges: dict[int, Bounds] = {}
        self._numbers: dict[Hashable, int] = {}
        self.layered = len(model.regions) > 1
        self.largest = _WRAPS_AT if model.scheduled else inf
        self.buffered = {term.name for term in model.terms if isinstance(term, terms.Buffered)}
        self.written = {term.target for term in model.terms if isinstance(term, terms.Assign)}
        if saves.calls(model, *saves.LOADING_ACTIONS):
            self.written |= {term for term in model.terms if isinstance(term, terms.GameVar)}
        self.runs_python = any(_is_foreign(term) for term in model.terms)
        # Whether a press on this tick is sure to be in the buffer still, when `when` transitions are tried.
        self.presses_last = not self.layered and "controller" not in model.variables
        self.presses_last &= not any(
            isinstance(term, terms.Button | terms.Buffered)
            for term in terms.walk(rule.guard for rule in model.rules if rule.event)
        )

    def number(self, key: Hashable) -> int:
        return self._numbers.setdefault(key, len(self._numbers))

    def atom(self, key: Hashable, bounds: Bounds, full_range: Bounds | None = None) -> Atom:
        variable = self.number(key)
        if full_range:
            self.ranges[variable] = full_range
        return Atom(variable, bounds)

    def fresh(self) -> Atom:
        return self.atom(object(), _YES)

    def inside(self, state: State, moment: int = 0) -> Formula:
        """That the state is active."""
        return (
            self.atom(("leaf", state.region, moment), (state.index, state.last + 1)) if state.parent else TRUE
        )

    def resting_in(self, region: int, states: Sequence[State]) -> Formula:
        """That one of these states, given in order, is the region's innermost."""
        edges = Counter(edge for state in states for edge in (state.index, state.index + 1))
        return self.atom(("leaf", region, 0), tuple(edge for edge, times in edges.items() if times == 1))

    def age(self, state: State, operator: str, ticks: float) -> Formula:
        return self.atom(("age", state.index), _compared(operator, ticks, whole=True), (0.0, inf))


class GuardEncoder:
    """Turns conditions into formulas, as they stand in one state.

    With layers, a transition of another layer may fire between two guards and change things. Guards between
    which that can happen have different `moment`s, and share no variable that could change.
    """

    def __init__(
        self, variables: SatVariables, state: State, rule: Rule | None = None, moment: int = 0
    ) -> None:
        self._variables, self._state, self._moment = variables, state, moment
        self._payload = dict(rule.bindings) if rule else {}
        self._deciding = rule is not None and rule.event is None and state.kind is not Kind.CHOICE

    def formula(self, term: Expr) -> Formula:
        variables = self._variables
        match term:
            case terms.Const():
                return TRUE if term.value else FALSE
            case terms.Not():
                return self.formula(term.operand).negated()
            case terms.Logic():
                return (all_of if term.operator == "and" else any_of)([*map(self.formula, term.operands)])
            case terms.Conditional():
                return either(*map(self.formula, (term.test, term.then, term.otherwise)))
            case terms.Compare():
                return self._comparison(term)
            case terms.Button():
                return self._button(term)
            case terms.Buffered(within=terms.Const() as within):
                return self._pressed_within(term.name, within.number)
            case terms.Active():
                return self.active(variables.model.states[term.state])
            case terms.Previous():
                state = variables.model.states[term.state]
                return variables.atom(
                    ("before", term.region, state.region, self._moment), (state.index, state.last + 1)
                )
        return variables.atom(self._key(term), _YES)

    def active(self, state: State) -> Formula:
        own = any(each.region == state.region for each in self._state.outward())
        return self._variables.inside(state, 0 if own else self._moment)

    def _button(self, term: terms.Button) -> Formula:
        variables = self._variables
        moment = self._moment if "controller" in variables.model.variables else 0
        edge = variables.atom(("button", term.name, moment), _EDGES[term.edge])
        if (
            term.edge == "pressed"
            and term.name in variables.buffered
            and variables.presses_last
            and self._deciding
        ):
            return all_of([edge, self._pressed_within(term.name, 0.0)])
        return edge

    def _pressed_within(self, button: str, ticks: float) -> Formula:
        """The variable is how fresh the press is, so that 0 means none."""
        freshness = (MAX_PRESS_WINDOW + 1 - floor(ticks), inf)
        return self._variables.atom(("press", button, self._moment), freshness)

    def _comparison(self, term: terms.Compare) -> Formula:
        operator, left, right = term.operator, term.left, term.right
        if left.type == BOOLEAN:
            other = self.formula(right)
            same = either(self.formula(left), other, other.negated())
            return same if operator == "==" else same.negated()
        lefts, rights = self._outcomes(left), self._outcomes(right)
        if lefts and rights:
            holds = maths.COMPARISONS[operator]
            return any_of(all_of([a, b]) for a, x in lefts for b, y in rights if holds(x, y))
        if lefts:
            return any_of(all_of([when, self._against(right, _MIRRORED[operator], x)]) for when, x in lefts)
        if rights:
            return any_of(all_of([when, self._against(left, operator, y)]) for when, y in rights)
        keys = [self._variables.number(self._key(side)) for side in (left, right)]
        if keys[0] > keys[1]:
            operator = _MIRRORED[operator]
        return self._variables.atom(("order", *sorted(keys)), _compared(operator, 0.0, whole=True))

    def _outcomes(self, term: Expr) -> list[tuple[Formula, float]]:
        """The few values that a term can have, each with its condition. Empty if they are not known."""
        found: list[tuple[Formula, float]] = []
        match term:
            case terms.Const():
                number = term.number if term.type == NUMBER else self._variables.number(("value", term.value))
                found = [(TRUE, number)]
            case terms.Negative():
                found = [(when, -value) for when, value in self._outcomes(term.operand)]
            case terms.Conditional() if (a := self._outcomes(term.then)) and (
                b := self._outcomes(term.otherwise)
            ):
                test = self.formula(term.test)
                found = [(all_of([test, when]), x) for when, x in a]
                found += [(all_of([test.negated(), when]), x) for when, x in b]
            case terms.Arithmetic(operator="+" | "-" | "*") if a := self._outcomes(term.left):
                work_out, b = maths.ARITHMETIC[term.operator], self._outcomes(term.right)
                found = [(all_of([p, q]), work_out(x, y)) for p, x in a for q, y in b]
        exact = all(abs(x) < self._variables.largest for _, x in found)
        return found if len(found) <= _MAX_OUTCOMES and exact else []

    def _against(self, term: Expr, operator: str, value: float) -> Formula:
        if isinstance(term, terms.Age) and self._variables.model.states[term.state].contains(self._state):
            return self._variables.age(self._variables.model.states[term.state], operator, value)
        called = terms.built_in_name(term)
        counts = isinstance(term, terms.Age | terms.Since) or called in _COUNTS
        full_range = (0.0, inf) if counts or called in _NEVER_NEGATIVE else None
        if isinstance(term, terms.Random):
            full_range = (0.0, 1.0)
        return self._variables.atom(self._key(term), _compared(operator, value, whole=counts), full_range)

    def _key(self, term: Expr) -> Hashable:
        """Terms with the same key are sure to have the same value."""
        if isinstance(term, terms.Local):
            return "payload", self._payload.get(term.name, term.name)
        parts = list(terms.walk([term]))
        if any(map(_is_foreign, parts)):
            return object()
        moment = self._moment if self._moment and any(map(self._can_change, parts)) else 0
        if any(isinstance(each, terms.Local | terms.Clause) for each in parts):
            # Each rule has locals of its own, so they go by what they stand for.
            names = {name: f"event {value}" for name, value in self._payload.items()}
            for clause in (each for each in parts if isinstance(each, terms.Clause)):
                for local in (clause.turn, *terms.names_of(clause.target)):
                    names.setdefault(local.name, f"loop {len(names) - len(self._payload)}")
            term = _renamed(term, names)
        return term, moment

    def _can_change(self, term: terms.Term) -> bool:
        if isinstance(term, terms.Var | terms.GameVar):
            return term in self._variables.written or self._variables.runs_python
        if isinstance(term, terms.Call):
            return term.function.role is not Role.PURE
        steady = (
            terms.Const | terms.Arithmetic | terms.Negative | terms.Compare | terms.Conditional | terms.Local
        )
        return not isinstance(term, steady)


def _renamed(part: Any, names: Mapping[str, str]) -> Any:
    """A term, or any field of one, with other names for its locals."""
    if isinstance(part, terms.Local):
        return replace(part, name=names.get(part.name, part.name))
    if type(part) is tuple:
        return tuple(_renamed(each, names) for each in part)
    if isinstance(part, terms.Term) and part.children():
        return replace(
            part, **{each.name: _renamed(getattr(part, each.name), names) for each in fields(part)}
        )
    return part


def _is_foreign(term: terms.Term) -> bool:
    return isinstance(term, terms.Call) and term.function.foreign


def _compared(operator: str, value: float, *, whole: bool) -> Bounds:
    """The numbers that stand in that relation to `value`."""
    start, end = (ceil(value), floor(value) + 1) if whole else (value, nextafter(value, inf))
    equal = (start, end) if start < end else ()
    return {
        "<": (-inf, start),
        "<=": (-inf, end),
        ">": (end, inf) if end < inf else (),
        ">=": (start, inf),
        "==": equal,
        "!=": complement(equal),
    }[operator]
