"""Playing effects and music. Whatever goes wrong, the game goes on, in silence if need be."""

from __future__ import annotations

import os
import struct
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Self

import pygame

from cavort.base.diagnostics import Diagnostic, Span, did_you_mean
from cavort.mugen.audio import Voices

# Ten minutes of uncompressed stereo. An effect is decoded whole, so a stray video must not be.
MAX_SOUND_BYTES = 110_000_000
# One track fades out for this long, and then the next starts.
FADE_SECONDS = 0.25
# With all of these busy, a new effect takes the place of the oldest.
_CHANNELS = 32
# Editors put a handful of chunks before the samples.
_MAX_WAVE_CHUNKS = 1000
_KINDS = {b"RIFF": "wav", b"OggS": "ogg", b"fLaC": "flac"}
_RATE, _BUFFER = 44100, 512  # 12 ms from a jump to its sound


class AudioPlayer:
    """Plays `files` by name. Use it in a `with` block. `complain` is told once of each name that fails."""

    def __init__(self, files: Mapping[str, Path], complain: Callable[[str], object]) -> None:
        self._files, self._complain = files, complain
        self._effects: dict[str, pygame.mixer.Sound] = {}  # read on first use, to keep start-up short
        self._failed: set[str] = set()
        self._track, self._volume, self._fade = "", 0.0, 0.0
        self._track_stamp: object = None  # of its file, when it started
        self._open = self._tried = False
        self.voices = Voices(self._ready)
        if files:
            self._ready()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._effects.clear()
        self.voices, self._tried = Voices(self._ready), True
        if self._open:
            self._open = False
            pygame.mixer.quit()

    def reload(self, files: Mapping[str, Path]) -> None:
        """Play `files` from now on, read afresh. The music starts again only if its file has changed."""
        self._files = files
        self._effects.clear()
        self._failed.clear()
        if files:
            self._ready()
        if self._track and _stamp(files.get(self._track)) != self._track_stamp:
            pygame.mixer.music.unload()
            self._track = ""

    def play(self, effects: Iterable[tuple[str, float]]) -> None:
        """Start effects, each with its volume. Copies that start together would only add up and distort."""
        for name, volume in dict(sorted(effects)).items():
            if volume > 0 and (name in self._effects or self._load(name, self._keep_effect)):
                channel = pygame.mixer.find_channel(True)
                channel.stop()
                channel.set_volume(volume)
                channel.play(self._effects[name])

    def follow(self, track: str, volume: float, seconds: float) -> None:
        """Move towards this music, `seconds` after the last call."""
        step = seconds / FADE_SECONDS
        if self._track and track != self._track:
            self._fade -= step
            if self._fade <= 0:
                pygame.mixer.music.stop()
                self._track = ""
        elif self._track:
            self._volume, self._fade = volume, min(self._fade + step, 1.0)
        if track and not self._track:
            # A track starts at full volume: a fade would swallow its first beat.
            self._volume, self._fade = volume, 1.0
            self._track = track if self._load(track, self._start_track) else ""
        if self._track:
            pygame.mixer.music.set_volume(self._volume * self._fade)

    def _ready(self) -> bool:
        """A game without files of its own leaves the device alone until a voice needs it."""
        if not self._tried:
            self._open, self._tried = _open_mixer(), True
        return self._open

    def _keep_effect(self, name: str) -> None:
        self._effects[name] = _decode(self._files[name])

    def _start_track(self, name: str) -> None:
        self._track_stamp = _stamp(self._files[name])
        _stream(self._files[name])
        pygame.mixer.music.set_volume(self._volume)
        pygame.mixer.music.play(loops=-1)

    def _load(self, name: str, use: Callable[[str], None]) -> bool:
        if name in self._failed:
            return False
        if name not in self._files:
            problem = f"There is no sound `{name}` in sounds/{did_you_mean(name, self._files) or '.'}"
        elif not self._open:
            return False
        elif diagnostic := _attempt(self._files[name], lambda: use(name)):
            problem = str(diagnostic)
        else:
            return True
        self._failed.add(name)
        self._complain(problem)
        return False


def damaged_sounds(paths: Iterable[Path], tracks: Container[Path] = ()) -> list[Diagnostic]:
    """A warning for each file that cannot be played. It needs no audio device.

    `tracks` are also tried as music, for which SDL knows fewer kinds of WAV file.
    """

    def read(path: Path) -> None:
        _decode(path)
        if path in tracks:
            _stream(path)

    with ExitStack() as undo:
        if not pygame.mixer.get_init():
            with _driver("dummy"):
                if not _open_mixer():
                    return []
            undo.callback(pygame.mixer.quit)
        return [diagnostic for path in paths if (diagnostic := _attempt(path, partial(read, path)))]


def _stamp(path: Path | None) -> tuple[Path, int, int] | None:
    with suppress(OSError):
        if path:
            status = path.stat()
            return path, status.st_mtime_ns, status.st_size
    return None


def _decode(path: Path) -> pygame.mixer.Sound:
    # SDL_mixer corrupts its heap when a WAV file converts to no samples, so such a one never reaches it.
    if not _is_empty_wave(path) and (sound := pygame.mixer.Sound(file=_for_sdl(path))).get_length():
        return sound
    raise pygame.error("it holds no sound")


def _is_empty_wave(path: Path) -> bool:
    """Whether it is a WAV file with less than a millisecond, or one block, of samples."""
    with path.open("rb") as file:
        if file.read(12)[:4] not in (b"RIFF", b"WAVE"):
            return False
        least = 1
        for _ in range(_MAX_WAVE_CHUNKS):
            name, size = struct.unpack("<4sI", file.read(8).ljust(8, b"\0"))
            start = file.tell()
            if name == b"data":
                return bool(min(size, path.stat().st_size - start) < least)
            if name == b"fmt ":
                bytes_a_second, block = struct.unpack("<8xIH", file.read(14).ljust(14, b"\0"))
                least = max(bytes_a_second // 1000, block, 1)
            file.seek(start + size + size % 2)
    return True


def _stream(path: Path) -> None:
    """By its content, as effects are: SDL would go by the suffix, and files get renamed."""
    with path.open("rb") as file:
        kind = _KINDS.get(file.read(4), "")
    pygame.mixer.music.load(_for_sdl(path), kind or path.suffix[1:])


def _for_sdl(path: Path) -> bytes:
    """pygame would encode text as UTF-8, which is not how every system names its files."""
    return os.fsencode(path)


def _attempt(path: Path, use: Callable[[], object]) -> Diagnostic | None:
    try:
        if path.stat().st_size > MAX_SOUND_BYTES:
            message = f"the file is larger than the limit of {MAX_SOUND_BYTES:,} bytes, so it stays silent"
            return Diagnostic(Span(str(path)), "limit", message, "warning")
        with _hushed():
            use()
    except (pygame.error, OSError, MemoryError) as error:
        cause = getattr(error, "strerror", None) or error
        message = f"this sound cannot be read ({cause}), so it stays silent; export it again"
        return Diagnostic(Span(str(path)), "file", message, "warning")
    return None


def _open_mixer() -> bool:
    try:
        with _hushed():
            # Always stereo, which SDL converts for the device: its mixer pans nothing else rightly.
            changes = pygame.AUDIO_ALLOW_FREQUENCY_CHANGE
            pygame.mixer.init(_RATE, size=-16, channels=2, buffer=_BUFFER, allowedchanges=changes)
        pygame.mixer.set_num_channels(_CHANNELS)
    except (pygame.error, NotImplementedError):  # the second: a pygame built without its mixer
        return False
    return True


@contextmanager
def _driver(name: str) -> Iterator[None]:
    before = os.environ.get("SDL_AUDIODRIVER")
    os.environ["SDL_AUDIODRIVER"] = name
    try:
        yield
    finally:
        del os.environ["SDL_AUDIODRIVER"]
        if before is not None:
            os.environ["SDL_AUDIODRIVER"] = before


@contextmanager
def _hushed() -> Iterator[None]:
    """ALSA and the decoders write screens of complaints straight to standard error."""
    with ExitStack() as undo:
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
            kept = os.dup(2)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, 2)
            os.dup2(nowhere.fileno(), 2)
        yield
