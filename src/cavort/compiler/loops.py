"""`for` statements and comprehensions to Python's loops. Each pays for all its turns at once."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Sequence
from itertools import count
from typing import TYPE_CHECKING

from cavort.compiler import ast_builders
from cavort.compiler.ast_builders import assign, call, const, local, metered, name, when
from cavort.model import terms
from cavort.model.collections import building
from cavort.model.collections.operation import Operation
from cavort.model.limits import STEPS_PER_ACTION, TERMS_PER_STEP
from cavort.model.types import BOOLEAN, NUMBER, Type

if TYPE_CHECKING:
    from cavort.compiler.emitter import Emitter

Lines = list[ast.stmt]
_Loop = terms.For | terms.Clause


class LoopWriter:
    def __init__(self, emitter: Emitter) -> None:
        self._emitter = emitter
        self._numbers = count()
        self.depth = 0  # of the `for` statements around what is being written

    def statement(self, term: terms.For) -> ast.stmt:
        self.depth += 1
        body = self._emitter.block(term.body)
        self.depth -= 1
        weight = _weight(term.body)
        if _breaks(term.body):
            return ast_builders.together(self._stoppable(term, body, weight))
        return self._whole(term, body, weight, term.body)

    def charge_for(self, statement: terms.Statement) -> Lines:
        """An action in a loop takes much longer than a turn does, and may leave something in memory."""
        match statement if self.depth else None:
            case terms.Send(to=terms.Const(value=str(machine))):
                recipients = call(ast_builders.attribute(name("w"), "count_of"), const(machine))
                steps = ast_builders.binary(const(STEPS_PER_ACTION), "+", recipients)
            case terms.Do() | terms.Send():
                steps = const(STEPS_PER_ACTION)
            case _:
                return []
        return [self._emitter.unit.at(ast.Expr(metered("spend", steps)), statement.span)]

    def _source(self, term: terms.Expr) -> ast.expr:
        emitter = self._emitter
        if isinstance(term, terms.Call) and isinstance(term.function, Operation) and term.function.view:
            passes_on = term.function in (building.enumerated, building.zipped)
            arguments = map(self._source if passes_on else emitter.value, term.arguments)
            return emitter.unit.at(call(emitter.unit.outside(term.function.view), *arguments), term.span)
        return emitter.value(term)

    def _whole(self, loop: _Loop, body: Lines, weight: int, inside: Iterable[terms.Term]) -> ast.stmt:
        source = self._emitter.unit.at(
            metered("whole", self._source(loop.source), const(weight)), loop.source.span
        )
        if loop.turn not in terms.walk(inside):
            return self._for(loop, loop.target, source, body)
        return self._for(
            loop, (loop.turn, loop.target), call(self._emitter.unit.outside(enumerate), source), body
        )

    def _stoppable(self, loop: _Loop, body: Lines, weight: int) -> Lines:
        turns = metered("turns", self._source(loop.source), const(weight))
        start = assign(local(loop.turn.name), const(-1))
        return [start, self._for(loop, (loop.turn, loop.target), turns, body), self._payment(loop, weight)]

    def _payment(self, loop: _Loop, weight: int) -> ast.stmt:
        taken = ast_builders.binary(local(loop.turn.name), "+", const(1))
        steps = taken if weight == 1 else ast_builders.binary(taken, "*", const(weight))
        return self._emitter.unit.at(ast.Expr(metered("spend", steps)), loop.source.span)

    def _for(self, loop: _Loop, target: terms.Target, source: ast.expr, body: Lines) -> ast.stmt:
        return self._emitter.unit.at(ast.For(_stored(target), source, body or [ast.Pass()], []), loop.span)

    def comprehension(self, term: terms.Comprehension) -> ast.expr:
        """Each is a function, since Python's own cannot hold the statements that pay for turns."""
        title, outer = (
            f"comprehension {next(self._numbers)}",
            [local(each) for each in terms.free_locals([term])],
        )
        with self._emitter.aside():
            body = self._search(term) if term.kind in ("any", "all") else self._gathering(term)
            self._emitter.define(title, body, term.span, *(each.id for each in outer))
        return call(title, name("a"), name("w"), name("now"), *outer)

    def _gathering(self, term: terms.Comprehension) -> Lines:
        emitter = self._emitter
        body: Lines = []
        for part in term.parts:
            value = metered("weigh", emitter.value(part)) if has_size(part.type) else emitter.value(part)
            body.append(ast.Expr(call(ast_builders.attribute("made", "append"), value)))
        for clause, weight in reversed(_weights(term)):
            body = [self._whole(clause, self._tested(clause, body), weight, [*_tests(term), *term.parts])]
        made = call(emitter.unit.outside(building.MAKERS[term.kind]), name("made"))
        return [assign("made", ast.List([], ast.Load())), *body, ast.Return(made)]

    def _search(self, term: terms.Comprehension) -> Lines:
        decisive, test = term.kind == "any", self._emitter.value(term.parts[0])
        found = [*(self._payment(*each) for each in _weights(term)), ast.Return(const(decisive))]
        body = [when(test if decisive else ast_builders.negation(test), found)]
        for clause, weight in reversed(_weights(term)):
            body = self._stoppable(clause, self._tested(clause, body), weight)
        return [*body, ast.Return(const(not decisive))]

    def _tested(self, clause: terms.Clause, body: Lines) -> Lines:
        tests = [self._emitter.value(each) for each in clause.tests]
        return [when(ast_builders.all_of(tests), body)] if tests else body


def has_size(kind: Type) -> bool:
    """Whether a value of this type may count as more than one item."""
    return kind not in (NUMBER, BOOLEAN) and kind.name not in ("actor", "row")


def _stored(target: terms.Target) -> ast.expr:
    if isinstance(target, terms.Local):
        return ast_builders.stored(local(target.name))
    return ast.Tuple([_stored(each) for each in target], ast.Store())


def _weight(inside: Iterable[terms.Term]) -> int:
    """The steps of one turn."""
    return 1 + sum(1 for _ in terms.walk(inside)) // TERMS_PER_STEP


def _tests(term: terms.Comprehension) -> list[terms.Expr]:
    return [each for clause in term.clauses for each in (clause.source, *clause.tests)]


def _weights(term: terms.Comprehension) -> list[tuple[terms.Clause, int]]:
    following = [*((each.source,) for each in term.clauses[1:]), term.parts]
    return [
        (clause, _weight([*clause.tests, *rest]))
        for clause, rest in zip(term.clauses, following, strict=True)
    ]


def _breaks(block: Sequence[terms.Statement]) -> bool:
    """Whether a `break` here ends the loop whose body this is."""
    inner = (
        body
        for each in block
        if isinstance(each, terms.If)
        for body in (*(branch.body for branch in each.branches), each.otherwise)
    )
    return any(isinstance(each, terms.Break) for each in block) or any(map(_breaks, inner))
