"""A room as its viewer sees it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import inf

from cavort.assets.colors import parse_color
from cavort.kits.space.body import Body
from cavort.kits.space.draw_commands import Eye, Scene3D, Solid
from cavort.runtime.camera import Camera


def viewer_among(bodies: Iterable[Body]) -> Body | None:
    """Of several with eyes, the youngest is the viewer."""
    return max((each for each in bodies if each.v_eyes > 0.0), key=lambda each: each.id, default=None)


def draw_actor(viewer: Body, camera: Camera) -> Iterator[tuple[float, Scene3D]]:
    if not viewer.v_eyes > 0.0:
        return
    room = viewer.scene.room
    bodies = [each for each in viewer.context.present(Body) if each.scene.room is room and each.started]
    if viewer is viewer_among(bodies):
        eye = Eye(
            viewer.v_x, viewer.v_y, viewer.v_elevation + viewer.v_eyes, viewer.v_heading, viewer.v_pitch
        )
        shown = (each for each in bodies if each is not viewer and each.v_shape != "none")
        yield (
            -inf,
            Scene3D(eye, tuple(_solid(each) for each in shown if each.v_opacity > 0.0 < each.v_size), camera),
        )


def _solid(body: Body) -> Solid:
    *color, alpha = parse_color(body.v_color)
    faded = color[0], color[1], color[2], round(alpha * min(body.v_opacity, 1.0))
    place, shine = (body.v_x, body.v_y, body.v_elevation), min(max(body.v_shine, 0.0), 1.0)
    return Solid(body.v_shape, *place, body.v_size, body.v_heading, faded, shine, body.v_label)
