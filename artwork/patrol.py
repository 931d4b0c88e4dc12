"""The patrol demo's sounds. Its looks are the 3D view's own."""

from pathlib import Path

from artwork.audio.effects import run, sweep
from artwork.audio.mastering import write_effect
from artwork.audio.signals import Signal, after, echo, mix
from artwork.audio.voices import fm, triangle
from artwork.platformer.sound.effects import AIR, GLINT, GRIT, thud

GLASS = fm(2.76, 1.8, 0.08)
BUZZ = fm(0.5, 3.0, 0.2)
DECIBELS = {"land": -8, "jump": -8, "zap": -5, "menu_move": -6, "alarm": -3}


def effects() -> dict[str, Signal]:
    whoop = sweep(BUZZ, 0.13, 330, 660, attack=0.02)
    return {
        "alarm": mix(whoop, after(0.15, whoop)),
        "zap": mix(sweep(BUZZ, 0.14, 1500, 420, fall=2), sweep(AIR, 0.1, 4000, 1500) * 0.3),
        "hit": mix(sweep(GLASS, 0.16, 880, 840, fall=3), thud(0.06, 320) * 0.6),
        "pop": echo(sweep(GLASS, 0.4, 700, 520, 130, fall=1.5), 0.11, 0.3, 2),
        "hurt": mix(thud(0.16, 170), sweep(GRIT, 0.14, 700, 200, fall=2) * 0.6),
        "jump": sweep(AIR, 0.16, 500, 1300, attack=0.04),
        "land": thud(0.08, 160),
        "menu_move": sweep(triangle, 0.05, 660, fall=2),
        "menu_choose": run(GLINT, "e5 b5 e6", 0.05, 0.12),
    }


def build(game: Path) -> None:
    for name, sound in effects().items():
        write_effect(game / "sounds" / f"{name}.wav", sound, DECIBELS.get(name, 0))
