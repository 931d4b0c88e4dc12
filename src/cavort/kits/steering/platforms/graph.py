"""The places of a level and the links between them, for one kind of walker.

It is only a cache. Each part is worked out when it is first asked for, and depends on nothing but the
terrain, the solids and the walker.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import product
from typing import Any

from cavort.kits.collision.terrain import Terrain
from cavort.kits.steering.body import Point
from cavort.kits.steering.platforms.clearance import Clearance
from cavort.kits.steering.platforms.flights import Flights, Link, TakeOff, take_offs, try_out
from cavort.kits.steering.platforms.places import Place, Places
from cavort.kits.steering.platforms.probe import LIP, Probe, Solid, Walker
from cavort.kits.steering.platforms.stages import Stages

_MOST_GOALS = 256
_DEEPEST = 2048.0  # in pixels: how far under a goal the ground is looked for

GraphKey = tuple[tuple[Solid, ...], Walker]


class Graph:
    def __init__(self, terrain: Terrain, solids: tuple[Solid, ...], walker: Walker) -> None:
        self.key, self.walker = (solids, walker), walker
        self.probe = Probe(terrain, solids, walker)
        self.places = Places(self.probe)
        self.searches: dict[object, Any] = {}
        self._clearance = Clearance(self.probe)
        self._steps: dict[Place, tuple[Link, ...]] = {}
        self._take_offs: dict[Place, list[TakeOff]] = {}
        self._flights: dict[tuple[Place, TakeOff], Stages[int, tuple[Link, ...]]] = {}
        self._courses: dict[Link, tuple[Point, ...]] = {}
        self._goals: dict[tuple[float, float, float], tuple[Place | None, float]] = {}

    def steps(self, place: Place) -> tuple[Link, ...]:
        """The links that need no flight: onto the ground that follows, and on and off ladders."""
        if place not in self._steps:
            find = self._off_ladder if place.is_ladder else self._off_ground
            self._steps[place] = tuple(
                Link(place, to, at, at) for to, at in find(place) if to and to != place
            )
        return self._steps[place]

    def _off_ground(self, place: Place) -> list[tuple[Place | None, Point]]:
        ends = zip((place.points[0], place.points[-1]), place.ends, strict=True)
        found = [(self.places.ground(*point), point) for point, end in ends if end == "open"]
        ys = [y for _, y in place.points]
        for ladder in self.places.ladders(
            place.points[0][0], min(ys) - LIP, place.points[-1][0], max(ys) + LIP
        ):
            x, y = place.nearest(*ladder.points[0])
            if (level := self.probe.floor(x, y - LIP, 2 * LIP)) is not None and ladder.holds(x, level):
                found.append((ladder, (x, level)))
        return found

    def _off_ladder(self, ladder: Place) -> list[tuple[Place | None, Point]]:
        (x, y), (_, bottom) = ladder.points
        found = []
        while y <= bottom and (level := self.probe.floor(x, y, bottom - y)) is not None:
            found.append((self.places.ground(x, level), (x, level)))
            y = level + 1.0
        return found

    def take_offs(self, place: Place) -> list[TakeOff]:
        if place not in self._take_offs:
            self._take_offs[place] = take_offs(place, self.probe, self.places.step)
        return self._take_offs[place]

    def flights(self, place: Place, take_off: TakeOff) -> Stages[int, tuple[Link, ...]]:
        if (place, take_off) not in self._flights:
            flights = Flights(self.probe, self.places, self._clearance, place, take_off)
            self._flights[place, take_off] = Stages(flights.links())
        return self._flights[place, take_off]

    def course(self, link: Link) -> tuple[Point, ...]:
        """Where the real motion puts the feet on each tick of a flight. Empty if that ends elsewhere."""
        if link not in self._courses:
            points = try_out(self.probe, link)
            arrives = points and (
                link.to.holds(*points[-1])
                if link.to.is_ladder
                else self.places.ground(*points[-1]) == link.to
            )
            self._courses[link] = points if arrives else ()
        return self._courses[link]

    def under(self, x: float, y: float, half: float) -> tuple[Place | None, float]:
        """The place at or below something whose feet are here, and how far below it is.

        That may be narrower than the walker and stand by a wall, or wider and stand at a ledge.
        """
        if (x, y, half) not in self._goals:
            if len(self._goals) > _MOST_GOALS:
                self._goals.clear()
            self._goals[x, y, half] = self._find_under(x, y, half)
        return self._goals[x, y, half]

    def _find_under(self, x: float, y: float, half: float) -> tuple[Place | None, float]:
        probe, off = self.probe, max(abs(self.probe.half - half), 1.0)
        lifts = (0.0, probe.half + LIP, probe.terrain.tile_height)
        spots = ((x + dx, y - lift) for lift, dx in product(lifts, (0.0, -off, off, -2 * off, 2 * off)))
        free: list[Point] = []
        for spot in (each for each in spots if probe.fits(*each)):
            if free and spot[1] != free[0][1]:
                break
            if place := self.places.ground(*spot, y - spot[1] + off + LIP):
                return place, 0.0
            free.append(spot)
        for ladder in self.places.ladders(x - self.places.step, y, x + self.places.step, y):
            return ladder, 0.0
        depth = min(probe.terrain.height - y, _DEEPEST)
        place = self.places.ground(*free[0], max(depth, LIP)) if free else None
        return place, place.nearest(x, y)[1] - y if place else depth


@lru_cache(maxsize=32)
def graph_of(terrain: Terrain, solids: tuple[Solid, ...], walker: Walker) -> Graph:
    return Graph(terrain, solids, walker)
