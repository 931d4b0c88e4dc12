import shutil
from pathlib import Path

import numpy as np
import pygame
import pytest

from artwork.adventure import sound as adventure
from artwork.audio import mastering, signals, tracker, voices
from artwork.audio.instruments import BELL
from artwork.audio.score import chord_at, parse
from artwork.platformer.sound import JINGLES, MUSIC, effects

GAMES = Path(__file__).parents[2] / "src/cavort/games"
LOOPS = {
    f"{game}/sounds/{name}.ogg": song
    for game, music in (("platformer", MUSIC), ("adventure", adventure.MUSIC))
    for name, song in music.items()
}
SONGS = LOOPS | {f"platformer/sounds/{name}.ogg": song for name, song in JINGLES.items()}
FILES = [
    *(f"platformer/sounds/{name}.wav" for name in effects()),
    *SONGS,
    *(
        path.relative_to(GAMES).as_posix()
        for path in sorted(GAMES.glob("adventure/sounds/*"))
        if path.stem not in adventure.MUSIC
    ),
    *(f"starter/sounds/{name}.wav" for name in ("jump", "stomp", "hurt", "clear")),
]
BELLS = tracker.Song("[A]\nchords C\nlead . . . c5", {"lead": tracker.Player(BELL, echo=0.5)})


@pytest.fixture
def load(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.mixer.quit()
    pygame.mixer.init(signals.RATE, -16, 1, allowedchanges=0)
    yield lambda path: pygame.sndarray.array(pygame.mixer.Sound(GAMES / path)) / 32768
    pygame.mixer.quit()


def test_notation():
    score = parse("order A B\n[A]\nchords C G\nlead c4 - . ~f#4\nbass 1 3,\n[B from A]\nchords Am")
    lead = [(note.start, note.length, note.keys, note.slides) for note in score.parts["lead"]]
    assert lead[:3] == [(0, 2, (60,), False), (3, 1, (66,), True), (4, 2, (60,), False)]
    assert [note.keys for note in score.parts["bass"]] == [(60,), (47,), (57,), (48,)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("lead h4", "not a note"),
        ("lead c4 d4 e4", "3 steps"),
        ("drums z", "drums"),
        ("lead c4 | d4", "2 bars"),
    ],
)
def test_a_mistake_is_named_with_its_line(line, cause):
    with pytest.raises(ValueError, match=f"line 3: .*{cause}"):
        parse(f"[A]\nchords C\n{line}")


@pytest.mark.parametrize("voice", [voices.pulse(0.25, 1000), voices.triangle])
def test_high_notes_are_in_tune_and_do_not_alias(voice):
    spectrum = np.abs(np.fft.rfft(voice(np.full(signals.RATE, voices.frequency(105)))))
    assert spectrum.argmax() == 3520
    assert np.delete(spectrum, np.s_[::3520]).max() < spectrum.max() * 1e-4


def test_a_loop_starts_with_the_tail_of_its_end():
    loop, whole = tracker.loop(BELLS), tracker.once(BELLS)
    assert len(loop) == 2 * signals.RATE
    assert loop[:1000].any()
    assert np.allclose(loop[:1000], whole[len(loop) :][:1000])


@pytest.mark.skipif(not shutil.which("sox"), reason="needs sox")
def test_rebuilding_gives_the_same_bytes(tmp_path):
    for name in ("a.ogg", "b.ogg"):
        mastering.write_music(tmp_path / name, tracker.loop(BELLS))
    assert (tmp_path / "a.ogg").read_bytes() == (tmp_path / "b.ogg").read_bytes()


@pytest.mark.parametrize("name", SONGS)
def test_notes_of_a_beat_or_more_belong_to_their_chords(name):
    score = parse(SONGS[name].text)
    strays = [
        (part, note)
        for part, notes in score.parts.items()
        for note in notes
        if note.length >= 1
        for beat in np.arange(note.start, note.start + note.length - 0.5)
        if {key % 12 for key in note.keys} - {key % 12 for key in chord_at(score.chords, beat)}
    ]
    assert strays == []


@pytest.mark.parametrize("path", FILES)
def test_files_load_without_clipping_offset_or_clicks(load, path):
    sound = load(path)
    assert 0.05 < np.abs(sound).max() < 0.8
    assert abs(sound.mean()) < 0.002
    assert max(abs(sound[0]), abs(sound[-1])) < 0.015


@pytest.mark.parametrize("path", LOOPS)
def test_music_keeps_its_length_and_level(load, path):
    sound, score = load(path), parse(LOOPS[path].text)
    # A file at half the rate can only hold an even number of samples.
    assert len(sound) == pytest.approx(signals.samples(score.seconds(score.length)), abs=1)
    assert signals.loudness(sound, sustained=True) == pytest.approx(mastering.MUSIC_DECIBELS, abs=0.5)
