"""Cells of data tables that reach a `tr`, and are no key of the game's texts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from cavort.analysis.data_tables.cells import CellChecker, Use
from cavort.base.diagnostics import Diagnostic
from cavort.model import terms
from cavort.model.statechart import Program
from cavort.model.tr_function import is_tr


def cell_warnings(
    program: Program, judge: Callable[[terms.Const, terms.Call], Iterable[Diagnostic]]
) -> Iterator[Diagnostic]:
    def use(call: terms.Call) -> Use:
        return Use(call.arguments[0], lambda key, _: judge(key, call) if key.value else ())

    checker = CellChecker(program)
    yield from checker.warnings(lambda term, _: [use(term)] if is_tr(term) else [])
    if model := next(iter(checker.terms), None):  # a constant needs no machine of its own
        for call in program.folded_messages:
            yield from checker.judged(use(call), model)
