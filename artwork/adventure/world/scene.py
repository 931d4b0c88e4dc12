"""What is drawn in a room besides its ground."""

import re
from collections import defaultdict

from artwork.adventure.world.room import Room
from artwork.pixels import Picture, compose
from artwork.terrain import TILE

# From front to back. The backdrops lag behind the camera by these shares of its movement.
SCENERY = {"Props": "Small things.", "Scenery": "Houses and trees.", "Walls": "Back walls."}
BACKDROPS = {"Near": 0.5, "Far": 0.75, "Sky": 1}
BACKDROP_TILE = 128


class Scene:
    """Places are in tiles, and a picture is centred in the fewest tiles that hold it."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.stamps: dict[str, list[tuple[Picture, int, int]]] = defaultdict(list)
        # Each repeats sideways, with its middle level with the room's.
        self.backdrops: dict[str, Picture] = {}

    def hang(self, picture: Picture, column: int, ceiling: int, layer: str = "Props") -> None:
        self.stamps[layer].append((_padded(picture, standing=False), column, ceiling))

    def stand(self, picture: Picture, column: int, floor: int, layer: str = "Props") -> None:
        picture = _padded(picture, standing=True)
        self.stamps[layer].append((picture, column, floor - len(picture) // TILE))

    def fill(self, picture: Picture, columns: range, rows: range, layer: str = "Walls") -> None:
        """Repeat a picture from the room's corner, and keep the tiles within these columns and rows."""
        for y in rows:
            for x in columns:
                top, left = y * TILE % picture.shape[0], x * TILE % picture.shape[1]
                self.stamps[layer].append((picture[top : top + TILE, left : left + TILE], x, y))

    def pierce(self, picture: Picture, column: int, row: int) -> None:
        """Put a picture in place of the back wall, so that the backdrops show through its holes."""
        height, width = (length // TILE for length in picture.shape)
        self.stamps["Walls"] = [
            (each, x, y)
            for each, x, y in self.stamps["Walls"]
            if not (column <= x < column + width and row <= y < row + height)
        ]
        self.hang(picture, column, row, "Walls")

    def platforms(self) -> list[tuple[int, int, int]]:
        """The first column, last column and row of each one-way platform."""
        rows = enumerate(self.room.rows)
        return [(run.start(), run.end() - 1, y) for y, row in rows for run in re.finditer("=[=H]*=", row)]

    def span(self, column: int, row: int, step: int) -> range:
        """The clear rows from a tile to the ground above it, for a step of -1, or below it, for 1."""
        rows, end = self.room.rows, row + step
        while 0 <= end < len(rows) and rows[end][column] not in "#=":
            end += step
        return range(row + step, end, step)


def _padded(picture: Picture, *, standing: bool) -> Picture:
    height, width = picture.shape
    spare_x, spare_y = -width % TILE, -height % TILE
    return compose((width + spare_x, height + spare_y), (picture, spare_x // 2, spare_y * standing))
