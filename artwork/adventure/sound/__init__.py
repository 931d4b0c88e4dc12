"""Emberwick's music and effects."""

from pathlib import Path

from artwork.adventure.sound.effects import DECIBELS, effects
from artwork.adventure.sound.music import FANFARE, MUSIC
from artwork.audio.mastering import write_effect, write_jingle, write_music
from artwork.audio.signals import RATE, samples
from artwork.audio.tracker import loop, once


def write(game: Path) -> None:
    folder = game / "sounds"
    for name, sound in effects().items():
        # A long effect is much smaller as Ogg Vorbis.
        if len(sound) > samples(0.25) and name not in DECIBELS:
            write_jingle(folder / f"{name}.ogg", sound)
        else:
            write_effect(folder / f"{name}.wav", sound, DECIBELS.get(name, 0))
    write_jingle(folder / "fanfare.ogg", once(FANFARE))
    for name, song in MUSIC.items():
        write_music(folder / f"{name}.ogg", loop(song), RATE // 2)
