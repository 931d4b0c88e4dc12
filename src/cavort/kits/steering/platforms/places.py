"""Where an actor can stay: stretches of ground that it can walk both ways, and ladders.

A place is found from any point of it, and comes out the same from each, so the order of asking never matters.
"""

from __future__ import annotations

from bisect import bisect_left
from itertools import pairwise
from math import ceil, floor
from typing import Literal, NamedTuple

from cavort.kits.collision.body import REACH
from cavort.kits.steering.body import Point
from cavort.kits.steering.platforms.probe import LIP, Probe

# Ground is sampled about every half tile, and cut after so many samples, so that no place is costly.
_SAMPLES = 32
# So many halvings find the end of the ground between two samples.
_HALVINGS = 7

End = Literal["wall", "ledge", "hazard", "open"]


class Place(NamedTuple):
    points: tuple[Point, ...]  # the corners of the line that the feet follow, from the left or the top
    ends: tuple[End, End] = ("open", "open")
    is_ladder: bool = False

    def nearest(self, x: float, y: float) -> Point:
        points = self.points
        if self.is_ladder:
            return points[0][0], max(points[0][1], min(y, points[-1][1]))
        at = bisect_left(points, (x,))
        if at in (0, len(points)):
            return points[-1 if at else 0]
        (x1, y1), (x2, y2) = points[at - 1 : at + 1]
        return x, y1 + (y2 - y1) * (x - x1) / (x2 - x1)

    def holds(self, x: float, y: float) -> bool:
        """It may miss a point at the bend of a slope."""
        there = self.nearest(x, y)
        return abs(there[0] - x) + abs(there[1] - y) < 0.01


class Places:
    def __init__(self, probe: Probe) -> None:
        self._probe = probe
        self.step = probe.terrain.tile_width / 2
        while self.step > max(probe.walker.width, 2.0):
            self.step /= 2
        self._by_sample: dict[Point, Place] = {}
        self._ladders: dict[tuple[float, float], tuple[Place, ...]] = {}

    def ground(self, x: float, y: float, within: float = LIP) -> Place | None:
        """The ground at most so far under feet that are here."""
        probe, step = self._probe, self.step
        if (level := probe.floor(x, y, within)) is None or probe.hurts(x, level):
            return None
        column, one_way = round(x / step), None
        for each in (column, column + (1 if x > column * step else -1)):
            if (there := probe.stride(x, level, each * step)) is None:
                continue
            # Under the foot of a one-way ramp, the way back leads up the ramp.
            if (back := probe.stride(each * step, there, x)) is not None and abs(back - level) < REACH:
                return self._sampled(each, there)
            one_way = one_way or (each, there)
        return self._sampled(*one_way) if one_way else self._perch(x, level)

    def _sampled(self, column: int, y: float) -> Place:
        return self._by_sample.get((column * self.step, y)) or self._trace(column, y)

    def _perch(self, x: float, y: float) -> Place | None:
        """Ground so narrow that it lies between two samples."""
        first, fine = floor(x / self.step) * self.step, self.step / 8
        xs = (first + n * fine for n in range(1, 8))
        points = [(to, level) for to in xs if (level := self._probe.stride(x, y, to)) is not None]
        return Place((points[0], points[-1]), ("ledge", "ledge")) if points else None

    def _trace(self, column: int, y: float) -> Place:
        before, first, left = self._walk(column, y, -1)
        after, last, right = self._walk(column, y, 1)
        samples = [*reversed(before), (column * self.step, y), *after]
        line = list(dict.fromkeys((first, *samples, last)))
        bends = (b for a, b, c in zip(line, line[1:], line[2:], strict=False) if _is_bend(a, b, c))
        place = Place((line[0], *bends, line[-1]), (left, right))
        self._by_sample.update(dict.fromkeys(samples, place))
        return place

    def _walk(self, column: int, y: float, way: int) -> tuple[list[Point], Point, End]:
        """The further samples, the last point, and what is there. An open end lies on the next place."""
        probe, step, samples = self._probe, self.step, list[Point]()
        # Most ground is level, and is passed at one go.
        last = column // _SAMPLES * _SAMPLES + (_SAMPLES - 1 if way > 0 else 0)
        reach = probe.glide(column * step, y, last * step) if last != column else column * step
        while way * (reach - (column + way) * step) >= 0.0:
            column += way
            samples.append((column * step, y))
        while (level := probe.stride(x := column * step, y, to := (column + way) * step)) is not None:
            if column // _SAMPLES != (column + way) // _SAMPLES or probe.stride(to, level, x) != y:
                return samples, (to, level), "open"
            column, y = column + way, level
            samples.append((to, y))
        # So is the last of it, unless the ground goes on from there.
        end = probe.glide(x, y, to)
        is_end = end != x and probe.stride(end, y, end + way * step / (1 << _HALVINGS)) is None
        x, step = (end, step / (1 << _HALVINGS)) if is_end else (x, step)
        for _ in range(0 if is_end else _HALVINGS):
            step /= 2
            if (level := probe.stride(x, y, x + way * step)) is not None:
                x, y = x + way * step, level
        if probe.hurts(x + way * 2 * step, y):
            return samples, (x, y), "hazard"
        return samples, (x, y), "wall" if probe.is_walled(x, y, way * 2 * step) else "ledge"

    def ladders(self, left: float, top: float, right: float, bottom: float) -> list[Place]:
        """Those on which the feet can be in this area, if the actor climbs."""
        probe, found = self._probe, list[Place]()
        high = top - probe.walker.height
        for zone in probe.terrain.zones.near(left, high, right, bottom) if probe.walker.climbs else ():
            x = (zone.box[0] + zone.box[2]) / 2
            if zone.kind == "ladder" and left <= x <= right and zone.box[1] <= bottom and zone.box[3] >= high:
                if (x, zone.box[1]) not in self._ladders:
                    self._ladders[x, zone.box[1]] = self._whole_ladder(x, zone.box[1], zone.box[3])
                parts = self._ladders[x, zone.box[1]]
                found += (e for e in parts if e.points[0][1] <= bottom and e.points[-1][1] >= top)
        return sorted(set(found))

    def _whole_ladder(self, x: float, top: float, bottom: float) -> tuple[Place, ...]:
        """The stretches of it that the body fits along."""
        probe = self._probe
        while box := probe.terrain.zone_at("ladder", (x, top - 1.0, x, top - 0.5)):
            top = box[1]
        while box := probe.terrain.zone_at("ladder", (x, bottom + 0.5, x, bottom + 1.0)):
            bottom = box[3]
        if (x, top) not in self._ladders:
            # It can hang from the lowest rung.
            bottom += max(probe.walker.height - LIP, 0.0)
            rungs = range(ceil(top / self.step), floor(bottom / self.step) + 1)
            runs: list[list[float]] = []
            for above, y in pairwise(
                dict.fromkeys((top - 1.0, top, *(n * self.step for n in rungs), bottom))
            ):
                if not probe.fits(x, y):
                    continue
                if runs and runs[-1][1] == above and not probe.sweep(x, above, y - above, False)[1]:
                    runs[-1][1] = y
                else:
                    runs.append([y, y])
            self._ladders[x, top] = tuple(self._stretch(x, high, low, bottom) for high, low in runs)
        return self._ladders[x, top]

    def _stretch(self, x: float, high: float, low: float, bottom: float) -> Place:
        ground, stopped = self._probe.sweep(x, low, min(self.step, bottom - low), False)
        end = ground if stopped and not self._probe.hurts(x, ground) else low
        return Place(((x, high), (x, end)), is_ladder=True)


def _is_bend(a: Point, b: Point, c: Point) -> bool:
    return abs((b[1] - a[1]) * (c[0] - b[0]) - (c[1] - b[1]) * (b[0] - a[0])) > 1e-9
