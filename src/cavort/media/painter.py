"""Draws the world's list of things onto a canvas."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import floor
from pathlib import Path

import pygame

from cavort.machine.findings import CavortError
from cavort.media import font
from cavort.media.images import Images
from cavort.media.levels import LevelPainter
from cavort.world.animation import Frame, Picture
from cavort.world.camera import Camera
from cavort.world.level import Color, LevelObject, ObjectLayer
from cavort.world.library import Assets, Stage
from cavort.world.picture import Backdrop, Item, Sprite

Canvas = pygame.Surface

_EMPTY = (24, 20, 37)
_CAPTION = (192, 203, 220)
_MARGIN = 4
# Far outside any view, and inside what SDL's coordinates hold.
_FARTHEST = 1e8


class Painter:
    def __init__(self, assets: Assets) -> None:
        self._canvas = pygame.Surface(assets.view, depth=32)
        self._rate = assets.ticks_per_second
        self._images = Images()
        self._level = lru_cache(maxsize=4)(self._prepare_level)
        self._image = lru_cache(maxsize=4096)(self._prepare_image)
        # What to call the key or button that an input is bound to.
        self.binding_label: Callable[[str], str] = str
        self._left = self._top = 0
        self._orders: dict[str, Callable[..., None]] = {
            "text": self._text,
            "box": self._box,
            "circle": self._circle,
            "line": self._line,
            "sprite": self._sprite,
        }

    def paint(self, items: Sequence[Item], tick: int) -> Canvas:
        self._canvas.fill(_EMPTY)
        camera: Camera | None = None
        for item in items:
            if item.camera is not camera:
                camera = item.camera
                self._left, self._top = _pixel(camera.left), _pixel(camera.top)
            if isinstance(item, Sprite):
                self._sprite(item.frame, item.x, item.y, item.flipped)
            elif isinstance(item, Backdrop):
                self._backdrop(item, tick)
            else:
                self._orders[item.order.name](*item.order.values)
        return self._canvas

    def caption(self, left: str, right: str) -> None:
        """Small text in the two upper corners."""
        self._canvas.blit(font.render(left, _CAPTION, outline=_EMPTY), (_MARGIN, 0))
        picture = font.render(right, _CAPTION, outline=_EMPTY)
        self._canvas.blit(picture, (self._canvas.width - picture.width - _MARGIN, 0))

    def _at(self, x: float, y: float) -> tuple[int, int]:
        return _pixel(x) - self._left, _pixel(y) - self._top

    def _prepare_level(self, stage: Stage) -> tuple[LevelPainter, int]:
        """A painter for the level, and how many of its layers lie behind the actors."""
        ids = {each.id for each in stage.placements}

        def is_actor(item: LevelObject) -> bool:
            return item.id in ids

        layers = stage.level.layers
        cast = [
            n
            for n, each in enumerate(layers)
            if isinstance(each, ObjectLayer) and any(map(is_actor, each.objects))
        ]
        return LevelPainter(stage.level, self._images, skip=is_actor), cast[-1] + 1 if cast else len(layers)

    def _backdrop(self, item: Backdrop, tick: int) -> None:
        painter, behind = self._level(item.stage)
        level = item.stage.level
        if level.background and not item.front:
            self._canvas.fill(level.background[:3])
        for layer in level.layers[behind:] if item.front else level.layers[:behind]:
            painter.draw_layer(self._canvas, layer, self._left, self._top, tick * 1000 // self._rate)

    def _prepare_image(self, picture: Picture, flipped: bool, size: int) -> pygame.Surface:
        return pygame.transform.scale_by(
            pygame.transform.flip(self._images.surface(picture), flipped, False), size
        )

    def _sprite(self, frame: Frame, x: float, y: float, flipped: bool, size: int = 1) -> None:
        across, down = frame.origin
        if flipped:
            across = frame.picture.area[2] - across
        left, top = self._at(x, y)
        self._canvas.blit(
            self._image(frame.picture, flipped, size), (left - across * size, top - down * size)
        )

    def _text(
        self, text: str, x: float, y: float, color: Color, align: float, size: int, edge: Color | None
    ) -> None:
        left, top = self._at(x, y)
        rim = size if edge else 0
        for line in text.split("\n"):
            picture = font.render(line, color, size, edge)
            self._canvas.blit(picture, (left - int((picture.width - 2 * rim) * align) - rim, top - rim))
            top += font.LINE_HEIGHT * size

    def _blend(
        self, color: Color, area: pygame.Rect, draw: Callable[[Canvas, pygame.Vector2], object]
    ) -> None:
        """pygame's shapes replace pixels, so a translucent one is drawn aside and laid over."""
        area = area.clip(self._canvas.get_rect())
        if color[3] == 255:
            draw(self._canvas, pygame.Vector2())
        elif area:
            film = pygame.Surface(area.size, pygame.SRCALPHA)
            draw(film, -pygame.Vector2(area.topleft))
            self._canvas.blit(film, area)

    def _box(self, x: float, y: float, width: float, height: float, color: Color) -> None:
        area = pygame.Rect(self._at(x, y), (max(_pixel(width), 0), max(_pixel(height), 0)))
        area = area.clip(self._canvas.get_rect())
        self._blend(color, area, lambda target, shift: target.fill(color, area.move(shift)))

    def _circle(self, x: float, y: float, radius: float, color: Color) -> None:
        centre, reach = self._at(x, y), min(_pixel(radius), 4 * sum(self._canvas.size))
        area = pygame.Rect(centre, (0, 0)).inflate(2 * reach + 2, 2 * reach + 2)
        self._blend(
            color, area, lambda target, shift: pygame.draw.circle(target, color, centre + shift, reach)
        )

    def _line(self, x1: float, y1: float, x2: float, y2: float, color: Color) -> None:
        whole = self._canvas.get_rect()
        if ends := whole.clipline(self._at(x1, y1), self._at(x2, y2)):
            start, end = ends
            self._blend(color, whole, lambda target, _: pygame.draw.line(target, color, start, end))


def _pixel(position: float) -> int:
    """Halves always round up, so that two things a whole distance apart never jitter against each other."""
    return floor(position + 0.5) if -_FARTHEST < position < _FARTHEST else int(_FARTHEST)


def save_picture(canvas: Canvas, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            pygame.image.save(canvas, file, "png")
    except OSError as error:
        raise CavortError(f"{path}: the picture cannot be written: {error.strerror}") from None
