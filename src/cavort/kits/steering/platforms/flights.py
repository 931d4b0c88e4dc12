"""Where a jump or a fall can end, however the actor steers.

Its height on each tick does not depend on its steering, until it meets a ceiling. So one pass follows every
flight from a stretch of ground at once, as the spans of x that it can have reached on each tick.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator
from itertools import islice, pairwise
from math import ceil, copysign, floor, inf
from typing import NamedTuple

from cavort.kits.collision.body import REACH
from cavort.kits.steering.body import Point
from cavort.kits.steering.platforms.clearance import Clearance, Span, Spans, merged, split, spread
from cavort.kits.steering.platforms.places import Place, Places
from cavort.kits.steering.platforms.probe import LIP, Probe

MAX_TICKS = 300  # of a flight
_ENOUGH = 8  # a fall at full speed is followed no further once so many places have been found
_STAGE, _PLACE_WORK = 60, 6  # the work between two pauses, and that of finding a place
_SLIDES = 20  # ticks between two tries of sliding down a steep slope
_MOST_CEILINGS = 3  # the heights at which one take-off is followed on after a bump
# In samples of ground: how far apart landings on one place are, and take-offs on a slope.
_LANDINGS, _TAKE_OFFS = 8, 4
# Where there is room, a jump is taken from as far off as this share of its speed covers.
_PACE = 0.7


class TakeOff(NamedTuple):
    span: Span
    y: float
    height: float = 0.0  # of the jump; 0 for a fall
    drops: bool = False  # through a one-way floor


class Link(NamedTuple):
    source: Place
    to: Place
    start: Point
    end: Point
    xs: tuple[float, ...] = ()  # where it steers to on each tick of a flight; a step across has none
    height: float = 0.0
    drops: bool = False


class _Tick(NamedTuple):
    reach: Spans
    y: float
    number: int
    before: _Tick | None


def take_offs(place: Place, probe: Probe, step: float) -> list[TakeOff]:
    """Falls come first, and then lower jumps, so that a landing is made with the least of them."""
    full, tile = probe.walker.jump_height, probe.terrain.tile_height
    if place.is_ladder:
        (x, top), (_, bottom) = place.points
        # Just above each row of tiles, to step off onto it.
        lift = min(-probe.walker.height % tile or tile, 2 * LIP)
        rows = (row * tile - lift for row in range(ceil((top + lift) / tile), floor(bottom / tile) + 1))
        return [TakeOff((x, x), y, height) for y in rows for height in dict.fromkeys((0.0, full))]
    flats = [((x1, x2), y1) for (x1, y1), (x2, y2) in pairwise(place.points) if y1 == y2]
    left, right, gap = place.points[0][0], place.points[-1][0], step * _TAKE_OFFS
    xs = dict.fromkeys((left, *(n * gap for n in range(ceil(left / gap), ceil(right / gap))), right))
    slopes = [
        ((x, x), y)
        for x in xs
        if not any(x1 <= x <= x2 for (x1, x2), _ in flats)
        if (y := probe.floor(x, place.nearest(x, 0.0)[1] - step / 2, step)) is not None
    ]
    low = (tile + 3 * LIP,) if full > 2 * tile else ()
    return [
        *(TakeOff(span, y) for span, y in flats + slopes if left in span or right in span),
        *(TakeOff(span, y, drops=True) for span, y in flats + slopes),
        *(TakeOff(span, y, height) for height in low for span, y in flats),
        *(TakeOff(span, y, full) for span, y in flats + slopes if full),
    ]


def try_out(probe: Probe, link: Link) -> tuple[Point, ...]:
    """Where the real motion puts the feet on each tick, until it lands or is at its ladder. Empty if hurt."""
    points, (x, y) = [link.start], link.start
    y = probe.sweep(x, y, LIP, one_ways=False)[0] if link.drops else y
    flight = probe.fly(link.xs, y, link.height, not (link.drops or link.source.is_ladder))
    for x, y, stands in islice(flight, MAX_TICKS):
        points.append((x, y))
        if probe.hurts(x, y):
            break
        if stands or (link.to.is_ladder and len(points) == len(link.xs)):
            return tuple(points)
    return ()


class Flights:
    """Those from one take-off."""

    def __init__(
        self, probe: Probe, places: Places, clearance: Clearance, source: Place, take_off: TakeOff
    ) -> None:
        self._probe, self._places, self._clearance = probe, places, clearance
        self._source, self._take_off, self._work = source, take_off, 1
        self._bumps: dict[float, _Tick] = {}
        self._found: dict[tuple[Place, float], Link] = {}
        self._next_slide = 0
        self._reached: set[Place] = set()

    def links(self) -> Generator[int, None, tuple[Link, ...]]:
        """Now and then it yields the work that it has done, counted in ticks of flight."""
        span, y, height, drops = self._take_off
        reach = split([span], self._clearance.between(y, y + LIP, *span).solid)[0] if drops else [span]
        yield from self._follow(_Tick(reach, y + LIP * drops, 0, None), self._probe.launch_speed(height))
        for bump in list(self._bumps.values())[:_MOST_CEILINGS]:
            yield from self._follow(bump, 0.0)
        yield self._work
        return tuple(self._found.values())

    def _follow(self, tick: _Tick, vy: float) -> Iterator[int]:
        probe, between = self._probe, self._clearance.between
        speed, height, jumping = probe.walker.speed, probe.walker.height, bool(self._take_off.height)
        while tick.reach and tick.number < MAX_TICKS and tick.y - height < probe.terrain.height:
            y, left, right = tick.y, tick.reach[0][0] - speed, tick.reach[-1][1] + speed
            vy = probe.fall(vy, jumping)
            beside = between(y - height, y, left, right)
            reach = spread(
                tick.reach, speed, merged(beside.solid + beside.hazard) if beside.hazard else beside.solid
            )
            if vy < 0.0:
                above = between(y - height + vy, y - height, left, right)
                reach, stopped = split(split(reach, above.hazard)[0], above.solid)
                self._bump(stopped, tick, vy)
            else:
                below = between(y, y + vy + REACH, left, right)
                ground = merged(below.solid + below.one_way) if below.one_way else below.solid
                reach, stopped = split(split(reach, below.hazard)[0], ground)
                for span in stopped:
                    self._land(span, tick, vy)
                    yield from self._pause()
            before, tick = tick, _Tick(reach, y + vy, tick.number + 1, tick)
            for ladder in self._places.ladders(left, tick.y, right, tick.y) if probe.walker.climbs else ():
                x = ladder.points[0][0]
                if ladder != self._source and any(low <= x <= high for low, high in reach):
                    self._note(ladder, x, tick.y, before)
            self._work += 1
            yield from self._pause()
            if len(self._reached) >= _ENOUGH and vy >= probe.walker.max_fall:
                return

    def _pause(self) -> tuple[int, ...]:
        if self._work < _STAGE:
            return ()
        work, self._work = self._work, 0
        return (work,)

    def _bump(self, spans: Spans, before: _Tick, vy: float) -> None:
        # Nearer to a corner than this, it would be shifted past it.
        inset = self._probe.walker.corner_correction + 0.5
        for left, right in spans:
            y, stopped = self._probe.sweep((left + right) / 2, before.y, vy)
            left += 0.0 if self._probe.sweep(left - inset, before.y, vy)[1] else inset
            right -= 0.0 if self._probe.sweep(right + inset, before.y, vy)[1] else inset
            if stopped and left <= right:
                bump = self._bumps.setdefault(y, _Tick([], y, before.number + 1, before))
                if bump.before is before:
                    bump.reach.append((left, right))

    def _land(self, span: Span, before: _Tick, vy: float) -> None:
        inset, gap = min(self._probe.walker.width, (span[1] - span[0]) / 2), self._places.step * _LANDINGS
        left, right = span[0] + inset, span[1] - inset
        for x in dict.fromkeys((left, right, *(n * gap for n in range(ceil(left / gap), ceil(right / gap))))):
            y = self._probe.floor(x, before.y, vy + REACH)
            if y is not None and not self._source.holds(x, y):
                self._work += 2
                if (place := self._places.ground(x, y)) and place != self._source:
                    self._note(place, x, y, before)
            elif y is None and before.number >= self._next_slide:
                self._slide(x, before)

    def _slide(self, x: float, before: _Tick) -> None:
        """It has met a slope that is too steep to stand on, and lets that carry it."""
        (left, right), level, height, drops = self._take_off
        xs, source = self._steering(x, before, max(left, min(x, right))), self._source
        ground = Place(source.points)  # any that is no ladder
        points = try_out(
            self._probe, link := Link(source, ground, (xs[0], level), (x, level), xs, height, drops)
        )
        self._next_slide = before.number + _SLIDES
        self._work += len(points) or MAX_TICKS // 4
        if points and (place := self._places.ground(*points[-1])) and place != source:
            self._found.setdefault((place, inf), link._replace(to=place, end=points[-1]))

    def _note(self, place: Place, x: float, y: float, before: _Tick) -> None:
        key = place, (y if place.is_ladder else x) // (self._places.step * _LANDINGS)
        known = self._found.get(key)
        self._work += 0 if place in self._reached else _PLACE_WORK
        self._reached.add(place)
        (left, right), walker = self._take_off.span, self._probe.walker
        if known and abs(known.end[0] - known.start[0]) <= max(left - x, x - right):
            return
        inset = min(walker.width / 2, (right - left) / 2)
        start = self._steering(x, before, max(left + inset, min(x, right - inset)))[0]
        if self._take_off.height and abs(x - start) > REACH:
            start = x - copysign(_PACE * walker.speed * before.number, x - start)
            start = max(left + inset, min(start, right - inset))
        xs = self._steering(x, before, start)
        _, level, height, drops = self._take_off
        if not known or abs(x - xs[0]) < abs(known.end[0] - known.start[0]):
            link = Link(self._source, place, (xs[0], level), (x, y), _taut(xs, before), height, drops)
            self._found[key] = link
        self._work += before.number // 2

    def _steering(self, x: float, tick: _Tick | None, start: float) -> tuple[float, ...]:
        """Its x on each tick. Backward from the landing, it heads evenly for `start`, as far as it may."""
        xs, speed = [x], self._probe.walker.speed
        while tick:
            wanted, best = x + (start - x) / (tick.number + 1), inf
            for left, right in tick.reach:
                low, high = left if left > x - speed else x - speed, right if right < x + speed else x + speed
                near = low if wanted < low else high if wanted > high else wanted
                if low <= high + 1e-9 and abs(near - wanted) < abs(best - wanted):
                    best = near
            x, tick = x if best == inf else best, tick.before
            xs.append(x)
        return tuple(reversed(xs))


def _taut(xs: tuple[float, ...], tick: _Tick | None) -> tuple[float, ...]:
    """The same way between the obstacles, pulled straight, so that it swerves only where it must."""
    room = [(x, x) for x in xs]
    while tick:
        x = xs[tick.number]
        room[tick.number] = next((span for span in tick.reach if span[0] <= x <= span[1]), (x, x))
        tick = tick.before
    pulled, stretches = list(xs), [(0, len(xs) - 1)]
    for first, last in stretches:
        pace, worst, corner = (pulled[last] - pulled[first]) / (last - first), 1e-9, 0
        for n in range(first + 1, last):
            x, (low, high) = pulled[first] + pace * (n - first), room[n]
            pulled[n] = low if x < low else high if x > high else x
            if abs(pulled[n] - x) > worst:
                worst, corner = abs(pulled[n] - x), n
        stretches += ((first, corner), (corner, last)) if corner else ()
    return tuple(pulled)
