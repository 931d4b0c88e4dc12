"""The fox kit's four sounds: round and woody, to suit the meadow."""

from pathlib import Path

from artwork.audio.effects import run, sweep
from artwork.audio.instruments import FLUTE, MARIMBA
from artwork.audio.mastering import write_effect
from artwork.audio.signals import after, mix
from artwork.audio.voices import noise, pulse, triangle


def write(game: Path) -> None:
    folder = game / "sounds"
    squash = mix(sweep(triangle, 0.09, 420, 130), sweep(noise(), 0.04, 1200) * 0.4)
    fanfare = mix(
        run(MARIMBA, "f4 a4 c5 f5 c5 f5 a5", 0.1, 0.3), after(0.6, run(FLUTE, "c5 f5", 0.1, 0.4)) / 2
    )
    write_effect(folder / "jump.wav", sweep(pulse(0.45, 3), 0.16, 330, 600, 780, fall=1), -2)
    write_effect(folder / "stomp.wav", mix(squash, after(0.05, sweep(triangle, 0.1, 300, 720) * 0.8)))
    write_effect(folder / "hurt.wav", sweep(pulse(0.3, 5), 0.3, 880, 620, 400, 240, fall=1, wobble=(22, 1.2)))
    write_effect(folder / "clear.wav", fanfare)
