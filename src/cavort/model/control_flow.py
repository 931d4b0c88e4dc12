"""A block's statements in the order in which they run, each with the conditions that it runs under."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple, assert_never

from cavort.model import terms
from cavort.model.statechart import Model

# Each is a test, how often the block has changed what that reads, and whether it held.
Conditions = frozenset[tuple[terms.Expr, int, bool]]


class Step(NamedTuple):
    """A simple statement, the test of an `if`, or the source of a `for`."""

    term: terms.Term
    conditions: Conditions


def steps_of(block: Iterable[terms.Statement]) -> list[Step]:
    """Branches that a constant rules out, as a def's argument may, are left out."""
    return list(_steps(block, frozenset(), Counter()))


def _steps(
    block: Iterable[terms.Statement], around: Conditions, writes: Counter[terms.Term]
) -> Iterator[Step]:
    for statement in block:
        match statement:
            case terms.Assign():
                yield Step(statement, around)
                writes[statement.target] += 1
            case terms.Do() | terms.Send():
                yield Step(statement, around)
            case terms.If():
                yield from _steps_of_if(statement, around, writes)
                if any(isinstance(each, terms.Break | terms.Continue) for each in terms.walk([statement])):
                    # What follows need not run after any of its branches.
                    around |= {(statement.branches[0].test, -1, False)}
            case terms.For():
                yield Step(statement.source, around)
                # The body may run any number of times, so nothing outside it runs together with it.
                yield from _steps(statement.body, around | {(statement.turn, 0, True)}, writes)
            case terms.Break() | terms.Continue():
                return
            case _:
                assert_never(statement)


def _steps_of_if(statement: terms.If, passed: Conditions, writes: Counter[terms.Term]) -> Iterator[Step]:
    for branch in statement.branches:
        if isinstance(test := branch.test, terms.Const):
            if test.value:
                yield from _steps(branch.body, passed, writes)
                return
            continue
        yield Step(test, passed)
        variables = terms.Var | terms.GameVar | terms.Local
        version = sum(writes[each] for each in terms.walk([test]) if isinstance(each, variables))
        yield from _steps(branch.body, passed | {(test, version, True)}, writes)
        passed |= {(test, version, False)}
    yield from _steps(statement.otherwise, passed, writes)


def run_together(first: Conditions, second: Conditions) -> bool:
    """Whether one of two steps runs whenever the other does."""
    return first <= second or second <= first


def variables_set_by(steps: Iterable[Step]) -> set[terms.Term]:
    targets = (each.term.target for each in steps if isinstance(each.term, terms.Assign))
    return {each for each in targets if not isinstance(each, terms.Local)}


def origin_of(term: terms.Expr, model: Model, changed: Collection[terms.Term] = ()) -> terms.Expr:
    """What a `let` or a def's argument stands for, if it is set once and reads nothing `changed`."""
    while isinstance(term, terms.Local) and len(given := model.local_values.get(term.name, [])) == 1:
        if changed and any(each in changed for each in terms.walk(given)):
            break
        term = given[0]
    return term
