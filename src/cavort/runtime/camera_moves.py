"""A camera's timed moves, and what it needs to frame several actors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cavort.model.easing import Curve, progress

Pair = tuple[float, float]

MIN_ZOOM, MAX_ZOOM = 0.25, 16.0


class Timer(NamedTuple):
    ticks: float = 0.0
    curve: Curve = "linear"
    elapsed: float = 0.0
    aimed: float = -2.0  # the tick on which its move last got a new goal

    @property
    def done(self) -> bool:
        return self.elapsed >= self.ticks

    @property
    def share(self) -> float:
        return progress(self.curve, self.elapsed, self.ticks)

    def restarted(self, new: Timer) -> Timer:
        """A goal that changes on every tick is tracked. To start again each time would never get there."""
        tracking = new.aimed == self.aimed + 1.0 and (new.ticks, new.curve) == (self.ticks, self.curve)
        return self._replace(aimed=new.aimed) if tracking else new

    def later(self) -> Timer:
        return self if self.done else self._replace(elapsed=self.elapsed + 1.0)


class Pan(NamedTuple):
    """Of the view's middle."""

    start: Pair
    goal: Pair | None  # None is where the camera would be without a pan
    timer: Timer


class Zooming(NamedTuple):
    start: float = 1.0
    goal: float = 1.0
    timer: Timer = Timer()

    @property
    def factor(self) -> float:
        if self.timer.done:
            return self.goal
        # The view's size changes evenly, so that with a pan of the same curve all points move straight.
        size = 1.0 / self.start + (1.0 / self.goal - 1.0 / self.start) * self.timer.share
        return 1.0 / min(max(size, 1.0 / MAX_ZOOM), 1.0 / MIN_ZOOM)


class Framing(NamedTuple):
    margin: float = 0.0  # in view pixels, between the outermost actors and the view's edges
    min_zoom: float = 1.0

    def zoom_for(self, points: Sequence[Pair], view: tuple[int, int], closest: float) -> float:
        zoom = closest
        for along, size in zip(zip(*points, strict=True), view, strict=True):
            if (spread := max(along) - min(along)) > 0.0:
                zoom = min(zoom, max(size - 2.0 * self.margin, 1.0) / spread)
        return min(max(zoom, self.min_zoom), closest)

    def zone_for(self, points: Sequence[Pair], view: tuple[int, int], zoom: float, zone: Pair) -> Pair:
        """As much of the zone as leaves them their margin."""
        across, down = (
            min(max(size - 2.0 * self.margin - (max(along) - min(along)) * zoom, 0.0), most)
            for along, size, most in zip(zip(*points, strict=True), view, zone, strict=True)
        )
        return across, down


def middle_of(points: Sequence[Pair]) -> Pair:
    """Of the box around them, so that two who stand together do not pull the view away from a third."""
    xs, ys = zip(*points, strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
