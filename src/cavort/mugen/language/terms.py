"""The terms that M.U.G.E.N has beside those of every model."""

from __future__ import annotations

from dataclasses import dataclass

from cavort.machine.findings import Place
from cavort.machine.terms import Compare, Const, Expr, Logic
from cavort.machine.values import BOOLEAN, NUMBER

# The slots of each kind of variable.
VARIABLES = {
    kind: tuple(f"{kind}{number}" for number in range(count))
    for kind, count in (("var", 60), ("fvar", 40), ("sysvar", 5), ("sysfvar", 5))
}


@dataclass(frozen=True, slots=True)
class Whole(Const):
    """An integer. Like every number of a model, it is held as a float."""


@dataclass(frozen=True, slots=True)
class Interval(Logic):
    """Two comparisons of one value, which is worked out once."""


@dataclass(frozen=True, slots=True)
class Redirected(Expr):
    """A trigger that is asked of another player. Its arguments are still the asker's."""

    player: Expr
    trigger: Expr


@dataclass(frozen=True, slots=True)
class Store(Expr):
    """`:=`, and the controllers that set a variable."""

    kind: str
    index: Expr
    value: Expr
    in_parent: bool = False


def whole_number(value: float, place: Place) -> Whole:
    return Whole(place, NUMBER, float(value))


def condition(term: Expr) -> Expr:
    if isinstance(term, Const):
        return Const(term.place, BOOLEAN, bool(term.value))
    if term.type == BOOLEAN:
        return term
    return Compare(term.place, BOOLEAN, "!=", term, whole_number(0, term.place))


def joined(operator: str, parts: list[Expr], place: Place) -> Expr:
    """All of these conditions, or any of them."""
    flat = [
        each
        for part in parts
        for each in (part.operands if type(part) is Logic and part.operator == operator else (part,))
    ]
    if len(flat) > 1:
        return Logic(place, BOOLEAN, operator, tuple(flat))
    return flat[0] if flat else Const(place, BOOLEAN, operator == "and")
