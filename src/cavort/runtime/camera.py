"""What part of a level is in view. It is part of the simulation, so it is the same in every run."""

from __future__ import annotations

from math import copysign
from typing import NamedTuple

from cavort.assets.level import Level
from cavort.compiler import layout
from cavort.model.portable_math import dist
from cavort.runtime.actor import Actor

Pair = tuple[float, float]
Interval = Pair | None  # where the view may lie along one axis; None leaves that to the level

_X, _Y, _FACING = map(layout.own, ("x", "y", "facing"))
# A target that moves this many pixels farther than on the tick before has been put somewhere else.
_TELEPORT = 24.0
# The share of the remaining way that is covered on each tick.
_GLIDE, _TURN = 0.12, 0.05
_ARRIVED = 0.25  # pixels


class Camera(NamedTuple):
    left: float = 0.0
    top: float = 0.0
    target: Actor | None = None
    zone: Pair = (0.0, 0.0)  # in the middle of the view; the target moves freely inside it
    offset_y: float = 0.0
    placed: bool = False  # until then, it jumps straight to its target
    look_ahead: float = 0.0
    bounds: tuple[Interval, Interval] = (None, None)
    lead: float = 0.0  # how far it looks ahead by now
    lag: Pair = (0.0, 0.0)  # from where it belongs to where it is, while it glides
    # As they were on the last tick, to tell a leap from steady motion.
    last_bounds: tuple[Interval, Interval] = (None, None)
    last_point: Pair = (0.0, 0.0)
    last_speed: float = 0.0
    own: bool = False  # a kit steers it, for a scene that has no level

    @property
    def moves(self) -> bool:
        return bool(self.target or any(self.bounds) or any(self.last_bounds) or any(self.lag))

    @property
    def unused(self) -> bool:
        """Whether it has yet to follow anyone."""
        return not (self.target or self.own or any(self.last_point))

    def following(self, view: tuple[int, int], level: Level | None) -> Camera:
        """The camera after one tick."""
        target = self.target if self.target and self.target.alive else None
        left, top = before = self.left - self.lag[0], self.top - self.lag[1]
        point, lead = self.last_point, self.lead
        if target:
            point = getattr(target, _X, 0.0), getattr(target, _Y, 0.0) + self.offset_y
            ahead = copysign(1.0, getattr(target, _FACING, 1.0)) * self.look_ahead
            lead = ahead + _eased(lead - ahead, _TURN) if self.placed else ahead
            zone = self.zone if self.placed else (0.0, 0.0)
            left = _follow(left, point[0] + lead - view[0] / 2, zone[0] / 2)
            top = _follow(top, point[1] - view[1] / 2, zone[1] / 2)
        across, down = ((0.0, float(level.width)), (0.0, float(level.height))) if level else (None, None)
        left = _inside(left, view[0], self.bounds[0] or (None if level and level.endless else across))
        top = _inside(top, view[1], self.bounds[1] or down)

        speed, lag = dist(point, self.last_point), self.lag
        teleported = speed > self.last_speed + _TELEPORT
        far = abs(left - self.left) > view[0] or abs(top - self.top) > view[1]
        if not self.placed or (teleported and far):
            lag = (0.0, 0.0)
        elif teleported or self.bounds != self.last_bounds:
            lag = (lag[0] + before[0] - left, lag[1] + before[1] - top)
        lag = (_eased(lag[0], _GLIDE), _eased(lag[1], _GLIDE))
        return self._replace(
            left=left + lag[0],
            top=top + lag[1],
            target=target,
            placed=True,
            lead=lead,
            lag=lag,
            last_bounds=self.bounds,
            last_point=point,
            last_speed=speed if self.placed else 0.0,
        )


def _eased(remaining: float, share: float) -> float:
    return remaining * (1.0 - share) if abs(remaining) > _ARRIVED else 0.0


def _follow(position: float, centred: float, slack: float) -> float:
    return min(max(position, centred - slack), centred + slack)


def _inside(position: float, view: int, interval: Interval) -> float:
    """An interval smaller than the view is shown in its middle."""
    if interval is None:
        return position
    first, last = interval[0], interval[1] - view
    return min(max(position, first), last) if last >= first else (first + last) / 2
