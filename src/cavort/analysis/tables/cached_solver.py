"""The solver's answers, remembered. A large machine's cells ask it much the same again and again."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from cavort.analysis.solver import GuardSolver
from cavort.model import terms
from cavort.model.statechart import Model, State
from cavort.model.terms import Expr

_NAMED = (terms.Var, terms.Button, terms.Buffered, terms.Axis, terms.GameVar, terms.Local, terms.Field)
_OF_THE_STATE = (terms.Age, terms.Active, terms.Previous, terms.Since, terms.Call, terms.IsA)
_STATE = "the state"  # a subject that no name can equal


@dataclass(frozen=True, slots=True, eq=False)
class Condition:
    """There is only one for each term, so it is quick to compare and hash."""

    term: Expr
    subjects: frozenset[str]


class CachedSolver:
    def __init__(self, solver: GuardSolver, model: Model) -> None:
        self._solver, self._root = solver, model.root
        self._conditions: dict[Expr, Condition] = {}
        self._answers: dict[tuple[State, frozenset[Condition]], bool] = {}

    def condition(self, term: Expr) -> Condition:
        found = self._conditions.get(term)
        if found is None:
            parts = list(terms.walk([term]))
            subjects = {each.name for each in parts if isinstance(each, _NAMED)}
            subjects |= {_STATE for each in parts if isinstance(each, _OF_THE_STATE)}
            found = self._conditions[term] = Condition(term, frozenset(subjects))
        return found

    def can_hold(self, state: State, test: Condition, given: Sequence[Condition]) -> bool:
        """Whether `test` may hold along with `given`, of which only those that bear on it are looked at."""
        chosen, subjects = {test: None}, test.subjects
        while more := [each for each in given if each not in chosen and each.subjects & subjects]:
            chosen |= dict.fromkeys(more)
            subjects = subjects.union(*(each.subjects for each in more))
        key = (state if _STATE in subjects else self._root, frozenset(chosen))
        if key not in self._answers:
            self._answers[key] = self._solver.can_hold(key[0], [each.term for each in chosen])
        return self._answers[key]
