"""Warnings about cells that name nothing, and about keys and values that no table has."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from cavort.analysis import names
from cavort.analysis.data_tables.cells import CellChecker, Use, given_to_spawn
from cavort.analysis.data_tables.guards import Guards
from cavort.analysis.project_info import ProjectInfo
from cavort.analysis.string_values import possible_values, values_of
from cavort.base.diagnostics import Diagnostic, did_you_mean, warning
from cavort.model import terms
from cavort.model.collections import reading
from cavort.model.data_table import DataTable, TableDict, cell_of
from cavort.model.limits import MAX_ERRORS
from cavort.model.statechart import Model, Program
from cavort.model.terms import Const, Expr, Term
from cavort.model.types import STRING, spell

# Looking for a near name is slow among more.
_MOST_COMPARED = 5_000


def table_warnings(program: Program, project_info: ProjectInfo) -> Iterator[Diagnostic]:
    checker = CellChecker(program)
    yield from checker.warnings(partial(_names, program, project_info))
    tested = {each.arguments for each in program.calls() if each.function is reading.has_key}
    for model, guarded in checker.terms.items():
        if (sprite := model.variables.get("sprite")) and sprite.span:
            first = Const(sprite.span, sprite.type, sprite.default)
            yield from checker.judged(_named("sprite", first, None, model, project_info), model)
        for term, guards in guarded:
            if isinstance(term, terms.Call) and term.function in reading.LOOKUPS:
                is_safe = term.function is not reading.item_for or term.arguments in tested
                yield from _lookup(checker, term, guards, model, is_safe)
            elif isinstance(term, terms.Compare) and term.left.type == STRING:
                yield from _comparison(checker, term, model)
    for model in islice(checker.terms, 1):  # a constant needs no machine of its own
        for call in program.folded_misses[:MAX_ERRORS]:
            yield from _lookup(checker, call, (), model, is_safe=True)


def _names(program: Program, project_info: ProjectInfo, term: Term, model: Model) -> Iterator[Use]:
    for parameter, argument in names.arguments_of(term):
        if parameter.names not in ("", "machine", "machines", "tag", "label") and isinstance(
            term, terms.Call
        ):
            yield _named(parameter.names, argument, term, model, project_info)
        elif parameter.choices:
            yield Use(argument, partial(_choice, parameter.name, parameter.choices))
    given = dict(given_to_spawn(term))
    if isinstance(term, terms.Assign) and isinstance(term.target, terms.Var):
        given[term.target.name] = term.value
    if "sprite" in given:
        yield _named("sprite", given["sprite"], None, model, project_info)
    if isinstance(term, terms.Call) and terms.built_in_name(term) == "spawn":
        yield Use(term.arguments[0], partial(_machine, program, list(given)))


def _named(kind: str, name: Expr, call: terms.Call | None, model: Model, project_info: ProjectInfo) -> Use:
    def judge(cell: Const, sprite: Any) -> Iterator[Diagnostic]:
        whole = call
        if call and isinstance(sprite, str):
            whole = replace(call, arguments=(Const(cell.span, STRING, sprite), *call.arguments[1:]))
        # An empty cell leaves a parameter as it would be without it.
        return names.missing_among(
            [(kind, cell, whole)] if cell.value or kind == "level" else [], model, project_info
        )

    return Use(name, judge, call.arguments[0] if call and kind == "pose" else None, subject=kind)


def _choice(name: str, choices: tuple[str, ...], cell: Const, _: Any) -> Iterator[Diagnostic]:
    if cell.value not in choices:
        hint = did_you_mean(str(cell.value), choices) or f"; it is one of {', '.join(choices)}"
        yield warning(cell.span, "missing", f"`{name}` cannot be `{cell.value}`{hint}")


def _machine(program: Program, variables: list[str], cell: Const, _: Any) -> Iterator[Diagnostic]:
    fault = "so the game will stop with a fault"
    if not cell.value:
        yield warning(cell.span, "missing", f"it names no machine, {fault}; fill it in, or test it with `if`")
    elif not (model := program.models.get(str(cell.value))):
        hint = did_you_mean(str(cell.value), program.models)
        yield warning(cell.span, "missing", f"there is no machine `{cell.value}`, {fault}{hint}")
    elif lacking := [each for each in variables if each not in {v.name for v in model.declared("var")}]:
        yield warning(cell.span, "missing", f"`{model.name}` has no `var` named `{lacking[0]}`, {fault}")


def _lookup(
    checker: CellChecker, call: terms.Call, guards: Guards, model: Model, is_safe: bool
) -> Iterator[Diagnostic]:
    container, key = call.arguments[:2]
    if not (isinstance(container, Const) and isinstance(container.value, TableDict)):
        return
    table = model.tables[container.value.table]
    judge = partial(_key, table, is_safe)
    yield from checker.judged(Use(key, judge, only_slips=is_safe, subject=table.name), model, guards)
    possible = values_of(key, model)
    sure = [] if is_safe else possible.sure
    if isinstance(key, terms.Var) and key.type == STRING:
        possible = possible_values(model, key.name, ())
    for each in possible.values:
        if not cell_of(each.value, model.tables) and (each in sure or each.value not in checker.markers):
            yield from (found for found in judge(each, None) if each in sure or found.is_near_miss)


def _key(table: DataTable, is_safe: bool, key: Const, _: Any) -> Iterator[Diagnostic]:
    if key.value not in table.by_key:
        known = islice(table.by_key, _MOST_COMPARED) if table.key.type == STRING else ()
        outcome = "no row will be found" if is_safe else "the game will stop with a fault"
        what = "empty key" if key.value == "" else f"key `{spell(key.value)}`"
        hint = did_you_mean(str(key.value), known)
        yield warning(key.span, "missing", f"`data.{table.name}` has no {what}, so {outcome}{hint}")


def _comparison(checker: CellChecker, test: terms.Compare, model: Model) -> Iterator[Diagnostic]:
    """Only a near miss counts, since a machine may be ready for rows that are still to come."""
    written, other = (test.left, test.right) if isinstance(test.left, Const) else (test.right, test.left)
    if not (isinstance(written, Const) and written.value and isinstance(other, terms.RowField | terms.Local)):
        return
    if isinstance(other, terms.RowField):
        if not other.row.type.table:
            return
        held = {row[other.name] for row in model.tables[other.row.type.table].rows}
    else:
        held = {each.value for each in checker.cells_of(other, model)}
    if written.value not in held and (
        hint := did_you_mean(str(written.value), sorted(held)[:_MOST_COMPARED])
    ):
        yield warning(
            written.span, "missing", f"no cell that this is compared with is `{written.value}`{hint}"
        )
