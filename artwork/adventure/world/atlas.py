"""A tileset that keeps each picture whole, so that it can be picked up as one stamp in the editor."""

import numpy as np
from PIL import Image

from artwork.adventure.world.areas import Area
from artwork.pixels import Picture, Point


class Atlas:
    def __init__(self, name: str, side: int, columns: int) -> None:
        self.name, self.side, self.columns = name, side, columns
        self.path = f"tiles/{name.lower()}.png"
        self._taken = np.zeros((256, columns), bool)
        self._corners: dict[tuple[str, tuple[int, ...], bytes], Point] = {}
        self._images: dict[Point, Image.Image] = {}

    @property
    def rows(self) -> int:
        return int(np.flatnonzero(self._taken.any(axis=1)).max(initial=0)) + 1

    def tiles(self, picture: Picture, area: Area) -> dict[Point, int]:
        """The number of each tile of the picture that is not clear. A new picture is added."""
        height, width = (-(-length // self.side) for length in picture.shape)
        key = area.name, picture.shape, picture.tobytes()
        if key not in self._corners:
            self._corners[key] = corner = self._take(width, height)
            self._images[corner] = area.image(picture)
        (left, top), side = self._corners[key], self.side
        return {
            (x, y): (top + y) * self.columns + left + x
            for y, x in np.ndindex(height, width)
            if picture[y * side : (y + 1) * side, x * side : (x + 1) * side].any()
        }

    def _take(self, width: int, height: int) -> Point:
        for y, x in np.ndindex(len(self._taken) - height + 1, self.columns - width + 1):
            if not self._taken[y : y + height, x : x + width].any():
                self._taken[y : y + height, x : x + width] = True
                return x, y
        raise ValueError(f"the tileset {self.name} has no room for {width} x {height} tiles")

    def image(self) -> Image.Image:
        canvas = Image.new("RGBA", (self.columns * self.side, self.rows * self.side))
        for (x, y), image in self._images.items():
            canvas.paste(image, (x * self.side, y * self.side))
        return canvas
