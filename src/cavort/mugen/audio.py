"""Playing the sounds of M.U.G.E.N characters, which have channels, loops, pan and pitch."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from cavort.model.types import clamp01
from cavort.mugen.draw_commands import Voice
from cavort.mugen.files.snd import Wave
from cavort.platform.backend import mixer
from cavort.platform.cache import sized_cache
from cavort.runtime.actor import Actor
from cavort.runtime.simulation import Effect

# Some characters bring a whole song. What is longer than this, at its pitch, is cut off.
MAX_SECONDS = 240
MAX_KEPT_BYTES = 96_000_000
PITCHES = (1 / 16, 16.0)
_BLOCK = 1 << 16  # frames that are resampled at once, which bounds the memory it takes


class _Playing(NamedTuple):
    voice: Voice
    actor: Actor
    sound: object


class _Resampled(NamedTuple):
    sound: object
    size: int  # in bytes


class Voices:
    """`ready` opens the mixer if need be, and tells whether it is open."""

    def __init__(self, ready: Callable[[], bool]) -> None:
        self._ready = ready
        self._playing: dict[int, _Playing] = {}  # by the number of the mixer's channel
        self._kept = sized_cache(MAX_KEPT_BYTES, _size)

    def update(self, effects: Iterable[Effect], volume: float) -> None:
        """Call it for every picture, even without effects: it also ends and holds the loops."""
        # With all channels busy, another sound may have taken the place of one.
        self._playing = {n: each for n, each in self._playing.items() if mixer.is_playing(n, each.sound)}
        started: set[Voice] = set()  # copies that start together would only add up and distort
        for name, actor, values in effects:
            if name == "voice" and (voice := cast("Voice", values[0])) not in started:
                if voice.channel is None:
                    started.add(voice)
                self._start(voice, actor, volume)
            elif name == "hush":
                for number in list(self._playing) if values[0] is None else self._on(values[0]):
                    self._stop(number)
            elif name == "pan":
                for number in self._on(values[0]):
                    each = self._playing[number]
                    self._playing[number] = each._replace(
                        voice=each.voice._replace(pan=cast("float", values[1]))
                    )
        for number, (voice, actor, _) in self._playing.items():
            mixer.set_volume(number, clamp01(voice.volume) * volume, voice.pan)
            if voice.loops and not actor.alive:
                mixer.silence(number)
            elif voice.loops:
                mixer.set_paused(number, bool(actor.inactive))

    def _stop(self, number: int) -> None:
        del self._playing[number]
        mixer.silence(number)

    def _on(self, channel: object) -> list[int]:
        return [n for n, each in self._playing.items() if channel and each.voice.channel == channel]

    def _start(self, voice: Voice, actor: Actor, volume: float) -> None:
        before = self._on(voice.channel)
        if (before and voice.yields) or voice.key not in voice.sounds or not self._ready():
            return
        for number in before:
            self._stop(number)
        if (sound := self._sound(voice)) is not None:
            number = mixer.play(sound, clamp01(voice.volume) * volume, voice.pan, voice.loops)
            self._playing[number] = _Playing(voice, actor, sound)

    def _sound(self, voice: Voice) -> object:
        pitch = min(max(voice.pitch, PITCHES[0]), PITCHES[1]) if voice.pitch > 0 else 1.0
        key = voice.sounds, voice.key, pitch
        if key not in self._kept:
            if (wave := voice.sounds.wave(voice.key)) is None:
                return None
            rate, speakers = mixer.sample_format()
            frames = resampled(wave, rate / pitch, speakers, rate * MAX_SECONDS)
            self._kept[key] = _Resampled(mixer.from_samples(frames.tobytes()), frames.nbytes)
        return self._kept[key].sound


def create(ready: Callable[[], bool]) -> Voices:
    return Voices(ready)


def _size(kept: _Resampled) -> int:
    return kept.size


def resampled(wave: Wave, rate: float, channels: int, most: int) -> NDArray[np.int16]:
    """At least one frame and at most `most`. SDL's own decoder is kept away from these files' headers."""
    source = _levels(wave).reshape(-1, wave.channels)
    step = wave.rate / rate
    frames = np.zeros((min(max(round(len(source) / step), 1), most), channels), np.int16)
    for start in range(0, len(frames), _BLOCK):
        block = frames[start : start + _BLOCK]
        places = np.arange(start, start + len(block)) * step
        whole = places.astype(np.intp)
        first, second = (source.take(each, axis=0, mode="clip") for each in (whole, whole + 1))
        mixed = first + (second.astype(np.float32) - first) * (places - whole).astype(np.float32)[:, None]
        block[:, :2] = mixed if channels > 1 else mixed.mean(axis=1, keepdims=True)
    return frames


def _levels(wave: Wave) -> NDArray[np.int16]:
    if wave.floats:
        with np.errstate(invalid="ignore"):
            levels = np.nan_to_num(np.frombuffer(wave.samples, "<f4")).clip(-1, 1) * 32767
        return cast("NDArray[np.int16]", levels.astype(np.int16))
    if wave.width == 1:
        return (np.frombuffer(wave.samples, np.uint8).astype(np.int16) - 128) * np.int16(256)
    # The last two bytes of each sample.
    count = len(wave.samples) // wave.width
    return np.ndarray((count,), "<i2", wave.samples, wave.width - 2, (wave.width,)).copy()
