"""Collections that are written out, and indexes and slices of any."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from cavort.base.diagnostics import Span, load_error
from cavort.language.resolve import data_tables
from cavort.language.resolve.collections import folding, kinds, operations
from cavort.language.resolve.ids import narrowed
from cavort.language.resolve.scope import type_error
from cavort.model import terms
from cavort.model.collections import reading
from cavort.model.terms import Const, Expr, Invalid
from cavort.model.types import STRING, UNKNOWN

if TYPE_CHECKING:
    from cavort.language.resolve.expressions import Expressions


def literal(resolver: Expressions, node: ast.List | ast.Set | ast.Dict, span: Span) -> Expr:
    if isinstance(node, ast.Dict):
        if None in node.keys:
            raise load_error(span, "syntax", "machines have no `**`; merge two dicts with `|`")
        written = [each for pair in zip(node.keys, node.values, strict=True) for each in pair if each]
        parts = [resolver.value(each) for each in written]
        key = kinds.common_type(parts[::2], "keys of a dict")
        kinds.require_key_type(key, parts[0].span if parts else span)
        kind = kinds.collection_type("dict", kinds.common_type(parts[1::2], "values of a dict"), key, span)
    else:
        name = "list" if isinstance(node, ast.List) else "set"
        parts = [resolver.value(each) for each in node.elts]
        kind = kinds.collection_type(name, kinds.common_type(parts, f"items of a {name}"), None, span)
    if any(isinstance(each, Invalid) for each in parts):
        return Invalid(span, UNKNOWN)
    return folding.folded(terms.Collection(span, kind, tuple(parts)), resolver.scope.project.steps)


def subscript(resolver: Expressions, node: ast.Subscript, span: Span) -> Expr:
    project, part = resolver.scope.project, node.slice
    if not isinstance(part, ast.Slice):
        container, key = narrowed(resolver.value(node.value), STRING), index(resolver, part)
        if container.type.name == "row":
            return data_tables.indexed(project, container, key, span)
        return operations.item(project, container, key, span)
    container = narrowed(resolver.source(node.value), STRING)
    if container.type.key:
        raise type_error(span, "a dict cannot be sliced; make a `list(...)` of its keys first")
    operations.index_for(container, Const(span, UNKNOWN, None))
    bounds = [
        operations.index_for(container, resolver.value(each)) if each else Const(span, UNKNOWN, None)
        for each in (part.lower, part.upper, part.step)
    ]
    return operations.call(project, reading.sliced, container.type, (container, *bounds), span)


def index(resolver: Expressions, node: ast.expr) -> Expr:
    if isinstance(node, ast.Tuple):
        raise type_error(
            resolver.span(node), f"{kinds.NO_TUPLES}; write each index in its own brackets: `grid[y][x]`"
        )
    return resolver.value(node)
