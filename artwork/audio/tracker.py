"""Plays a score with a band of instruments."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from artwork.audio.drums import kit
from artwork.audio.score import Note, Score, parse
from artwork.audio.signals import Signal, amplitude, echo, mix, place, samples, wrap
from artwork.audio.voices import Instrument


@dataclass(frozen=True)
class Player:
    instrument: Instrument
    decibels: float = 0
    octave: int = 0
    echo: float = 0  # the strength of the first repeat


@dataclass(frozen=True)
class Song:
    text: str
    players: Mapping[str, Player]  # by part; the part "drums" needs none
    drum_decibels: float = 0
    echo_beats: float = 0.75


def _melodic(score: Score, notes: list[Note], player: Player) -> Iterator[tuple[float, Signal]]:
    play = cache(player.instrument.play)
    shift = 12 * player.octave
    for before, note in zip(notes[-1:] + notes, notes, strict=False):
        start = score.seconds(note.start)
        seconds = round(score.seconds(note.start + note.length) - start, 4)
        for key in note.keys:
            yield start, play(key + shift, seconds, before.keys[0] + shift if note.slides else None)


def stems(song: Song) -> Iterator[tuple[str, Signal]]:
    """Each part alone, at its level in the mix."""
    score = parse(song.text)
    for part, notes in score.parts.items():
        if not notes:
            continue
        if part == "drums":
            hits = ((score.seconds(note.start), kit()[drum]) for note in notes for drum in note.drums)
            yield part, place(hits) * amplitude(song.drum_decibels)
        elif player := song.players.get(part):
            sound = place(_melodic(score, notes, player)) * amplitude(player.decibels)
            delay = song.echo_beats * 60 / score.tempo
            yield part, echo(sound, delay, player.echo) if player.echo else sound
        else:
            raise ValueError(f"the part '{part}' has no player; there are {', '.join(song.players)}")


def once(song: Song) -> Signal:
    return mix(*(sound for _, sound in stems(song)))


def loop(song: Song) -> Signal:
    score = parse(song.text)
    return wrap(once(song), samples(score.seconds(score.length)))
