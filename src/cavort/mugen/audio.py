"""Playing the sounds of M.U.G.E.N characters, which have channels, loops, pan and pitch."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Iterable
from typing import NamedTuple, cast

import numpy as np
import pygame
from numpy.typing import NDArray

from cavort.mugen.draw_commands import Key, Voice
from cavort.mugen.files.snd import Sounds, Wave
from cavort.runtime.actor import Actor
from cavort.runtime.builtins.sound import loudness
from cavort.runtime.simulation import Effect

# Some characters bring a whole song. What is longer than this, at its pitch, is cut off.
MAX_SECONDS = 240
MAX_KEPT_BYTES = 96_000_000
PITCHES = (1 / 16, 16.0)
_BLOCK = 1 << 16  # frames that are resampled at once, which bounds the memory it takes


class _Playing(NamedTuple):
    voice: Voice
    actor: Actor
    channel: pygame.mixer.Channel
    sound: pygame.mixer.Sound


class Voices:
    """`ready` opens the mixer if need be, and tells whether it is open."""

    def __init__(self, ready: Callable[[], bool]) -> None:
        self._ready = ready
        self._playing: dict[int, _Playing] = {}  # by the number of the mixer's channel
        self._kept: OrderedDict[tuple[Sounds, Key, float], tuple[pygame.mixer.Sound, int]] = OrderedDict()
        self._kept_bytes = 0

    def hear(self, effects: Iterable[Effect], volume: float) -> None:
        """Call it for every picture, even without effects: it also ends and holds the loops."""
        self._playing = {n: each for n, each in self._playing.items() if _goes_on(each)}
        started: set[Voice] = set()  # copies that start together would only add up and distort
        for name, actor, values in effects:
            if name == "voice" and (voice := cast("Voice", values[0])) not in started:
                if voice.channel is None:
                    started.add(voice)
                self._start(voice, actor, volume)
            elif name == "hush":
                for number in list(self._playing) if values[0] is None else self._on(values[0]):
                    self._playing.pop(number).channel.stop()
            elif name == "pan":
                for number in self._on(values[0]):
                    each = self._playing[number]
                    self._playing[number] = each._replace(
                        voice=each.voice._replace(pan=cast("float", values[1]))
                    )
        for each in self._playing.values():
            _set_level(each, volume)
            if each.voice.loops:
                _follow_actor(each)

    def _on(self, channel: object) -> list[int]:
        return [n for n, each in self._playing.items() if channel and each.voice.channel == channel]

    def _start(self, voice: Voice, actor: Actor, volume: float) -> None:
        before = self._on(voice.channel)
        if (before and voice.yields) or voice.key not in voice.sounds or not self._ready():
            return
        for number in before:
            self._playing.pop(number).channel.stop()
        if sound := self._sound(voice):
            channel = pygame.mixer.find_channel(True)
            channel.stop()
            playing = self._playing[channel.id] = _Playing(voice, actor, channel, sound)
            _set_level(playing, volume)
            channel.play(sound, loops=-1 if voice.loops else 0)

    def _sound(self, voice: Voice) -> pygame.mixer.Sound | None:
        pitch = min(max(voice.pitch, PITCHES[0]), PITCHES[1]) if voice.pitch > 0 else 1.0
        key = voice.sounds, voice.key, pitch
        if key not in self._kept:
            if (wave := voice.sounds.wave(voice.key)) is None:
                return None
            rate, _, channels = cast("tuple[int, int, int]", pygame.mixer.get_init())
            frames = resampled(wave, rate / pitch, channels, rate * MAX_SECONDS)
            self._kept[key] = pygame.mixer.Sound(buffer=frames.tobytes()), frames.nbytes
            self._kept_bytes += frames.nbytes
            while self._kept_bytes > MAX_KEPT_BYTES and len(self._kept) > 1:
                self._kept_bytes -= self._kept.popitem(last=False)[1][1]
        self._kept.move_to_end(key)
        return self._kept[key][0]


def _goes_on(playing: _Playing) -> bool:
    """With all channels busy, another sound may have taken its place."""
    return playing.channel.get_busy() and playing.channel.get_sound() is playing.sound


def _follow_actor(playing: _Playing) -> None:
    if not playing.actor.alive:
        playing.channel.stop()
    elif playing.actor.holds:
        playing.channel.pause()
    else:
        playing.channel.unpause()


def _set_level(playing: _Playing, volume: float) -> None:
    level, pan = loudness(playing.voice.volume) * volume, playing.voice.pan
    if (mixer := pygame.mixer.get_init()) and mixer[2] == 2:
        playing.channel.set_volume(level * loudness(1 - pan), level * loudness(1 + pan))
    else:  # a game's Python opened the mixer. SDL would take two levels as a direction, at full volume
        playing.channel.set_volume(level)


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
