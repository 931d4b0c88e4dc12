"""The types of collections: how they are written, and what they may hold."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from dataclasses import replace

from cavort.base.diagnostics import Span, did_you_mean
from cavort.language.resolve import data_tables, operators
from cavort.language.resolve.ids import narrowed
from cavort.language.resolve.scope import ProgramScope, type_error
from cavort.language.syntax import Code
from cavort.model import terms
from cavort.model.limits import MAX_COLLECTION_DEPTH
from cavort.model.terms import Const, Expr, Invalid
from cavort.model.types import ACTOR, BOOLEAN, NUMBER, STRING, TEXT, UNKNOWN, Type, Value, merged
from cavort.model.values import FrozenDict, OrderedSet, Row

TUPLE = "tuple"  # the items of `zip`, `enumerate` and `items`, which only a `for` can take
NO_TUPLES = "machines have no tuples"
_SIMPLE = {"float": NUMBER, "int": NUMBER, "bool": BOOLEAN, "str": STRING, "text": TEXT, "actor": ACTOR}
_EXAMPLES = {"list": "list[float]", "set": "set[str]", "dict": "dict[str, float]"}
_EMPTY: dict[str, Value] = {
    **{"number": 0.0, "boolean": False, "string": "", "text": ""},
    **{"list": (), "set": OrderedSet(), "dict": FrozenDict()},
}
_OTHER_LANGUAGES = {"number": "float", "string": "str", "boolean": "bool"}


def written_type(code: Code, project: ProgramScope, node: ast.AST | None = None) -> Type:
    node = node or code.node
    span = code.span_of(node)
    match node:
        case ast.Name(id=name) if name not in project.machines and name in _SIMPLE:
            return _SIMPLE[name]
        case ast.Name(id=name) if name not in project.machines and name in _EXAMPLES:
            raise type_error(span, f"say what the {name} holds, as in `{_EXAMPLES[name]}`")
        case ast.Name(id=name):
            if name not in project.machines and name in _OTHER_LANGUAGES:
                raise type_error(span, f"this type is written `{_OTHER_LANGUAGES[name]}`")
            if name not in project.machines and project.has_table(name):
                raise type_error(span, f"the type of that table's rows is written `data.{name}`")
            return Type(ACTOR.name, project.machine(name, span))
        case ast.Attribute(value=ast.Name(id=data_tables.WORD)):
            return data_tables.table_named(project, node.attr, span).row_type
        case ast.Subscript(value=ast.Name(id=name)) if name in _EXAMPLES:
            written = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
            if len(written) != 1 + (name == "dict"):
                raise type_error(span, f"the type of a {name} is written as in `{_EXAMPLES[name]}`")
            *key, item = (written_type(code, project, each) for each in written)
            if key:
                require_key_type(key[0], code.span_of(written[0]))
            return collection_type(name, item, key[0] if key else None, span)
        case ast.Subscript(value=ast.Name(id="tuple")):
            raise type_error(span, f"{NO_TUPLES}; use a list, as in `list[float]`")
        case ast.Subscript(value=ast.Name(id=name)) if hint := did_you_mean(name.lower(), _EXAMPLES):
            raise type_error(span, f"there is no type `{name}`{hint}")
    kinds = "`float`, `bool`, `str`, `text`, `actor`, a machine, `list[T]`, `set[T]` or `dict[K, T]`"
    raise type_error(span, f"a type is {kinds}")


def collection_type(name: str, item: Type, key: Type | None, span: Span) -> Type:
    depth, inner = 1, item
    while inner.item:
        depth, inner = depth + 1, inner.item
    if depth > MAX_COLLECTION_DEPTH:
        raise type_error(span, f"collections nest deeper than the limit of {MAX_COLLECTION_DEPTH}")
    return Type(name, item=item, key=key)


def require_key_type(kind: Type, span: Span) -> None:
    if kind not in (NUMBER, STRING, UNKNOWN):
        raise type_error(
            span, f'the keys of a dict are numbers or strings, not {kind}; try f"..." or an index'
        )


def empty_value(kind: Type, span: Span) -> Const:
    """0, false, an empty string or collection, or none."""
    return Const(span, kind, Row(table=kind.table) if kind.table else _EMPTY.get(kind.name))


def common_type(values: Sequence[Expr], what: str) -> Type:
    """The first gives the type, and the others must fit it."""
    kind = UNKNOWN
    for each in values:
        if not (kind.accepts(each.type) or each.type.accepts(kind)):
            cure = "keep them in separate collections"
            if {kind, each.type} == {NUMBER, STRING}:
                cure = f"write all as strings, or {cure}"
            if what == "values of a dict":
                cure += ", or make this a row of a data table, whose columns each have a type"
            raise type_error(
                each.span,
                f"all {what} must be of one type: the first is {kind}, but this is {each.type}; {cure}",
            )
        kind = merged(kind, each.type)
    return kind


def declared_type(name: str, first: Expr, written: Type | None, project: ProgramScope) -> Type:
    """Of a variable, an event's value or a `let`."""
    if written:
        fitting(first, written, f"`{name}`", project)
    elif _is_vague(first):
        example = _filled(first.type).written
        message = f"an empty {first.type.name} does not tell what it holds; write `{name}: {example} = ...`"
        raise type_error(first.span, message)
    return written or first.type


def _is_vague(value: Expr) -> bool:
    """Whether it is an empty collection, or holds only such, so that it does not tell its type."""
    if not (value.type.item and value.type.holds(UNKNOWN)):
        return False
    # Otherwise the cause is a mistake that has been reported, or a word of Python that was not read.
    unknown = (each for each in terms.walk([value]) if isinstance(each, Expr) and each.type == UNKNOWN)
    return not any(isinstance(each, Invalid | terms.Call | terms.Field | terms.Local) for each in unknown)


def _filled(kind: Type) -> Type:
    if not kind.item:
        return NUMBER if kind == UNKNOWN else kind
    return replace(kind, item=_filled(kind.item), key=STRING if kind.key == UNKNOWN else kind.key)


def fitting(value: Expr, wanted: Type, what: str, project: ProgramScope) -> Expr:
    """As `require`, and an actor must be of a machine that may be the wanted one."""
    value = operators.none_as(wanted, narrowed(value, wanted))
    have, want = value.type, wanted
    while have.item and want.item:
        have, want = have.item, want.item
    given, asked = project.models.get(have.machine), project.models.get(want.machine)
    unrelated = given and asked and asked.name not in given.lineage and given.name not in asked.lineage
    if unrelated or not wanted.accepts(value.type):
        hint = operators.conversion(value, wanted)
        if (have, want) == (TEXT, STRING):
            hint = "; to hold both, declare it with `text`, as in `line: text` or `lines: list[text]`"
        raise type_error(value.span, f"{what} must be {wanted}, but it is {operators.described(value)}{hint}")
    return value


def item_type(source: Expr, what: str) -> Type:
    """What a loop over it gives."""
    kind = source.type
    if kind in (STRING, UNKNOWN):
        return kind
    if kind.item:
        return kind.key or kind.item
    refuse_text(source)
    hint = "; to count, write `range(...)`" if kind == NUMBER and what.startswith("`for`") else ""
    raise type_error(source.span, f"{what} needs a list, a set, a dict or a string, but this is {kind}{hint}")


def refuse_text(value: Expr) -> None:
    if value.type == TEXT:
        raise type_error(
            value.span,
            "translated text is filled in only when it is painted, so it cannot be measured, cut or searched"
            "; work with its key, or have `draw_text` wrap it with `width=` and show a part with `reveal=`",
        )
