"""The functions of collections. Each is a form of the language, since its type depends on its arguments."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from cavort.base.diagnostics import Span
from cavort.language.resolve import operators
from cavort.language.resolve.collections import kinds, loops, operations
from cavort.language.resolve.ids import narrowed
from cavort.language.resolve.scope import type_error
from cavort.model.collections import building, reading, strings
from cavort.model.collections.operation import Operation
from cavort.model.declarations import Function
from cavort.model.terms import Const, Expr
from cavort.model.types import (
    ACTOR,
    BOOLEAN,
    NUMBER,
    STRING,
    TEXT,
    UNKNOWN,
    Type,
    dict_of,
    list_of,
    merged,
    set_of,
)

if TYPE_CHECKING:
    from cavort.language.resolve.calls import Calls

Form = Callable[["Calls", ast.Call, Span], Expr]


class Arguments:
    """Those of one call of a function or method, by name."""

    def __init__(
        self, resolver: Calls, what: str, node: ast.Call, span: Span, names: Sequence[str], required: int = 1
    ) -> None:
        if "by" in names and (key := next((each for each in node.keywords if each.arg == "key"), None)):
            start = "xs.sort(" if what == "sort" else f"{what}(xs, "
            cure = f"give `by=`, a list with a key for each item, as in `{start}by=[x.life for x in xs])`"
            raise type_error(resolver.span(key), f"machines have no `key=` or `lambda`; {cure}")
        self._resolver, self._what, self.span = resolver, what, span
        self.given = resolver.match(what, node, names, names[:required], span)

    def items(self, name: str = "items", *, tuples: bool = False) -> tuple[Expr, Type]:
        """Something to go through, and the type of its items."""
        source = (self._resolver.source if tuples else self._resolver.value)(self.given[name])
        source = narrowed(source, STRING)
        return source, kinds.item_type(source, f"`{self._what}`")

    def value(self, name: str, wanted: Type = UNKNOWN, default: object = None) -> Expr:
        if name not in self.given:
            return Const(self.span, UNKNOWN, default)  # type: ignore[arg-type]
        value = self._resolver.value(self.given[name])
        if wanted == STRING:
            kinds.refuse_text(value)
        value = operators.as_number(value) if (wanted, value.type) == (NUMBER, BOOLEAN) else value
        return kinds.fitting(value, wanted, f"`{name}`", self._resolver.scope.project)

    def keys(self, source: Expr, item: Type) -> Expr:
        """`by`, if it or else the items can be put in order."""
        by = self.value("by", list_of(UNKNOWN))
        subject, key = (by, by.type.item or UNKNOWN) if "by" in self.given else (source, item)
        if not _has_order(key):
            cure = "it is filled in only when painted" if key.holds(TEXT) else "they have no order"
            cure += "; give `by=`, a list with a number or a string for each item"
            raise type_error(
                subject.span, f"`{self._what}` cannot compare items that are {key}, since {cure}"
            )
        return by

    def call(self, operation: Operation, kind: Type, *arguments: Expr) -> Expr:
        return operations.call(self._resolver.scope.project, operation, kind, arguments, self.span)


def _has_order(kind: Type) -> bool:
    if kind.name == "list" and kind.item:
        return _has_order(kind.item)
    return all(map(_has_order, kind.parts)) if kind.parts else kind in (NUMBER, STRING, BOOLEAN, UNKNOWN)


def _len(resolver: Calls, node: ast.Call, span: Span) -> Expr:
    given = Arguments(resolver, "len", node, span, ["items"])
    return given.call(reading.length, NUMBER, given.items(tuples=True)[0])


def _range(resolver: Calls, node: ast.Call, span: Span) -> Expr:
    names = ["stop"] if len(node.args) + len(node.keywords) < 2 else ["start", "stop", "step"]
    given = Arguments(resolver, "range", node, span, names, 2)
    bounds = (given.value(name, NUMBER) for name in names if name in given.given)
    return given.call(building.range_of, list_of(NUMBER), *bounds)


def _enumerate(resolver: Calls, node: ast.Call, span: Span) -> Expr:
    given = Arguments(resolver, "enumerate", node, span, ["items", "start"])
    source, item = given.items(tuples=True)
    kind = list_of(Type(kinds.TUPLE, parts=(NUMBER, item)))
    return given.call(building.enumerated, kind, source, given.value("start", NUMBER, 0.0))


def _zip(resolver: Calls, node: ast.Call, span: Span) -> Expr:
    names = [f"items{n + 1}" for n in range(max(2, len(node.args)))]
    given = Arguments(resolver, "zip", node, span, names, len(names))
    sources, items = zip(*(given.items(name, tuples=True) for name in names), strict=True)
    return given.call(building.zipped, list_of(Type(kinds.TUPLE, parts=items)), *sources)


def _listing(what: str, operation: Operation, resolver: Calls, node: ast.Call, span: Span) -> Expr:
    if what == "list" and not (node.args or node.keywords):
        return kinds.empty_value(list_of(UNKNOWN), span)
    given = Arguments(resolver, what, node, span, ["items"])
    source, item = given.items(tuples=True)
    roll = [resolver.roll(span)] if operation is reading.shuffled else []
    return given.call(operation, list_of(item), source, *roll)


def _set(resolver: Calls, node: ast.Call, span: Span) -> Expr:
    if not (node.args or node.keywords):
        return kinds.empty_value(set_of(UNKNOWN), span)
    given = Arguments(resolver, "set", node, span, ["items"])
    source, item = given.items()
    return given.call(building.as_set, set_of(item), source)


def _dict(resolver: Calls, node: ast.Call, span: Span) -> Expr:
    if not (node.args or node.keywords):
        return kinds.empty_value(dict_of(UNKNOWN, UNKNOWN), span)
    given = Arguments(resolver, "dict", node, span, ["pairs"])
    source, item = given.items("pairs", tuples=True)
    if source.type.key or source.type == UNKNOWN:
        return source
    if len(item.parts) != 2 or item.parts[1].parts:
        raise type_error(source.span, "write `dict(zip(keys, values))`, or `{key: value for ...}`")
    key, value = item.parts
    kinds.require_key_type(key, source.span)
    return given.call(building.as_dict, kinds.collection_type("dict", value, key, span), source)


def _sorted(resolver: Calls, node: ast.Call, span: Span) -> Expr:
    given = Arguments(resolver, "sorted", node, span, ["items", "by", "reverse"])
    source, item = given.items(tuples=True)
    by = given.keys(source, item)
    return given.call(reading.in_order, list_of(item), source, by, given.value("reverse", BOOLEAN, False))


def _sum(resolver: Calls, node: ast.Call, span: Span) -> Expr:
    given = Arguments(resolver, "sum", node, span, ["items", "start"])
    source, item = given.items()
    if item not in (NUMBER, BOOLEAN, UNKNOWN):
        cure = '; for a dict write `.values()`, and join strings with `"".join(...)`' * (item == STRING)
        raise type_error(source.span, f"`sum` adds up numbers, but each of these is {item}{cure}")
    return given.call(reading.total, NUMBER, source, given.value("start", NUMBER, 0.0))


def _quantifier(what: str, resolver: Calls, node: ast.Call, span: Span) -> Expr:
    given = Arguments(resolver, what, node, span, ["items"])
    if isinstance(generator := given.given["items"], ast.GeneratorExp):
        return loops.comprehension(resolver, generator, what)
    source, item = given.items()
    if not (item.item or item.name == ACTOR.name or item in (NUMBER, BOOLEAN, UNKNOWN)):
        cure = f'compare each, as in `{what}(each != "" for each in ...)`'
        raise type_error(source.span, f"`{what}` needs conditions, but each of these is {item}; {cure}")
    return given.call(reading.any_holds if what == "any" else reading.all_hold, BOOLEAN, source)


def _pick(resolver: Calls, node: ast.Call, span: Span) -> Expr:
    given = Arguments(resolver, "pick", node, span, ["items", "weights"])
    source, item = given.items()
    return given.call(
        reading.pick, item, source, resolver.roll(span), given.value("weights", list_of(NUMBER))
    )


def _str(resolver: Calls, node: ast.Call, span: Span) -> Expr:
    given = Arguments(resolver, "str", node, span, ["value"])
    return operators.text([operations.shown(resolver.scope.project, given.value("value"))], [""], span)


def _number(operation: Operation, resolver: Calls, node: ast.Call, span: Span) -> Expr:
    given = Arguments(resolver, operation.name, node, span, ["value"])
    value = given.value("value")
    return given.call(operation, NUMBER, value if value.type == STRING else operators.as_number(value))


def takes_a_collection(function: Function, node: ast.Call) -> bool:
    """Whether this is `min` or `max` of one collection, and not of several numbers."""
    by_name = any(each.arg in ("a", "b") for each in node.keywords)
    return function.call in (min, max) and len(node.args) == 1 and not by_name


def extreme(what: str, resolver: Calls, node: ast.Call, span: Span) -> Expr:
    given = Arguments(resolver, what, node, span, ["items", "by", "default"])
    source, item = given.items()
    by = given.keys(source, item)
    default = [given.value("default", item)] if "default" in given.given else []
    kind = merged(item, default[0].type) if default else item
    return given.call(reading.smallest if what == "min" else reading.largest, kind, source, by, *default)


FORMS: dict[str, Form] = {
    "len": _len,
    "range": _range,
    "enumerate": _enumerate,
    "zip": _zip,
    "list": partial(_listing, "list", building.as_list),
    "reversed": partial(_listing, "reversed", building.backward),
    "shuffled": partial(_listing, "shuffled", reading.shuffled),
    "set": _set,
    "dict": _dict,
    "sorted": _sorted,
    "sum": _sum,
    "any": partial(_quantifier, "any"),
    "all": partial(_quantifier, "all"),
    "pick": _pick,
    "str": _str,
    "int": partial(_number, strings.as_whole),
    "float": partial(_number, strings.as_number),
}
