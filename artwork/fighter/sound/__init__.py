"""Dusk Duel's music, jingle and effects."""

from pathlib import Path

from artwork.audio.mastering import write_effect, write_jingle, write_music
from artwork.audio.tracker import loop, once
from artwork.fighter.sound.effects import DECIBELS, effects
from artwork.fighter.sound.music import MUSIC, VICTORY


def write(game: Path) -> None:
    folder = game / "sounds"
    for name, sound in effects().items():
        write_effect(folder / f"{name}.wav", sound, DECIBELS.get(name, 0))
    write_jingle(folder / "victory.ogg", once(VICTORY))
    for name, song in MUSIC.items():
        write_music(folder / f"{name}.ogg", loop(song))
