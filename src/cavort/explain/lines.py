"""The lines of an answer, and how a user's own line is quoted in one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from cavort.machine.findings import Place
from cavort.machine.prose import columns, enumeration
from cavort.machine.values import spell

MAX_ARROWS, MAX_NAMES = 4, 8


class Line(NamedTuple):
    text: str
    kind: str  # verdict, source, mark or note
    span: tuple[int, int] | None = None  # of a mark: the slice of the last source line that it is under


class Mark(NamedTuple):
    place: Place
    words: str


def verdict(text: str) -> Line:
    return Line(text, "verdict")


def note(text: str) -> Line:
    return Line(text, "note")


def where(place: Place) -> str:
    return f"{PurePath(place.file).name}:{place.cell or place.line}"


def line_of(place: Place, seen_from: Place) -> str:
    return f"line {place.line}" if place.file == seen_from.file and not place.cell else where(place)


def written(place: Place) -> str:
    return place.text[place.column - 1 : place.column - 1 + place.length].strip()


def quoted(marks: Iterable[Mark], first: Place | None = None) -> list[Line]:
    """Each marked line once, with its marks under it. `first` is quoted even if it has none."""
    rows: dict[str, tuple[Place, list[Mark]]] = {where(first): (first, [])} if first else {}
    for mark in dict.fromkeys(marks):
        rows.setdefault(where(mark.place), (mark.place, []))[1].append(mark)
    lines = []
    for label, (place, own) in rows.items():
        text = "".join(each if each.isprintable() else " " for each in place.text).rstrip()
        source = f"{label}  {text.lstrip()}".rstrip()
        lines.append(Line(source, "source"))
        lines += [_under(source, len(source) - len(text), len(label) + 2, each) for each in own]
    return lines


def _under(source: str, shift: int, margin: int, mark: Mark) -> Line:
    start = min(max(mark.place.column - 1 + shift, margin), len(source) - 1)
    end = min(start + mark.place.length, len(source))
    carets = " " * columns(source[:start]) + "^" * columns(source[start:end])
    return Line(f"{carets} {mark.words}".rstrip(), "mark", (start, end))


def shown(value: object) -> str:
    if isinstance(value, float) and not value.is_integer():
        return f"{value:.4g}" if abs(value) < 100 else f"{value:.2f}"
    return f'"{value}"' if isinstance(value, str) else spell(value)


def counted(number: float, thing: str = "tick") -> str:
    return f"{shown(number)} {thing}{'' if number == 1 else 's'}"


def listed(names: Sequence[str], last: str = "and") -> str:
    if len(names) > MAX_NAMES:
        names = [*names[: MAX_NAMES - 1], f"{len(names) - MAX_NAMES + 1} more"]
    return enumeration(names, last)
