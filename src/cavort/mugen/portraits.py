"""A character's small portrait, as a sheet that `draw_sprite` can show."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from cavort.assets.sprite_sheet import Animation, Frame, GeneratedPicture, Sheet
from cavort.mugen.files.sff import Remaps, Sprites, costume_remaps
from cavort.mugen.files.sff_index import SMALL_PORTRAIT, Key

PORTRAIT_SIDE = 24


@dataclass(frozen=True, slots=True, kw_only=True)
class Portrait(GeneratedPicture):
    """A picture that is a sprite of an `.sff`, stretched to the size of its area."""

    sprites: Sprites
    key: Key
    remaps: Remaps

    def bgra(self) -> bytes:
        from PIL import Image  # a match without pictures does not need it

        size, pixels = self.area[2:], self.sprites.pixels(self.key)
        if pixels is None:
            return bytes(4 * size[0] * size[1])
        image = Image.fromarray(pixels)
        if pixels.ndim == 2:
            image.putpalette(self.sprites.colours(self.key, self.remaps), "RGBA")
        # Averaging would only blur pixel art that is of nearly the right size.
        way = Image.Resampling.BOX if image.width >= 1.5 * size[0] else Image.Resampling.NEAREST
        return image.convert("RGBA").resize(size, way).tobytes("raw", "BGRA")


def portrait_sheet(sprites: Sprites, costume: int) -> Sheet | None:
    """Its one animation is `small`, with the origin at its top left. None if there is no sprite 9000,0."""
    if SMALL_PORTRAIT not in sprites or not all(size := sprites.size(SMALL_PORTRAIT)):
        return None
    # The usual 25 x 25 loses a row and a column this way, and is otherwise left as it was drawn.
    width, height = (max(round(side * PORTRAIT_SIDE / max(size)), 1) for side in size)
    picture = Portrait(
        Path(sprites.name),
        (0, 0, width, height),
        sprites=sprites,
        key=SMALL_PORTRAIT,
        remaps=costume_remaps(costume),
    )
    return Sheet({"small": Animation((Frame(picture, 1, (0, 0)),), loop=True)})
