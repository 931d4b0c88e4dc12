"""Where the names of a machine's loops get their values, and whether every item has its turn."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from cavort.model import terms
from cavort.model.statechart import Model


class LoopName(NamedTuple):
    source: terms.Expr
    path: tuple[int, ...]  # to its part of an item that is unpacked
    may_be_skipped: bool  # a test or a jump may keep some items from a line that uses it


class LoopFacts:
    def __init__(self, model: Model) -> None:
        self._tested = _read_by_conditions(model, model.terms)
        # `"yellow" if highlighted(name) else "white"` keeps no item from any line.
        self._guarding = _read_by_conditions(
            model, (each for each in model.terms if not _picks_a_constant(each))
        )
        assigned = {each.target for each in model.terms if isinstance(each, terms.Assign)}
        self.names: dict[str, LoopName] = {}
        for loop, stops_early in _loops(model):
            may_skip = stops_early or not self._guarding.isdisjoint(terms.names_of(loop.target))
            for local, path in _paths(loop.target):
                if local not in assigned:
                    self.names[local.name] = LoopName(loop.source, path, may_skip)

    def tests(self, term: terms.Expr) -> bool:
        """Whether some condition reads the term, or a variable that it reads."""
        variables = (
            each for each in terms.walk([term]) if isinstance(each, terms.Var | terms.GameVar | terms.Local)
        )
        return term in self._tested or not self._tested.isdisjoint(variables)

    def guards(self, local: terms.Local) -> bool:
        """Whether a test of it may keep some of its values from a line that uses it."""
        return local in self._guarding


@lru_cache(maxsize=4)
def loop_facts(model: Model) -> LoopFacts:
    return LoopFacts(model)


def _read_by_conditions(model: Model, code: Iterable[terms.Term]) -> set[terms.Term]:
    tested = set(terms.walk([*(rule.guard for rule in model.rules), *_conditions(code)]))
    # What a tested `let` is worked out from is tested as well.
    pending = [each for each in tested if isinstance(each, terms.Local)]
    for local in pending:
        parts = set(terms.walk(model.local_values.get(local.name, ()))) - tested
        tested |= parts
        pending += (each for each in parts if isinstance(each, terms.Local))
    return tested


def _picks_a_constant(term: terms.Term) -> bool:
    return isinstance(term, terms.Conditional) and all(
        isinstance(each, terms.Const) for each in (term.then, term.otherwise)
    )


def _conditions(code: Iterable[terms.Term]) -> Iterator[terms.Expr]:
    for term in code:
        match term:
            case terms.Branch() | terms.Conditional():
                yield term.test
            case terms.Clause():
                yield from term.tests
            case terms.Logic():
                yield from term.operands[:-1]


def _loops(model: Model) -> Iterator[tuple[terms.For | terms.Clause, bool]]:
    """Each with whether it may end, or go on to its next turn, early."""
    for term in model.terms:
        if isinstance(term, terms.For):
            yield term, any(isinstance(each, terms.Break | terms.Continue) for each in terms.walk(term.body))
        elif isinstance(term, terms.Comprehension):
            yield from ((each, term.kind in ("any", "all")) for each in term.clauses)


def _paths(target: terms.Target, path: tuple[int, ...] = ()) -> Iterator[tuple[terms.Local, tuple[int, ...]]]:
    if isinstance(target, terms.Local):
        yield target, path
    else:
        for place, inner in enumerate(target):
            yield from _paths(inner, (*path, place))
