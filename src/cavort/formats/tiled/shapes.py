"""An object as its file states it, before tiles and layers have their say."""

from __future__ import annotations

from cavort.assets.level import LevelObject, TextStyle
from cavort.base.diagnostics import Span
from cavort.formats.tiled.properties import read_properties
from cavort.formats.tiled.records import TiledRecord

_PLAIN = LevelObject("", "", "", "rectangle", 0.0, 0.0, 0.0, 0.0, Span(""))
_ACROSS = {"left": 0.0, "justify": 0.0, "center": 0.5, "right": 1.0}
_DOWN = {"top": 0.0, "center": 0.5, "bottom": 1.0}


def read_shape(fields: TiledRecord, template: LevelObject | None = None) -> LevelObject:
    """`x` and `y` are still Tiled's anchor, and `cell` is the template's."""
    base = template or _PLAIN
    shape, points, text = base.shape, base.points, base.text
    for name in ("ellipse", "capsule", "point"):
        if fields.flag(name):
            shape, points = name, ()
    for name in ("polygon", "polyline"):
        if name in fields:
            shape, points = name, tuple((p.number("x"), p.number("y")) for p in fields.children(name))
    if "text" in fields:
        shape, text = "text", fields.child("text").text("text")
    number = fields.whole("id", 0, 0)
    return LevelObject(
        id=str(number) if number else "",
        name=fields.text("name") or base.name,
        kind=fields.kind() or base.kind,
        shape=shape,
        x=fields.number("x", 0),
        y=fields.number("y", 0),
        width=fields.number("width", 0) or base.width,
        height=fields.number("height", 0) or base.height,
        span=fields.span,
        rotation=fields.number("rotation", base.rotation),
        points=points,
        cell=base.cell,
        visible=fields.flag("visible", base.visible),
        properties={**base.properties, **read_properties(fields)},
        text=text,
        text_style=_text_style(fields.child("text")) if "text" in fields else base.text_style,
        opacity=read_opacity(fields, base.opacity),
    )


def _text_style(text: TiledRecord) -> TextStyle:
    plain = TextStyle()
    return TextStyle(
        color=text.color("color") or plain.color,
        size=text.whole("pixelsize", plain.size),
        wrap=text.flag("wrap"),
        align=(_ACROSS[text.choice("halign", _ACROSS, "left")], _DOWN[text.choice("valign", _DOWN, "top")]),
    )


def read_opacity(fields: TiledRecord, default: float = 1.0) -> float:
    return min(1.0, max(0.0, fields.number("opacity", default)))
