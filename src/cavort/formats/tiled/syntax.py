"""Opens a Tiled file. XML is rearranged into the shape of Tiled's JSON, so that one reader serves both."""

from __future__ import annotations

from pathlib import Path

from cavort.base.diagnostics import Span, load_error
from cavort.base.files import read_text
from cavort.formats.documents import MAX_DOCUMENT_BYTES, Element, JsonDocument, XmlDocument
from cavort.formats.records import Data, Source, shown
from cavort.formats.tiled.records import TiledRecord

_CELL_TABLES = frozenset({("data", "tile"), ("chunk", "tile")})
_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
# For each parent's tag: the children that JSON lists, and the key that it lists them under.
_LISTS = {
    "map": {"tileset": "tilesets", **dict.fromkeys(_LAYER_TYPES, "layers")},
    "group": dict.fromkeys(_LAYER_TYPES, "layers"),
    "tileset": {"tile": "tiles"},
    "objectgroup": {"object": "objects"},
    "data": {"chunk": "chunks"},
    "property": {"item": "<items>"},
    "item": {"item": "<items>"},
    "objecttypes": {"objecttype": "propertyTypes"},
    "objecttype": {"property": "members"},
}
# Files from before Tiled 1.0 do not say what they are.
_JSON_SIGNS = {
    "layers": "map",
    "object": "template",
    "tilewidth": "tileset",
    "maps": "world",
    "patterns": "world",
}


def open_file(path: Path, wanted: str) -> TiledRecord:
    """The top record of a `map`, a `tileset` and so on. The content decides the syntax, not the name."""
    text = read_text(path, MAX_DOCUMENT_BYTES)
    first = text.lstrip()[:1]
    if first == "<":
        xml = XmlDocument(path, text, _CELL_TABLES)
        records = _Records(xml)
        top, found = TiledRecord(records.convert(xml.root), Source(path, records.span_of)), xml.root.tag
    elif first == "{":
        document = JsonDocument(path, text)
        top = TiledRecord(document.value, Source(path, document.span_of))
        found = top.text("type") or next((kind for key, kind in _JSON_SIGNS.items() if key in top), "")
    elif first == "[" and wanted == "objecttypes":
        document = JsonDocument(path, text)
        top, found = TiledRecord({"propertyTypes": document.value}, Source(path, document.span_of)), wanted
    else:
        cause = "it is neither XML nor JSON" if first else "the file is empty"
        raise load_error(Span(str(path)), "syntax", f"this is not a Tiled {wanted}: {cause}")
    if found != wanted:
        raise top.refusal(f"this is not a Tiled {wanted}" + (f": it is a {shown(found)}" if found else ""))
    return top


class _Records:
    def __init__(self, document: XmlDocument) -> None:
        self._document = document
        self._elements: dict[int, Element] = {}

    def span_of(self, record: Data) -> Span:
        return self._document.span_of(self._elements.get(id(record), self._document.root))

    def convert(self, element: Element) -> Data:
        record: Data = element.attributes
        self._elements[id(record)] = element
        tag = element.tag
        if tag in _LAYER_TYPES:
            record["type"] = _LAYER_TYPES[tag]
        elif tag in ("property", "item"):
            if "value" not in record and not element.children:
                record["value"] = record.get("default", element.text)
        elif tag == "text":
            record["text"] = element.text
        elif tag == "image":
            record.update(image=record.get("source"), transparentcolor=record.get("trans"))
            if element.children and not record["image"]:
                record["embedded"] = True
        elif tag in ("data", "chunk"):
            record["data"] = [row.get("gid", "0") for row in element.rows] if element.rows else element.text
        lists: dict[str, list[Data]] = {}
        for child in element.children:
            if key := _LISTS.get(tag, {}).get(child.tag):
                lists.setdefault(key, []).append(self.convert(child))
            elif child.tag in ("properties", "animation"):
                entries = (each for each in child.children if each.tag in ("property", "frame"))
                lists.setdefault(child.tag, []).extend(map(self.convert, entries))
            else:
                self._add(record, child)
        record.update(lists)
        return record

    def _add(self, record: Data, child: Element) -> None:
        """Elements that are not named here serve only the editor, or belong to other tools."""
        if child.tag in ("image", "data"):
            record[f"<{child.tag}>"] = self.convert(child)
        elif child.tag in ("tileoffset", "objectgroup", "text", "object", "tileset"):
            record[child.tag] = self.convert(child)
        elif child.tag in ("ellipse", "capsule", "point"):
            record[child.tag] = True
        elif child.tag in ("polygon", "polyline"):
            pairs = (pair.partition(",") for pair in child.attributes.get("points", "").split())
            record[child.tag] = [{"x": x, "y": y} for x, _, y in pairs]
            self._elements.update((id(point), child) for point in record[child.tag])
