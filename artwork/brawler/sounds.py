"""The brawler's music, jingles and effects."""

from pathlib import Path

import numpy as np

from artwork.audio import instruments as band
from artwork.audio.effects import repeat, run, sweep
from artwork.audio.mastering import write_effect, write_music
from artwork.audio.signals import Signal, mix
from artwork.audio.tracker import Player, Song, loop
from artwork.audio.voices import fm, noise, sine, triangle

DECIBELS = {"swing": -6, "jump": -7, "menu_move": -8, "menu_choose": -4, "go": -3, "smash": 3}
PLAYERS = {
    "lead": Player(band.BRASS, -4, echo=0.25),
    "keys": Player(band.MARIMBA, -9, echo=0.2),
    "pad": Player(band.STRINGS, -18),
    "bass": Player(band.SLAP_BASS, -3, octave=-1),
}
# A club beat in G minor: the groove alone, then with the tune.
STREET = Song(
    """
    tempo 124
    order A B
    [A]
    chords Gm7 | Gm7 | Ebmaj7 | F Dm7
    keys   * . . * . . * . . . * . . * . .
    bass   1 . 1' 1 . 1 1' . 1 . 5 1 . 7, 1 .
    pad    * | * | * | * *
    drums  k . o h ks . o . k . o h ks . o h
    [B from A]
    chords Gm7 | Gm7 | Ebmaj7 | F Dm7 | Gm7 | Bb | Cm7 | Dsus4 D
    lead   d5 - . f5 ~g5 - . bb5 | a5 g5 . f5 g5 - - . | g5 - . bb5 ~d6 - c6 bb5 | c6 - a5 - f5 - d5 .
    lead   d5 - . f5 ~g5 - . bb5 | d6 - . c6 d6 - f6 - | eb6 - d6 c6 . bb5 g5 bb5 | a5 - - - f#5 - - .
    """,
    PLAYERS,
    drum_decibels=-1,
)


def blow(seconds: float, hertz: float) -> Signal:
    """A slap and a thump, overdriven."""
    slap = sweep(noise(0.9), seconds * 0.7, hertz * 10, hertz * 3, attack=0.001, fall=3)
    both = mix(slap, sweep(sine, seconds, hertz * 1.5, hertz * 0.5, hertz * 0.35, attack=0.001, fall=2))
    return np.tanh(both * 3 / float(np.abs(both).max()))


def write(game: Path) -> None:
    effects = {
        "swing": sweep(noise(), 0.11, 1100, 2900, 1400, attack=0.04),
        "punch": blow(0.12, 260),
        "smash": blow(0.3, 160),
        "thud": blow(0.22, 95),
        "jump": sweep(noise(), 0.14, 400, 1400, attack=0.03),
        "roar": sweep(fm(0.5, 4, 1), 0.45, 100, 170, 120, attack=0.04, wobble=(26, 1.5)),
        "eat": run(band.MARIMBA, "g5 bb5 d6 g6", 0.05, 0.2),
        "go": repeat(run(band.BELL, "d6", 0.1, 0.15), 2, 0.16),
        "victory": run(band.BRASS, "g4 bb4 d5 f5 d5 f5 g5", 0.12, 0.5),
        "defeat": run(band.BRASS, "d5 c5 bb4 a4 g3", 0.19, 0.5),
        "menu_move": sweep(triangle, 0.04, 784),
        "menu_choose": run(band.BELL, "g5 d6", 0.05, 0.12),
    }
    for name, sound in effects.items():
        write_effect(game / "sounds" / f"{name}.wav", sound, DECIBELS.get(name, 0))
    write_music(game / "sounds" / "street.ogg", loop(STREET))
