"""The lines of an answer, and how a user's own line is quoted in one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from cavort.base.diagnostics import Span
from cavort.base.messages import columns, enumeration
from cavort.model.types import spell
from cavort.model.value_text import abbreviated

MAX_ARROWS, MAX_NAMES = 4, 8
_COLLECTION_WIDTH = 48


class Line(NamedTuple):
    text: str
    kind: str  # verdict, source, mark or note
    span: tuple[int, int] | None = None  # of a mark: the slice of the last source line that it is under


class Mark(NamedTuple):
    span: Span
    words: str


def verdict(text: str) -> Line:
    return Line(text, "verdict")


def note(text: str) -> Line:
    return Line(text, "note")


def where(span: Span) -> str:
    return f"{PurePath(span.file).name}:{span.cell or span.line}"


def line_of(span: Span, seen_from: Span) -> str:
    return f"line {span.line}" if span.file == seen_from.file and not span.cell else where(span)


def written(span: Span) -> str:
    return span.text[span.column - 1 : span.column - 1 + span.length].strip()


def quoted(marks: Iterable[Mark], first: Span | None = None) -> list[Line]:
    """Each marked line once, with its marks under it. `first` is quoted even if it has none."""
    rows: dict[str, tuple[Span, list[Mark]]] = {where(first): (first, [])} if first else {}
    for mark in dict.fromkeys(marks):
        rows.setdefault(where(mark.span), (mark.span, []))[1].append(mark)
    lines = []
    for label, (span, own) in rows.items():
        text = "".join(each if each.isprintable() else " " for each in span.text).rstrip()
        source = f"{label}  {text.lstrip()}".rstrip()
        lines.append(Line(source, "source"))
        lines += [_under(source, len(source) - len(text), len(label) + 2, each) for each in own]
    return lines


def _under(source: str, shift: int, margin: int, mark: Mark) -> Line:
    start = min(max(mark.span.column - 1 + shift, margin), len(source) - 1)
    end = min(start + mark.span.length, len(source))
    carets = " " * columns(source[:start]) + "^" * columns(source[start:end])
    return Line(f"{carets} {mark.words}".rstrip(), "mark", (start, end))


def shown(value: object) -> str:
    if isinstance(value, tuple | dict):
        return abbreviated(value, _COLLECTION_WIDTH, shown)
    if isinstance(value, float) and not value.is_integer():
        return f"{value:.4g}" if abs(value) < 100 else f"{value:.2f}"
    return f'"{value}"' if isinstance(value, str) else spell(value)


def counted(number: float, thing: str = "tick") -> str:
    return f"{shown(number)} {thing}{'' if number == 1 else 's'}"


def listed(names: Sequence[str], last: str = "and") -> str:
    if len(names) > MAX_NAMES:
        names = [*names[: MAX_NAMES - 1], f"{len(names) - MAX_NAMES + 1} more"]
    return enumeration(names, last)
