"""The platformer's music, jingles and effects."""

from pathlib import Path

from artwork.audio.mastering import write_effect, write_jingle, write_music
from artwork.audio.tracker import loop, once
from artwork.platformer.sound.effects import DECIBELS, effects
from artwork.platformer.sound.jingles import JINGLES
from artwork.platformer.sound.music import MUSIC


def write(game: Path) -> None:
    folder = game / "sounds"
    for name, sound in effects().items():
        write_effect(folder / f"{name}.wav", sound, DECIBELS.get(name, 0))
    for name, song in JINGLES.items():
        write_jingle(folder / f"{name}.ogg", once(song))
    for name, song in MUSIC.items():
        write_music(folder / f"{name}.ogg", loop(song))
