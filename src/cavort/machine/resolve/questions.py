"""Conditions and events that come from outside a machine's file, as in an input script."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from cavort.machine import terms
from cavort.machine.findings import LoadError, refusal
from cavort.machine.model import Model
from cavort.machine.resolve.calls import condition
from cavort.machine.resolve.scope import Scope, TooBigError, Workspace
from cavort.machine.syntax import Code
from cavort.machine.terms import Expr


class Questions:
    """Reads a condition as if it stood at the top of a machine."""

    def __init__(self, workspaces: dict[str, Workspace]) -> None:
        self._workspaces = workspaces

    def __call__(self, model: Model, code: Code) -> Expr:
        with self._scope(model) as scope:
            test = condition(scope, code)
        kept = (terms.Since, terms.Buffered, terms.Previous)
        for term in terms.walk([test]):
            if isinstance(term, kept) and not any(_keeps(own, term) for own in model.terms):
                raise refusal(
                    term.place, "type", "the machine keeps no record of this, since it never asks it"
                )
        return test

    @contextmanager
    def _scope(self, model: Model) -> Iterator[Scope]:
        work = self._workspaces[model.name]
        work = replace(work, project=replace(work.project, findings=[]), _nodes=0, _nodes_before_line=0)
        try:
            yield Scope(work, model.root)
        except TooBigError as error:
            raise LoadError([error.finding]) from None
        if work.project.findings:
            raise LoadError(work.project.findings)


def _keeps(own: terms.Term, asked: terms.Term) -> bool:
    if isinstance(asked, terms.Buffered):
        return isinstance(own, terms.Buffered) and own.name == asked.name
    return isinstance(own, terms.Previous) if isinstance(asked, terms.Previous) else own == asked
