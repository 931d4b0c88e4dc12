"""The methods that read a collection or a string."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from cavort.base.diagnostics import LoadError, Span, did_you_mean, load_error
from cavort.language.resolve.collections import kinds, porting_hints
from cavort.language.resolve.collections.functions import Arguments
from cavort.language.resolve.ids import narrowed
from cavort.language.resolve.scope import type_error
from cavort.model.collections import building, reading, strings
from cavort.model.collections.operation import Operation
from cavort.model.terms import Expr, Invalid
from cavort.model.types import ACTOR, BOOLEAN, ID, NUMBER, STRING, TEXT, UNKNOWN, Type, list_of, merged

if TYPE_CHECKING:
    from cavort.language.resolve.calls import Calls

# By the kind of collection. They are statements, which `changes` resolves.
CHANGING = {
    "list": ("append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse"),
    "set": ("add", "update", "remove", "discard", "pop", "clear"),
    "dict": ("update", "pop", "clear"),
}
_READING = {
    "list": ("index", "count", "copy"),
    "set": ("copy",),
    "dict": ("get", "keys", "values", "items", "copy"),
}
# Each with its result. Its parameters are strings, unless their default is a number.
_OF_STRINGS: dict[str, tuple[Operation, Type]] = {
    operation.name[1:]: (operation, result)
    for result, operations in {
        STRING: (
            *(strings.upper, strings.lower, strings.capitalize, strings.title, strings.replaced),
            *(strings.strip, strings.lstrip, strings.rstrip),
        ),
        BOOLEAN: (strings.startswith, strings.endswith, strings.isdigit),
        NUMBER: (strings.find, reading.index_of, reading.count_of),
        list_of(STRING): (strings.split,),
    }.items()
    for operation in operations
}


def method(resolver: Calls, owner: Expr, node: ast.Call, name: str, span: Span) -> Expr:
    owner = narrowed(owner, STRING)
    kind = owner.type
    if isinstance(owner, Invalid):
        return Invalid(span, UNKNOWN)
    if kind == UNKNOWN:
        return resolver.unread_method(owner, name, node, span)
    if name in CHANGING.get(kind.name, ()):
        where = (
            "stands alone, or is the whole right side of `=`" if name == "pop" else "needs a line of its own"
        )
        raise type_error(span, f"`{name}` changes the {kind.name}, so it {where} in a block of actions")
    if kind in (STRING, TEXT) and name == "join":
        given = Arguments(resolver, name, node, span, ["items"])
        source, item = given.items()
        if item == ID and source.type.name == "list":
            source, item = narrowed(source, list_of(STRING)), STRING
        if not TEXT.accepts(item):
            cure = 'turn each into one, as in `join(f"{each}" for each in ...)`'
            raise type_error(source.span, f"`join` needs strings, but each of these is {item}; {cure}")
        if TEXT in (kind, item):
            return given.call(strings.joined_texts, TEXT, owner, source)
        return given.call(strings.joined, STRING, owner, source)
    if kind == STRING and name in _OF_STRINGS:
        operation, result = _OF_STRINGS[name]
        parameters = operation.parameters[1:]
        required = sum(each.required for each in parameters)
        given = Arguments(resolver, name, node, span, [each.name for each in parameters], required)
        values = (given.value(p.name, STRING if p.default is None else NUMBER, p.default) for p in parameters)
        return given.call(operation, result, owner, *values)
    if not (kind.item and name in _READING[kind.name]):
        raise no_such_method(owner, name, span)
    key, item = kind.key or UNKNOWN, kind.item
    if name == "get":
        given = Arguments(resolver, name, node, span, ["key", "default"])
        wanted, default = given.value("key", key), default_of(given, item)
        return given.call(reading.item_or, merged(item, default.type), owner, wanted, default)
    if name in ("index", "count"):
        given = Arguments(resolver, name, node, span, ["value"])
        search = reading.index_of if name == "index" else reading.count_of
        return given.call(search, NUMBER, owner, given.value("value", item))
    given = Arguments(resolver, name, node, span, [])
    if name == "copy":
        return owner
    operation, each = {
        "keys": (building.keys_of, key),
        "values": (building.values_of, item),
        "items": (building.items_of, Type(kinds.TUPLE, parts=(key, item))),
    }[name]
    return given.call(operation, list_of(each), owner)


def default_of(given: Arguments, item: Type) -> Expr:
    if "default" in given.given:
        return given.value("default", TEXT if item == STRING else item)
    return kinds.empty_value(item, given.span)


def no_such_method(owner: Expr, name: str, span: Span) -> LoadError:
    kind = owner.type
    kinds.refuse_text(owner)
    if kind.name == ACTOR.name:
        cure = "have that actor keep the answer in a `var`, and read it as in `owner.landed`"
        if name == "remove":
            cure = "`send` that actor an event, and have it call `remove()` itself"
        return load_error(
            span, "syntax", f"only declared names can be called, and none on another actor; {cure}"
        )
    known = (
        [*_OF_STRINGS, "join"]
        if kind == STRING
        else [*_READING.get(kind.name, ()), *CHANGING.get(kind.name, ())]
    )
    hint = did_you_mean(name, known) or (
        f"; it has {', '.join(f'`{each}`' for each in known)}" if known else ""
    )
    hint = porting_hints.for_method(kind, name) or hint
    return load_error(span, "unknown-name", f"{kind} has no method `{name}`{hint}")
