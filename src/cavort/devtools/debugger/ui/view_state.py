"""All that the overlay shows, as plain data."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

# What the player asks of the debugger: a verb, and what it is about.
Command = tuple[str, object]


class StateRow(NamedTuple):
    name: str
    depth: int
    active: bool
    breaks: bool
    asked: bool


class ValueRow(NamedTuple):
    name: str
    value: str
    depth: int = 0  # of an item within collections
    command: Command | None = None  # what a click does


class Stretch(NamedTuple):
    first: int
    end: int
    name: str


class Band(NamedTuple):
    title: str
    stretches: Sequence[Stretch]
    is_input: bool


class Entry(NamedTuple):
    """A change of state."""

    tick: int
    text: str
    source: str


class Sentence(NamedTuple):
    text: str
    kind: str  # verdict, source, mark or note
    span: tuple[int, int] | None  # of a mark: the columns that it means in the source before it


@dataclass(frozen=True, slots=True)
class ViewState:
    tick: int
    ticks: range  # those of the bands
    end: int
    paused: bool
    speed: float
    title: str
    marker: tuple[float, float] | None  # the actor's place, as shares of the view
    states: Sequence[StateRow]
    values: Sequence[ValueRow]
    entries: Sequence[Entry]
    answer: Sequence[Sentence]
    bands: Sequence[Band]
