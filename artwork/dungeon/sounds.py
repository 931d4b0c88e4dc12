"""The dungeon's sounds: square waves and noise."""

from pathlib import Path

from artwork.audio.effects import repeat, run, sweep
from artwork.audio.instruments import HARPSICHORD, MARIMBA, SQUARE
from artwork.audio.mastering import write_effect
from artwork.audio.signals import after, mix
from artwork.audio.voices import noise, pulse, triangle

DECIBELS = {"swing": -5, "rattle": -4, "locked": -3, "menu_move": -8, "menu_choose": -4}


def write(game: Path) -> None:
    square, hiss = pulse(0.5, 7), noise()
    effects = {
        "swing": sweep(hiss, 0.12, 900, 3200, attack=0.02),
        "hit": mix(sweep(square, 0.1, 320, 110), sweep(hiss, 0.06, 1800, 700) * 0.7),
        "hurt": mix(sweep(square, 0.25, 420, 90), sweep(hiss, 0.1, 900, 400) * 0.4),
        "puff": sweep(hiss, 0.25, 1800, 200),
        "rattle": repeat(sweep(hiss, 0.04, 2200, 1500), 5, 0.06),
        "key": run(HARPSICHORD, "g5 b5 d6 g6", 0.06, 0.2),
        "heart": run(SQUARE, "e5 c6", 0.06, 0.18),
        "locked": repeat(sweep(square, 0.07, 130, 95), 2, 0.09),
        "door": mix(sweep(square, 0.04, 700, 500), after(0.05, sweep(hiss, 0.45, 130, 240, fall=0.6))),
        "secret": run(SQUARE, "a4 e5 d5 a5 e6", 0.08, 0.24),
        "stairs": run(MARIMBA, "e4 c4 a3 e3", 0.11, 0.3),
        "defeat": run(SQUARE, "a4 g4 f4 e4 a3", 0.18, 0.5),
        "victory": run(SQUARE, "c5 e5 g5 c6 g5 c6 e6", 0.12, 0.4),
        "menu_move": sweep(triangle, 0.04, 660),
        "menu_choose": run(SQUARE, "e5 b5", 0.04, 0.12),
    }
    for name, sound in effects.items():
        write_effect(game / "sounds" / f"{name}.wav", sound, DECIBELS.get(name, 0))
