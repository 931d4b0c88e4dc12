"""`any` and `all` over a comprehension, turn by turn, to find the items that decided them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from cavort.devtools.explain.evaluator import Evaluator, Faulty
from cavort.devtools.explain.report import shown
from cavort.model import terms
from cavort.model.collections import reading

# For one condition, with all its comprehensions. Past that, an answer gives only the whole value.
MAX_TURNS = 20_000


class Search(NamedTuple):
    word: str  # any or all
    clauses: Sequence[terms.Clause]
    test: terms.Expr


class Turn(NamedTuple):
    evaluator: Evaluator  # it knows the loops' names
    held: bool


class UnfinishedError(Exception):
    pass


def search_in(term: terms.Expr) -> Search | None:
    match term:
        case terms.Comprehension(kind="any" | "all"):
            return Search(term.kind, term.clauses, term.parts[0])
        case terms.Call(
            function=reading.any_holds | reading.all_hold, arguments=[terms.Comprehension() as items]
        ):
            return Search(term.function.name, items.clauses, items.parts[0])
    return None


def named(search: Search, turn: Turn) -> str:
    """Such as `m = bat 4`."""
    names = (each for clause in search.clauses for each in terms.names_of(clause.target))
    pairs = ((each.name.rpartition("_")[0], turn.evaluator.names[each.name]) for each in names)
    return ", ".join(f"{name} = {shown(value)}" for name, value in pairs if name != "_")


class TurnTaker:
    def __init__(self) -> None:
        self._left = MAX_TURNS

    def turns(self, search: Search, evaluator: Evaluator) -> Iterator[Turn]:
        """Raises `UnfinishedError` at a fault, or at the limit."""
        for inner in self._bound(search.clauses, evaluator):
            yield Turn(inner, bool(_value(inner, search.test)))

    def _bound(self, clauses: Sequence[terms.Clause], evaluator: Evaluator) -> Iterator[Evaluator]:
        if not clauses:
            yield evaluator
            return
        clause = clauses[0]
        for number, item in enumerate(_value(evaluator, clause.source)):
            self._left -= 1
            if self._left < 0:
                raise UnfinishedError
            inner = evaluator.knowing({clause.turn.name: number, **dict(_unpacked(clause.target, item))})
            if all(_value(inner, each) for each in clause.tests):
                yield from self._bound(clauses[1:], inner)


def _value(evaluator: Evaluator, term: terms.Expr) -> Any:
    if isinstance(value := evaluator(term), Faulty):
        raise UnfinishedError
    return value


def _unpacked(target: terms.Target, item: Any) -> Iterator[tuple[str, object]]:
    if isinstance(target, terms.Local):
        yield target.name, item
        return
    if len(item) != len(target):
        raise UnfinishedError
    for inner, part in zip(target, item, strict=True):
        yield from _unpacked(inner, part)
