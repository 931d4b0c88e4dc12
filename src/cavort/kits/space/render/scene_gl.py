"""Renders a scene with OpenGL.

Each solid is traced in its shader, with the few others that may shade it. That gives exact outlines, smooth
edges and soft shadows at any distance, at less cost to a software driver than multisampling and shadow maps.
"""

from __future__ import annotations

from itertools import product
from math import cos, radians, sin
from typing import TYPE_CHECKING

import numpy as np

from cavort.kits.space.render.frustum import FARTHEST, SUN, Frustum
from cavort.platform.backend import Surface
from cavort.platform.render3d.opengl import Pass, baked, read_onto

if TYPE_CHECKING:
    from moderngl import Context

# How many solids may shade one; the nearest count. Software drivers run every branch of a shader, so
# each shape has a simpler one for its usual case: a matt cube, or a sphere, that few others shade.
_MOST_CASTERS, _FEW_CASTERS = 8, 2
# The ground's pattern repeats after this distance.
_GROUND_PERIOD = 640.0
_SKY, _PAVING, _SHADE = range(3)  # texture units


def _box() -> bytes:
    """The faces of a cube from -1 to 1, wound so that culling leaves its far ones."""
    square = [(-1, -1), (1, -1), (-1, 1), (-1, 1), (1, -1), (1, 1)]
    faces = product(range(3), (-1, 1))
    corners = [np.roll((side, u, v), axis) for axis, side in faces for u, v in square[::-side]]
    return np.array(corners, "f4").tobytes()


class SceneGL:
    def __init__(self, context: Context, size: tuple[int, int]) -> None:
        self._context = context
        sky = baked(context, 1280, "noise", "sky_map")
        paving = baked(context, 512, "noise", "paving")
        paving.build_mipmaps()
        paving.filter = context.LINEAR_MIPMAP_NEAREST, context.LINEAR
        shade = context.texture(size, 4)
        self._textures = sky, paving, shade
        self._shade = context.framebuffer(shade)
        self._frame = context.framebuffer(context.renderbuffer(size), context.depth_renderbuffer(size))
        self._sky, self._ground, self._shadow = (
            Pass(context, "outdoors", name) for name in ("sky", "ground", "shadow")
        )
        self._solids = {
            (shape, casters): Pass(context, "outdoors", "solid", shape, corners=_box(), CASTERS=casters)
            for shape, casters in product(("cube", "sphere"), (_FEW_CASTERS, _MOST_CASTERS))
        }
        self._wall = Pass(context, "outdoors", "wall", corners=_box())
        self._passes = self._sky, self._ground, self._shadow, self._wall, *self._solids.values()
        for each in self._passes:
            each.set(sky_map=_SKY, paving=_PAVING, shade=_SHADE, view=size, farthest=FARTHEST)
            each.set(sun=SUN, per_sun=1 / SUN)
        # Drivers finish compiling a shader when it first draws, which would hold up a frame in play.
        self._use_frame()
        self._blend_solids()
        for each in self._solids.values():
            each.draw(bounds=(0, 0, 5, 1), right=(1, 0, 0), down=(0, 1, 0), ahead=(0, 0, 1), focus=1.0)

    def _use_frame(self) -> None:
        for unit, texture in enumerate(self._textures):
            texture.use(unit)
        self._frame.use()
        self._frame.clear()

    def _blend_solids(self) -> None:
        context = self._context
        context.enable_only(context.BLEND | context.DEPTH_TEST | context.CULL_FACE)
        context.blend_func = context.SRC_ALPHA, context.ONE_MINUS_SRC_ALPHA

    def render(self, frustum: Frustum, order: list[int], canvas: Surface) -> None:
        context = self._context
        for each in self._passes:
            each.set(
                eye=frustum.eye,
                right=frustum.right,
                down=frustum.down,
                ahead=frustum.ahead,
                focus=frustum.focus,
            )
        self._shadows(frustum)
        self._use_frame()
        context.enable_only(context.DEPTH_TEST | context.CULL_FACE)
        for index in frustum.walls(order):
            self._wall.draw(bounds=frustum.bounds[index])
        context.enable_only(context.DEPTH_TEST)
        horizon = min(max(frustum.horizon / frustum.size[1] * 2 - 1, -1.0), 1.0)
        self._sky.draw(rows=(-1.0, horizon))
        self._ground.draw(rows=(horizon, 1.0), origin=tuple(each % _GROUND_PERIOD for each in frustum.origin))
        self._blend_solids()
        for index in order:
            self._solid(frustum, index)
        read_onto(self._frame, canvas)

    def _shadows(self, frustum: Frustum) -> None:
        """What falls on the ground, as a mask over the view, so that shadows which overlap do not add up."""
        context, bounds = self._context, frustum.bounds
        self._shade.use()
        self._shade.clear()
        context.enable_only(context.BLEND)
        context.blend_equation = context.MAX, context.MAX
        halves, slant = bounds[:, 3:], SUN[:2] / SUN[2]
        tips = bounds[:, :2] - slant * (bounds[:, 2:3] + halves)
        margins = halves * 1.1 + 2.4 + bounds[:, 2:3] * 0.08
        lows, highs = np.minimum(bounds[:, :2], tips) - margins, np.maximum(bounds[:, :2], tips) + margins
        middles = np.pad((lows + highs) / 2, ((0, 0), (0, 1)))
        for index in np.flatnonzero(frustum.in_view(middles, np.linalg.norm(highs - lows, axis=1) / 2)):
            self._shadow.draw(
                area=(*lows[index], *highs[index]),
                bounds=bounds[index],
                nature=(float(frustum.round[index]), frustum.opacity[index]),
            )
        context.blend_equation = context.FUNC_ADD, context.FUNC_ADD

    def _solid(self, frustum: Frustum, index: int) -> None:
        solid, others = frustum.solids[index], frustum.shading(index)[:_MOST_CASTERS]
        shape = "sphere" if frustum.round[index] else "cube"
        usual = len(others) <= _FEW_CASTERS and (shape == "sphere" or solid.shine <= 0)
        room = _FEW_CASTERS if usual else _MOST_CASTERS
        casters, natures = np.zeros((room, 4)), np.zeros((room, 2))
        casters[: len(others)] = frustum.bounds[others]
        natures[: len(others), 0], natures[: len(others), 1] = frustum.round[others], frustum.opacity[others]
        self._solids[shape, room].draw(
            bounds=frustum.bounds[index],
            color=tuple(each / 255 for each in solid.color),
            shine=min(max(solid.shine, 0.0), 1.0),
            facing=(cos(radians(solid.heading)), sin(radians(solid.heading))),
            casters=casters,
            natures=natures,
        )
