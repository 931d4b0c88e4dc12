"""`for` statements and comprehensions to Python's loops. Each pays for all its turns at once."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Sequence
from itertools import count
from typing import TYPE_CHECKING

from cavort.compiler import ast_builders
from cavort.compiler.ast_builders import assign, call, const, local, meter, metered, name, when
from cavort.model import terms
from cavort.model.collections import building
from cavort.model.collections.operation import Operation
from cavort.model.collections.steps import Turns
from cavort.model.limits import STEPS_PER_CALL, TERMS_PER_STEP
from cavort.model.types import BOOLEAN, NUMBER, Type

if TYPE_CHECKING:
    from cavort.compiler.emitter import Emitter

Lines = list[ast.stmt]
_Loop = terms.For | terms.Clause


class LoopWriter:
    def __init__(self, emitter: Emitter) -> None:
        self._emitter = emitter
        self._numbers = count()
        self.counted = set[str]()  # the turns that a roll has asked for
        self.depth = 0  # of the loops and comprehensions around what is being written

    def statement(self, term: terms.For) -> ast.stmt:
        self.depth += 1
        body = self._emitter.block(term.body)
        self.depth -= 1
        weight = _weight(term.body)
        if _breaks(term.body):
            return ast_builders.together(self._stoppable(term, body, weight))
        return self._whole(term, body, weight)

    def charged(self, work: ast.expr, more: ast.expr | None = None) -> ast.expr:
        """A call in a loop, which takes much longer than a turn and may leave something in memory."""
        if not self.depth:
            return work
        steps = const(STEPS_PER_CALL)
        return metered("pay", ast_builders.binary(steps, "+", more) if more else steps, work)

    def _source(self, term: terms.Expr) -> ast.expr:
        emitter = self._emitter
        if isinstance(term, terms.Call) and isinstance(term.function, Operation) and term.function.view:
            passes_on = term.function in (building.enumerated, building.zipped)
            arguments = map(self._source if passes_on else emitter.value, term.arguments)
            return emitter.unit.at(call(emitter.unit.outside(term.function.view), *arguments), term.span)
        return emitter.value(term)

    def _whole(self, loop: _Loop, body: Lines, weight: int) -> ast.stmt:
        source = metered("whole", self._source(loop.source), const(weight))
        return self._for(loop, self._emitter.unit.at(source, loop.source.span), body)

    def _stoppable(self, loop: _Loop, body: Lines, weight: int) -> Lines:
        turns = call(self._emitter.unit.outside(Turns), meter(), self._source(loop.source), const(weight))
        return [assign(_turns(loop), turns), self._for(loop, _turns(loop), body), self._payment(loop)]

    def _payment(self, loop: _Loop) -> ast.stmt:
        payment = ast.Expr(call(ast_builders.attribute(_turns(loop), "pay")))
        return self._emitter.unit.at(payment, loop.source.span)

    def _for(self, loop: _Loop, source: ast.expr, body: Lines) -> ast.stmt:
        target = loop.target
        if loop.turn.name in self.counted:
            target, source = (loop.turn, target), call(self._emitter.unit.outside(enumerate), source)
        return self._emitter.unit.at(ast.For(_stored(target), source, body or [ast.Pass()], []), loop.span)

    def comprehension(self, term: terms.Comprehension) -> ast.expr:
        """Each is a function, since Python's own cannot hold the statements that pay for turns."""
        title, outer = (
            f"comprehension {next(self._numbers)}",
            [local(each) for each in terms.free_locals([term])],
        )
        self.depth += 1
        with self._emitter.aside():
            body = self._search(term) if term.kind in ("any", "all") else self._gathering(term)
            self._emitter.define(title, body, term.span, *(each.id for each in outer))
        self.depth -= 1
        return call(title, name("a"), name("w"), name("now"), *outer)

    def _gathering(self, term: terms.Comprehension) -> Lines:
        emitter = self._emitter
        body: Lines = []
        for part in term.parts:
            value = metered("weigh", emitter.value(part)) if has_size(part.type) else emitter.value(part)
            body.append(ast.Expr(call(ast_builders.attribute("made", "append"), value)))
        for clause, weight in reversed(_weights(term)):
            body = [self._whole(clause, self._tested(clause, body), weight)]
        made = call(emitter.unit.outside(building.MAKERS[term.kind]), name("made"))
        return [assign("made", ast.List([], ast.Load())), *body, ast.Return(made)]

    def _search(self, term: terms.Comprehension) -> Lines:
        decisive, test = term.kind == "any", self._emitter.value(term.parts[0])
        found = [*(self._payment(each) for each in term.clauses), ast.Return(const(decisive))]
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


def _turns(loop: _Loop) -> ast.Name:
    return name(f"t_{loop.turn.name}")


def _stored(target: terms.Target) -> ast.expr:
    if isinstance(target, terms.Local):
        return ast_builders.stored(local(target.name))
    return ast.Tuple([_stored(each) for each in target], ast.Store())


def _weight(inside: Iterable[terms.Term]) -> int:
    """The steps of one turn."""
    return 1 + sum(1 for _ in terms.walk(inside)) // TERMS_PER_STEP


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
