"""The cast's palette: one ramp of five tones for each material, so that a costume is a swap of ramps."""

from enum import IntEnum

TONES = 5
LINE, DEEP, SHADE, BASE, LIGHT = range(TONES)


class Stuff(IntEnum):
    NONE = 0
    INK = 1
    SKIN = 2
    HAIR = 3
    TOP = 4
    TROUSERS = 5
    TRIM = 6
    WRAP = 7
    LEATHER = 8
    IRON = 9
    GLOW = 10
    MOUTH = 11


Ramps = dict[Stuff, str]

COMMON: Ramps = {
    Stuff.INK: "140c1c 2a1c30 6c6480 c8c4d4 ffffff",
    Stuff.MOUTH: "300c18 5c1424 a03040 d05c60 f09088",
    Stuff.WRAP: "40303c 84707c b8a49c e8dcc4 fffcec",
    Stuff.LEATHER: "201014 3c2020 5c3428 845034 ac7448",
    Stuff.IRON: "181828 383c54 5c6880 909cb0 dce8f0",
}
SABLE: Ramps = COMMON | {
    Stuff.SKIN: "4c2028 944c44 c87c58 eeac7c ffd8a8",
    Stuff.HAIR: "140c1c 1e1834 302c58 484c84 8090c8",
    Stuff.TOP: "082430 0c4c5c 107c84 20b4a8 7ce8cc",
    Stuff.TROUSERS: "2c2c4c 687098 a0acc8 dce4ec ffffff",
    Stuff.TRIM: "3c0c20 781430 b4203c e84040 ff8868",
    Stuff.GLOW: "2878a0 40b0c8 78e0e0 c0f8f0 ffffff",
}
SABLE_ALT: Ramps = SABLE | {
    Stuff.HAIR: "302038 605478 9890b0 ccc8dc ffffff",
    Stuff.TOP: "300c30 641854 a02874 dc4c94 ff9cc0",
    Stuff.TROUSERS: "44240c 946020 d49c30 f8d458 fff4a8",
    Stuff.TRIM: "101838 1c3470 2858b8 4090e8 90d0ff",
}
TOR: Ramps = COMMON | {
    Stuff.SKIN: "401c20 80403c b46c50 dc9c70 f8cc9c",
    Stuff.HAIR: "34100c 6c2014 a83c18 dc6824 ffa448",
    Stuff.TOP: "14101c 242434 38384c 50546c 747c94",
    Stuff.TROUSERS: "38140c 782c14 b44c18 e8781c ffac44",
    Stuff.TRIM: "3c240c 7c5018 b88428 e8b840 fff0a0",
    Stuff.GLOW: "901c10 d84410 ff8818 ffc840 fff8c8",
}
TOR_ALT: Ramps = TOR | {
    Stuff.HAIR: "282434 585468 8c8ca0 c4c4d0 f8f8f8",
    Stuff.TOP: "3c3444 746c78 a8a098 d8d0bc f8f4e0",
    Stuff.TROUSERS: "101838 1c3470 2858a8 4088d8 80c0f8",
    Stuff.LEATHER: "101418 1c2828 2c403c 446054 6c8c74",
}


def colour(stuff: Stuff, tone: int) -> int:
    return stuff * TONES + tone


def palette(ramps: Ramps) -> bytes:
    return b"".join(bytes.fromhex(ramps.get(stuff, "000000" * TONES)) for stuff in Stuff)
