"""The conditions that stand between the start of a block and each term in it."""

from __future__ import annotations

from collections.abc import Iterator

from cavort.model import terms
from cavort.model.statechart import Model
from cavort.model.terms import Block, Expr, Term

# Each test with what it came to. None is for one that matters in a way that is not followed.
Guards = tuple[tuple[Expr, bool | None], ...]
Guarded = Iterator[tuple[Term, Guards]]


def guarded_terms(model: Model) -> Guarded:
    for rule in model.rules:
        yield from _term(rule.guard, ())
        yield from _block(rule.actions, ((rule.guard, True),))
    for state in model.states:
        for block in state.blocks.values():
            yield from _block(block, ())


def _block(block: Block, guards: Guards) -> Guarded:
    for statement in block:
        yield from _term(statement, guards)
        if isinstance(statement, terms.If):
            guards += _after(statement)


def _after(chain: terms.If) -> Guards:
    """What is known of a turn that has not left its loop by way of this `if`."""
    if not any(isinstance(each, terms.Break | terms.Continue) for each in terms.walk([chain])):
        return ()
    known: Guards = ()
    for branch in chain.branches:
        if not (branch.body and isinstance(branch.body[-1], terms.Continue)):
            return (*known, (branch.test, None))
        known += ((branch.test, False),)
    return (*known, (chain.branches[-1].test, None)) if chain.otherwise else known


def _term(term: Term, guards: Guards) -> Guarded:
    yield term, guards
    match term:
        case terms.If():
            for branch in term.branches:
                yield from _term(branch.test, guards)
                yield from _block(branch.body, (*guards, (branch.test, True)))
                guards += ((branch.test, False),)
            yield from _block(term.otherwise, guards)
        case terms.For():
            yield from _term(term.source, guards)
            yield from _block(term.body, guards)
        case terms.Conditional():
            yield from _term(term.test, guards)
            yield from _term(term.then, (*guards, (term.test, True)))
            yield from _term(term.otherwise, (*guards, (term.test, False)))
        case terms.Logic():
            for operand in term.operands:
                yield from _term(operand, guards)
                guards += ((operand, term.operator == "and"),)
        case terms.Comprehension():
            for clause in term.clauses:
                yield from _term(clause.source, guards)
                for test in clause.tests:
                    yield from _term(test, guards)
                    guards += ((test, True),)
            for part in term.parts:
                yield from _term(part, guards)
        case _:
            for child in term.children():
                yield from _term(child, guards)
