"""The auto-layer rules that choose the ground's tiles, as LDtk applies them."""

from dataclasses import dataclass
from itertools import product

from artwork.adventure.world.room import SOLID
from artwork.pixels import Picture, Point

# In a pattern, any value at all. A negative number forbids its value, and 0 takes whatever is there.
ANYTHING = 1000001
EMPTY = -ANYTHING


@dataclass(frozen=True, eq=False)
class Rule:
    """Variety comes from `every` and `offset` alone, so that the editor picks the same tiles as we do."""

    tile: Picture
    # What the cells around must hold, by their distance.
    needs: dict[Point, int]
    every: Point = (1, 1)
    offset: Point = (0, 0)
    # What lies outside the room. With None, a rule that looks there does not match.
    outside: int | None = SOLID

    def pattern(self) -> list[int]:
        reach = max(abs(each) for spot in self.needs for each in spot)
        return [self.needs.get((x, y), 0) for y, x in product(range(-reach, reach + 1), repeat=2)]

    def matches(self, values: list[list[int]], x: int, y: int) -> bool:
        if (x - self.offset[0]) % self.every[0] or (y - self.offset[1]) % self.every[1]:
            return False
        for (dx, dy), need in self.needs.items():
            inside = 0 <= y + dy < len(values) and 0 <= x + dx < len(values[0])
            value = values[y + dy][x + dx] if inside else self.outside
            if value is None or (value != 0 if abs(need) == ANYTHING else value == abs(need)) != (need > 0):
                return False
        return True


def matched(rules: list[Rule], values: list[list[int]]) -> dict[Point, Rule]:
    """The first rule that matches each cell."""
    cells = ((x, y) for y, row in enumerate(values) for x in range(len(row)))
    firsts = {cell: next((rule for rule in rules if rule.matches(values, *cell)), None) for cell in cells}
    return {cell: rule for cell, rule in firsts.items() if rule}
