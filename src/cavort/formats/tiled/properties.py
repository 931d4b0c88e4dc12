"""Custom properties as Python values."""

from __future__ import annotations

import math
import os
from pathlib import Path
from typing import Any

from cavort.assets.level import ObjectLink
from cavort.base.diagnostics import LoadError, Span
from cavort.formats.documents import find_file
from cavort.formats.records import Source, shown
from cavort.formats.tiled.limits import MAX_NESTING
from cavort.formats.tiled.records import TiledRecord

_TYPES = ("string", "int", "float", "bool", "color", "file", "object", "class", "list")
_UNTYPED = {bool: "bool", int: "int", float: "float", dict: "class", list: "list"}


class Members(dict[str, object]):
    """The value of a class property. It knows its class, whose defaults are filled in later."""

    kind = ""


def read_properties(owner: TiledRecord, depth: int = 0) -> dict[str, object]:
    written = owner.data.get("properties")
    if not written:
        return {}
    if isinstance(written, dict):  # JSON from before Tiled 1.2
        return _members(owner, written, owner.child("propertytypes").data, depth)
    return {entry.text("name"): _value(entry, depth) for entry in owner.children("properties")}


def _members(
    owner: TiledRecord, values: dict[str, Any], types: dict[str, Any], depth: int
) -> dict[str, object]:
    source = Source(owner.source.path, lambda _: owner.span)
    return {
        name: _value(TiledRecord({"name": name, "value": value, "type": types.get(name)}, source), depth)
        for name, value in values.items()
    }


def _value(entry: TiledRecord, depth: int) -> object:
    if depth > MAX_NESTING:
        raise entry.refusal(f"properties are nested more than {MAX_NESTING} deep", "limit")
    written = entry.data.get("value")
    kind = entry.choice("type", _TYPES, _UNTYPED.get(type(written), "string"))
    if kind == "class":
        if isinstance(written, dict):
            members = Members(_members(entry, written, {}, depth + 1))
        else:
            members = Members(read_properties(entry, depth + 1))
        members.kind = entry.text("propertytype") or entry.text("propertyType")  # a map's, a project's
        return members
    if kind == "list":
        items = entry.children("value" if isinstance(written, list) else "<items>")
        return tuple(_value(item, depth + 1) for item in items)
    try:
        return _simple(entry, kind, "" if written is None else written)
    except (LoadError, ValueError, TypeError, OverflowError):
        message = f"the property `{entry.text('name')}` is of type {kind}, so it cannot be {shown(written)}"
        raise entry.refusal(message) from None


def _simple(entry: TiledRecord, kind: str, written: Any) -> object:
    if kind == "string":
        return str(written) if type(written) in (int, float) else entry.text("value")
    if kind == "bool":
        return written != "" and entry.flag("value")
    if kind == "color":
        return entry.color("value")
    if kind == "file":
        return _path(entry.source.path.parent, entry.text("value"))
    number = float(written or 0)
    if not math.isfinite(number) or (kind != "float" and not number.is_integer()):
        raise ValueError
    if kind == "object":
        return ObjectLink(str(int(number))) if number else None
    return number if kind == "float" else int(number)


def _path(folder: Path, written: str) -> Path | None:
    if not written:
        return None
    try:
        return find_file(folder, written, Span(""))
    except LoadError:
        # It may be a folder, or a file that the game will write. Whoever opens it reports the fault.
        return Path(os.path.normpath(folder / written.replace("\\", "/")))
