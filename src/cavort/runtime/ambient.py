"""The colour of a level's view where no light shines. Only the start of a fade is stored."""

from __future__ import annotations

from collections.abc import Iterable

from cavort.model.easing import progress
from cavort.runtime.scenes import Scene, SceneState

Rgb = tuple[int, ...]
DAYLIGHT: Rgb = (255, 255, 255)


class Ambient(SceneState):
    def __init__(self) -> None:
        self.before = self.after = DAYLIGHT
        self.start = self.ticks = 0.0

    def color(self, now: float) -> Rgb:
        share = progress("linear", now - self.start, self.ticks)
        return tuple(round(a + (b - a) * share) for a, b in zip(self.before, self.after, strict=True))


def ambient_of(room: Scene, scenes: Iterable[Scene], now: float) -> Rgb:
    """The room's own or, failing that, the one that a state around it has set."""
    # A state without a level has no room of its own, so what it sets holds in the room of its actors.
    inside = [scene for scene in scenes if scene.room is room]
    around = []
    while room.parent:
        room = room.parent
        around.append(room)
    for scene in (*reversed(inside), *around):
        if ambient := scene.find(Ambient):
            return ambient.color(now)
    return DAYLIGHT
