"""Reading, making and changing collections. `model/collections/drafts.py` tells how changes stay cheap."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cavort.compiler import ast_builders
from cavort.compiler.ast_builders import assign, call, meter, metered
from cavort.compiler.loops import has_size
from cavort.model import terms
from cavort.model.collections import building, changes, reading
from cavort.model.collections.changes import Change
from cavort.model.collections.drafts import frozen
from cavort.model.collections.operation import Operation
from cavort.model.collections.steps import size_of
from cavort.model.declarations import Role
from cavort.model.terms import Expr

if TYPE_CHECKING:
    from cavort.compiler.emitter import Emitter

_Variable = terms.Var | terms.GameVar | terms.Local
_GIVING_A_PART = (reading.item_at, reading.item_for, reading.item_or, reading.item_to_pop, reading.pick)
# A draft does not equal its frozen twin, so these cannot look at nested ones.
_OF_FLAT_ONLY = (reading.sliced, reading.list_holds, reading.index_of, reading.count_of)


class CollectionWriter:
    def __init__(self, emitter: Emitter) -> None:
        self._emitter = emitter
        self._changes_any = any(_changed_by(emitter.model.terms))
        # The variables that may hold a draft in the block that is being written. None outside any.
        self._drafted: dict[Expr, None] | None = None

    @contextmanager
    def block(self, statements: terms.Block) -> Iterator[list[ast.stmt]]:
        """Gives a list for the block's lines. The outermost block then freezes all that it has changed."""
        lines: list[ast.stmt] = []
        if not self._changes_any or self._drafted is not None:
            yield lines
            return
        inside = list(terms.walk(statements))
        exposed = self._read_by_kits(inside)
        self._drafted = dict.fromkeys(
            each for each in _changed_by(inside) if not (isinstance(each, terms.Var) and each.name in exposed)
        )
        yield lines
        raw, freeze = self._emitter.raw, self._emitter.unit.outside(frozen)
        lasting = [each for each in self._drafted if not isinstance(each, terms.Local)]
        if lasting:
            lines[:] = [
                ast.Try(lines[:], [], [], [assign(raw(each), call(freeze, raw(each))) for each in lasting])
            ]
        self._drafted = None

    def _read_by_kits(self, inside: Iterable[terms.Term]) -> set[str]:
        """A kit's functions read its variables directly, and must not find a draft."""
        kits = self._emitter.model.kits
        calls = (each.function for each in inside if isinstance(each, terms.Call))
        runs_any = any(each.role is not Role.PURE for each in calls)
        return {each.name for kit in kits for each in kit.variables} if runs_any else set()

    def may_be_draft(self, term: Expr) -> bool:
        if not (self._drafted and term.type.item):
            return False
        if isinstance(term, terms.Call) and term.function in _GIVING_A_PART:
            return self.may_be_draft(term.arguments[0])
        return isinstance(term, _Variable) and term in self._drafted

    def shared(self, term: Expr) -> ast.expr:
        """A value that may be a draft, as others may hold it."""
        return call(self._emitter.unit.outside(frozen), self._emitter.raw(term), meter())

    def assignment(self, term: terms.Assign) -> ast.stmt:
        emitter, value = self._emitter, term.value
        if (
            self._drafted
            and term.target in self._drafted
            and isinstance(value, terms.Call)
            and isinstance(value.function, Change)
        ):
            return assign(emitter.raw(term.target), self._change(value, value.function))
        return assign(emitter.raw(term.target), emitter.value(value))

    def _change(self, term: terms.Call, change: Change) -> ast.expr:
        """It reads the variable last, since working out the new item may change that."""
        emitter, own = self._emitter, len(change.parameters)
        arguments, path = (
            ast.Tuple([emitter.value(each) for each in part], ast.Load())
            for part in (term.arguments[1:own], term.arguments[own:])
        )
        apply, edit = map(emitter.unit.outside, (changes.apply, change.edit))
        return call(apply, meter(), edit, arguments, path, emitter.raw(term.arguments[0]))

    def operation(self, term: terms.Call, operation: Operation) -> ast.expr:
        emitter, outside = self._emitter, self._emitter.unit.outside
        if isinstance(operation, Change):
            return call(outside(frozen), self._change(term, operation))
        first, *rest = term.arguments
        is_nested = bool(first.type.item and first.type.item.item)
        peeks = operation.peeks and not (is_nested and operation in _OF_FLAT_ONLY)
        arguments = [(emitter.raw if peeks else emitter.value)(first), *map(emitter.value, rest)]
        if operation is reading.has_key:
            return ast_builders.compare(arguments[1], "in", arguments[0])
        if operation.cost:
            return metered("call", outside(operation.call), outside(operation.cost), *arguments)
        return call(outside(operation.call), *arguments)

    def literal(self, term: terms.Collection) -> ast.expr:
        emitter = self._emitter
        parts = ast.Tuple([emitter.value(each) for each in term.parts], ast.Load())
        is_small = not any(has_size(each.type) for each in term.parts)
        if is_small and term.type.name == "list":
            return parts
        made = call(emitter.unit.outside(building.MAKERS[term.type.name]), parts)
        return made if is_small else metered("weigh", made)

    def handed_over(self, term: Expr) -> ast.expr:
        """A value for an action, an event or a new actor, which may go through all of it."""
        value = self._emitter.value(term)
        may_count = size_of(term.value) if isinstance(term, terms.Const) else has_size(term.type)
        return (
            metered("weigh", value) if may_count and (term.type.item or self._emitter.loops.depth) else value
        )


def _changed_by(inside: Iterable[terms.Term]) -> Iterator[Expr]:
    for term in inside:
        if isinstance(term, terms.Call) and isinstance(term.function, Change):
            yield term.arguments[0]


def takes_steps(term: terms.Term) -> bool:
    """Whether working it out may pay steps, or fault for a bad index or key."""
    return any(
        isinstance(each, terms.Comprehension)
        or (isinstance(each, terms.Expr) and bool(each.type.item))
        or (isinstance(each, terms.Call) and isinstance(each.function, Operation))
        for each in terms.walk([term])
    )
