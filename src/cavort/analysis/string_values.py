"""The strings that a machine's variables can hold, as far as its text tells."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import NamedTuple

from cavort.model import terms
from cavort.model.statechart import Model

# Of an f-string's outcomes. With more, they count as not known.
_MOST = 64


class PossibleValues(NamedTuple):
    """What a variable may hold. Without `complete`, it may hold more."""

    values: tuple[terms.Const, ...]
    complete: bool


def literal_values(term: terms.Expr, model: Model) -> list[terms.Const]:
    """The written values that an expression may come to, also by way of a `let` or a def's argument."""
    return list(_Values(model, None).of(term).values)


def assignments(code: Iterable[terms.Term], name: str) -> Iterator[terms.Assign]:
    for term in code:
        if isinstance(term, terms.Assign) and isinstance(term.target, terms.Var) and term.target.name == name:
            yield term


def spawned_with(model: Model, name: str, models: Iterable[Model]) -> Iterator[tuple[terms.Expr, Model]]:
    """What any `spawn` gives the machine's variable, and the machine that does so."""
    for other in models:
        for spawn in other.spawns:
            if spawn.machine == model.name and name in spawn.names:
                yield spawn.values[spawn.names.index(name)], other


def possible_values(
    model: Model, name: str, models: Iterable[Model], placed: Iterable[str] = ()
) -> PossibleValues:
    """Its first value comes first. `placed` is what levels give it."""
    variable = model.variables[name]
    span = variable.span or model.span
    first = PossibleValues(
        tuple(terms.Const(span, variable.type, each) for each in (variable.default, *placed)), True
    )
    given = (_Values(other, None).of(value) for value, other in spawned_with(model, name, models))
    start = _joined([first, *given])
    changes = list(assignments(model.terms, name))
    # `f"{sprite}_alt"` is followed only as the actor starts. Elsewhere it may be done again and again.
    at_start = next(assignments(terms.walk(model.root.blocks.get("enter", ())), name), None)
    outcomes = (
        _Values(model, (name, start) if each is at_start else None).of(each.value) for each in changes
    )
    return _joined([start, *outcomes])


def _joined(parts: Iterable[PossibleValues]) -> PossibleValues:
    parts = list(parts)
    values = dict.fromkeys(value for part in parts for value in part.values)
    return PossibleValues(tuple(values), all(part.complete for part in parts))


class _Values:
    def __init__(self, model: Model, known: tuple[str, PossibleValues] | None) -> None:
        self._model, self._known = model, known
        self._locals: dict[str, PossibleValues] = {}

    def of(self, term: terms.Expr) -> PossibleValues:
        match term:
            case terms.Const():
                return PossibleValues((term,), True)
            case terms.Conditional(test=terms.Const(value=holds)):
                return self.of(term.then if holds else term.otherwise)
            case terms.Conditional():
                return _joined([self.of(term.then), self.of(term.otherwise)])
            case terms.Var() if self._known and self._known[0] == term.name:
                return self._known[1]
            case terms.Local() if len(given := self._model.local_values.get(term.name, [])) == 1:
                if term.name not in self._locals:
                    # Counted before it is followed, since a long chain of `let`s would overflow the stack.
                    self._locals[term.name] = _UNKNOWN
                    self._locals[term.name] = self.of(given[0]) if len(self._locals) <= _MOST else _UNKNOWN
                return self._locals[term.name]
            case terms.Text() if self._known and not any(term.formats):
                return self._text(term)
        return _UNKNOWN

    def _text(self, term: terms.Text) -> PossibleValues:
        parts = [self.of(each) for each in term.parts]
        outcomes = list(islice(product(*(each.values for each in parts)), _MOST + 1))
        if len(outcomes) > _MOST or not all(isinstance(e.value, str) for pieces in outcomes for e in pieces):
            return _UNKNOWN
        texts = ("".join(str(each.value) for each in pieces) for pieces in outcomes)
        values = tuple(terms.Const(term.span, term.type, text) for text in texts)
        return PossibleValues(values, all(each.complete for each in parts))


_UNKNOWN = PossibleValues((), False)
