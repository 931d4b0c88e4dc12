"""What a project's levels share, and the tiles that one level takes from it."""

from __future__ import annotations

from collections.abc import Hashable
from pathlib import Path

from cavort.assets.level import Tile
from cavort.assets.sprite_sheet import Picture
from cavort.formats.documents import find_file, image_size
from cavort.formats.ldtk.limits import MAX_CELLS, MAX_PIECES, Budget
from cavort.formats.ldtk.records import LdtkRecord


class Definitions:
    """`project` is None for a level file that has no project beside it."""

    def __init__(self, project: LdtkRecord | None, folder: Path) -> None:
        self.folder = folder  # all paths start here, even those in level files
        self.level_names: dict[str, str] = {}  # by iid
        self.cells = Budget("cells in all its layers", MAX_CELLS)
        self.pieces = Budget("pieces for the pictures of its entities", MAX_PIECES)
        self._images: dict[str, Picture] = {}
        self._by_uid = {
            part: {each.whole("uid"): each for each in project.child("defs").children(part)}
            for part in ("layers", "entities", "tilesets")
            if project is not None
        }

    def find(self, part: str, user: LdtkRecord, key: str) -> LdtkRecord:
        """The definition that `key` names. Without a project it is empty, so that defaults apply."""
        if not self._by_uid or key not in user:
            return LdtkRecord({}, user.source, user.data)
        uid = user.whole(key)
        if uid not in self._by_uid[part]:
            raise user.refusal(f"`{key}` is {uid}, but none of the project's {part} has that `uid`")
        return self._by_uid[part][uid]

    def image(self, owner: LdtkRecord, key: str) -> Picture:
        written = owner.text(key)
        if written not in self._images:
            path = find_file(self.folder, written, owner.span)
            self._images[written] = Picture(path, (0, 0, *image_size(path, owner.span)))
        return self._images[written]


def part_of(image: Picture, area: tuple[int, int, int, int], user: LdtkRecord) -> Picture:
    """LDtk counts a last, partial row and column as tiles, so a picture may come out smaller than asked."""
    x, y, width, height = area
    _, _, across, down = image.area
    if not (0 <= x < across and 0 <= y < down):
        message = f"there is no tile at ({x}, {y}) of `{image.path.name}`, which is {across} x {down}"
        raise user.refusal(message, "tile")
    return Picture(image.path, (x, y, min(width, across - x), min(height, down - y)))


class LevelGrid:
    """One level's grid, and its tiles so far."""

    def __init__(self, width: int, height: int, side: int) -> None:
        self.width, self.height, self.side = width, height, side
        self.columns, self.rows = -(-width // side), -(-height // side)
        self.tiles: dict[int, Tile] = {}
        self._keys: dict[Hashable, int] = {}

    def add(self, tile: Tile) -> int:
        self.tiles[len(self.tiles) + 1] = tile
        return len(self.tiles)

    def key(self, picture: Picture, drop: int = 0) -> int:
        """The key of the tile that shows this picture, `drop` pixels lower than usual."""
        if (picture, drop) not in self._keys:
            self._keys[picture, drop] = self.add(Tile(picture, offset=(0.0, float(drop))))
        return self._keys[picture, drop]
