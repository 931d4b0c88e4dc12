"""The few integers that an expression can come to, such as the states of `ifelse(ctrl, 0, 200)`."""

from __future__ import annotations

from operator import add, mul, sub

from cavort.model import terms
from cavort.model.terms import Expr
from cavort.model.types import BOOLEAN
from cavort.mugen.language.terms import IntConst, joined
from cavort.mugen.numbers import LARGEST

MAX_OUTCOMES = 64
_SUMS = {"+": add, "-": sub, "*": mul}

_Cases = list[tuple[int, list[Expr]]]


def outcomes(term: Expr, stateno: int | None = None) -> dict[int, list[Expr]] | None:
    """Each value, with conditions that it needs. None if they are unknown or many. None is ever left out."""
    if isinstance(term, terms.Const):
        return {int(term.number): []}
    ways: dict[int, list[list[Expr]]] = {}
    for value, needs in _cases(term, stateno):
        ways.setdefault(value, []).append(needs)
    return {
        value: [joined("or", [joined("and", needs, term.span) for needs in each], term.span)]
        for value, each in ways.items()
    } or None


def _cases(term: Expr, stateno: int | None) -> _Cases:
    found: _Cases = []
    match term:
        case IntConst():
            found = [(int(term.number), [])]
        case _ if term.type == BOOLEAN:
            found = [(0, [_denied(term)]), (1, [term])]
        case terms.Call() if term.function.name == "stateno" and stateno is not None:
            found = [(stateno, [])]
        case terms.Conditional() if (a := _cases(term.then, stateno)) and (
            b := _cases(term.otherwise, stateno)
        ):
            found = [(x, [term.test, *needs]) for x, needs in a]
            found += [(x, [_denied(term.test), *needs]) for x, needs in b]
        case terms.Arithmetic(operator="%", left=terms.Call() as call, right=IntConst() as count):
            if call.function.name == "random" and count.number <= MAX_OUTCOMES:
                found = [(x, []) for x in range(int(count.number))]
        case terms.Arithmetic() if term.operator in _SUMS and (a := _cases(term.left, stateno)):
            b = _cases(term.right, stateno)
            found = [(_SUMS[term.operator](x, y), [*p, *q]) for x, p in a for y, q in b]
    return found if len(found) <= MAX_OUTCOMES and all(abs(x) <= LARGEST for x, _ in found) else []


def _denied(test: Expr) -> Expr:
    return terms.Not(test.span, BOOLEAN, test)
