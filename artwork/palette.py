"""The shared palette, one letter a colour. Ramps run from cool shadows to warm lights."""

CLEAR = "."

RAMPS = {
    "ink": {"k": "2e1a33"},
    "fur": {"R": "8c2f3c", "r": "d3502f", "o": "f6893a", "O": "ffb557", "y": "ffe47c"},
    "cream": {"c": "ecc3a0", "w": "fff8e8"},
    "earth": {"d": "4d2c3d", "e": "6f3f42", "E": "985c48", "t": "c58a58"},
    "leaf": {"n": "1b3a44", "G": "25654f", "g": "3f9648", "l": "7fc648", "L": "c8e866"},
    "sky": {"B": "2f55b0", "b": "4a9cec", "u": "6cb8f2", "a": "97d3f5", "A": "c8ecf7"},
    "far": {"M": "7fa3dc", "m": "a3c0ea"},
    "haze": {"J": "377880", "j": "4c9896", "H": "72bba8", "h": "9fd8b8"},
    "stone": {"s": "5b5478", "S": "8b87a6", "z": "c0bdd0"},
    "berry": {"P": "592b7c", "p": "9747b0", "q": "ee82b8"},
}

_COLOURS = {CLEAR: "000000"} | {letter: rgb for ramp in RAMPS.values() for letter, rgb in ramp.items()}
INDEX = {letter: index for index, letter in enumerate(_COLOURS)}
RGB = bytes.fromhex("".join(_COLOURS.values()))
