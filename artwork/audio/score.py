"""Scores as text.

    tempo 120                   beats a minute; also `beats 3` (to a bar), `swing 0.6` (0.5 is even)
    order A A2                  the sections, as played
    [A]
    chords C | F G7             the section is as long as its chords
    lead   e5 - g5 . | a5 ~b5   notes, c4 being middle C; `-` holds, `.` rests, `~` slides in
    bass   1 5, 3 1'            tones of the chord (1 3 5 7, or `*` for all), an octave down or up
    drums  kh h sh h            see DRUMS; letters together sound together
    [A2 from A]                 takes from A every part it does not give itself

A bar's steps share it equally. A part may go on over several lines, and repeats to fill its section.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

DRUMS = "kshoctliw"  # kick, snare, hat, open hat, crash, tom, low tom, tick, woodblock
LETTERS = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}
QUALITIES = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "7": (0, 4, 7, 10),
    "m7": (0, 3, 7, 10),
    "maj7": (0, 4, 7, 11),
    "sus4": (0, 5, 7),
    "dim": (0, 3, 6),
}
LOWEST_ROOT = 52  # chord roots lie in the octave from e3

Bars = list[tuple[int, list[str]]]  # each bar's line number and steps


@dataclass(frozen=True)
class Note:
    start: float  # in beats, as is the length
    length: float
    keys: tuple[int, ...] = ()
    drums: str = ""
    slides: bool = False


@dataclass(frozen=True)
class Score:
    tempo: float
    swing: float
    length: float
    chords: list[Note]
    parts: dict[str, list[Note]]

    def seconds(self, beat: float) -> float:
        whole, part = divmod(beat, 1)
        swung = 2 * (min(part, 0.5) * self.swing + max(part - 0.5, 0) * (1 - self.swing))
        return (whole + swung) * 60 / self.tempo


def key_of(note: str) -> int:
    if not (found := re.fullmatch(r"([a-g])([#b]?)(\d)", note)):
        raise ValueError(f"'{note}' is not a note such as c4, f#5 or bb3")
    return LETTERS[found[1]] + ACCIDENTALS[found[2]] + 12 * (int(found[3]) + 1)


def chord_at(chords: list[Note], beat: float) -> tuple[int, ...]:
    return next((chord.keys for chord in reversed(chords) if chord.start <= beat + 1e-9), ())


def _chord(name: str) -> tuple[int, ...]:
    found = re.fullmatch(r"([A-G][#b]?)(.*)", name)
    if not found or found[2] not in QUALITIES:
        raise ValueError(f"'{name}' is not a chord such as {', '.join('C' + kind for kind in QUALITIES)}")
    root = LOWEST_ROOT + (key_of(found[1].lower() + "4") - LOWEST_ROOT) % 12
    return tuple(root + interval for interval in QUALITIES[found[2]])


def _keys(step: str, chord: tuple[int, ...]) -> tuple[int, ...]:
    if not (found := re.fullmatch(r"([1357*])([',]*)", step)):
        return (key_of(step),)
    if not chord:
        raise ValueError(f"'{step}' comes before the first chord")
    shift = 12 * (found[2].count("'") - found[2].count(","))
    if found[1] == "*":
        # Inverted into one octave, so that chords move by small steps.
        return tuple(LOWEST_ROOT + (key - LOWEST_ROOT) % 12 + shift for key in chord)
    return ((*chord, chord[0] + 12)[int(found[1]) // 2] + shift,)


def _note(part: str, step: str, start: float, length: float, chords: list[Note]) -> Note:
    if part == "chords":
        return Note(start, length, _chord(step))
    if part == "drums":
        if set(step) - set(DRUMS):
            raise ValueError(f"'{step}' is not made of the drums '{DRUMS}'")
        return Note(start, length, drums=step)
    return Note(start, length, _keys(step.removeprefix("~"), chord_at(chords, start)), slides=step[0] == "~")


def _notes(part: str, bars: Bars, count: int, start: float, beats: int, chords: list[Note]) -> Iterator[Note]:
    if count % len(bars):
        raise ValueError(f"line {bars[0][0]}: {len(bars)} bars of {part} do not fill a section of {count}")
    held = None
    for bar, (line, steps) in enumerate(bars * (count // len(bars))):
        if not steps or (len(steps) % beats and beats % len(steps)):
            raise ValueError(f"line {line}: {len(steps)} steps do not fit a bar of {beats} beats")
        length = beats / len(steps)
        for index, step in enumerate(steps):
            if step == "-":
                held = held and replace(held, length=held.length + length)
                continue
            if held:
                yield held
            beat = start + bar * beats + index * length
            try:
                held = None if step == "." else _note(part, step, beat, length, chords)
            except ValueError as error:
                raise ValueError(f"line {line}: {error}") from None
    if held:
        yield held


def _read(text: str) -> tuple[dict[str, float], list[dict[str, Bars]]]:
    """The settings, and each section's parts in playing order."""
    settings = {"tempo": 120.0, "beats": 4.0, "swing": 0.5}
    own: dict[str, dict[str, Bars]] = {}
    bases: dict[str, dict[str, Bars]] = {}
    order: list[str] = []
    current = None
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line:
            continue
        word, *rest = line.split()
        if header := re.fullmatch(r"\[(\w+)(?: from (\w+))?\]", line):
            name, base = header.groups()
            if name in own or (base and base not in own):
                raise ValueError(f"line {number}: a section needs a new name, and may borrow only from above")
            bases[name] = bases[base] | own[base] if base else {}
            current = own[name] = {}
        elif current is not None:
            current.setdefault(word, []).extend((number, bar.split()) for bar in " ".join(rest).split("|"))
        elif word == "order":
            order = rest
        elif word in settings and re.fullmatch(r"[1-9]\d*|\d*\.\d+", " ".join(rest)):
            settings[word] = float(rest[0])
        else:
            raise ValueError(f"line {number}: expected order, a [section], or a tempo, beats or swing number")
    sections = {name: bases[name] | own[name] for name in own}
    for name in order:
        if "chords" not in sections.get(name, {}):
            raise ValueError(f"order: there is no section '{name}' with chords")
    return settings, [sections[name] for name in order or sections if "chords" in sections[name]]


def parse(text: str) -> Score:
    settings, sections = _read(text)
    if not sections:
        raise ValueError("a score needs a section with chords")
    beats, start = int(settings["beats"]), 0
    chords: list[Note] = []
    parts: dict[str, list[Note]] = {}
    for section in sections:
        count = len(section["chords"])
        chords += _notes("chords", section["chords"], count, start, beats, [])
        for part, bars in section.items():
            if part != "chords":
                parts.setdefault(part, []).extend(_notes(part, bars, count, start, beats, chords))
        start += count * beats
    return Score(settings["tempo"], settings["swing"], start, chords, parts)
