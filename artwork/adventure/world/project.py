"""Write the rooms as one LDtk project, with its tilesets."""

import json
from collections.abc import Iterator
from pathlib import Path

from artwork.adventure.world import definitions, ground
from artwork.adventure.world.areas import AREAS
from artwork.adventure.world.atlas import Atlas
from artwork.adventure.world.definitions import ENUMS, Json, Uids, field_type, iid
from artwork.adventure.world.room import FALSE_WALL, KINDS, SOLID, Entity, Room, Value
from artwork.adventure.world.rules import Rule, matched
from artwork.adventure.world.scene import BACKDROP_TILE, BACKDROPS, SCENERY, Scene
from artwork.pixels import Picture, Point
from artwork.terrain import AROUND, TILE


class Project:
    def __init__(self, scenes: list[Scene]) -> None:
        self.scenes, self.uids = scenes, Uids()
        self.ground = Atlas("Ground", TILE, 24)
        self.scenery = {area: Atlas(area, TILE, 32) for area in AREAS}
        self.distance = {area: Atlas(f"{area}_backdrops", BACKDROP_TILE, 8) for area in AREAS}
        self.rules: dict[str, dict[Rule, int]] = {area: {} for area in AREAS}
        groups = []
        for area in AREAS.values():
            for name, rules in ground.rules(area.name).items():
                tiles = {rule: self.ground.tiles(rule.tile, area)[0, 0] for rule in rules}
                self.rules[area.name] |= tiles
                groups += [definitions.rule_group(self.uids, area.name, name, tiles)] if tiles else []
        uids, village, sea = self.uids, self.scenery["Village"], self.distance["Village"]
        layers = [
            definitions.layer(uids, "False_walls", "Tiles", "Hides a passage, and the hero.", self.ground),
            definitions.layer(uids, "Front", "Tiles", "Drawn over the actors.", village),
            definitions.layer(uids, "Entities", "Entities", "Each starts the machine of its name."),
            definitions.ground_layer(uids, self.ground, groups),
            *(definitions.layer(uids, name, "Tiles", doc, village) for name, doc in SCENERY.items()),
            *(
                definitions.layer(uids, name, "Tiles", "A backdrop with parallax.", sea, lag)
                for name, lag in BACKDROPS.items()
            ),
        ]
        self.layers = {each["identifier"]: each for each in layers}

    def write(self, path: Path) -> None:
        uids, levels = self.uids, [self._level(scene) for scene in self.scenes]
        atlases = [
            each for each in (self.ground, *self.scenery.values(), *self.distance.values()) if each in uids
        ]
        defs = {
            "layers": list(self.layers.values()),
            "entities": [definitions.entity(uids, kind) for kind in KINDS.values()],
            "tilesets": [definitions.tileset(uids, atlas) for atlas in atlases],
            "enums": [definitions.enum(uids, name) for name in ENUMS],
            "externalEnums": [],
            "levelFields": [definitions.field(uids, "level", "area", "Area")],
        }
        for atlas in atlases:
            (path.parent / atlas.path).parent.mkdir(parents=True, exist_ok=True)
            atlas.image().save(path.parent / atlas.path, optimize=True)
        project = definitions.settings() | {"nextUid": len(uids) + 1, "defs": defs, "levels": levels}
        text = json.dumps(project, separators=(",", ":"))
        # A line for each definition, layer and entity, so that an error's line number says something.
        for start in ('{"identifier":', '{"__identifier":', '{"uid":'):
            text = text.replace(start, "\n" + start)
        path.write_text(text + "\n", encoding="utf-8", newline="\n")

    def _level(self, scene: Scene) -> Json:
        room = scene.room
        x, y, width, height = room.box
        sides = ((other.room, _side(room, other.room)) for other in self.scenes if other is not scene)
        return {
            "identifier": room.name,
            "iid": iid(room.name),
            "uid": self.uids["level", room.name],
            "worldX": x,
            "worldY": y,
            "worldDepth": room.depth,
            "pxWid": width,
            "pxHei": height,
            **dict.fromkeys(("__bgColor", "bgColor", "__smartColor"), f"#{AREAS[room.area].haze.upper()}"),
            "useAutoIdentifier": False,
            **dict.fromkeys(("bgRelPath", "bgPos", "__bgPos", "externalRelPath")),
            "bgPivotX": 0.5,
            "bgPivotY": 0.5,
            "fieldInstances": [self._field("level", "area", "Area", room.area)],
            "layerInstances": [self._layer(scene, name) for name in self.layers],
            "__neighbours": [{"levelIid": iid(other.name), "dir": side} for other, side in sides if side],
        }

    def _layer(self, scene: Scene, name: str) -> Json:
        room, definition = scene.room, self.layers[name]
        side, (_, _, width, height) = definition["gridSize"], room.box
        atlas: Atlas | None = self.ground
        content: Json
        if name == "Entities":
            atlas, content = None, {"entityInstances": [self._entity(room, each) for each in room.entities()]}
        elif name == "Ground":
            content = self._ground(room)
        elif name == "False_walls":
            content = {"gridTiles": list(self._false_walls(room))}
        elif name in BACKDROPS:
            atlas = self.distance[room.area if scene.backdrops else "Village"]
            content = self._backdrop(room, atlas, scene.backdrops.get(name))
        else:
            atlas, content = self.scenery[room.area], {"gridTiles": list(self._scenery(scene, name))}
        tileset = self.uids[atlas] if atlas else None
        return {
            "__identifier": name,
            "__type": definition["type"],
            "__cWid": -(-width // side),
            "__cHei": -(-height // side),
            "__gridSize": side,
            "__opacity": 1,
            "__tilesetDefUid": tileset,
            "__tilesetRelPath": atlas.path if atlas else None,
            "overrideTilesetUid": None if tileset == definition["tilesetDefUid"] else tileset,
            "iid": iid(room.name, name),
            "levelId": self.uids["level", room.name],
            "layerDefUid": definition["uid"],
            "visible": True,
            **dict.fromkeys(("__pxTotalOffsetX", "__pxTotalOffsetY", "pxOffsetX", "pxOffsetY", "seed"), 0),
            **{key: [] for key in ("optionalRules", "intGridCsv", "autoLayerTiles", "gridTiles")},
            "entityInstances": [],
        } | content

    def _ground(self, room: Room) -> Json:
        values, tiles = room.values(), self.rules[room.area]
        return {
            "intGridCsv": [value for row in values for value in row],
            "autoLayerTiles": [
                _tile(room, self.ground, cell, tiles[rule], self.uids[rule])
                for cell, rule in matched(list(tiles), values).items()
            ],
        }

    def _false_walls(self, room: Room) -> Iterator[Json]:
        """The ground as it would look if they were solid, in them and around them."""
        hidden, tiles = room.spots(FALSE_WALL), self.rules[room.area]
        around = {(x + dx, y + dy) for x, y in hidden for dx, dy in [(0, 0), *AROUND]}
        values = room.values(false_wall=SOLID)
        for (x, y), rule in matched(list(tiles), values).items() if hidden else ():
            if (x, y) in around and values[y][x] == SOLID:
                yield _tile(room, self.ground, (x, y), tiles[rule])

    def _scenery(self, scene: Scene, name: str) -> Iterator[Json]:
        """Tiles that the ground hides wholly are left out."""
        room, atlas = scene.room, self.scenery[scene.room.area]
        (columns, rows), values = room.size, room.values()

        def shows(x: int, y: int) -> bool:
            near = (values[y + dy][x + dx] for dx, dy in [(0, 0), *AROUND[::2]] if inside(x + dx, y + dy))
            return name == "Front" or any(value != SOLID for value in near)

        def inside(x: int, y: int) -> bool:
            return 0 <= x < columns and 0 <= y < rows

        for picture, left, top in scene.stamps[name]:
            for (x, y), tile in atlas.tiles(picture, AREAS[room.area]).items():
                if inside(left + x, top + y) and shows(left + x, top + y):
                    yield _tile(room, atlas, (left + x, top + y), tile)

    def _backdrop(self, room: Room, atlas: Atlas, picture: Picture | None) -> Json:
        if picture is None:
            return {}
        (_, _, width, height), repeat = room.box, picture.shape[1] // BACKDROP_TILE
        tiles = [
            _tile(room, atlas, (column, y), tile)
            for (x, y), tile in atlas.tiles(picture, AREAS[room.area]).items()
            for column in range(x, width // BACKDROP_TILE, repeat)
        ]
        offset = (height - len(picture)) // 2
        return {"gridTiles": tiles, "pxOffsetY": offset, "__pxTotalOffsetY": offset}

    def _entity(self, room: Room, entity: Entity) -> Json:
        kind, x, y = entity.kind, entity.column * TILE + TILE // 2, (entity.row + 1) * TILE
        return {
            "__identifier": kind.name,
            "__grid": [entity.column, entity.row],
            "__pivot": [0.5, 1],
            "__tags": [],
            "__tile": None,
            "__smartColor": kind.colour,
            "iid": iid(room.name, kind.name, entity.number),
            "width": entity.size[0],
            "height": entity.size[1],
            "defUid": self.uids["entity", kind.name],
            "px": [x, y],
            "__worldX": room.box[0] + x,
            "__worldY": room.box[1] + y,
            "fieldInstances": [
                self._field(kind.name, name, each, entity.fields[name]) for name, each in kind.fields.items()
            ],
        }

    def _field(self, owner: str, name: str, kind: str, value: Value) -> Json:
        """A reference is given as the name of a room, and points at that room's gate."""
        shown: object = value
        stored: tuple[str, object] = "V_Bool" if kind == "Bool" else "V_String", value
        if kind == "Color":
            stored = "V_Int", int(str(value)[1:], 16)
        elif kind == "EntityRef":
            stored = "V_String", iid(value, "Gate", 0)
            shown = {
                "entityIid": stored[1],
                "layerIid": iid(value, "Entities"),
                "levelIid": iid(value),
                "worldIid": iid("world"),
            }
        return {
            "__identifier": name,
            "__type": field_type(kind),
            "__value": shown,
            "__tile": None,
            "defUid": self.uids["field", owner, name],
            "realEditorValues": [{"id": stored[0], "params": [stored[1]]}],
        }


def _tile(room: Room, atlas: Atlas, cell: Point, tile: int, *rule: int) -> Json:
    (x, y), side = cell, atlas.side
    return {
        "px": [x * side, y * side],
        "src": [tile % atlas.columns * side, tile // atlas.columns * side],
        "f": 0,
        "t": tile,
        "d": [*rule, y * (room.box[2] // side) + x],
        "a": 1,
    }


def _side(room: Room, other: Room) -> str:
    """Where the other room lies, in LDtk's letters, or nothing if the two do not touch."""
    (x, y, width, height), (left, top, across, down) = room.box, other.box
    if left > x + width or left + across < x or top > y + height or top + down < y:
        return ""
    north_south = "n" if top + down == y else "s" if top == y + height else ""
    side = north_south + ("w" if left + across == x else "e" if left == x + width else "")
    if other.depth == room.depth:
        return side or "o"
    return "" if side else ">" if other.depth > room.depth else "<"
