"""Several whole pictures, of which each shows in a part of the view: the rooms of a slide."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import ceil

from cavort.platform.backend import Surface, graphics
from cavort.platform.rect import Rect
from cavort.runtime.draw_commands import DrawCommand, SideBySide


def draw_side_by_side(
    canvas: Surface, command: SideBySide, draw: Callable[[Sequence[DrawCommand]], object]
) -> None:
    """Each is painted whole and then cut, since blend modes, zooms and perspective know of no clip."""
    behind, result = graphics.copy(canvas), graphics.copy(canvas)
    for commands, box in command.parts:
        # Halves round down, as they do where a camera's halves round up.
        left, top, right, bottom = (min(max(ceil(e - 0.5), 0), canvas.size[n % 2]) for n, e in enumerate(box))
        if left < right and top < bottom:
            graphics.blit(canvas, behind)
            draw(commands)
            graphics.blit(result, canvas, (left, top), part=Rect(left, top, right - left, bottom - top))
    graphics.blit(canvas, result)
