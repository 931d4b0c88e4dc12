"""What a level designer writes: a grid of marks, a legend of things, and ropes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from artwork.pixels import Point
from artwork.terrain import AROUND, TILE, Shape, shape_of
from artwork.tiled import Value

# How far below the top of its cell each slope's surface lies, at its left and right edges.
SLOPES = {"/": (16, 0), "\\": (0, 16), "a": (16, 8), "b": (8, 0), "c": (0, 8), "d": (8, 16)}
MARKS = ".:#B=H^~" + "".join(SLOPES)
SIDES = AROUND[::2]
# The backdrops are drawn tall enough for this many rows.
MAX_ROWS = 45


class Thing:
    """A point object whose class is `machine`, `offset` pixels from the bottom centre of its cell."""

    def __init__(self, machine: str, /, *, offset: Point = (0, 0), **properties: Value) -> None:
        for name, value in properties.items():
            if not isinstance(value, Value):
                raise TypeError(f"{machine}: property {name} is {value!r}; use a bool, int, float or str")
        self.machine = machine
        self.offset = offset
        self.properties = properties


@dataclass(frozen=True)
class Rope:
    """A line to walk on, in pixels."""

    points: Sequence[Point]
    kind: Literal["one_way", "solid"] = "one_way"

    def __post_init__(self) -> None:
        if self.kind not in ("one_way", "solid"):
            raise ValueError(f"a rope's kind is 'one_way' or 'solid', not {self.kind!r}")
        if len({tuple(point) for point in self.points}) < 2:
            raise ValueError(f"a rope needs two different points, not {self.points!r}")


class Plan:
    def __init__(self, name: str, text: str, legend: Mapping[str, Thing]) -> None:
        self.rows = text.split()
        if not 0 < len(self.rows) <= MAX_ROWS:
            raise ValueError(f"{name}: the plan has {len(self.rows)} rows; it needs 1 to {MAX_ROWS}")
        self.width, self.height = len(self.rows[0]), len(self.rows)
        for mark in legend:
            if len(mark) != 1 or mark in MARKS:
                raise ValueError(f"{name}: the legend's {mark!r} must be one character, and none of {MARKS}")
        for y, row in enumerate(self.rows):
            if len(row) != self.width:
                raise ValueError(f"{name}: row {y} has {len(row)} marks, but row 0 has {self.width}")
            for x, mark in enumerate(row):
                if mark not in MARKS and mark not in legend:
                    raise ValueError(f"{name}: {mark!r} at column {x}, row {y} is not in the legend")
        self.walls = {(x, y) for x, y in self.cells() if self._is_indoors(x, y)}

    def cells(self) -> Iterator[Point]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def at(self, x: int, y: int) -> str:
        """The level carries on past its edges."""
        return self.rows[min(max(y, 0), self.height - 1)][min(max(x, 0), self.width - 1)]

    def is_open(self, x: int, y: int) -> bool:
        """Air, with or without a thing in it."""
        return self.at(x, y) in ".:" or self.at(x, y) not in MARKS

    def meets_ground(self, x: int, y: int, dx: int, dy: int) -> bool:
        """Whether ground carries on from a cell into its neighbour."""
        mark = self.at(x + dx, y + dy)
        if mark not in SLOPES:
            return mark == "#"
        if dy == 0:
            return SLOPES[mark][dx < 0] < TILE
        return (dx, dy) != (0, 1)

    def ground_shape(self, x: int, y: int) -> Shape:
        return shape_of(tuple(self.meets_ground(x, y, dx, dy) for dx, dy in AROUND))

    def wall_shape(self, x: int, y: int) -> Shape:
        """Which sides of a wall cell carry on, rather than end in open air."""
        return tuple(
            (x + dx, y + dy) in self.walls or not self.holds(x + dx, y + dy) or self.at(x + dx, y + dy) == "#"
            for dx, dy in SIDES
        )

    def _vote(self, x: int, y: int, dx: int, dy: int) -> float:
        """The first air in one direction counts for a wall or against it, and for more if it is near."""
        steps = 1
        while self.holds(x := x + dx, y := y + dy) and self.at(x, y) != "#":
            if self.at(x, y) in ".:":
                return (1 if self.at(x, y) == ":" else -1) / steps
            steps += 1
        return 0

    def _is_indoors(self, x: int, y: int) -> bool:
        mark = self.at(x, y)
        if mark in ".:":
            return mark == ":"
        if mark == "#":
            # The wall shows past the ground's rounded corners.
            around = [self.at(x + dx, y + dy) for dx, dy in AROUND]
            return ":" in around and "." not in around[::2]
        return sum(self._vote(x, y, dx, dy) for dx, dy in SIDES) > 0
