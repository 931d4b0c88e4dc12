"""Renders blocks, and planes among them, with OpenGL.

The eye looks straight at the level from above the view, through a frustum that is sheared to fit it. So the
plane of the blocks' fronts keeps its scale, and each of its pixels is one of the view's.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cavort.platform.backend import Surface, pixel_ops
from cavort.platform.rect import Rect
from cavort.platform.render3d.opengl import Pass, read_onto

if TYPE_CHECKING:
    from moderngl import Context

Size = tuple[int, int]

# The backs of the blocks are this share farther from the eye than their fronts.
_RECESS = 0.13
_EYE = (0.5, -0.12)  # in views
_MIDDLE = 0.42  # the depth of the middle plane, from 0 at the blocks' fronts to 1 at their backs
MOST_FEET = 24  # as in sides.glsl
_FACE, _CAST, _SHADE, _PLANE = range(4)  # texture units
_SPARE = 20  # pixels around the view, for shadows that fall into it


def lip(view: Size) -> int:
    """How far the blocks' fronts lie below their place in 2D, so that actors stand back from the edge."""
    return max(round(view[1] / 72), 1)


def margins(view: Size) -> Rect:
    """All of the level that perspective may bring into a view, from the view's top left."""
    side = ceil(view[0] * _EYE[0] * _RECESS) + _SPARE
    below = ceil(view[1] * (1 - _EYE[1]) * _RECESS) + _SPARE
    return Rect(-side, -_SPARE, view[0] + 2 * side, view[1] + _SPARE + below)


class FrameInputs(NamedTuple):
    """One frame. The planes' pictures cover `margins`, and all places are from the view's top left."""

    level: Rect
    edges: NDArray[np.float32]
    wall: Surface | None
    middle: Surface | None
    face: Surface
    cast: Surface  # the view, with only the sprites
    feet: Sequence[tuple[float, float, float, float]]  # x, y, radius and opacity


class ExtrudedLevelGL:
    def __init__(self, context: Context, view: Size) -> None:
        self._context, area = context, margins(view)
        self._face, self._wall, self._middle = (context.texture(area.size, 4) for _ in range(3))
        self._cast = context.texture(view, 4)
        self._shade = context.texture((area.width // 2, area.height // 2), 4)
        for each in (self._cast, self._shade):
            each.repeat_x = each.repeat_y = False
        self._shading = context.framebuffer(self._shade)
        self._frame = context.framebuffer(context.renderbuffer(view), context.depth_renderbuffer(view))
        self._passes = [Pass(context, "relief", name) for name in ("silhouettes", "plane", "sides")]
        self._silhouettes, self._plane, self._sides = self._passes
        self._edges = context.buffer(reserve=1024, dynamic=True)
        square = context.buffer(np.array([0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1], "f4").tobytes())
        content = [(square, "2f", "corner"), (self._edges, "4f 2f/i", "ends", "extent")]
        self._mesh = context.vertex_array(self._sides.program, content)
        for shader in self._passes:
            shader.set(face=_FACE, cast_of_sprites=_CAST, shade=_SHADE, plane=_PLANE)
            shader.set(view=view, area=tuple(area), recess=_RECESS, lip=lip(view))
            shader.set(eye=(view[0] * _EYE[0], view[1] * _EYE[1]))

    def render(self, inputs: FrameInputs, target: Surface) -> None:
        """The target gets premultiplied colours, and stays clear where the distance shows."""
        context, level = self._context, inputs.level
        for shader in self._passes:
            shader.set(level=(*level.corner, level.right, level.bottom))
        self._face.write(pixel_ops.memory(inputs.face))
        self._cast.write(pixel_ops.memory(inputs.cast))
        self._face.use(_FACE)
        self._cast.use(_CAST)
        self._shading.use()
        context.enable_only(context.NOTHING)
        self._silhouettes.draw()
        self._shade.use(_SHADE)
        self._frame.use()
        self._frame.clear()
        if inputs.wall:
            self._wall.write(pixel_ops.memory(inputs.wall))
            self._wall.use(_PLANE)
            self._plane.draw(depth=1.0)
        context.enable_only(context.DEPTH_TEST)
        if len(inputs.edges):
            self._edges.orphan(inputs.edges.nbytes)
            self._edges.write(inputs.edges.tobytes())
            feet = np.zeros((MOST_FEET, 4))
            feet[: len(inputs.feet)] = np.reshape(inputs.feet, (-1, 4))
            self._sides.set(feet=feet, foot_count=len(inputs.feet))
            self._mesh.render(vertices=6, instances=len(inputs.edges))
        if inputs.middle:
            context.enable_only(context.DEPTH_TEST | context.BLEND)
            context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
            self._middle.write(pixel_ops.memory(inputs.middle))
            self._middle.use(_PLANE)
            self._plane.draw(depth=_MIDDLE)
        read_onto(self._frame, target)
