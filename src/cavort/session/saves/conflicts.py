"""Which value is saved when two copies of a game, or two branches of a rewound run, have both changed it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import TypeGuard, assert_never

from cavort.model import terms
from cavort.model.declarations import Kit
from cavort.model.statechart import Program
from cavort.model.types import NUMBER, Value, type_of
from cavort.session.kit_hooks import SessionHooks, ask

_VOLUMES = ("sound_volume", "music_volume")


class Keep(Enum):
    HIGHEST = auto()  # a best score
    LOWEST = auto()  # a best time
    LATEST = auto()  # a setting
    # These two are taken for progress: of two numbers that have moved the same way, the further is kept.
    COUNT = auto()  # always worked out from its own last value
    FURTHEST = auto()  # anything else


def policies(program: Program) -> dict[str, Keep]:
    """For each saved value, from the ways in which the machines set it."""
    found: dict[str, set[Keep]] = {name: set() for name, each in program.game.items() if each.saved}
    for model in program.models.values():
        blocks = [(block, ()) for state in model.states for block in state.blocks.values()]
        for block, tests in [*blocks, *((rule.actions, (rule.guard,)) for rule in model.rules)]:
            for target, value, held in _assignments(block, tests):
                if target.name in found:
                    found[target.name] |= _implied_policies(
                        target, value, held, program.game[target.name].default, model.kits
                    )
    return {
        name: Keep.LATEST if name in _VOLUMES else kinds.pop() if len(kinds) == 1 else Keep.FURTHEST
        for name, kinds in found.items()
    }


def resolve(keep: Keep, default: object, before: object, ours: object, theirs: object) -> tuple[object, bool]:
    """The value to save, and whether a single copy of the game would have dropped the other too."""
    if ours == before:
        return theirs, True
    if not (_is_number(ours) and _is_number(theirs) and _is_number(before)) or ours == default:
        return ours, False  # going back to the declared value is how a game erases a record
    if keep in (Keep.HIGHEST, Keep.LOWEST):
        better = max if keep is Keep.HIGHEST else min
        return (ours if theirs == default else better(ours, theirs)), True
    is_behind = before < ours < theirs or before > ours > theirs
    return (theirs if keep is not Keep.LATEST and is_behind else ours), False


def _is_number(value: object) -> TypeGuard[float]:
    return type_of(value) == NUMBER


_Tests = tuple[terms.Expr, ...]


def _assignments(block: terms.Block, tests: _Tests) -> Iterator[tuple[terms.GameVar, terms.Expr, _Tests]]:
    """Each with the conditions that it lies under."""
    for statement in block:
        match statement:
            case terms.Assign(target=terms.GameVar() as target):
                yield target, statement.value, tests
            case terms.If():
                for branch in statement.branches:
                    yield from _assignments(branch.body, (*tests, branch.test))
                yield from _assignments(statement.otherwise, tests)
            case terms.For():
                yield from _assignments(statement.body, tests)
            case terms.Assign() | terms.Do() | terms.Send() | terms.Break() | terms.Continue():
                pass
            case _:
                assert_never(statement)


def _implied_policies(
    target: terms.GameVar, value: terms.Expr, tests: _Tests, default: Value, kits: Sequence[Kit]
) -> set[Keep]:
    if isinstance(value, terms.Conditional):
        then = _implied_policies(target, value.then, (*tests, value.test), default, kits)
        return then | _implied_policies(target, value.otherwise, tests, default, kits)
    if value == target or (isinstance(value, terms.Const) and value.value == default):
        return set()
    name = terms.built_in_name(value)
    if any(ask(kits, SessionHooks.is_setting, name)):
        return {Keep.LATEST}
    if name in ("max", "min") and target in value.children():
        return {Keep.HIGHEST if name == "max" else Keep.LOWEST}
    compared = [each for test in tests for each in _comparisons(test)]
    for each in compared:
        if each.operator[0] in "<>" and (each.left, each.right) in ((value, target), (target, value)):
            return {Keep.HIGHEST if (each.operator[0] == ">") == (each.left == value) else Keep.LOWEST}
    unset = terms.Const(target.span, target.type, default)
    is_first = any((each.left, each.operator, each.right) == (target, "==", unset) for each in compared)
    return set() if is_first else {Keep.COUNT if target in terms.walk([value]) else Keep.FURTHEST}


def _comparisons(test: terms.Expr) -> Iterator[terms.Compare]:
    if isinstance(test, terms.Compare):
        yield test
    elif isinstance(test, terms.Logic):
        for operand in test.operands:
            yield from _comparisons(operand)
