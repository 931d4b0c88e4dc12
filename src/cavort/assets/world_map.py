"""Where the levels of a game lie, as rooms of its worlds."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from cavort.assets.level import Level, Place


class Room(NamedTuple):
    name: str
    level: Level
    place: Place

    def box_from(self, origin: Room) -> tuple[float, float, float, float]:
        """Its left, top, right and bottom, in the pixels of the other's level."""
        left, top = float(self.place.x - origin.place.x), float(self.place.y - origin.place.y)
        return left, top, left + self.level.width, top + self.level.height

    def overlap(self, other: Room) -> tuple[float, float]:
        """How far the two overlap along x and y. Less than 0 is a gap."""
        left, top, right, bottom = other.box_from(self)
        return min(right, self.level.width) - max(left, 0), min(bottom, self.level.height) - max(top, 0)

    def lies_with(self, other: Room) -> bool:
        """Whether the other is in the same world, at the same depth."""
        mine, its = self.place, other.place
        return mine.world == its.world and mine.depth == its.depth and other.name != self.name


class WorldMap:
    def __init__(self, rooms: Iterable[Room] = ()) -> None:
        self.rooms = {each.name: each for each in rooms}
        self.names = tuple(self.rooms)
        self._neighbours: dict[str, tuple[Room, ...]] = {}
        self._around: dict[str, tuple[tuple[Level, float, float], ...]] = {}

    def room(self, name: str, level: Level) -> Room:
        """A level that is in no world is a room by itself."""
        return self.rooms.get(name) or Room(name, level, Place("", 0, 0))

    def neighbours(self, room: Room) -> tuple[Room, ...]:
        """Those that touch it, along an edge or at a corner."""
        if room.name not in self._neighbours:
            others = self.rooms.values() if room.name in self.rooms else ()
            touching = (each for each in others if room.lies_with(each) and min(room.overlap(each)) == 0)
            self._neighbours[room.name] = tuple(touching)
        return self._neighbours[room.name]

    def levels_around(self, name: str) -> tuple[tuple[Level, float, float], ...]:
        """The same as levels, each with where its top left lies."""
        if name not in self._around and (room := self.rooms.get(name)):
            self._around[name] = tuple((e.level, *e.box_from(room)[:2]) for e in self.neighbours(room))
        return self._around.get(name, ())
