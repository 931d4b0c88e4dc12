"""What part of a level is in view. It is part of the simulation, so it is the same in every run."""

from __future__ import annotations

from math import copysign
from typing import NamedTuple

from cavort.assets.level import Level
from cavort.compiler import layout
from cavort.model.portable_math import dist
from cavort.runtime.actor import Actor
from cavort.runtime.camera_moves import Framing, Pair, Pan, Timer, Zooming, middle_of

Interval = Pair | None  # where the view may lie along one axis; None leaves that to the level
View = tuple[int, int]

_X, _Y, _FACING = map(layout.own, ("x", "y", "facing"))
# A target that moves this many pixels farther than on the tick before has been put somewhere else.
_TELEPORT = 24.0
# The share of the remaining way that is covered on each tick.
_GLIDE, _TURN = 0.12, 0.05
_ARRIVED = 0.25  # pixels
_REAIMED = Timer(30.0, "out_quad")  # of a pan whose goal new bounds have moved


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
    lag: Pair = (0.0, 0.0)  # from where it belongs to where it is, while it glides or pans
    # As they were on the last tick, to tell a leap from steady motion.
    last_bounds: tuple[Interval, Interval] = (None, None)
    last_point: Pair = (0.0, 0.0)
    last_speed: float = 0.0
    own: bool = False  # a kit steers it, for a scene that has no level
    zoom: float = 1.0  # view pixels to a pixel of the level
    zooming: Zooming = Zooming()  # what machines have asked for; framing may keep `zoom` below that
    pan: Pan | None = None
    group: tuple[Actor, ...] = ()  # all are framed while the target is one of them
    framing: Framing = Framing()
    framed: tuple[Actor, ...] = ()  # on the last tick, if there were several
    through_pause: bool = False  # it was sent on its way while its level was suspended

    @property
    def moves(self) -> bool:
        bounded = any(self.bounds) or any(self.last_bounds)
        return bool(
            self.target
            or bounded
            or any(self.lag)
            or self.pan
            or not self.arrived
            or self.zoom != self.zooming.goal
        )

    @property
    def unused(self) -> bool:
        """Whether it has yet to follow anyone."""
        return not (self.target or self.own or any(self.last_point))

    @property
    def arrived(self) -> bool:
        """Whether its pan and its zoom have run their time."""
        return self.zooming.timer.done and (self.pan is None or self.pan.timer.done)

    def box(self, view: View) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of what it shows of the level."""
        return self.left, self.top, self.left + view[0] / self.zoom, self.top + view[1] / self.zoom

    def middle(self, view: View) -> Pair:
        return self.left + view[0] / self.zoom / 2, self.top + view[1] / self.zoom / 2

    def to_view(self, x: float, y: float) -> Pair:
        return (x - self.left) * self.zoom, (y - self.top) * self.zoom

    def keeps(self, actor: Actor) -> bool:
        """Whether it follows this actor, alone or with others."""
        return actor is self.target or actor in self.group

    def following_like(self, old: Camera) -> Camera:
        """With the targets of another camera, and its way of following them, zoom included."""
        return self._replace(
            target=old.target,
            zone=old.zone,
            offset_y=old.offset_y,
            look_ahead=old.look_ahead,
            group=old.group,
            framing=old.framing,
            zooming=old.zooming,
        )

    def limits(self, level: Level | None) -> tuple[Interval, Interval]:
        across, down = ((0.0, float(level.width)), (0.0, float(level.height))) if level else (None, None)
        return self.bounds[0] or (None if level and level.endless else across), self.bounds[1] or down

    def following(self, view: View, level: Level | None) -> Camera:
        """The camera after one tick."""
        target, group, framed = self._subjects()
        points = [self._point_of(each) for each in framed]
        zooming = self.zooming
        if not zooming.timer.done:
            zooming = zooming._replace(timer=zooming.timer.later())
        zoom = self._next_zoom(zooming, points, view)
        width, height = size = view[0] / zoom, view[1] / zoom
        # It zooms about its middle.
        old = self.left + (view[0] / self.zoom - width) / 2, self.top + (view[1] / self.zoom - height) / 2

        left, top = before = old[0] - self.lag[0], old[1] - self.lag[1]
        point, lead = self.last_point, self.lead
        if target:
            point = middle_of(points) if framed else self._point_of(target)
            ahead = 0.0 if framed else copysign(1.0, getattr(target, _FACING, 1.0)) * self.look_ahead
            lead = ahead + _eased(lead - ahead, _TURN) if self.placed else ahead
            zone = self.zone if self.placed else (0.0, 0.0)
            if framed:
                zone = self.framing.zone_for(points, view, zoom, zone)
            closer = max(zoom, 1.0)  # or the zone could be larger than the view
            left = _follow(left, point[0] + lead / closer - width / 2, zone[0] / closer / 2)
            top = _follow(top, point[1] - height / 2, zone[1] / closer / 2)
        limits = self.limits(level)
        left, top = _inside(left, width, limits[0]), _inside(top, height, limits[1])

        speed, lag, regrouped = dist(point, self.last_point), self.lag, framed != self.framed
        teleported = speed > self.last_speed + _TELEPORT and not regrouped
        far = abs(left - old[0]) > width or abs(top - old[1]) > height
        if not self.placed or (teleported and far):
            lag = (0.0, 0.0)
        elif teleported or regrouped or self.bounds != self.last_bounds:
            lag = (lag[0] + before[0] - left, lag[1] + before[1] - top)
        lag = (_eased(lag[0], _GLIDE), _eased(lag[1], _GLIDE))

        corner, pan = (left + lag[0], top + lag[1]), self.pan
        if pan or zoom != self.zoom:
            if pan:
                corner, pan = self._panned(pan, (left, top), size, view, limits)
            corner = self._no_farther_out(corner, size, view, limits)
            lag = corner[0] - left, corner[1] - top
        return self._replace(
            left=corner[0],
            top=corner[1],
            target=target,
            placed=True,
            lead=lead,
            lag=lag,
            last_bounds=self.bounds,
            last_point=point,
            last_speed=speed if self.placed and not regrouped else 0.0,
            zoom=zoom,
            zooming=zooming,
            pan=pan,
            group=group,
            framed=framed,
        )

    def _subjects(self) -> tuple[Actor | None, tuple[Actor, ...], tuple[Actor, ...]]:
        """The target, the living group, and those to frame, if they are several."""
        target = self.target if self.target and self.target.alive else None
        if not self.group:
            return target, (), ()
        group = tuple(each for each in self.group if each.alive)
        target = target or next(iter(group), None)
        return target, group, group if len(group) > 1 and target in group else ()

    def _point_of(self, actor: Actor) -> Pair:
        return getattr(actor, _X, 0.0), getattr(actor, _Y, 0.0) + self.offset_y

    def _next_zoom(self, zooming: Zooming, points: list[Pair], view: View) -> float:
        asked = zooming.factor
        panned_away = self.pan and self.pan.goal
        wanted = self.framing.zoom_for(points, view, asked) if points and not panned_away else asked
        # What machines ask for has its own timing. Only what framing takes off it is eased here.
        if not self.placed or (wanted == asked and self.zoom == self.zooming.factor):
            return wanted
        off = self.zoom - wanted
        return wanted + off * (1.0 - _GLIDE) if abs(off) * view[0] > _ARRIVED else wanted

    def _panned(
        self, pan: Pan, home: Pair, size: Pair, view: View, limits: tuple[Interval, Interval]
    ) -> tuple[Pair, Pan | None]:
        """The view's corner, and what is left of the pan. Without a pan, the corner would be at `home`."""
        if not self.placed:
            pan = pan._replace(start=(home[0] + size[0] / 2, home[1] + size[1] / 2))
        elif self.bounds != self.last_bounds and pan.timer.elapsed:
            remaining = pan.timer.ticks - pan.timer.elapsed
            pan = Pan(self.middle(view), pan.goal, _REAIMED._replace(ticks=max(remaining, _REAIMED.ticks)))
        timer = pan.timer.later()

        def along(axis: int) -> float:
            half = size[axis] / 2
            start = pan.start[axis] - half
            end = _inside(pan.goal[axis] - half, size[axis], limits[axis]) if pan.goal else home[axis]
            return end if timer.done else start + (end - start) * timer.share

        return (along(0), along(1)), pan._replace(timer=timer) if pan.goal or not timer.done else None

    def _no_farther_out(
        self, corner: Pair, size: Pair, view: View, limits: tuple[Interval, Interval]
    ) -> Pair:
        """Inside its limits, unless it is still on its way into new ones."""
        box = self.box(view)

        def along(axis: int) -> float:
            limit = limits[axis]
            if limit and self.placed:
                limit = min(limit[0], box[axis]), max(limit[1], box[axis + 2])
            return _inside(corner[axis], size[axis], limit)

        return along(0), along(1)


def _eased(remaining: float, share: float) -> float:
    return remaining * (1.0 - share) if abs(remaining) > _ARRIVED else 0.0


def _follow(position: float, centred: float, slack: float) -> float:
    return min(max(position, centred - slack), centred + slack)


def _inside(position: float, view: float, interval: Interval) -> float:
    """An interval smaller than the view is shown in its middle."""
    if interval is None:
        return position
    first, last = interval[0], interval[1] - view
    return min(max(position, first), last) if last >= first else (first + last) / 2
