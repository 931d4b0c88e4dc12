"""Sounds as the viewer hears them. These stand in place of the words for a flat view."""

from __future__ import annotations

from typing import Annotated

from cavort.kits.space.body import Body
from cavort.kits.space.draw import viewer_among
from cavort.model.drawable import require_drawable
from cavort.model.portable_math import direction, hypot
from cavort.model.types import clamp01

_WIDEST_PAN = 0.75


def sound_at(
    body: Body, name: Annotated[str, "sound"], x: float, y: float, volume: float = 1, reach: float = 200
) -> None:
    """Play a sound from a point, panned by where the viewer faces. It is silent beyond `reach`."""
    require_drawable(x, y, reach)
    near, pan, room = 1.0, 0.0, body.scene.room
    if viewer := viewer_among(each for each in body.context.present(Body) if each.scene.room is room):
        across, along = x - viewer.v_x, y - viewer.v_y
        if distance := hypot(across, along):
            right_x, right_y = direction(viewer.v_heading + 90.0)
            near = clamp01(1.0 - distance / reach) if reach > 0.0 else 0.0
            pan = (across * right_x + along * right_y) / distance * _WIDEST_PAN
    if name and near:
        body.context.effect("sound_at", body, name, clamp01(volume) * near * near, pan)


def sound_here(body: Body, name: Annotated[str, "sound"], volume: float = 1, reach: float = 200) -> None:
    """The same from this body."""
    sound_at(body, name, body.v_x, body.v_y, volume, reach)
