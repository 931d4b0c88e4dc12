"""Values on their way between machines and Python. A collection is always copied."""

from __future__ import annotations

import inspect
import math
import reprlib
import typing
from collections.abc import Callable, Collection, Mapping, Sequence, Set, ValuesView
from functools import wraps
from numbers import Real
from typing import Any

from cavort.model import python_row
from cavort.model.limits import MAX_COLLECTION_SIZE
from cavort.model.python_set import StableSet, in_stable_order, is_actor
from cavort.model.types import ACTOR, BOOLEAN, NUMBER, STRING, TEXT, Type, plain, type_of
from cavort.model.values import FrozenDict, LocalizedText, OrderedSet, Row


def to_python(value: Any, hint: Any = None) -> Any:
    """Without an annotation as `hint`, whole numbers are `int`. Raises `ValueError` for a misfit `int`."""
    if isinstance(value, float):
        if not _is_whole(hint):
            return plain(value) if hint is None else value
        if not isinstance(whole := plain(value), int):
            raise ValueError(value)
        return whole
    if not isinstance(value, tuple | dict):
        return value
    if isinstance(value, Row):
        cells = {name: to_python(cell) for name, cell in value.items()}
        return python_row.copy_of(value, cells) if cells else None
    hints = [each for each in typing.get_args(hint) if each is not ...] or [hint]
    if isinstance(value, OrderedSet):
        return StableSet(_frozen(to_python(each, hints[0])) for each in value)
    if isinstance(value, dict):
        return {to_python(key, hints[0]): to_python(each, hints[-1]) for key, each in value.items()}
    items = [to_python(each, hints[0]) for each in value]
    return tuple(items) if typing.get_origin(hint) is tuple else items


def argument_converter(
    function: Callable[..., Any], only: Collection[object] = ()
) -> Callable[..., list[Any]]:
    """Gives the arguments after the actor as the function's annotations ask, or `only` for those generics.

    The converter raises `ValueError` for a fraction in place of an `int`.
    """
    hints = typing.get_type_hints(function)
    names = list(inspect.signature(function).parameters)[1:]  # the last may be that of `*more`
    needy = {
        place
        for place, name in enumerate(names)
        if (typing.get_origin(hints[name]) in only if only else hints[name] not in (float, bool, str))
    }

    def convert(*arguments: object) -> list[Any]:
        given = list(arguments)
        for place, argument in enumerate(arguments) if needy else ():
            if (parameter := min(place, len(names) - 1)) in needy:
                try:
                    given[place] = to_python(argument, hints[names[parameter]])
                except ValueError as error:
                    wanted = "a whole number" if isinstance(argument, float) else "whole numbers"
                    raise ValueError(f"needs {wanted} for `{names[parameter]}`, not {error}") from None
        return given

    return convert


def copying(function: Callable[..., Any], returns: Type | None) -> Callable[..., Any]:
    """A kit's function that takes or gives collections. One that asks for a `Sequence` is spared the copy."""
    convert = argument_converter(function, only=(list, set, dict))

    @wraps(function)
    def call(actor: Any, *arguments: object) -> object:
        try:
            given = convert(*arguments)
        except ValueError as error:
            raise ValueError(f"`{function.__name__}` {error}") from None
        value = function(actor, *given)
        return (
            from_python(f"{function.__name__}()", returns, value, actor.sim)
            if returns and returns.item
            else value
        )

    return call


def _is_whole(hint: Any) -> bool:
    is_choice = typing.get_origin(hint) is typing.Literal
    return all(type(each) is int for each in typing.get_args(hint)) if is_choice else hint is int


def from_python(name: str, kind: Type, value: Any, sim: object = None, finite: bool = True) -> Any:
    """A value as a machine holds it. Actors must be of the world `sim`.

    Raises `TypeError` if it does not fit the type, and `ValueError` if it is too large or, though `finite`
    is asked for, is not.
    """
    if type(value).__module__ == "numpy":
        value = value.tolist()
    if kind == NUMBER and isinstance(value, Real) and not isinstance(value, bool):
        if finite and not math.isfinite(value):
            raise ValueError(f"`{name}` must be a finite number, not {value!r}")
        return float(value)
    if (kind == BOOLEAN and isinstance(value, bool)) or (kind in (STRING, TEXT) and isinstance(value, str)):
        return value
    if kind.name == ACTOR.name:
        if value is None:
            return None
        if is_actor(value) and value.sim is sim and kind.machine in ("", *value.lineage):
            return value if value.alive else None
    if kind.item and _has_shape(value, kind):
        return _collection(name, kind, kind.item, value, sim, finite)
    if isinstance(value, LocalizedText) and kind == TEXT:
        return value
    if kind.name == "row" and (row := _row(name, value)) is not None and kind.accepts(type_of(row)):
        return row
    where = " of the same world" if kind.name == ACTOR.name else ""
    shown = reprlib.repr(value) if isinstance(value, Collection) and type(value) is not str else repr(value)
    raise TypeError(f"`{name}` must be {kind}{where}, not {shown}")


def _row(name: str, value: object) -> Row | None:
    if isinstance(value, Row) or value is None:
        return value or Row()
    original = python_row.original_of(value) if isinstance(value, python_row.Row) else None
    if original is not None and value != to_python(original):
        raise TypeError(f"`{name}` is a row of a data table, which cannot be changed")
    return original


def _has_shape(value: object, kind: Type) -> bool:
    if isinstance(value, Set | OrderedSet):
        return kind.name == "set" or (kind.name == "list" and isinstance(value, type({}.keys())))
    if isinstance(value, Mapping):
        return kind.name == "dict"
    is_listed = isinstance(value, Sequence | ValuesView) and not isinstance(value, str | bytes)
    return is_listed and kind.name != "dict"


def _collection(name: str, kind: Type, item: Type, value: Any, sim: object, finite: bool) -> object:
    from cavort.model.collections.steps import size_of  # it needs the declarations, which need this module

    if (size := len(value)) > MAX_COLLECTION_SIZE:
        raise ValueError(f"`{name}` has {size:,} items, and the limit is {MAX_COLLECTION_SIZE:,}")

    def counted(part: object) -> object:
        nonlocal size
        if (size := size + size_of(part)) > MAX_COLLECTION_SIZE:
            raise ValueError(
                f"`{name}` is past the limit of {MAX_COLLECTION_SIZE:,} items, with all that is nested"
            )
        return part

    if kind.key:
        entries = FrozenDict()
        for key, each in value.items():
            own = counted(_part(f"a key of `{name}`", kind.key, key, sim, finite))
            entries[own] = counted(from_python(f"{name}[{_key_text(own)}]", item, each, sim, finite))
        return entries
    if kind.name == "list":
        return tuple(
            counted(held)
            for place, each in enumerate(value)
            if (held := from_python(f"{name}[{place}]", item, each, sim, finite)) is not None or each is None
        )
    if type(value) in (set, frozenset) and sum(1 for each in value if is_actor(each) and not each.id) > 1:
        raise ValueError(f"`{name}` has new actors, which have no ids to be sorted by; give it as a list")
    return OrderedSet.fromkeys(
        counted(held)
        for each in in_stable_order(value)
        if (held := _part(f"a member of `{name}`", item, each, sim, finite)) is not None or each is None
    )


def _part(what: str, kind: Type, value: object, sim: object, finite: bool) -> object:
    """For what no index names."""
    try:
        return from_python("", kind, value, sim, finite)
    except (TypeError, ValueError) as error:
        raise type(error)(str(error).replace("`` ", f"{what} ", 1)) from None


def _key_text(key: object) -> str:
    return f'"{key}"' if isinstance(key, str) else str(plain(key))


def type_of_python(value: object) -> Type:
    """As `type_of`, for lists, sets and dicts as Python writes them."""
    return type_of(_frozen(value))


def _frozen(value: object) -> object:
    match value:
        case python_row.Row():
            return python_row.original_of(value) or Row()
        case list() | tuple():
            return tuple(map(_frozen, value))
        case set() | frozenset():
            return OrderedSet.fromkeys(map(_frozen, in_stable_order(value)))
        case dict() if not isinstance(value, FrozenDict):
            return FrozenDict({key: _frozen(each) for key, each in value.items()})
    return value
