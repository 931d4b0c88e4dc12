"""`data.NAME`, `rows(data.NAME)`, and the columns of a row."""

from __future__ import annotations

import ast
from dataclasses import replace
from typing import TYPE_CHECKING

from cavort.base.diagnostics import Diagnostic, LoadError, Span, did_you_mean, load_error
from cavort.base.messages import first_few
from cavort.language.resolve.scope import ProgramScope, Scope, type_error
from cavort.model import terms
from cavort.model.data_table import DataTable, TableDict, cell_for, cell_of, field_name
from cavort.model.limits import MAX_ERRORS
from cavort.model.terms import Const, Expr
from cavort.model.types import NUMBER, ROOM_BOX, ROOM_BOX_FIELDS, STRING, spell
from cavort.model.values import Row

if TYPE_CHECKING:
    from cavort.language.resolve.expressions import Expressions

WORD = "data"
_MOST_NAMED = 12


def is_table(scope: Scope, node: ast.AST) -> bool:
    """Whether this is `data.NAME`, and `data` is no name of the game's own."""
    if not (isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id == WORD):
        return False
    work, project = scope.work, scope.project
    own = (scope.names, scope.model.variables, work.unsettled, work.defs, scope.model.functions)
    if any(WORD in names for names in (*own, project.unread.names)):
        return False
    is_unsure = project.unread.any_name or WORD in project.doubtful or project.table_source is None
    return not is_unsure or field_name(node.attr) in (
        project.table_source.names() if project.table_source else ()
    )


def table_named(project: ProgramScope, written: str, span: Span) -> DataTable:
    name = field_name(written)
    if name not in project.tables:
        if project.table_source is None:
            raise load_error(span, "unknown-name", f"there is no data table `{name}`")
        try:
            project.tables[name] = project.table_source.read(name, span)
        except LoadError as error:
            # Each use would repeat them, and they would soon count as too many.
            said = set(project.diagnostics)
            raise LoadError(each for each in error.diagnostics if each not in said) from None
    return project.tables[name]


def as_dict(project: ProgramScope, name: str, span: Span) -> Expr:
    table = table_named(project, name, span)
    key, cure = table.key, f"`rows(data.{table.name})`"
    if key.type not in (NUMBER, STRING):
        message = f"each cell in the first column of `data.{table.name}` is {key.type}, which cannot be a key"
        raise type_error(span, f"{message}; put another column first, or write {cure}")
    if len(table.by_key) < len(table.rows) and table.name not in project.refused_tables:
        project.refused_tables.add(table.name)
        project.diagnostics += _repeated_keys(table, span, cure)
    return Const(span, table.dict_type, table.by_key)


def _repeated_keys(table: DataTable, use: Span, cure: str) -> list[Diagnostic]:
    found = []
    for at, row in [(at, row) for at, row in enumerate(table.rows) if row.repeat][:MAX_ERRORS]:
        key = row[table.key.name]
        first = table.key.cells[table.index_of(table.by_key[key]) or 0].cell
        what = (
            f"`{spell(key)}` is also the key in cell {first}"
            if key != ""
            else f"this key is empty, as {first} is"
        )
        message = f"{what}, but {use} uses the table as a dict; change one of them, or write {cure} there"
        found.append(Diagnostic(table.key.cells[at], "duplicate", message))
    return found


def as_rows(resolver: Expressions, node: ast.Call | None, span: Span) -> Expr:
    if node and len(node.args) == 1 and not node.keywords:
        [given] = node.args
        if isinstance(given, ast.Attribute) and is_table(resolver.scope, given):
            table = table_named(resolver.scope.project, given.attr, resolver.span(given))
            return Const(span, table.list_type, table.rows)
        value = resolver.value(given)
        if isinstance(value, terms.Invalid):
            return value
        if isinstance(value, Const) and isinstance(value.value, TableDict):  # as a def's argument is
            table = resolver.scope.project.tables[value.value.table]
            return Const(span, table.list_type, table.rows)
    raise type_error(span, "`rows` takes a data table, as in `rows(data.loot)`")


def attribute(project: ProgramScope, owner: Expr, name: str, span: Span) -> Expr | None:
    """None if what stands before the dot is no row or table."""
    if owner.type.name == "row":
        return column(project, owner, name, span)
    if owner.type == ROOM_BOX:
        if name not in ROOM_BOX_FIELDS:
            hint = did_you_mean(name, ROOM_BOX_FIELDS) or f"; it has {', '.join(ROOM_BOX_FIELDS)}"
            raise load_error(span, "unknown-name", f"a room's box has no `{name}`{hint}")
        return terms.RowField(span, ROOM_BOX_FIELDS[name], owner, name)
    if owner.type.key and owner.type.item and (table := owner.type.item.table):
        example = f'`data.{table}["{name}"]`'
        if field_name(name) in project.tables[table].columns:
            example = f"`data.{table}[KEY].{name}`"
        raise type_error(span, f"a table is a dict of rows, so look one up by its key, as in {example}")
    return None


def indexed(project: ProgramScope, row: Expr, name: Expr, span: Span) -> Expr:
    """`row["class"]`, or a column that is chosen in the run, as in `data.chart[attacker][defender]`."""
    if isinstance(name, terms.Invalid):
        return name
    if isinstance(name, Const) and name.type in (STRING, NUMBER):
        return column(project, row, spell(name.value), span)
    if name.type not in (STRING, NUMBER):
        raise type_error(name.span, f"a column's name must be a string, but this is {name.type}")
    table = _table_of(project, row, span)
    kinds = {each.type for each in table.columns.values() if each is not table.key}
    if len(kinds) != 1:
        message = f"to choose a column in the run, all but the first of `data.{table.name}` need one type"
        raise type_error(name.span, f"{message}; name the column, as in `row.{list(table.columns)[-1]}`")
    return terms.Call(span, kinds.pop(), cell_for, (row, name))


def _table_of(project: ProgramScope, row: Expr, span: Span) -> DataTable:
    if not row.type.table:
        cure = "give it a type first, as in `let item: data.items = ...`"
        raise type_error(span, f"it is not known which table this row is from; {cure}")
    return project.tables[row.type.table]


def column(project: ProgramScope, row: Expr, written: str, span: Span) -> Expr:
    table = _table_of(project, row, span)
    if not (found := table.columns.get(field_name(written))):
        hint = did_you_mean(field_name(written), table.columns)
        hint = hint or f"; it has {first_few([f'`{each}`' for each in table.columns], _MOST_NAMED)}"
        raise load_error(span, "unknown-name", f"`data.{table.name}` has no column `{written}`{hint}")
    span = replace(span, hint=span.hint or found.hint)
    if isinstance(row, Const) and isinstance(row.value, Row) and row.value:
        cell = row.value[found.name]
        # The checker must be able to find its way back to a string's cell.
        if found.type != STRING or cell_of(cell, project.tables):
            return Const(span, found.type, cell)
    return terms.RowField(span, found.type, row, found.name)
