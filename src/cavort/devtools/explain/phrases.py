"""Words for one test of a condition, from its values."""

from __future__ import annotations

import math
from typing import NamedTuple

from cavort.compiler import layout
from cavort.devtools.explain.evaluator import Evaluator, Faulty
from cavort.devtools.explain.presses import Presses
from cavort.devtools.explain.report import counted, shown, written
from cavort.model import terms
from cavort.model.collections import reading
from cavort.model.collections.operation import Operation
from cavort.model.terms import Expr
from cavort.model.types import NUMBER
from cavort.model.value_text import first_difference

MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_WORDS = {"<": "below ", "<=": "at most ", ">": "above ", ">=": "at least ", "==": ""}


def ticks_off(ticks: float, operator: str, bound: float) -> str:
    """For a clock of whole ticks that failed `ticks OPERATOR bound`, the end of a sentence."""
    if operator == "!=" or not math.isfinite(bound):
        return ""
    nearest = {
        "<": math.ceil(bound) - 1,
        "<=": math.floor(bound),
        ">": math.floor(bound) + 1,
        ">=": math.ceil(bound),
    }.get(operator, bound)
    return f": {counted(abs(ticks - nearest))} too {'late' if ticks > nearest else 'early'}"


def amount_off(value: float, operator: str, bound: float, bound_name: str = "") -> str:
    """The same, for any other number."""
    if operator == "!=":
        return f", and so was {bound_name}" if bound_name else ""
    limit = f"{bound_name}, {shown(bound)}" if bound_name else shown(bound)
    gap = f" (off by {shown(abs(value - bound))})" if bound not in (0, value) and operator != "==" else ""
    return f", and had to be {_WORDS[operator]}{limit}{gap}"


def distance(value: float, bound: float) -> float:
    """From a half up to 1, so that a near miss counts for less than a plain no."""
    gap = abs(value - bound) / (abs(bound) + 10.0)
    return 1.0 - 0.5 / (1.0 + gap) if math.isfinite(gap) else 1.0


_MAX_DETAILS = 3
_SOURCES = (terms.Var, terms.GameVar, terms.Local, terms.Field, terms.Axis, terms.Age, terms.Since)


class Phrase(NamedTuple):
    words: str
    distance: float = 1.0


class Phrases:
    def __init__(self, evaluator: Evaluator, presses: Presses, failing: bool) -> None:
        """If `failing`, each test came out the wrong way for its rule, and is told with how far off."""
        self._evaluator, self._presses, self._failing = evaluator, presses, failing
        self._actor, self._states = evaluator.actor, evaluator.actor.machine.model.states

    def of(self, term: Expr) -> Phrase:
        value, actor, presses = self._evaluator(term), self._actor, self._presses
        if isinstance(value, Faulty):
            return Phrase(f"this would have faulted: {self._fault(term, value)}")
        match term:
            case terms.Button():
                words = presses.of_button(actor, term, value)
                return Phrase(words, presses.distance(term.name) if term.edge == "pressed" else 1.0)
            case terms.Buffered():
                words = presses.of_buffered(
                    actor, term, self._evaluator(term.within), value, self._evaluator.rule
                )
                return Phrase(words, presses.distance(term.name))
            case terms.Compare(left=terms.Call(function=reading.length, arguments=[items])) if (
                items.span == term.span
            ):
                return Phrase(self._was(items) if value else f"{self.name(items)} was empty")
            case terms.Call(function=Operation(name="in"), arguments=[items, member]):
                return Phrase(self._membership(items, member, value))
            case terms.Call(function=reading.any_holds | reading.all_hold, arguments=[items]):
                return Phrase(self._settling_item(items, term.function is reading.any_holds))
            case terms.Call(function=reading.equal, arguments=[left, right]):
                return Phrase(self._equality(left, right))
            case terms.Compare():
                return self._comparison(term, value)
            case terms.Active():
                return Phrase(f"{self._states[term.state].name} was {'' if value else 'not '}active")
            case terms.Previous():
                return Phrase(self._previous(term))
            case terms.IsA():
                return Phrase(self._was(term.actor))
            case terms.Const():
                return Phrase(f"this is always {shown(value)}", 100.0)
        return Phrase(self._was(term) + self._details(term))

    def _comparison(self, term: terms.Compare, value: bool) -> Phrase:
        left, right = term.left, term.right
        operator = OPPOSITE[term.operator] if value else term.operator
        if isinstance(left, terms.Const) or (_is_clock(right) and not _is_clock(left)):
            left, right, operator = right, left, MIRRORED[operator]
        mine, bound, words = (
            self._evaluator(left),
            self._evaluator(right),
            self._was(left) + self._details(left),
        )
        other = "" if isinstance(right, terms.Const) else self.name(right)
        if not (self._failing and left.type == NUMBER):
            return Phrase(f"{words}, and {self._was(right)}" if other else words)
        if self._is_stopped_clock(left):
            return Phrase(words)
        if _is_clock(left):
            words += f" and {self._was(right)}" if other else ""
            words += ticks_off(mine, operator, bound)
        elif other or operator != "==":
            name = other or ("" if operator == "!=" else _constant_name(right))
            words += amount_off(mine, operator, bound, name)
        return Phrase(words, 1.0 if operator == "!=" else distance(mine, bound))

    def _membership(self, items: Expr, member: Expr, value: bool) -> str:
        sought, held = shown(self._evaluator(member)), self._evaluator(items)
        start = sought if self.name(member) == sought else f"{self._was(member)}, which"
        words = f"{start} was {'' if value else 'not '}in {self.name(items)}"
        if value or self.name(items) == shown(held):
            return words
        return f"{words}: {shown(held)}" if held else f"{words}, which was empty"

    def _settling_item(self, items: Expr, settling: bool) -> str:
        held = self._evaluator(items)
        if isinstance(held, tuple):
            for place, each in enumerate(held):
                if bool(each) == settling:
                    return f"{self.name(items)}[{place}] was {shown(each)}"
        return self._was(items)

    def _equality(self, left: Expr, right: Expr) -> str:
        one, other = self._evaluator(left), self._evaluator(right)
        sides = [self._was(each) for each in (left, right) if self.name(each) != shown(self._evaluator(each))]
        return "; ".join(filter(None, [", and ".join(sides), first_difference(one, other, shown)]))

    def _is_stopped_clock(self, term: Expr) -> bool:
        if isinstance(term, terms.Since):
            return bool(self._evaluator(term) >= -layout.NEVER / 2)
        return isinstance(term, terms.Age) and term.named and not self._actor.is_in(self._states[term.state])

    def _was(self, term: Expr) -> str:
        value, stopped = self._evaluator(term), self._is_stopped_clock(term)
        if isinstance(term, terms.Age) and stopped:
            return f"{self._states[term.state].name} was not active, so its age was 0"
        if isinstance(term, terms.Since):
            when = "had never held" if stopped else f"last held {counted(value)} ago" if value else "held"
            return f"{written(term.condition.span)} {when}"
        return f"{self.name(term)} was {shown(value)}"

    def name(self, term: Expr) -> str:
        match term:
            case terms.Var() | terms.Axis() | terms.Button(edge="held"):
                return term.name
            case terms.GameVar():
                return f"game.{term.name}"
            case terms.Age():
                return f"age({self._states[term.state].name})" if term.named else "age"
            case terms.Random():
                return "the roll"
        return written(term.span)

    def _details(self, whole: Expr) -> str:
        """The values from which one was worked out."""
        if isinstance(whole, _SOURCES):
            return ""
        parts = (
            self._was(each)
            for each in terms.walk(whole.children())
            if isinstance(each, (*_SOURCES, terms.Button))
            and self._is_written(each)
            and not self._faults(each)
        )
        found = [each for each in dict.fromkeys(parts) if each != self._was(whole)][:_MAX_DETAILS]
        return f" ({', '.join(found)})" if found else ""

    def _previous(self, term: terms.Previous) -> str:
        before = getattr(self._actor, layout.before(term.region))
        leaf = before[self._states[term.state].region] if isinstance(before, tuple) else before
        if leaf == layout.INACTIVE:
            return "there had been no state before"
        return f"the state before was {self._states[leaf].name}"

    def _is_written(self, term: Expr) -> bool:
        """Whether it has one value here, and is not the count of turns that a roll depends on."""
        is_turn = isinstance(term, terms.Local) and type(self._evaluator.names.get(term.name)) is int
        return self._evaluator.can_read(term) and not is_turn

    def _faults(self, term: Expr) -> bool:
        return isinstance(self._evaluator(term), Faulty)

    def _fault(self, term: Expr, value: Faulty) -> str:
        for each in terms.walk([term]):
            if isinstance(each, terms.Field) and self._faults(each) and not self._faults(each.actor):
                return self._was(each.actor)
        return value.cause


def _is_clock(term: Expr) -> bool:
    return isinstance(term, terms.Age | terms.Since)


def _constant_name(term: Expr) -> str:
    name = written(term.span)
    return name if name.replace(".", "_").isidentifier() else ""
