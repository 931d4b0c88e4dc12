"""Mono signals, and what is done to them once made: mixing, filtering, echo and metering."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

RATE = 44100
METER_SECONDS = 0.1  # about as long as the ear sums a short sound

Signal = NDArray[np.float64]


def samples(seconds: float) -> int:
    return round(seconds * RATE)


def clock(seconds: float) -> Signal:
    return np.arange(samples(seconds), dtype=np.float64) / RATE


def amplitude(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def place(sounds: Iterable[tuple[float, Signal]]) -> Signal:
    """Mix sounds, each starting at its own time in seconds."""
    placed = [(samples(start), sound) for start, sound in sounds]
    mixed = np.zeros(max(start + len(sound) for start, sound in placed))
    for start, sound in placed:
        mixed[start : start + len(sound)] += sound
    return mixed


def mix(*sounds: Signal) -> Signal:
    return place((0, sound) for sound in sounds)


def after(seconds: float, sound: Signal) -> Signal:
    return place([(seconds, sound)])


def echo(sound: Signal, delay: float, feedback: float, repeats: int = 4) -> Signal:
    return place((delay * repeat, sound * feedback**repeat) for repeat in range(repeats + 1))


def wrap(sound: Signal, length: int) -> Signal:
    """Fold what rings past the end of a loop back onto its start."""
    looped: Signal = np.pad(sound, (0, -len(sound) % length)).reshape(-1, length).sum(axis=0)
    return looped


def band(sound: Signal, low: float, high: float) -> Signal:
    """Keep `low` to `high` Hz, falling 12 dB an octave outside. Circular, so a loop stays seamless."""
    hertz = np.fft.rfftfreq(len(sound), 1 / RATE)
    gain = hertz**2 / np.sqrt((hertz**4 + low**4) * (1 + (hertz / high) ** 4))
    return np.fft.irfft(np.fft.rfft(sound) * gain, len(sound))


def fade(sound: Signal, rise: float, fall: float) -> Signal:
    time = clock(len(sound) / RATE)
    return sound * np.minimum(1, time / rise) * np.minimum(1, time[::-1] / fall)


def loudness(sound: Signal, *, sustained: bool = False) -> float:
    """Decibels below full scale of the loudest moment, or of the whole if `sustained`.

    Bass counts for less and treble for more, roughly as in a broadcast loudness meter.
    """
    window = samples(METER_SECONDS)
    padded = sound if sustained else np.pad(sound, window)
    hertz = np.fft.rfftfreq(len(padded), 1 / RATE)
    weight = hertz / np.hypot(hertz, 100) * (1 + 0.58 * hertz**2 / (hertz**2 + 1500**2))
    power = np.fft.irfft(np.fft.rfft(padded) * weight, len(padded)) ** 2
    if sustained:
        return float(10 * np.log10(power.mean()))
    energy = np.cumsum(power)
    return float(10 * np.log10((energy[window:] - energy[:-window]).max() / window))
