"""Entities, and the pictures that the editor shows for them."""

from __future__ import annotations

from cavort.assets.level import LevelObject
from cavort.assets.sprite_sheet import Picture
from cavort.formats.ldtk.definitions import Definitions, LevelGrid
from cavort.formats.ldtk.fields import read_fields, tile_picture
from cavort.formats.ldtk.limits import MAX_GRID_SIDE
from cavort.formats.ldtk.records import LdtkRecord

# Along one axis: where a piece starts in the picture and its length there, then the same in the entity.
Interval = tuple[int, int, float, float]

_MODES = ("FitInside", "Stretch", "Cover", "Repeat", "FullSizeCropped", "FullSizeUncropped", "NineSlice")


def read_entities(
    layer: LdtkRecord,
    level: LdtkRecord,
    side: int,
    offset: tuple[int, int],
    level_grid: LevelGrid,
    definitions: Definitions,
) -> tuple[LevelObject, ...]:
    """The entities, then the pieces of their pictures: tile objects without a class, with the entity's id."""
    entities: list[LevelObject] = []
    pieces: list[LevelObject] = []
    for number, entity in enumerate(layer.children("entityInstances")):
        definition = definitions.find("entities", entity, "defUid")
        width = entity.whole("width", definition.whole("width", side), low=0)
        height = entity.whole("height", definition.whole("height", side), low=0)
        pivot, (x, y) = entity.numbers("__pivot", 2, [0, 0]), entity.numbers("px", 2)
        if max(map(abs, pivot)) > MAX_GRID_SIDE:
            raise entity.refusal("`__pivot` lies far outside the entity")
        item = LevelObject(
            entity.text("iid", f"{layer.text('__identifier')}/{number}"),
            "",
            entity.text("__identifier"),
            "ellipse" if definition.text("renderMode", "") == "Ellipse" else "rectangle",
            x + offset[0] - pivot[0] * width,
            y + offset[1] - pivot[1] * height,
            float(width),
            float(height),
            entity.span,
            properties=read_fields(entity, level, side, offset, definitions),
        )
        entities.append(item)
        if "__tile" in entity and (picture := tile_picture(entity.child("__tile"), definitions)):
            across, down = _intervals(picture, (width, height), pivot, definition, definitions)
            opacity = definition.number("tileOpacity", 1, 0, 1)
            for from_y, high, top, tall in down:
                for from_x, long, left, wide in across:
                    area = picture.area[0] + from_x, picture.area[1] + from_y, long, high
                    box, cell = (
                        (item.x + left, item.y + top, wide, tall),
                        level_grid.key(Picture(picture.path, area)),
                    )
                    pieces.append(
                        LevelObject(item.id, "", "", "tile", *box, item.span, cell=cell, opacity=opacity)
                    )
    return (*entities, *pieces)


def _intervals(
    picture: Picture,
    size: tuple[int, int],
    pivot: list[float],
    definition: LdtkRecord,
    definitions: Definitions,
) -> tuple[list[Interval], list[Interval]]:
    mode, own = definition.choice("tileRenderMode", _MODES, "FitInside"), picture.area[2:]
    if not all(size):
        return [], []
    if mode in ("Repeat", "NineSlice"):
        borders = definition.numbers("nineSliceBorders", 4) if mode == "NineSlice" else [0, 0, 0, 0]
        up, right, down, left = (max(0, round(each)) for each in borders)
        middles = max(1, own[0] - left - right), max(1, own[1] - up - down)
        definitions.pieces.take((size[0] // middles[0] + 3) * (size[1] // middles[1] + 3), definition)
        return _repeated(own[0], size[0], left, right), _repeated(own[1], size[1], up, down)
    ratios = size[0] / own[0], size[1] / own[1]
    scales = {"Stretch": ratios, "FitInside": (min(ratios),) * 2, "Cover": (max(ratios),) * 2}.get(
        mode, (1, 1)
    )
    intervals: list[Interval] = []
    for length, room, scale, share in zip(own, size, scales, pivot, strict=True):
        kept = length if mode == "FullSizeUncropped" else max(1, min(length, round(room / scale)))
        start = round((length - kept) * min(1, max(0, share))) if mode in ("Cover", "FullSizeCropped") else 0
        drawn = room if mode in ("Cover", "Stretch") else kept * scale
        intervals.append((start, kept, (room - drawn) * share, drawn))
    return intervals[:1], intervals[1:]


def _repeated(length: int, room: int, before: int, after: int) -> list[Interval]:
    """The two borders once each, and what lies between them as often as it fits."""
    before = min(before, length - 1, room)
    after = min(after, length - 1 - before, room - before)
    middle, end = length - before - after, room - after
    parts = [(before, min(middle, end - at), at) for at in range(before, end, middle)]
    parts += [(0, before, 0), (length - after, after, end)]
    return [(start, long, at, long) for start, long, at in parts if long]
