"""A room's plan, and the ground and entities that its letters stand for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from artwork.terrain import TILE

# One cell of the world's grid, in tiles.
CELL = (24, 14)
GROUND = {"#": "solid", "=": "one_way", "H": "ladder", "^": "hazard"}
SOLID, ONE_WAY, LADDER, HAZARD = range(1, 5)
# Looks solid, and is not.
FALSE_WALL = ":"

Value = str | bool


@dataclass(frozen=True)
class Kind:
    """A kind of entity. Its fields map to their types in LDtk, or to the name of an enum."""

    name: str
    size: tuple[int, int]
    colour: str
    doc: str
    fields: Mapping[str, str] = field(default_factory=dict)
    resizable: bool = False


KINDS = {
    "@": Kind("Hero", (10, 22), "#E43B44", "Where a new game starts."),
    "S": Kind("Shrine", (32, 48), "#FFE47C", "Saves the game and heals."),
    "D": Kind(
        "Door",
        (24, 32),
        "#C58A58",
        "Leads to the door in `to_room` whose `tags` hold `at`.",
        {"tags": "String", "to_room": "String", "at": "String"},
    ),
    "?": Kind("Sign", (16, 16), "#ECC3A0", "Shows a line of the game's text.", {"line": "String"}),
    "W": Kind("Chandler", (48, 44), "#97D3F5", "Old Brine, who keeps the shop."),
    "C": Kind("Chest", (20, 16), "#FFB557", "Opens once.", {"item": "Item"}),
    "p": Kind("Pot", (12, 14), "#985C48", "Breaks, and may drop loot."),
    "R": Kind("Relic", (16, 24), "#FFF8E8", "Gives an ability.", {"item": "Item"}),
    "%": Kind("Bramble", (16, 16), "#8C2F3C", "Solid until the dash burns it.", resizable=True),
    "L": Kind("Lever", (16, 16), "#4A9CEC", "Opens a gate, in any room.", {"gate": "EntityRef"}),
    "G": Kind("Gate", (16, 48), "#8B87A6", "Solid until its lever is pulled."),
    "l": Kind("Lamp", (12, 32), "#F6893A", "A light that can be lit.", {"color": "Color", "lit": "Bool"}),
    "g": Kind("Glowcap", (16, 16), "#72BBA8", "A mushroom that glows.", {"color": "Glow"}),
    "r": Kind("Rat", (16, 10), "#9747B0", "Chases across platforms."),
    "m": Kind("Moth", (14, 12), "#EE82B8", "Hovers, and dives."),
    "s": Kind("Spitter", (14, 20), "#7FC648", "Stands still and spits seeds."),
    "c": Kind("Crab", (22, 14), "#D3502F", "Armoured, with a slow claw."),
    "Q": Kind("Queen", (28, 44), "#592B7C", "Vesper, the boss."),
    "B": Kind("Beacon", (24, 32), "#C8E866", "The lighthouse's lamp."),
}


@dataclass(frozen=True)
class Entity:
    kind: Kind
    # Among those of its kind in the room. Its iid comes from this.
    number: int
    # The tile that holds its feet.
    column: int
    row: int
    size: tuple[int, int]
    fields: Mapping[str, Value]


@dataclass(frozen=True)
class Room:
    name: str
    area: str
    cell: tuple[int, int]
    plan: str
    fields: Mapping[str, list[dict[str, Value]]]
    depth: int = 0

    @cached_property
    def rows(self) -> list[str]:
        blocks = [line.split() for line in self.plan.splitlines() if line.strip()]
        for number, words in enumerate(blocks):
            if [len(word) for word in words] != [CELL[0]] * len(blocks[0]):
                raise ValueError(f"row {number} of {self.name} is not {len(blocks[0])} x {CELL[0]} letters")
            if unknown := set("".join(words)) - {".", FALSE_WALL, *GROUND, *KINDS}:
                raise ValueError(f"row {number} of {self.name} has the unknown letter {min(unknown)!r}")
        if len(blocks) % CELL[1]:
            raise ValueError(f"{self.name} has {len(blocks)} rows, which is not a multiple of {CELL[1]}")
        return ["".join(words) for words in blocks]

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0]), len(self.rows)

    @property
    def box(self) -> tuple[int, int, int, int]:
        """Left, top, width and height in the world, in pixels."""
        (x, y), (columns, rows) = self.cell, self.size
        return x * CELL[0] * TILE, y * CELL[1] * TILE, columns * TILE, rows * TILE

    def values(self, false_wall: int = 0) -> list[list[int]]:
        numbers = {letter: number for number, letter in enumerate(GROUND, 1)} | {FALSE_WALL: false_wall}
        return [[numbers.get(letter, 0) for letter in row] for row in self.rows]

    def spots(self, letter: str) -> list[tuple[int, int]]:
        return sorted(
            (x, y) for y, row in enumerate(self.rows) for x, each in enumerate(row) if each == letter
        )

    def entities(self) -> list[Entity]:
        """A column of a resizable kind's letters is one entity."""
        found = []
        for letter, kind in KINDS.items():
            spots = self.spots(letter)
            feet = [(x, y) for x, y in spots if not (kind.resizable and (x, y + 1) in spots)]
            fields = self.fields.get(letter, [{}] * len(feet))
            if [set(each) for each in fields] != [set(kind.fields)] * len(feet):
                raise ValueError(f"{self.name} needs {[*kind.fields]} for each of its {len(feet)} {letter!r}")
            for number, (x, y) in enumerate(feet):
                tall = 1
                while kind.resizable and (x, y - tall) in spots:
                    tall += 1
                found.append(Entity(kind, number, x, y, (kind.size[0], kind.size[1] * tall), fields[number]))
        return found
