"""Draws a `Scene3D`: in perspective, or else from above."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from cavort.kits.space.draw_commands import Scene3D
from cavort.kits.space.render.frustum import Frustum, tidied
from cavort.kits.space.render.scene_gl import SceneGL
from cavort.kits.space.render.top_down_fallback import TopDownFallback
from cavort.platform.backend import Surface, graphics
from cavort.platform.render2d import font
from cavort.platform.render3d.opengl import Offscreen
from cavort.platform.text.font_chain import BUILT_IN, FontChain
from cavort.runtime.draw_commands import INK

_LABEL_GAP = 3


class Scene3DPainter:
    """`fall_back` is told what is shown instead, and why."""

    def __init__(
        self, canvas: Surface, fall_back: Callable[[str, str], object], chain: FontChain = BUILT_IN
    ) -> None:
        self._canvas, self._chain = canvas, chain
        self._offscreen = Offscreen(
            lambda context: SceneGL(context, canvas.size), lambda cause: fall_back("shown_from_above", cause)
        )

    @cached_property
    def _top_down(self) -> TopDownFallback:
        return TopDownFallback(self._canvas)

    def draw(self, scene: Scene3D) -> None:
        scene = tidied(scene)
        frustum = Frustum(scene, self._canvas.size)
        order = frustum.back_to_front()
        rendered = self._offscreen.run(lambda gl: gl.render(frustum, order, self._canvas))
        for solid, x, y in frustum.labels(order) if rendered else self._top_down.draw(scene):
            label = graphics.fade(
                self._chain.render(solid.label, font.WHITE, outline=INK).picture, solid.color[3]
            )
            if abs(x) + abs(y) < 2 * sum(self._canvas.size):
                graphics.blit(
                    self._canvas, label, (round(x - label.width / 2), round(y) - label.height - _LABEL_GAP)
                )
