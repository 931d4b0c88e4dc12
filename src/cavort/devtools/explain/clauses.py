"""Which tests of a condition made it come out as it did."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple

from cavort.base.diagnostics import Span
from cavort.devtools.explain.evaluator import Evaluator, Faulty
from cavort.devtools.explain.phrases import Phrases
from cavort.devtools.explain.presses import Presses
from cavort.devtools.explain.report import Mark, line_of, written
from cavort.model import terms
from cavort.model.terms import Expr

_MAX_MARKS = 10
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
    marks, distance = _Search(evaluator, Phrases(evaluator, presses, not held)).within(guard)
    return Reasons(held, tuple(dict.fromkeys(marks))[:_MAX_MARKS], 0.0 if held else distance)


class _Search:
    def __init__(self, evaluator: Evaluator, phrases: Phrases) -> None:
        self._evaluator, self._phrases = evaluator, phrases

    def within(self, term: Expr) -> tuple[list[Mark], float]:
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

    def _deciding_parts(self, term: Expr) -> tuple[list[Expr], bool]:
        """Those that gave the term its value, and whether all of them must change for that to."""
        match term:
            case terms.Not():
                return [term.operand], True
            case terms.Conditional() if not isinstance(test := self._evaluator(term.test), Faulty):
                return [term.then if test else term.otherwise], True
            case terms.Logic():
                settling = term.operator == "or"  # the value of which one is enough
                values = [(each, self._evaluator(each)) for each in term.operands]
                enough = [each for each, value in values if isinstance(value, Faulty) or value == settling]
                return (enough, True) if enough else (list(term.operands), False)
        return [], True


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
    elsewhere = [each.span for each in marks if (each.span.file, each.span.line) != (use.file, use.line)]
    return [Mark(use, f"see {line_of(elsewhere[0], use)}"), *marks] if elsewhere else marks


def _body_of_def(term: Expr) -> Span | None:
    """A def's outermost term has the place of its use, but that term's parts are still on the def's line."""
    if not _is_one_call(written(term.span)):
        return None
    for part in terms.walk(term.children()):
        if (part.span.file, part.span.line) != (term.span.file, term.span.line):
            found = _DEF.fullmatch(part.span.text)
            return found and replace(part.span, column=found.start(1) + 1, length=len(found[1]))
        if part.span != term.span and written(part.span) not in written(term.span):
            return None
    return None
