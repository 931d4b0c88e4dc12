"""The fields of entities and levels, as properties."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from cavort.assets.level import ObjectLink, Point, Properties
from cavort.assets.sprite_sheet import Picture
from cavort.formats.ldtk.definitions import Definitions, part_of
from cavort.formats.ldtk.records import LdtkRecord
from cavort.formats.records import shown

_TEXTS = ("String", "Multilines", "Text", "LocalEnum.", "ExternEnum.", "Enum(")
_EXACT_INTEGERS = 2**53


def read_fields(
    owner: LdtkRecord, level: LdtkRecord, side: int, offset: Point, definitions: Definitions
) -> Properties:
    """`side` and `offset` are those of the grid in which points count."""

    def convert(field: LdtkRecord, name: str, kind: str, value: object) -> object:
        held = LdtkRecord({name: value}, field.source, field.data)
        if value is None:
            return None
        if kind.startswith(_TEXTS):
            return held.text(name)
        match kind:
            case "Int":
                return held.whole(name, None, -_EXACT_INTEGERS, _EXACT_INTEGERS)
            case "Float":
                return held.number(name, None, -sys.float_info.max, sys.float_info.max)
            case "Bool":
                return held.flag(name)
            case "Color":
                return held.color(name)
            case "FilePath":
                written = held.text(name).replace("\\", "/")
                return Path(os.path.normpath(definitions.folder / written)) if written else None
            case "Point":
                column, row = held.child(name).whole("cx"), held.child(name).whole("cy")
                return (column + 0.5) * side + offset[0], (row + 0.5) * side + offset[1]
            case "Tile":
                return tile_picture(held.child(name), definitions)
            case "EntityRef":
                return _link(held.child(name), level, definitions)
        raise field.refusal(f"the field `{name}` has the unknown type {shown(kind)}", "unsupported")

    properties: dict[str, object] = {}
    for field in owner.children("fieldInstances"):
        name, kind = field.text("__identifier"), field.text("__type")
        if kind.startswith("Array<") and kind.endswith(">"):
            properties[name] = tuple(
                convert(field, name, kind[6:-1], each) for each in field.items("__value")
            )
        else:
            properties[name] = convert(field, name, kind, field.data.get("__value"))
    return properties


def _link(reference: LdtkRecord, level: LdtkRecord, definitions: Definitions) -> ObjectLink:
    own = level.text("iid", "")
    there = reference.text("levelIid", own)
    return ObjectLink(
        reference.text("entityIid"), "" if there == own else definitions.level_names.get(there, there)
    )


def tile_picture(rectangle: LdtkRecord, definitions: Definitions) -> Picture | None:
    """None for a tileset without an image file, such as the editor's own icons."""
    tileset = definitions.find("tilesets", rectangle, "tilesetUid")
    if "relPath" not in tileset:
        return None
    if "srcRect" in rectangle:  # before LDtk 1.0
        x, y, width, height = map(round, rectangle.numbers("srcRect", 4))
        area = x, y, max(1, width), max(1, height)
    else:
        area = (
            rectangle.whole("x"),
            rectangle.whole("y"),
            rectangle.whole("w", low=1),
            rectangle.whole("h", low=1),
        )
    return part_of(definitions.image(tileset, "relPath"), area, rectangle)
