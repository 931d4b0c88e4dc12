"""Brings sounds to a common loudness and writes them. Ogg Vorbis needs the program sox."""

import shutil
import subprocess
import wave
from pathlib import Path

import numpy as np

from artwork.audio.signals import RATE, Signal, amplitude, band, fade, loudness

EFFECT_DECIBELS = -16.0
MUSIC_DECIBELS = EFFECT_DECIBELS - 8
CEILING = 0.7  # leaves room for music under the loudest effect
SILENCE = amplitude(-48)  # below a sound's own peak
VORBIS_QUALITY = 1


def _levelled(sound: Signal, decibels: float, *, sustained: bool = False) -> Signal:
    gain = amplitude(decibels - loudness(sound, sustained=sustained))
    return sound * min(gain, CEILING / float(np.abs(sound).max()))


def _trimmed(sound: Signal, high: float) -> Signal:
    margin = RATE // 10  # stops the circular filter from smearing the start onto the end
    clean = band(np.pad(sound, (0, margin)), 40, high)[:-margin]
    end = np.flatnonzero(np.abs(clean) > SILENCE * np.abs(clean).max())[-1]
    return fade(clean[: end + 1], 0.001, 0.008)


def _pcm(sound: Signal) -> bytes:
    return np.round(sound * 32767).astype("<i2").tobytes()


def _write_ogg(path: Path, sound: Signal, rate: int = RATE) -> None:
    if not shutil.which("sox"):
        raise SystemExit(f"{path}: writing Ogg Vorbis needs the program sox, which is not on the PATH")
    path.parent.mkdir(parents=True, exist_ok=True)
    source = ["-t", "s16", "-L", "-r", str(RATE), "-c", "1", "-"]
    target = ["-r", str(rate), "-C", str(VORBIS_QUALITY), "--comment", "", str(path.resolve())]
    # -R fixes the stream's serial number, so that a rebuild gives the same bytes.
    subprocess.run(["sox", "-R", *source, *target], input=_pcm(sound), check=True)


def write_effect(path: Path, sound: Signal, decibels: float = 0) -> None:
    """A WAV file at half the rate, `decibels` louder than the usual effect."""
    spectrum = np.fft.rfft(np.pad(sound, (0, len(sound) % 2)))
    spectrum[len(spectrum) // 2 :] = 0  # what half the rate cannot hold
    clean = _levelled(_trimmed(np.fft.irfft(spectrum), 7000), EFFECT_DECIBELS + decibels)
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE // 2, 0, "NONE", ""))
        file.writeframes(_pcm(clean[::2]))


def write_jingle(path: Path, sound: Signal) -> None:
    _write_ogg(path, _levelled(_trimmed(sound, 10000), EFFECT_DECIBELS))


def write_music(path: Path, loop: Signal, rate: int = RATE) -> None:
    # The codec errs differently at a file's two ends; a dip too short to hear makes them meet.
    seamless = fade(band(loop, 35, 10000), 0.001, 0.001)
    _write_ogg(path, _levelled(seamless, MUSIC_DECIBELS, sustained=True), rate)
