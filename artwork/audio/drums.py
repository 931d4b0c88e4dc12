"""The drum kit, by the letters of `score.DRUMS`."""

from functools import cache

from artwork.audio.effects import sweep
from artwork.audio.signals import Signal, mix
from artwork.audio.voices import fm, noise, sine, triangle


@cache
def kit() -> dict[str, Signal]:
    return {
        "k": sweep(sine, 0.17, 190, 72, 54, 46, fall=2, attack=0.001) * 1.3,
        "s": mix(sweep(noise(0.9), 0.16, 2800, 2000, fall=3) * 0.6, sweep(triangle, 0.08, 240, 170) * 0.5),
        "h": sweep(noise(0.25), 0.045, 8000, fall=3, attack=0.001) * 0.25,
        "o": sweep(noise(0.25), 0.2, 7500, fall=2.5) * 0.18,
        "c": sweep(noise(0.45), 1.1, 6500, 5000, fall=4) * 0.26,
        "t": sweep(sine, 0.18, 230, 150, 130, fall=2) * 0.8,
        "l": sweep(sine, 0.25, 150, 100, 85, fall=2) * 0.9,
        "i": sweep(fm(1.47, 1, 0.01), 0.045, 1750, fall=4, attack=0.001) * 0.45,
        "w": sweep(fm(1.47, 1, 0.01), 0.06, 1170, fall=4, attack=0.001) * 0.5,
    }
