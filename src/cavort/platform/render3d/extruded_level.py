"""2.5D: a level as blocks and planes. Its layers are painted as in 2D, and serve as their textures."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from cavort.assets.level import Layer, Level
from cavort.platform.backend import Surface, graphics
from cavort.platform.rect import Rect, area_of
from cavort.platform.render2d.images import Images
from cavort.platform.render2d.levels import LevelPainter
from cavort.platform.render2d.sprites import SpritePainter
from cavort.platform.render3d.blocks import Blocks
from cavort.platform.render3d.extruded_level_gl import MOST_FEET, ExtrudedLevelGL, FrameInputs, lip, margins
from cavort.platform.render3d.opengl import Offscreen
from cavort.platform.render3d.planes import Planes, planes_of, with_guessed_ground
from cavort.runtime.draw_commands import Filtered, Sprite

_CLEAR = (0, 0, 0, 0)
_FOOT = 0.3  # the radius of the shadow under a sprite, in widths of its cell
_WIDEST_FOOT = 24.0


class ExtrudedLevel:
    def __init__(self, canvas: Surface, images: Images, fall_back: Callable[[str, str], object]) -> None:
        self._canvas, self._images = canvas, images
        self._area, self._lip = margins(canvas.size), lip(canvas.size)
        self._wall, self._middle, self._face = (graphics.create(self._area.size) for _ in range(3))
        self._cast, self._rendered = graphics.create(canvas.size), graphics.create(canvas.size)
        self._sprites = SpritePainter(self._cast, images)
        self._offscreen = Offscreen(
            lambda context: ExtrudedLevelGL(context, canvas.size),
            lambda cause: fall_back("shown_in_2d", cause),
        )
        self._built = lru_cache(maxsize=4)(self._build)

    def shows(self, level: Level, behind: int) -> bool:
        """Whether the level has ground to make blocks of, and there is OpenGL to draw them."""
        return self._offscreen.ready() and self._built(level, behind) is not None

    def _build(self, level: Level, behind: int) -> tuple[Blocks, Planes] | None:
        blocks = Blocks(level, self._images)
        if not blocks.layers:
            blocks = Blocks(with_guessed_ground(level, behind, self._images), self._images)
        return (blocks, planes_of(level, behind, blocks, self._images)) if blocks.layers else None

    def draw_flat(
        self, painter: LevelPainter, layers: Sequence[Layer], left: int, top: int, milliseconds: int
    ) -> None:
        """Layers that lie before the blocks, or far behind them."""
        for layer in layers:
            lowered = self._lip if layer.parallax == (1.0, 1.0) else 0
            painter.draw_layer(self._canvas, layer, left, top - lowered, milliseconds)

    def draw_behind(
        self,
        painter: LevelPainter,
        level: Level,
        behind: int,
        corner: tuple[int, int],
        milliseconds: int,
        cast: Sequence[Sprite | Filtered],
    ) -> None:
        """What lies behind the `cast`, with its shadows. The actors' own plane is the same as in 2D."""
        built = self._built(level, behind)
        assert built
        blocks, planes = built
        left, top = corner[0], corner[1] - self._lip
        area = self._area.move(left, top)

        def painted(surface: Surface, layers: Sequence[Layer]) -> Surface:
            graphics.fill(surface, _CLEAR)
            for layer in layers:
                painter.draw_layer(surface, layer, area.x, area.y, milliseconds)
            return surface

        edges = np.vstack([blocks.chunk(*each) for each in blocks.around(*area)])
        edges[:, :4] -= (left, top, left, top)
        inputs = FrameInputs(
            Rect(-left, -top, level.width, level.height),
            edges,
            painted(self._wall, planes.wall) if planes.wall else None,
            painted(self._middle, planes.middle) if planes.middle else None,
            painted(self._face, planes.face),
            self._silhouettes(cast),
            self._feet(cast, left, top),
        )
        # The fronts are lowered, which would leave a gap along the top of the level.
        if strip := Rect(0, -area.y, area.width, self._lip).clip(area_of(self._face)):
            graphics.blit(
                self._face, graphics.copy(graphics.crop(self._face, strip)), (strip.x, strip.y - self._lip)
            )
        for layer in planes.far:
            painter.draw_layer(self._canvas, layer, *corner, milliseconds)
        if self._offscreen.run(lambda gl: gl.render(inputs, self._rendered)):
            shown = inputs.level.union(inputs.level.move(0, -self._lip)).clip(area_of(self._rendered))
            graphics.blit(self._canvas, self._rendered, shown.corner, "premultiplied", shown)
        graphics.blit(self._canvas, self._face, self._area.corner, blend="premultiplied")
        self.draw_flat(painter, planes.over, *corner, milliseconds)

    def _silhouettes(self, cast: Sequence[Sprite | Filtered]) -> Surface:
        graphics.fill(self._cast, _CLEAR)
        self._sprites.draw_all(each for each in cast if isinstance(each, Sprite))
        for each in cast:
            if isinstance(each, Filtered):
                self._sprites.draw_filtered(each.sprite, (), each.angle, each.style)
        return self._cast

    def _feet(
        self, cast: Sequence[Sprite | Filtered], left: int, top: int
    ) -> list[tuple[float, float, float, float]]:
        """Of the sprites nearest to the middle of the view."""
        width, height = self._canvas.size
        feet = [
            (x - left, y - top, min(frame.picture.area[2] * _FOOT + 2, _WIDEST_FOOT), min(opacity, 1.0))
            for frame, x, y, _, _, opacity in (e.sprite if isinstance(e, Filtered) else e for e in cast)
            if -_WIDEST_FOOT < x - left < width + _WIDEST_FOOT and -height < y - top < height + _WIDEST_FOOT
        ]
        return sorted(feet, key=lambda foot: abs(foot[0] - width / 2))[:MOST_FEET]
