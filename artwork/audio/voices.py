"""Oscillators, and the instruments built on them. A voice turns a curve of pitch in Hz into sound."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from artwork.audio.signals import RATE, Signal, band, clock

TOP_HERTZ = 16000  # overtones stop here, so that none folds back as an alias
TABLE_SIZE = 8192
MOST_HARMONICS = 128  # keeps 64 table entries to a cycle of the highest
SLIDE_SECONDS = 0.07

Voice = Callable[[Signal], Signal]


def frequency(key: float) -> float:
    """The pitch in Hz of a MIDI key number."""
    return float(440 * 2 ** ((key - 69) / 12))


def _cycles(hertz: Signal) -> Signal:
    return np.cumsum(hertz) / RATE


def _from_harmonics(strength: Callable[[Signal], Signal]) -> Voice:
    @cache
    def table(count: int) -> Signal:
        spectrum = np.append(0, strength(np.arange(1.0, count + 1)))
        cycle = np.fft.irfft(spectrum, TABLE_SIZE)
        closed: Signal = np.append(cycle, cycle[0]) / (cycle.std() * np.sqrt(2))
        return closed

    def voice(hertz: Signal) -> Signal:
        cycle = table(max(1, min(MOST_HARMONICS, int(TOP_HERTZ / hertz.max()))))
        return np.interp(_cycles(hertz) % 1 * TABLE_SIZE, np.arange(TABLE_SIZE + 1), cycle)

    return voice


def pulse(duty: float = 0.5, brightness: float = 10) -> Voice:
    """A pulse wave whose overtones soften above harmonic number `brightness`."""
    return _from_harmonics(lambda n: np.sin(np.pi * n * duty) / n / (1 + (n / brightness) ** 2))


triangle = _from_harmonics(lambda n: n % 2 / n**2)


def sine(hertz: Signal) -> Signal:
    return np.sin(2 * np.pi * _cycles(hertz))


def fm(ratio: float, depth: float, decay: float) -> Voice:
    """Two operators. The modulation dies away over `decay` seconds, as a struck thing's overtones do."""

    def voice(hertz: Signal) -> Signal:
        phase = 2 * np.pi * _cycles(hertz)
        # Sidebands reach about two places past the depth, so high notes get less of it.
        room = np.clip((RATE / 2 / hertz - 1) / ratio - 2, 0, depth)
        return np.sin(phase + room * np.exp(-clock(len(hertz) / RATE) / decay) * np.sin(ratio * phase))

    return voice


def noise(width: float = 0.5, seed: int = 1) -> Voice:
    """A band of noise that follows the pitch, `width` times the mean pitch to either side."""

    def voice(hertz: Signal) -> Signal:
        white = np.random.default_rng(seed).standard_normal(len(hertz))
        drift = band(white, 1, width * float(hertz.mean()))
        rounded: Signal = np.tanh(drift / drift.std()) * 1.5
        return rounded * sine(hertz)

    return voice


@dataclass(frozen=True)
class Envelope:
    """Times are in seconds; `decay` is the time constant of the fall to the `sustain` level."""

    attack: float = 0.004
    decay: float = 0.2
    sustain: float = 0.6
    release: float = 0.05

    def shape(self, held: float) -> Signal:
        time = clock(held + self.release)
        body = self.sustain + (1 - self.sustain) * np.exp(-time / self.decay)
        ending = np.clip((time[-1] - time) / self.release, 0, 1) ** 2
        shaped: Signal = np.minimum(1, time / self.attack) * body * ending
        return shaped


@dataclass(frozen=True)
class Instrument:
    voice: Voice
    envelope: Envelope
    vibrato: float = 0  # in semitones; it comes in late, so short notes stay steady
    gate: float = 0.9  # the share of its written length for which a note is held

    def play(self, key: float, seconds: float, slide_from: float | None = None) -> Signal:
        shape = self.envelope.shape(seconds * self.gate)
        time = clock(len(shape) / RATE)
        bend = self.vibrato * np.clip((time - 0.15) / 0.25, 0, 1) * np.sin(2 * np.pi * 5.5 * time)
        if slide_from is not None:
            bend += (slide_from - key) * np.maximum(0, 1 - time / SLIDE_SECONDS)
        return self.voice(frequency(key) * 2 ** (bend / 12)) * shape
