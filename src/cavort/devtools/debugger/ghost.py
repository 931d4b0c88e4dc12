"""The way that an actor went before the rules were changed."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from cavort.devtools.debugger.picking import position_of, screen_position
from cavort.runtime.actor import Actor
from cavort.runtime.camera import Camera
from cavort.runtime.draw_commands import DrawCommand, Filtered, Line, Paint, Sprite, Style
from cavort.runtime.draw_list import draw_commands_of

_PATH, _OPACITY = (255, 255, 255, 170), 0.45
# A longer step is a new life or a door, and no part of a path.
_JUMP = 64.0


class Ghost:
    def __init__(self, actor: int) -> None:
        self.actor = actor
        self._positions: dict[int, tuple[float, float]] = {}
        self._sprites: dict[int, DrawCommand] = {}

    def note(self, tick: int, actor: Actor | None) -> None:
        if actor and screen_position(actor) and (position := position_of(actor)):
            self._positions[tick] = position
            sprites = (
                each.sprite if isinstance(each, Filtered) else each for each in draw_commands_of(actor)
            )
            if sprite := next((each for each in sprites if isinstance(each, Sprite)), None):
                self._sprites[tick] = sprite._replace(opacity=_OPACITY)

    def items(self, tick: int, actor: Actor) -> Iterator[DrawCommand]:
        """Through the camera of the actor as it is now."""
        camera = actor.scene.room.camera
        # It lies over the finished picture, so under a zoom it is placed in the view's pixels.
        zoom, place = camera.zoom, camera.to_view if camera.zoom != 1.0 else lambda x, y: (x, y)
        camera = camera if zoom == 1.0 else Camera()
        for (x1, y1), (x2, y2) in pairwise(self._positions.values()):
            if 0.0 < abs(x2 - x1) + abs(y2 - y1) < _JUMP:
                start, end = place(x1, y1 - 1.0), place(x2, y2 - 1.0)
                yield Paint(Line(start[0], start[1], end[0], end[1], _PATH), camera)
        if isinstance(sprite := self._sprites.get(tick), Sprite):
            x, y = place(sprite.x, sprite.y)
            sprite = sprite._replace(x=x, y=y, camera=camera)
            yield sprite if zoom == 1.0 else Filtered(sprite, (), style=Style(zoom, zoom))
