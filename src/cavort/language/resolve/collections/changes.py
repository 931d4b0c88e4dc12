"""Statements that change a collection. Each assigns a changed copy to the variable that holds it."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cavort.base.diagnostics import Span, load_error
from cavort.language.resolve.collections import kinds, literals, methods, operations
from cavort.language.resolve.collections.functions import Arguments
from cavort.language.resolve.scope import type_error
from cavort.model import terms
from cavort.model.collections import building, changes, reading
from cavort.model.terms import Block, Expr, Invalid, Statement
from cavort.model.types import BOOLEAN, NUMBER, STRING, UNKNOWN, Type, merged

if TYPE_CHECKING:
    from cavort.language.resolve.actions import Statements

_IN_PLACE = {building.concatenated: changes.extend, building.union: changes.update}
_OF_MEMBERS = {
    **{("list", "append"): changes.append, ("list", "remove"): changes.remove_from_list},
    **{("set", "add"): changes.add, ("set", "remove"): changes.remove_from_set},
    ("set", "discard"): changes.discard,
}


class Place:
    """A variable that the machine may assign, or a part of one such as `grid[y][x]`."""

    def __init__(self, resolver: Statements, node: ast.expr) -> None:
        self._resolver, self._project = resolver, resolver.scope.project
        steps: list[ast.Subscript] = []
        while isinstance(node, ast.Subscript):
            steps.insert(0, node)
            node = node.value
        self.variable = resolver.target(node)
        self.path: list[Expr] = []
        self.values: list[Expr] = [self.variable]  # the variable, then each part down to this one
        for step in steps:
            span = resolver.span(step)
            if isinstance(step.slice, ast.Slice):
                raise type_error(
                    span, "a slice cannot be changed; build the new list, as in `xs = xs[:1] + ys`"
                )
            if self.value.type == STRING:
                raise type_error(
                    span, 'a string cannot be changed; build a new one, as in `s = s[:1] + "x" + s[2:]`'
                )
            self.path.append(operations.index_for(self.value, literals.index(resolver, step.slice)))
            self.values.append(operations.item(self._project, self.value, self.path[-1], span))

    @property
    def value(self) -> Expr:
        return self.values[-1]

    def changed(
        self, change: changes.Change, arguments: Sequence[Expr], span: Span, outward: int = 0
    ) -> Block:
        """A change to this part or, with `outward` 1, to the one that holds it."""
        path = self.path[: len(self.path) - outward]
        parts = (self.variable, *arguments, *path)
        return (terms.Assign(span, self.variable, terms.Call(span, self.variable.type, change, parts)),)

    def assigned(self, value: Expr, span: Span) -> Block:
        is_named = not (self.path or isinstance(self.variable, terms.Local))
        what = f"`{self.variable.name}`" if is_named else "the new value"
        value = kinds.fitting(value, self.value.type, what, self._project)
        # `xs += ys` and `xs = xs + ys` need not copy `xs`.
        if isinstance(value, terms.Call) and value.function in _IN_PLACE and value.arguments[0] == self.value:
            return self.changed(_IN_PLACE[value.function], value.arguments[1:], span)
        if not self.path:
            return (terms.Assign(span, self.variable, value),)
        change = changes.set_for if self.values[-2].type.key else changes.set_at
        return self.changed(change, (self.path[-1], value), span, outward=1)

    def deleted(self, span: Span) -> Block:
        change = changes.delete_for if self.values[-2].type.key else changes.delete_at
        return self.changed(change, self.path[-1:], span, outward=1)


def deletion(resolver: Statements, node: ast.Delete, span: Span) -> Block:
    if not all(isinstance(each, ast.Subscript) for each in node.targets):
        raise load_error(span, "syntax", "`del` takes an item of a list or a dict, as in `del bag[key]`")
    return tuple(line for each in node.targets for line in Place(resolver, each).deleted(span))


def is_pop(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "pop"


def popped(resolver: Statements, node: ast.AST, statements: list[Statement]) -> Expr:
    """The value of a `pop`, which is ready after the statements that this adds."""
    assert isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
    span = resolver.span(node)
    value, change = _pop(resolver, _owner(resolver, node.func, span), node, span)
    local = resolver.scope.work.new_local("popped", value.type, span)
    statements += [terms.Assign(span, local, value), *change]
    return local


def _pop(resolver: Statements, place: Place, node: ast.Call, span: Span) -> tuple[Expr, Block]:
    owner = place.value
    item = owner.type.item or UNKNOWN
    if owner.type == UNKNOWN:
        return resolver.unread_method(owner, "pop", node, span), _unread_change(resolver, place, node, span)
    if owner.type.key:
        given = Arguments(resolver, "pop", node, span, ["key", "default"])
        key = given.value("key", owner.type.key)
        if "default" not in given.given:
            return given.call(reading.item_for, item, owner, key), place.changed(
                changes.delete_for, [key], span
            )
        default = methods.default_of(given, item)
        value = given.call(reading.item_or, merged(item, default.type), owner, key, default)
        return value, place.changed(changes.discard, [key], span)
    given = Arguments(resolver, "pop", node, span, ["index"] * (owner.type.name != "set"), 0)
    index = [given.value("index", NUMBER)] if given.given else []
    change = changes.delete_at if index else changes.pop_last
    return given.call(reading.item_to_pop, item, owner, *index), place.changed(change, index, span)


def _unread_change(resolver: Statements, place: Place, node: ast.Call, span: Span) -> Block:
    """To a collection whose type is not known."""
    assert isinstance(node.func, ast.Attribute)
    if isinstance(place.value, Invalid):
        return ()
    changed = resolver.unread_method(place.value, node.func.attr, node, span, resolver.result)
    return place.assigned(changed, span)


def _owner(resolver: Statements, method: ast.Attribute, span: Span) -> Place:
    root = method.value
    while isinstance(root, ast.Subscript):
        root = root.value
    if isinstance(root, ast.Name) and root.id == "self":
        raise methods.no_such_method(resolver.value(root), method.attr, span)
    if not isinstance(root, ast.Name | ast.Attribute):
        cure = "name it with `let` first"
        raise type_error(
            span, f"`{method.attr}` changes a variable, but this is a value that none holds; {cure}"
        )
    place = Place(resolver, method.value)
    if place.value.type != UNKNOWN and method.attr not in methods.CHANGING.get(place.value.type.name, ()):
        raise methods.no_such_method(place.value, method.attr, span)
    return place


def is_change(node: ast.AST) -> bool:
    called = node.func if isinstance(node, ast.Call) else None
    return isinstance(called, ast.Attribute) and any(
        called.attr in each for each in methods.CHANGING.values()
    )


def by_method(resolver: Statements, node: ast.Call, span: Span) -> Block:
    assert isinstance(node.func, ast.Attribute)
    name, place = node.func.attr, _owner(resolver, node.func, span)
    owner, project = place.value, resolver.scope.project
    kind, item = owner.type, owner.type.item or UNKNOWN
    if kind == UNKNOWN:
        return _unread_change(resolver, place, node, span)

    def member(given: Arguments) -> Expr:
        return kinds.fitting(resolver.result(given.given["value"]), item, f"an item of {kind}", project)

    if change := _OF_MEMBERS.get((kind.name, name)):
        return place.changed(change, [member(Arguments(resolver, name, node, span, ["value"]))], span)
    if name == "pop":
        return _pop(resolver, place, node, span)[1]
    if name == "insert":
        given = Arguments(resolver, name, node, span, ["index", "value"], 2)
        return place.changed(changes.insert, [given.value("index", NUMBER), member(given)], span)
    if name in ("extend", "update"):
        source, each = Arguments(resolver, name, node, span, ["items"]).items()
        found = source if kind.key else Invalid(source.span, Type(kind.name, item=each))
        kinds.fitting(found, kind, f"what `{name}` adds", project)
        return place.changed(changes.extend if name == "extend" else changes.update, [source], span)
    if name == "sort":
        given = Arguments(resolver, name, node, span, ["by", "reverse"], 0)
        order = given.keys(owner, item), given.value("reverse", BOOLEAN, False)
        return place.assigned(given.call(reading.in_order, kind, owner, *order), span)
    given = Arguments(resolver, name, node, span, [])
    emptied = kinds.empty_value(kind, span)
    return place.assigned(given.call(building.backward, kind, owner) if name == "reverse" else emptied, span)
