"""A level with its objects outlined, its layers listed and its collision on request."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

import pygame

from cavort.assets.level import Level, LevelObject, ObjectLayer, Point
from cavort.assets.transforms import object_transform
from cavort.devtools.viewer.pan_zoom import ACCENT, BAR, DIM, INK, PANEL, SIZE, PanZoom, chequer
from cavort.kits.collision.shapes import own_points
from cavort.platform.render2d import font
from cavort.platform.render2d.images import Images
from cavort.platform.render2d.levels import LevelPainter

# Given the left, top, right and bottom of the view: each kind of ground there, and a line around it.
Collision = Callable[[tuple[float, float, float, float]], Iterable[tuple[str, Sequence[Point]]]]

_GROUND = {"solid": "#ff4f6d", "one_way": "#5ce1ff", "ladder": "#7dff7a", "hazard": "#ff8cf5"}
_DIGITS = tuple("1234567890")
_ROW = font.LINE_HEIGHT


class LevelPage:
    hints = "1-0, click: layers    L: list    O: objects    F1: collision"

    def __init__(self, level: Level, collision: Collision) -> None:
        self.lens = PanZoom(level.width, level.height)
        self._level, self._collision = level, collision
        self._painter = LevelPainter(level, Images())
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
            pygame.Rect(number // rows * width, BAR + number % rows * _ROW, width, _ROW)
            for number in range(len(self._labels))
        ]

    def press(self, key: str) -> None:
        if key in self._switches:
            self._switches[key] ^= True
        elif key in _DIGITS[: len(self._shown)]:
            self._shown[_DIGITS.index(key)] ^= True

    def click(self, point: Point) -> None:
        for number, entry in enumerate(self._entries):
            self._shown[number] ^= self._switches["l"] and entry.collidepoint(point)

    def draw(self, canvas: pygame.Surface, milliseconds: int) -> None:
        area = self.lens.area
        scene = pygame.Surface(area.size, depth=32)
        scene.fill("#232636")
        bounds = pygame.Rect(-area.x, -area.y, self._level.width, self._level.height)
        if self._level.background:
            scene.fill(self._level.background, bounds.clip(scene.get_rect()))
        else:
            chequer(scene, bounds, math.ceil(16 / self.lens.zoom))
        for layer, shown in zip(self._layers, self._shown, strict=True):
            if shown:
                self._painter.draw_layer(scene, layer, area.x, area.y, milliseconds)
        self.lens.project(scene, canvas)
        if self._switches["o"]:
            self._draw_objects(canvas)
        if self._switches["f1"]:
            self._draw_collision(canvas, area)
        if self._switches["l"]:
            for label, entry, shown in zip(self._labels, self._entries, self._shown, strict=True):
                canvas.fill(PANEL, entry)
                canvas.blit(font.render(label, INK if shown else "#565a70"), (entry.x + 6, entry.y - 1))

    def _draw_objects(self, canvas: pygame.Surface) -> None:
        names, taken = [], list[pygame.Rect]()
        for outlines, shown in zip(self._outlines, self._shown, strict=True):
            for each, outline in outlines if shown else ():
                name, points = (each.name or each.kind)[:40], [self.lens.on_screen(p) for p in outline]
                color = ACCENT if name and each.visible else DIM
                if len(points) == 1 and canvas.get_rect().collidepoint(points[0]):
                    pygame.draw.circle(canvas, color, points[0], 3, 1)
                _trace(canvas, color, points)
                xs, ys = zip(*points, strict=True)
                if name and max(xs) >= 0 and max(ys) >= 0 and min(xs) < SIZE[0] and min(ys) < SIZE[1]:
                    label = font.render(name, color, outline=PANEL)
                    place = label.get_rect(bottomleft=(max(min(xs), 0), max(min(ys), BAR + label.height)))
                    if place.collidelist(taken) < 0:  # zooming in makes room for the rest
                        taken.append(place)
                        names.append((label, place))
        canvas.fblits(names)

    def _draw_collision(self, canvas: pygame.Surface, area: pygame.Rect) -> None:
        canvas.fill("#909090", special_flags=pygame.BLEND_RGB_MULT)
        for kind, line in self._collision((area.left, area.top, area.right, area.bottom)):
            _trace(canvas, _GROUND[kind], [self.lens.on_screen(point) for point in line])
        for row, (kind, color) in enumerate(_GROUND.items()):
            canvas.blit(font.render(kind, color, outline=PANEL), (SIZE[0] - 56, BAR + 2 + row * _ROW))


def _trace(canvas: pygame.Surface, color: str, points: Sequence[Point]) -> None:
    for start, end in pairwise(points):
        if seen := pygame.FRect(canvas.get_rect()).clipline(start, end):
            pygame.draw.line(canvas, color, *seen)


def _outline(item: LevelObject, level: Level) -> list[Point]:
    points = list(object_transform(item, level).apply(own_points(item, level)))
    if len(set(points)) == 1:
        return points[:1]
    return points if item.shape == "polyline" else [*points, points[0]]
