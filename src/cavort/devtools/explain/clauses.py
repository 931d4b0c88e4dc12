"""Which tests of a condition made it come out as it did."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from cavort.base.diagnostics import Span
from cavort.devtools.explain.evaluator import Evaluator, Faulty
from cavort.devtools.explain.phrases import Phrases
from cavort.devtools.explain.presses import Presses
from cavort.devtools.explain.report import Mark, line_of, written
from cavort.devtools.explain.searches import Search, Turn, TurnTaker, UnfinishedError, named, search_in
from cavort.model import terms
from cavort.model.collections import reading
from cavort.model.terms import Expr
from cavort.model.types import BOOLEAN

_MAX_MARKS = 10
# Of the items that all came out alike, how many are compared to find the nearest miss.
_MAX_COMPARED = 200
_NAME_OR_CALL = re.compile(r"(?!not\b)\w+(\(.*\))?")
_DEF = re.compile(r"\s*def\s+\w+\s*(?:\(.*?\))?\s*=\s*(.*?)\s*(?:#[^\"']*)?")


class Reasons(NamedTuple):
    held: bool
    marks: tuple[Mark, ...] = ()
    distance: float = 0.0  # about how many things would have had to be otherwise, for it to hold


def reasons(evaluator: Evaluator, presses: Presses) -> Reasons:
    """Of the evaluator's rule, now."""
    guard = evaluator.rule.guard
    held = evaluator(guard) is True
    if held and isinstance(guard, terms.Const):
        return Reasons(True)
    marks, distance = _Marker(evaluator, presses, not held, TurnTaker()).within(guard)
    return Reasons(held, tuple(dict.fromkeys(marks))[:_MAX_MARKS], 0.0 if held else distance)


class _Marker:
    def __init__(self, evaluator: Evaluator, presses: Presses, failing: bool, taker: TurnTaker) -> None:
        self._evaluator, self._presses, self._failing, self._taker = evaluator, presses, failing, taker
        self._phrases = Phrases(evaluator, presses, failing)

    def within(self, term: Expr) -> tuple[list[Mark], float]:
        if (search := search_in(term)) and not isinstance(value := self._evaluator(term), Faulty):
            with suppress(UnfinishedError):
                return self._searched(term, search, value)
        parts, needs_all = self._deciding_parts(term)
        if not parts:
            words, distance = self._phrases.of(term)
            body = _body_of_def(term)
            return _from_def(term.span, [Mark(body, words)]) if body else [Mark(term.span, words)], distance
        found = [self.within(each) for each in parts]
        marks = [mark for own, _ in found for mark in own]
        if _is_one_call(written(term.span)):
            marks = _from_def(term.span, marks)
        costs = [cost for _, cost in found]
        return marks, sum(costs) if needs_all else min(costs)

    def _searched(self, term: Expr, search: Search, value: bool) -> tuple[list[Mark], float]:
        """An `any` or `all`, by the item that settled it, or else by the one that came nearest to."""
        turns, settling = self._taker.turns(search, self._evaluator), search.word == "any"
        if value == settling:
            turn = next((each for each in turns if each.held == settling), None)
            if turn is None:  # a game's own trigger need not answer twice alike
                raise UnfinishedError
            words = f"this {'held' if settling else 'failed'} for {named(search, turn)}"
            marks, distance = self._on_turn(turn, search.test)
        elif not (tried := list(turns)):
            source = search.clauses[0].source
            is_filtered = bool(self._evaluator(source))
            words = "no item was left to test" if is_filtered else f"{self._phrases.name(source)} was empty"
            marks, distance = [], 1.0
        else:
            is_compared = self._failing and len(tried) <= _MAX_COMPARED
            told = [
                (self._on_turn(each, search.test), each) for each in (tried if is_compared else tried[:1])
            ]
            (marks, distance), turn = min(told, key=lambda each: each[0][1])
            items = {1: "the only item", 2: "both items"}.get(len(tried), f"all {len(tried):,} items")
            link = (
                "; the nearest was"
                if len({each[1] for each, _ in told}) > 1
                else "," + " such as" * (len(tried) > 1)
            )
            words = f"this {'failed' if settling else 'held'} for {items}{link} {named(search, turn)}"
        home = search.clauses[0].turn.span
        if _is_same_line(home, term.span) or not (body := _def_at(home)):
            return [Mark(term.span, words), *marks], distance
        return _from_def(term.span, [Mark(body, words), *marks]), distance

    def _on_turn(self, turn: Turn, test: Expr) -> tuple[list[Mark], float]:
        return _Marker(turn.evaluator, self._presses, self._failing, self._taker).within(test)

    def _deciding_parts(self, term: Expr) -> tuple[list[Expr], bool]:
        """Those that gave the term its value, and whether all of them must change for that to."""
        match term:
            case terms.Not():
                return [term.operand], True
            case terms.Conditional() if not isinstance(test := self._evaluator(term.test), Faulty):
                return [term.then if test else term.otherwise], True
            case terms.Logic():
                return self._settling_parts(term.operands, term.operator == "or")
            case terms.Call(
                function=reading.any_holds | reading.all_hold, arguments=[terms.Collection() as items]
            ) if items.type.item == BOOLEAN:
                return self._settling_parts(items.parts, term.function is reading.any_holds)
        return [], True

    def _settling_parts(self, parts: tuple[Expr, ...], settling: bool) -> tuple[list[Expr], bool]:
        """`settling` is the value of which one is enough."""
        values = [(each, self._evaluator(each)) for each in parts]
        enough = [each for each, value in values if isinstance(value, Faulty) or value == settling]
        return (enough, True) if enough else (list(parts), False)


def _is_one_call(text: str) -> bool:
    """`and`, `or` and `not` are never written so, unless they come from a def."""
    if not _NAME_OR_CALL.fullmatch(text):
        return False
    depth = 0
    for char in text[:-1]:
        depth += (char == "(") - (char == ")")
        if char == ")" and not depth:
            return False
    return True


def _from_def(use: Span, marks: list[Mark]) -> list[Mark]:
    elsewhere = [each.span for each in marks if not _is_same_line(each.span, use)]
    return [Mark(use, f"see {line_of(elsewhere[0], use)}"), *marks] if elsewhere else marks


def _is_same_line(one: Span, other: Span) -> bool:
    return (one.file, one.line) == (other.file, other.line)


def _def_at(span: Span) -> Span | None:
    """The body of the def on that line."""
    found = _DEF.fullmatch(span.text)
    return found and replace(span, column=found.start(1) + 1, length=len(found[1]))


def _body_of_def(term: Expr) -> Span | None:
    """A def's outermost term has the place of its use, but that term's parts are still on the def's line."""
    if not _is_one_call(written(term.span)):
        return None
    for part in terms.walk(term.children()):
        if not _is_same_line(part.span, term.span):
            return _def_at(part.span)
        if part.span != term.span and written(part.span) not in written(term.span):
            return None
    return None
