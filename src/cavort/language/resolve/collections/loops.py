"""What `for` statements and comprehensions share: a source, and the names for its items."""

from __future__ import annotations

import ast
from dataclasses import replace
from typing import TYPE_CHECKING

from cavort.base.diagnostics import Span, load_error
from cavort.language.parse_expressions import RESERVED
from cavort.language.resolve.collections import folding, kinds
from cavort.language.resolve.scope import Scope, type_error
from cavort.model import terms
from cavort.model.limits import MAX_LOOP_NESTING
from cavort.model.terms import Expr, Invalid, Local
from cavort.model.types import BOOLEAN, NUMBER, UNKNOWN, Type

if TYPE_CHECKING:
    from cavort.language.resolve.expressions import Expressions


def head(
    names: Expressions, target: ast.AST, source: Expr, *, may_hide: bool
) -> tuple[terms.Target, Local, Scope]:
    """A loop's names, the number of its turn, and the scope of its body. `names` has the target's code."""
    scope, span = names.scope, names.span(target)
    item = UNKNOWN
    with scope.project.collecting_errors():
        if len(scope.turns) >= MAX_LOOP_NESTING:
            raise load_error(span, "limit", f"loops nest deeper than the limit of {MAX_LOOP_NESTING}")
        item = kinds.item_type(source, "`for`")
    bound: dict[str, Local] = {}
    pattern = _pattern(names, target, item, bound)
    hidden = bound.keys() & scope.model.variables.keys()
    for name in sorted(hidden) if not may_hide else ():
        with scope.project.collecting_errors():
            message = (
                f"`{name}` is a variable of this machine; give the loop another name, such as `each_{name}`"
            )
            raise load_error(bound[name].span, "duplicate", message)
    turn = scope.work.new_local("turn", NUMBER, span)
    inner = replace(
        scope, names={**scope.names, **bound}, turns=(*scope.turns, turn), hidden=scope.hidden | hidden
    )
    return pattern, turn, inner


def _pattern(names: Expressions, node: ast.AST, kind: Type, bound: dict[str, Local]) -> terms.Target:
    span, work = names.span(node), names.scope.work
    parts = [UNKNOWN] * len(getattr(node, "elts", ()))
    with work.project.collecting_errors():
        if isinstance(node, ast.Tuple | ast.List):
            parts = _unpacked(kind, len(node.elts), span)
        elif not isinstance(node, ast.Name):
            raise load_error(span, "syntax", "a name for each item belongs here")
        elif node.id in RESERVED or node.id.startswith("__"):
            raise load_error(
                span, "syntax", f"`{node.id}` is a word of the language, and cannot name an item"
            )
        elif kind.parts:
            example, kind = ", ".join("abcdefgh"[: len(kind.parts)]), UNKNOWN
            raise type_error(span, f"{kinds.NO_TUPLES}, so name each part, as in `for {example} in ...`")
    if isinstance(node, ast.Tuple | ast.List):
        return tuple(_pattern(names, each, part, bound) for each, part in zip(node.elts, parts, strict=True))
    name = node.id if isinstance(node, ast.Name) else "_"
    bound[name] = work.new_local(name, kind, span)
    return bound[name]


def _unpacked(kind: Type, count: int, span: Span) -> list[Type]:
    if kind.parts and len(kind.parts) != count:
        is_nested = any(each.parts for each in kind.parts)
        cure = "; put brackets around those of a pair, as in `for i, (key, value) in ...`" * is_nested
        raise type_error(span, f"each item has {len(kind.parts)} parts, so it needs as many names{cure}")
    if kind.parts:
        return list(kind.parts)
    if kind.name == "list" or kind == UNKNOWN:
        return [kind.item or UNKNOWN] * count
    cure = "for a dict's keys and values write `.items()`, and for numbered items `enumerate(...)`"
    raise type_error(span, f"each item is {kind}, which takes one name; {cure}")


def comprehension(
    outer: Expressions, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp, kind: str
) -> Expr:
    """`kind` is what it makes: a list, set or dict, or whether `any` or `all` of its items hold."""
    span, inner = outer.span(node), outer
    clauses = []
    for each in node.generators:
        if each.is_async:
            raise load_error(span, "syntax", "this is Python that machines do not have")
        source = inner.source(each.iter)
        target, turn, scope = head(inner, each.target, source, may_hide=True)
        inner = inner.within(scope)
        tests = tuple(inner.test(test) for test in each.ifs)
        clauses.append(terms.Clause(source.span, target, turn, source, tests))
    if isinstance(node, ast.DictComp):
        key, item = inner.value(node.key), inner.value(node.value)
        parts: tuple[Expr, ...] = key, item
        kinds.require_key_type(key.type, key.span)
        made = kinds.collection_type(kind, item.type, key.type, span)
    elif kind in ("any", "all"):
        parts, made = (inner.test(node.elt),), BOOLEAN
    else:
        parts = (inner.value(node.elt),)
        made = kinds.collection_type(kind, parts[0].type, None, span)
    term = terms.Comprehension(span, made, kind, tuple(clauses), parts)
    if any(isinstance(each, Invalid) for each in terms.walk([term])):
        return Invalid(span, UNKNOWN)
    return folding.folded(term, outer.scope.project.steps, outer.scope.project)
