"""The definitions of the LDtk project, with every setting that the editor expects."""

from math import isqrt
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from artwork.adventure.world.areas import AREAS
from artwork.adventure.world.atlas import Atlas
from artwork.adventure.world.room import GROUND, Kind
from artwork.adventure.world.rules import Rule

Json = dict[str, Any]

ENUMS = {
    "Area": list(AREAS),
    "Item": ["coin", "tea", "oil", "whetstone", "vessel", "feather", "dash"],
    "Glow": ["blue", "green", "pink"],
}
GROUND_COLOURS = ["#8B87A6", "#C58A58", "#7FC648", "#E43B44"]


def iid(*names: object) -> str:
    """Saved games know an entity by its iid, so the same names always give the same one."""
    return str(uuid5(NAMESPACE_OID, "/".join(map(str, ("emberwick", *names)))))


class Uids(dict[object, int]):
    """Numbers whatever it is asked for."""

    def __missing__(self, key: object) -> int:
        self[key] = len(self) + 1
        return self[key]


def _all(value: object, keys: str) -> Json:
    return dict.fromkeys(keys.split(), value)


def enum(uids: Uids, name: str) -> Json:
    return {
        "identifier": name,
        "uid": uids["enum", name],
        "values": [{"id": each, "tileRect": None, "color": 0xFFB557} for each in ENUMS[name]],
        "tags": [],
        **_all(None, "iconTilesetUid externalRelPath externalFileChecksum"),
    }


def field_type(kind: str) -> str:
    return f"LocalEnum.{kind}" if kind in ENUMS else kind


def field(uids: Uids, owner: str, name: str, kind: str) -> Json:
    link = kind == "EntityRef"
    shown = {"EntityRef": "RefLinkBetweenCenters", "Color": "Hidden"}.get(kind, "NameAndValue")
    return {
        "identifier": name,
        "__type": field_type(kind),
        "uid": uids["field", owner, name],
        "type": f"F_Enum({uids['enum', kind]})" if kind in ENUMS else f"F_{kind}",
        "canBeNull": kind in ("String", "EntityRef"),
        "editorDisplayMode": shown,
        "editorDisplayScale": 1,
        "editorDisplayPos": "Above",
        "editorLinkStyle": "CurvedArrow",
        "defaultOverride": {"id": "V_Int", "params": [0xFFB557]} if kind == "Color" else None,
        "allowedRefs": "OnlySpecificEntity" if link else "Any",
        "allowedRefsEntityUid": uids["entity", "Gate"] if link else None,
        "allowedRefTags": [],
        **_all(True, "editorShowInWorld editorCutLongValues allowOutOfLevelRef"),
        **_all(False, "isArray editorAlwaysShow useForSmartColor exportToToc searchable"),
        **_all(False, "symmetricalRef autoChainRef"),
        **_all(None, "doc arrayMinLength arrayMaxLength editorDisplayColor editorTextSuffix"),
        **_all(None, "editorTextPrefix min max regex acceptFileTypes textLanguageMode tilesetUid"),
    }


def entity(uids: Uids, kind: Kind) -> Json:
    return {
        "identifier": kind.name,
        "uid": uids["entity", kind.name],
        "doc": kind.doc,
        "width": kind.size[0],
        "height": kind.size[1],
        "color": kind.colour,
        "renderMode": "Rectangle",
        "tileRenderMode": "FitInside",
        "fillOpacity": 0.4,
        "showName": True,
        "maxCount": int(kind.name == "Hero"),
        "limitScope": "PerWorld",
        "limitBehavior": "MoveLastOne",
        "pivotX": 0.5,
        "fieldDefs": [field(uids, kind.name, *each) for each in kind.fields.items()],
        **_all(kind.resizable, "resizableX resizableY"),
        **_all(1, "pivotY tileOpacity lineOpacity"),
        **_all([], "tags nineSliceBorders"),
        **_all(False, "exportToToc allowOutOfBounds keepAspectRatio hollow"),
        **_all(None, "minWidth maxWidth minHeight maxHeight tilesetId tileRect uiTileRect"),
    }


def tileset(uids: Uids, atlas: Atlas) -> Json:
    return {
        "__cWid": atlas.columns,
        "__cHei": atlas.rows,
        "identifier": atlas.name,
        "uid": uids[atlas],
        "relPath": atlas.path,
        "pxWid": atlas.columns * atlas.side,
        "pxHei": atlas.rows * atlas.side,
        "tileGridSize": atlas.side,
        **_all(0, "spacing padding"),
        **_all([], "tags enumTags customData savedSelections"),
        **_all(None, "embedAtlas tagsSourceEnumUid cachedPixelData"),
    }


def _rule(uids: Uids, rule: Rule, tile: int) -> Json:
    return {
        "uid": uids[rule],
        "size": isqrt(len(rule.pattern())),
        "tileRectsIds": [[tile]],
        "pattern": rule.pattern(),
        "xModulo": rule.every[0],
        "yModulo": rule.every[1],
        "xOffset": rule.offset[0],
        "yOffset": rule.offset[1],
        "outOfBoundsValue": rule.outside,
        "checker": "None",
        "tileMode": "Single",
        "perlinScale": 0.2,
        "perlinOctaves": 2,
        **_all(1, "alpha chance"),
        **_all(True, "active breakOnMatch"),
        **_all(False, "flipX flipY invalidated perlinActive"),
        **_all(0, "tileXOffset tileYOffset tileRandomXMin tileRandomXMax tileRandomYMin tileRandomYMax"),
        **_all(0, "pivotX pivotY perlinSeed"),
    }


def rule_group(uids: Uids, area: str, name: str, tiles: dict[Rule, int]) -> Json:
    """The group applies in the rooms whose field `area` is this area."""
    return {
        "uid": uids["group", area, name],
        "name": f"{area}: {name}",
        "active": True,
        "rules": [_rule(uids, *each) for each in tiles.items()],
        "requiredBiomeValues": [area],
        "biomeRequirementMode": 0,
        **_all(False, "isOptional usesWizard"),
        **_all(None, "color icon"),
    }


def layer(uids: Uids, name: str, kind: str, doc: str, atlas: Atlas | None = None, lag: float = 0) -> Json:
    return {
        "identifier": name,
        "uid": uids["layer", name],
        "doc": doc,
        "gridSize": atlas.side if atlas else 16,
        "tilesetDefUid": uids[atlas] if atlas else None,
        **_all(kind, "__type type"),
        **_all(lag, "parallaxFactorX parallaxFactorY"),
        **_all(1, "displayOpacity inactiveOpacity"),
        **_all(0, "guideGridWid guideGridHei pxOffsetX pxOffsetY tilePivotX tilePivotY"),
        **_all(True, "hideFieldsWhenInactive renderInWorldView"),
        "canSelectWhenInactive": not lag,
        **_all(False, "hideInList parallaxScaling useAsyncRender"),
        **_all([], "requiredTags excludedTags uiFilterTags intGridValues intGridValuesGroups autoRuleGroups"),
        **_all(None, "uiColor autoTilesKilledByOtherLayerUid autoSourceLayerDefUid biomeFieldUid"),
    }


def ground_layer(uids: Uids, atlas: Atlas, groups: list[Json]) -> Json:
    values = [
        {"value": value, "identifier": name, "color": colour, "tile": None, "groupUid": 0}
        for value, (name, colour) in enumerate(zip(GROUND.values(), GROUND_COLOURS, strict=True), 1)
    ]
    return layer(uids, "Ground", "IntGrid", "What collides. The room's `area` picks its look.", atlas) | {
        "intGridValues": values,
        "autoRuleGroups": groups,
        "biomeFieldUid": uids["field", "level", "area"],
    }


def settings() -> Json:
    return {
        "__header__": {"fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": "1.5.3"},
        "iid": iid("project"),
        "dummyWorldIid": iid("world"),
        "jsonVersion": "1.5.3",
        "appBuildId": 473702,
        # Fields and items are spelt as the game's machines spell them.
        "identifierStyle": "Free",
        "worldLayout": "GridVania",
        "defaultPivotX": 0.5,
        "defaultPivotY": 1,
        "imageExportMode": "None",
        "backupLimit": 10,
        "levelNamePattern": "Room_%idx",
        **_all(384, "worldGridWidth defaultLevelWidth"),
        **_all(224, "worldGridHeight defaultLevelHeight"),
        **_all(16, "defaultGridSize defaultEntityWidth defaultEntityHeight"),
        **_all("#141636", "bgColor defaultLevelBgColor"),
        "exportLevelBg": True,
        **_all(False, "minifyJson externalLevels exportTiled simplifiedExport backupOnSave"),
        **_all(None, "pngFilePattern backupRelPath tutorialDesc"),
        **_all([], "toc customCommands flags worlds"),
    }
