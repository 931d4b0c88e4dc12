"""Annotations as the types that they stand for."""

from __future__ import annotations

import ast
import builtins
import typing
from collections import abc
from collections.abc import Callable
from types import GenericAlias
from typing import Any

from cavort.model import declarations
from cavort.model.python_row import Row
from cavort.model.values import AnyText
from cavort.project.static_python.symbols import UNKNOWN, Definition, Installed, Known, Symbol, Undefined
from cavort.runtime.actor import Actor

Lookup = Callable[[ast.expr], Symbol]

_TYPING: Any = typing
_COLLECTIONS: dict[str, type] = {
    **{f"typing.{each.__name__.title()}": each for each in (list, set, dict, tuple)},
    **{
        f"{home}.{name}": getattr(abc, name)
        for home in ("typing", "collections.abc")
        for name in ("Sequence", "Mapping")
    },
    **dict.fromkeys(("typing.AbstractSet", "collections.abc.Set"), abc.Set),
}


def read_annotation(node: ast.expr, lookup: Lookup) -> Symbol:
    """`Known`, `Undefined` or `UNKNOWN`. What is known holds no string that `typing` would evaluate."""
    match node:
        case ast.BinOp(left, ast.BitOr(), right):
            return _made_of([read_annotation(each, lookup) for each in (left, right)], _union)
        case ast.Subscript(generic, inside):
            return _generic(
                lookup(generic), inside.elts if isinstance(inside, ast.Tuple) else [inside], lookup
            )
    return as_type(lookup(node), lookup)


def as_type(symbol: Symbol, lookup: Lookup) -> Symbol:
    match symbol:
        case Known(str(text)):
            try:
                return read_annotation(ast.parse(text.strip(), mode="eval").body, lookup)
            except (SyntaxError, ValueError):
                return UNKNOWN
        case Known(value) if (
            value is None or value is ... or isinstance(value, type) or typing.get_origin(value)
        ):
            return symbol
        case Undefined():
            return symbol
        case Installed(is_cavort=True, last="Actor"):
            return Known(Actor)
        case Installed(is_cavort=True, last="Row"):
            return Known(Row)
        case Installed(is_cavort=True, last="Tag" | "CallingState" as name):
            return Known(getattr(declarations, name))
        case Installed(is_cavort=True, last="AnyText"):
            return Known(AnyText)
        case Installed(name) if name in _COLLECTIONS:
            return Known(_COLLECTIONS[name])
        case Installed("typing.Any"):
            return Known(Any)
        case Installed(name) if isinstance(found := vars(builtins).get(name.removeprefix("builtins.")), type):
            return Known(found)
        case Definition(node=ast.ClassDef(name), is_as_written=True):
            return Known(type(name, (), {}))
    return UNKNOWN


def _generic(generic: Symbol, inside: list[ast.expr], lookup: Lookup) -> Symbol:
    form = generic.name.replace("typing_extensions.", "typing.") if isinstance(generic, Installed) else ""
    if form == "typing.Literal":
        return _made_of([lookup(each) for each in inside], lambda values: _TYPING.Literal[values])
    if form == "typing.Annotated" and inside:
        parts = [read_annotation(inside[0], lookup), *map(lookup, inside[1:])]
        return _made_of(parts, lambda values: _TYPING.Annotated[values])
    parts = [read_annotation(each, lookup) for each in inside]
    if form in ("typing.Union", "typing.Optional"):
        return _made_of(parts if form == "typing.Union" else [*parts, Known(None)], _union)
    if form.startswith("builtins.") or form in _COLLECTIONS:
        return _made_of([as_type(generic, lookup), *parts], lambda types: GenericAlias(types[0], types[1:]))
    return generic if isinstance(generic, Undefined) else UNKNOWN


def _union(types: tuple[Any, ...]) -> object:
    return _TYPING.Union[types]


def _made_of(parts: list[Symbol], make: Callable[[tuple[Any, ...]], object]) -> Symbol:
    values = tuple(each.value for each in parts if isinstance(each, Known))
    if len(values) < len(parts):
        return next((each for each in parts if isinstance(each, Undefined)), UNKNOWN)
    try:
        return Known(make(values))
    except TypeError:
        return UNKNOWN
