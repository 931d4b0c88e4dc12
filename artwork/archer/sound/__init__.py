"""Wall Archer's music, jingle and effects."""

from pathlib import Path

from artwork.archer.sound.effects import DECIBELS, effects
from artwork.archer.sound.music import CLEAR, MUSIC
from artwork.audio.mastering import write_effect, write_jingle, write_music
from artwork.audio.tracker import loop, once


def write(game: Path) -> None:
    folder = game / "sounds"
    for name, sound in effects().items():
        write_effect(folder / f"{name}.wav", sound, DECIBELS.get(name, 0))
    write_jingle(folder / "clear.ogg", once(CLEAR))
    for name, song in MUSIC.items():
        write_music(folder / f"{name}.ogg", loop(song))
