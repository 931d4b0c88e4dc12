"""A zoomed level is painted pixel for pixel and then resized as one picture, so its tiles have no seams."""

from __future__ import annotations

from math import ceil, floor

from cavort.platform.backend import Surface, graphics
from cavort.platform.rect import Rect, area_of

# A rounding error must not bring in a row from beyond the level's edge.
_SLIVER = 1e-4


def resize_onto(target: Surface, source: Surface, corner: tuple[float, float], zoom: float) -> None:
    """Fills the target with the source from `corner` on. The two may be the same surface."""
    (x, y), (left, top) = corner, map(floor, corner)
    right, bottom = ceil(x + target.width / zoom - _SLIVER), ceil(y + target.height / zoom - _SLIVER)
    part = Rect(left, top, right - left, bottom - top).clip(area_of(source))
    picture, whole = graphics.crop(source, part), ceil(zoom)
    if whole > 1:
        picture = graphics.scale(picture, (part.width * whole, part.height * whole))
    across, down = round((x - left) * zoom), round((y - top) * zoom)
    if whole != zoom:
        # Down from the next whole factor: pixels stay sharp and even, and only their borders are mixed.
        width, height = round(part.width * zoom), round(part.height * zoom)
        size = max(width, target.width + across), max(height, target.height + down)
        picture = graphics.scale(picture, size, smooth=True)
    graphics.blit(target, picture, (-across, -down))
