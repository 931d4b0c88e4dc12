"""The gestures that sound effects and drums are put together from."""

import numpy as np

from artwork.audio.score import key_of
from artwork.audio.signals import Signal, clock, fade, place
from artwork.audio.voices import Instrument, Voice


def sweep(
    voice: Voice,
    seconds: float,
    *pitches: float,
    attack: float = 0.002,
    fall: float = 1.5,
    wobble: tuple[float, float] = (0, 0),
) -> Signal:
    """Glide through evenly spaced pitches in Hz while dying away.

    `fall` 1 fades in a straight line and higher is more percussive. `wobble` is (Hz, semitones).
    """
    time = clock(seconds)
    progress = time / time[-1]
    octaves = np.interp(progress, np.linspace(0, 1, len(pitches)), np.log2(pitches))
    octaves += wobble[1] / 12 * np.sin(2 * np.pi * wobble[0] * time)
    return fade(voice(2**octaves) * (1 - progress) ** fall, attack, 0.004)


def run(instrument: Instrument, notes: str, step: float, last: float) -> Signal:
    """Notes such as "c5 e5 g5", `step` seconds apart, the final one held for `last` seconds."""
    keys = [key_of(note) for note in notes.split()]
    lengths = [step] * (len(keys) - 1) + [last]
    return place((index * step, instrument.play(key, lengths[index])) for index, key in enumerate(keys))


def repeat(sound: Signal, times: int, every: float, gain: float = 1) -> Signal:
    """A rattle, each stroke `gain` times as strong as the one before."""
    return place((index * every, sound * gain**index) for index in range(times))
