"""What part of a level is in view. It is part of the simulation, so it is the same in every run."""

from __future__ import annotations

from typing import NamedTuple

from cavort.machine.codegen import layout
from cavort.world.actor import Actor
from cavort.world.level import Level


class Camera(NamedTuple):
    left: float = 0.0
    top: float = 0.0
    target: Actor | None = None
    zone: tuple[float, float] = (0.0, 0.0)  # in the middle of the view; the target moves freely inside it
    offset_y: float = 0.0
    placed: bool = False  # until then, it jumps straight to its target

    def following(self, view: tuple[int, int], level: Level | None) -> Camera:
        """The camera after one tick."""
        if self.target is None or not self.target.alive:
            return self._replace(target=None)
        x, y = (getattr(self.target, layout.own(name), 0.0) for name in "xy")
        zone = self.zone if self.placed else (0.0, 0.0)
        left = _follow(self.left, x - view[0] / 2, zone[0] / 2)
        top = _follow(self.top, y + self.offset_y - view[1] / 2, zone[1] / 2)
        if level:
            left, top = _inside(left, view[0], level.width), _inside(top, view[1], level.height)
        return self._replace(left=left, top=top, placed=True)


def _follow(position: float, centred: float, slack: float) -> float:
    return min(max(position, centred - slack), centred + slack)


def _inside(position: float, view: int, extent: int) -> float:
    """A level smaller than the view is shown in its middle."""
    return min(max(position, 0.0), float(extent - view)) if extent >= view else (extent - view) / 2
