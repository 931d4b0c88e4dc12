"""The properties of a level's objects, as values of variables."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Mapping
from typing import Any

from cavort.assets.level import LevelObject, ObjectLink
from cavort.base.diagnostics import Diagnostic
from cavort.language.resolve.collections.kinds import empty_value
from cavort.model import types
from cavort.model.collections.steps import size_of
from cavort.model.limits import MAX_COLLECTION_SIZE
from cavort.model.statechart import Model
from cavort.model.values import FrozenDict, OrderedSet


class PropertyReader:
    """For one object. In place of an actor it gives the id of that actor's object."""

    def __init__(
        self,
        item: LevelObject,
        cast: Mapping[str, tuple[LevelObject, Model]],
        project: str,
        diagnostics: list[Diagnostic],
        room: str = "",
    ) -> None:
        """`room` names the object's level in a game that uses rooms, where links may lead out of it."""
        self._room = room
        self.exits: list[ObjectLink] = []  # the references that it has read as names of levels
        self._span, self._cast, self._project, self._diagnostics = item.span, cast, project, diagnostics
        self._has_failed = False

    def read(self, name: str, value: object, kind: types.Type) -> Any:
        """None if the property is unset or does not fit. Of its mistakes, only the first is reported."""
        self._has_failed = False
        if size_of(read := self._value(name, value, kind)) > MAX_COLLECTION_SIZE:
            self._refuse(
                name, f"is past the limit of {MAX_COLLECTION_SIZE:,} items, with all that is nested", "limit"
            )
        return read

    def _refuse(self, name: str, cause: str, code: str = "type") -> None:
        if not self._has_failed:
            self._diagnostics.append(Diagnostic(self._span, code, f"the property `{name}` {cause}"))
        self._has_failed = True

    def _value(self, name: str, value: Any, kind: types.Type) -> Any:
        if value is None:
            return None
        if kind.item and isinstance(value, dict if kind.key else tuple):
            return self._collection(name, value, kind, kind.item)
        if isinstance(value, ObjectLink) and (value.level or self._room) and kind == types.STRING:
            self.exits.append(self._in_full(value))
            return self.exits[-1].level
        if isinstance(value, str) and self._room and "#" in value and kind.name == types.ACTOR.name:
            level, _, tag = unicodedata.normalize("NFC", value).rpartition("#")
            return ObjectLink(tag.strip(), level.strip())
        if isinstance(value, ObjectLink) and kind.name == types.ACTOR.name:
            return self._link(name, value, kind)
        if (converted := _simple(value, kind)) is None:
            self._refuse(name, f"must be {kind}, but it is {_described(value, kind)}")
        return converted

    def _collection(self, name: str, value: Any, kind: types.Type, item: types.Type) -> object:
        """An unset item keeps its place in a list, so that parallel lists stay in step. Actors do not."""
        if kind.key:
            named = ((f"{name}.{key}", key, each) for key, each in value.items())
            pairs = [(self._value(n, key, kind.key), self._value(n, each, item)) for n, key, each in named]
            return FrozenDict(each for each in pairs if None not in each)
        read = (self._value(f"{name}[{place}]", each, item) for place, each in enumerate(value))
        blank = empty_value(item, self._span).value if kind.name == "list" else None
        filled = (blank if each is None else each for each in read)
        members = [each for each in filled if each is not None]
        return tuple(members) if kind.name == "list" else OrderedSet.fromkeys(members)

    def _in_full(self, link: ObjectLink) -> ObjectLink:
        return ObjectLink(link.id, f"{self._project}/{link.level}" if link.level else self._room)

    def _link(self, name: str, link: ObjectLink, kind: types.Type) -> str | ObjectLink | None:
        if link.level and self._room:
            return self._in_full(link)
        if link.level:
            outcome = "is left out" if name.endswith("]") else "stays `none`"
            message = (
                f"the property `{name}` points into another level, so it {outcome}; "
                "a `var` that holds text gets that level's name"
            )
            self._diagnostics.append(Diagnostic(self._span, "unused", message, "warning"))
        elif link.id in self._cast and kind.machine in ("", *self._cast[link.id][1].lineage):
            return link.id
        else:
            self._refuse(name, f"must point at an object that becomes {kind}")
        return None


def _described(value: object, kind: types.Type) -> str:
    if isinstance(value, ObjectLink):
        return "a reference to an object"
    if isinstance(value, tuple) and len(value) == 2 and {*map(type, value)} == {float}:
        return f"{[*map(types.plain, value)]}; a point is a `list[float]`"
    if isinstance(value, tuple | dict):
        return "a list" if isinstance(value, tuple) else "a class with members"
    return repr(value)


def _is_color(value: tuple[object, ...]) -> bool:
    return len(value) == 4 and all(type(each) is int and 0 <= each <= 255 for each in value)


def _simple(value: object, kind: types.Type) -> float | bool | str | None:
    """Editors make a new property a string, so `3` and `true` are also taken as text."""
    if kind in (types.STRING, types.TEXT) and isinstance(value, str | int | float):
        return unicodedata.normalize("NFC", types.spell(value))
    if kind == types.STRING and isinstance(value, tuple) and _is_color(value):
        return f"#{bytes(value).hex()}"
    if kind == types.BOOLEAN:
        return {"true": True, "false": False}.get(str(value).strip().lower())
    if kind == types.NUMBER and isinstance(value, str | int | float) and not isinstance(value, bool):
        try:
            return float(value) if math.isfinite(float(value)) else None
        except (ValueError, OverflowError):
            return None
    return None
