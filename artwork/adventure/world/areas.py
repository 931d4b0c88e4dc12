"""Each area's colours: the shared palette, seen by that area's light."""

from collections.abc import Mapping
from dataclasses import dataclass

from PIL import Image

from artwork.pixels import Picture
from artwork.worlds.haze import rendered


@dataclass(frozen=True)
class Area:
    name: str
    # The colour of the distance.
    haze: str
    ramps: Mapping[str, str]

    def image(self, picture: Picture) -> Image.Image:
        colours = {
            letter: rgb
            for letters, ramp in self.ramps.items()
            for letter, rgb in zip(letters, ramp.split(), strict=True)
        }
        return rendered(picture, colours, self.haze)


VILLAGE = Area(
    "Village",
    "3b3468",
    {
        "k": "1d1530",
        "MmsSz": "262040 30294e 4d4670 7b7399 bdb0bf",
        "nGglL": "17293b 21504f 34774f 62a552 a9cf6a",
        "JBbua": "1a1f4d 27357c 3c55a4 6583c8 9db4e4",
        "Ppq": "4d3180 8a4a98 dc7296",
    },
)
SHOP = Area("Shop", "2a1a2c", {"k": "1d1220", "Mm": "21131f 2c1928", "JBb": "1a1f4d 27357c 3c55a4"})
WOOD = Area(
    "Wood",
    "1f3a5c",
    {
        "k": "14152b",
        "deEt": "281f38 3b2a42 69464d a87858",
        "nGglL": "112b3a 1c5250 2f8057 5fb35a b4e07a",
        "JjHh": "27587a 397c8c 68aca0 c4dcae",
        "BMm": "1c2a5e 2e4684 dfe8f5",
        "sSz": "454668 6f7394 a9adc4",
    },
)
RUINS = Area(
    "Ruins",
    "2c2a58",
    {
        "k": "1e152e",
        "MmsSz": "1f162b 2a1e36 66485a a17a70 e0b98f",
        "nGglL": "1b3040 285a50 43824e 7fae54 c4d672",
        "JBbua": "1c1c48 2c2f6e 4a4890 7c68ac b796c4",
    },
)
HOLLOW = Area(
    "Hollow",
    "141636",
    {
        "k": "0e0c20",
        "MmsSz": "16122c 201a3c 3d3466 675c9c a59cd2",
        "nGglL": "10283c 17566a 238a8c 4cc4ae b0f4d8",
        "JB": "1f2a62 2f4aa0",
    },
)
AREAS = {area.name: area for area in (VILLAGE, SHOP, WOOD, RUINS, HOLLOW)}
