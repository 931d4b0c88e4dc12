"""A level with its objects outlined, its layers listed and its collision on request."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from cavort.assets.level import Level, LevelObject, ObjectLayer, Point
from cavort.assets.transforms import object_transform
from cavort.devtools.viewer.pan_zoom import ACCENT, BAR, DIM, INK, PANEL, SIZE, PanZoom, draw_checkerboard
from cavort.kits.collision.shapes import own_points
from cavort.platform.backend import Color, Surface, graphics
from cavort.platform.rect import Rect, area_of
from cavort.platform.render2d import font
from cavort.platform.render2d.images import Images
from cavort.platform.render2d.levels import LevelPainter
from cavort.platform.text.font_chain import BUILT_IN, FontChain

# Given the left, top, right and bottom of the view: each kind of ground there, and a line around it.
Collision = Callable[[tuple[float, float, float, float]], Iterable[tuple[str, Sequence[Point]]]]

_GROUND = {
    "solid": (255, 79, 109),
    "one_way": (92, 225, 255),
    "ladder": (125, 255, 122),
    "hazard": (255, 140, 245),
}
_DIGITS = tuple("1234567890")
_ROW = font.LINE_HEIGHT


class LevelPage:
    hints = "1-0, click: layers    L: list    O: objects    F1: collision"

    def __init__(self, level: Level, collision: Collision, chain: FontChain = BUILT_IN) -> None:
        self.pan_zoom = PanZoom(level.width, level.height)
        self._level, self._collision = level, collision
        self._painter = LevelPainter(level, Images(), chain=chain)
        self._layers = [replace(each, visible=True, parallax=(1.0, 1.0)) for each in level.layers]
        self._shown = [each.visible for each in level.layers]
        self._outlines = [
            [(each, _outline(each, level)) for each in layer.objects if each.id]
            if isinstance(layer, ObjectLayer)
            else []
            for layer in level.layers
        ]
        self._switches = {"l": True, "o": True, "f1": False}
        self._labels = [
            f"{(number + 1) % 10 if number < len(_DIGITS) else '-'}  {each.name[:24] or '(no name)'}"
            for number, each in enumerate(level.layers)
        ]
        width = max((font.measure(each)[0] for each in self._labels), default=0) + 12
        rows = (SIZE[1] - 2 * BAR) // _ROW
        self._entries = [
            Rect(number // rows * width, BAR + number % rows * _ROW, width, _ROW)
            for number in range(len(self._labels))
        ]

    def press(self, key: str) -> None:
        if key in self._switches:
            self._switches[key] ^= True
        elif key in _DIGITS[: len(self._shown)]:
            self._shown[_DIGITS.index(key)] ^= True

    def click(self, point: Point) -> None:
        for number, entry in enumerate(self._entries):
            self._shown[number] ^= self._switches["l"] and entry.contains(point)

    def draw(self, canvas: Surface, milliseconds: int) -> None:
        area = self.pan_zoom.area
        scene = graphics.create(area.size, opaque=True)
        graphics.fill(scene, (35, 38, 54))
        bounds = Rect(-area.x, -area.y, self._level.width, self._level.height)
        if self._level.background:
            graphics.fill(scene, self._level.background, bounds.clip(area_of(scene)))
        else:
            draw_checkerboard(scene, bounds, math.ceil(16 / self.pan_zoom.zoom))
        for layer, shown in zip(self._layers, self._shown, strict=True):
            if shown:
                self._painter.draw_layer(scene, layer, area.x, area.y, milliseconds)
        self.pan_zoom.project(scene, canvas)
        if self._switches["o"]:
            self._draw_objects(canvas)
        if self._switches["f1"]:
            self._draw_collision(canvas, area)
        if self._switches["l"]:
            for label, entry, shown in zip(self._labels, self._entries, self._shown, strict=True):
                graphics.fill(canvas, PANEL, entry)
                graphics.blit(
                    canvas, font.render(label, INK if shown else (86, 90, 112)), (entry.x + 6, entry.y - 1)
                )

    def _draw_objects(self, canvas: Surface) -> None:
        names, taken = [], list[Rect]()
        for outlines, shown in zip(self._outlines, self._shown, strict=True):
            for each, outline in outlines if shown else ():
                name, points = (each.name or each.kind)[:40], [self.pan_zoom.on_screen(p) for p in outline]
                color = ACCENT if name and each.visible else DIM
                if len(points) == 1 and area_of(canvas).contains(points[0]):
                    graphics.circle(canvas, color, points[0], 3, filled=False)
                _trace(canvas, color, points)
                xs, ys = zip(*points, strict=True)
                if name and max(xs) >= 0 and max(ys) >= 0 and min(xs) < SIZE[0] and min(ys) < SIZE[1]:
                    label = font.render(name, color, outline=PANEL)
                    bottom = int(max(min(ys), BAR + label.height))
                    place = area_of(label).move(int(max(min(xs), 0)), bottom - label.height)
                    if not any(map(place.clip, taken)):  # zooming in makes room for the rest
                        taken.append(place)
                        names.append((label, place.corner))
        graphics.blit_all(canvas, names)

    def _draw_collision(self, canvas: Surface, area: Rect) -> None:
        graphics.fill(canvas, (144, 144, 144), blend="multiply")
        for kind, line in self._collision((area.x, area.y, area.right, area.bottom)):
            _trace(canvas, _GROUND[kind], [self.pan_zoom.on_screen(point) for point in line])
        for row, (kind, color) in enumerate(_GROUND.items()):
            graphics.blit(
                canvas, font.render(kind, color, outline=PANEL), (SIZE[0] - 56, BAR + 2 + row * _ROW)
            )


def _trace(canvas: Surface, color: Color, points: Sequence[Point]) -> None:
    for start, end in pairwise((float(x), float(y)) for x, y in points):
        graphics.line(canvas, color, start, end)


def _outline(item: LevelObject, level: Level) -> list[Point]:
    points = list(object_transform(item, level).apply(own_points(item, level)))
    if len(set(points)) == 1:
        return points[:1]
    return points if item.shape == "polyline" else [*points, points[0]]
