"""The typing rules of operators on collections and strings. Other operands are left to `operators`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cavort.base.diagnostics import Span, load_error
from cavort.language.resolve import operators
from cavort.language.resolve.collections import folding, kinds
from cavort.language.resolve.ids import narrowed
from cavort.language.resolve.scope import ProgramScope, type_error
from cavort.model import terms
from cavort.model.collections import building, reading, strings
from cavort.model.collections.operation import Operation
from cavort.model.terms import Const, Expr, Invalid
from cavort.model.types import BOOLEAN, NUMBER, STRING, TEXT, UNKNOWN, Type, merged

_COMBINING = {
    ("+", "list"): building.concatenated,
    **{("|", "set"): building.union, ("&", "set"): building.intersection, ("-", "set"): building.difference},
    ("|", "dict"): building.union,
}
_SIGNS = {"list": "`+` joins two lists", "set": "sets have `|`, `&` and `-`", "dict": "`|` merges two dicts"}


def call(
    project: ProgramScope, operation: Operation, kind: Type, arguments: Sequence[Expr], span: Span
) -> Expr:
    """Parameters that are left off get their defaults."""
    if any(isinstance(each, Invalid) for each in arguments):
        return Invalid(span, UNKNOWN if kind.holds(UNKNOWN) else kind)
    defaults = (Const(span, UNKNOWN, each.default) for each in operation.parameters[len(arguments) :])
    return folding.folded(terms.Call(span, kind, operation, (*arguments, *defaults)), project.steps)


def arithmetic(project: ProgramScope, sign: str, left: Expr, right: Expr, span: Span) -> Expr:
    """Of any two values."""
    if sign == "*":
        items, times = (right, left) if left.type in (NUMBER, BOOLEAN) else (left, right)
        if items.type == STRING or items.type.name == "list":
            repeat = strings.repeated if items.type == STRING else building.repeated
            return call(project, repeat, items.type, (items, operators.as_number(times)), span)
    kind = left.type if left.type.item else right.type
    if not kind.item:
        if sign not in "|&":
            result, sides = operators.arithmetic(sign, left, right, span), (left.type, right.type)
            # What has no type yet may be a list or a string that is repeated, or one of two sets.
            is_open = UNKNOWN in sides if sign == "*" else sign == "-" and sides == (UNKNOWN, UNKNOWN)
            return replace(result, type=UNKNOWN) if is_open else result
        if UNKNOWN in (left.type, right.type):
            return Invalid(span, UNKNOWN)
        raise load_error(span, "syntax", f"`{sign}` is only for sets; between conditions, use `and` or `or`")
    if (sign, kind.name) not in _COMBINING:
        raise type_error(span, f"{kind} has no `{sign}`; {_SIGNS[kind.name]}")
    for side in (left, right):
        if not (kind.accepts(side.type) or side.type.accepts(kind)):
            hint = "; to add one item, put it in brackets" if kind.item.accepts(side.type) else ""
            raise type_error(
                side.span, f"like the other side, this must be {kind}, but it is {side.type}{hint}"
            )
    return call(project, _COMBINING[sign, kind.name], merged(left.type, right.type), (left, right), span)


def compare(project: ProgramScope, sign: str, left: Expr, right: Expr, span: Span) -> Expr:
    """Of any two values."""
    if sign in strings.ORDERINGS and {left.type, right.type} in ({STRING}, {STRING, UNKNOWN}):
        return call(project, strings.ORDERINGS[sign], BOOLEAN, (left, right), span)
    if sign not in ("==", "!=") or not (left.type.item and right.type.item):
        return operators.compare(sign, left, right, span)
    if not (left.type.accepts(right.type) or right.type.accepts(left.type)):
        raise operators.unequal(left, right, span)
    test = call(project, reading.equal, BOOLEAN, (left, right), span)
    return test if sign == "==" else operators.negation(test, span)


def membership(project: ProgramScope, member: Expr, source: Expr, span: Span) -> Expr:
    wanted = kinds.item_type(source, "`in`")
    if source.type == STRING:
        kinds.refuse_text(member := narrowed(member, STRING))
    if not (wanted.accepts(member.type) or member.type.accepts(wanted)):
        cure = "; `in` looks at a dict's keys, so for its values write `.values()`" * bool(source.type.key)
        raise type_error(member.span, f"this is {member.type}, which is never in {source.type}{cure}")
    if source.type == STRING:
        search = strings.holds
    elif source.type.name == "list":
        search = reading.list_holds
    else:
        search = reading.set_holds if wanted.item else reading.has_key
    return call(project, search, BOOLEAN, (source, member), span)


def index_for(container: Expr, index: Expr) -> Expr:
    """An index or key, if it fits what it is to look into."""
    kind = container.type
    kinds.refuse_text(container)
    if kind.key:
        return operators.require(index, kind.key, "the key")
    if kind.name == "list" or kind == STRING:
        return operators.require(
            operators.as_number(index) if index.type == BOOLEAN else index, NUMBER, "an index"
        )
    if kind == UNKNOWN:
        return index
    cure = {"set": "; test a member with `in`, or make a `list(...)` of it", "row": "; write `row.column`"}
    raise type_error(container.span, f"{kind} has no indexes{cure.get(kind.name, '')}")


def item(project: ProgramScope, container: Expr, index: Expr, span: Span) -> Expr:
    look = reading.item_for if container.type.key else reading.item_at
    return call(
        project, look, container.type.item or container.type, (container, index_for(container, index)), span
    )


def shown(project: ProgramScope, value: Expr) -> Expr:
    """A value for an f-string: a collection as a string, and any other as it is."""
    if not value.type.item:
        return value
    if value.type.holds(TEXT):
        raise type_error(value.span, "a collection of translated text cannot be shown whole; show each item")
    return call(project, strings.as_string, STRING, (value,), value.span)
