"""A table as every format receives it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import groupby

FORGOTTEN = "(forgotten)"


class Mark(Enum):
    """What a cell says, with its line in the legend."""

    MOVE = "The machine moves there."
    DEPENDS = "It depends on something else. The first condition that holds wins."
    STILL = "No move: left alone on purpose."
    FORGOTTEN = "No move, and nothing in this state reads or ignores that input or sense."
    NOTE = ""  # not an outcome


@dataclass(frozen=True, slots=True)
class Cell:
    mark: Mark
    branches: tuple[tuple[str, str], ...]  # (outcome, condition); the last has no condition

    @classmethod
    def plain(cls, mark: Mark, text: str) -> Cell:
        return cls(mark, ((text, ""),))

    def ending_in(self, outcome: str, mark: Mark) -> Cell:
        return Cell(mark, (*self.branches[:-1], (outcome, "")))

    def clauses(self) -> Iterator[tuple[str, str, str]]:
        """The words before each outcome, the outcome, and the words after it."""
        for turn, (outcome, condition) in enumerate(self.branches):
            yield "else " if turn else "", outcome, f" if {condition}," if condition else ""

    @property
    def text(self) -> str:
        return " ".join("".join(clause) for clause in self.clauses())


# How the legend shows each mark.
SAMPLES = (
    Cell.plain(Mark.MOVE, "other state"),
    Cell(Mark.DEPENDS, (("a", "condition"), ("b", ""))),
    Cell.plain(Mark.STILL, "own name"),
    Cell.plain(Mark.FORGOTTEN, FORGOTTEN),
)


@dataclass(frozen=True, slots=True)
class Row:
    heads: tuple[str, ...]
    cells: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Table:
    kind: str
    title: str
    corner: tuple[str, ...]  # above the rows' heads
    columns: tuple[str, ...]
    rows: tuple[Row, ...]

    def for_reading(self) -> list[Table]:
        """Itself, or a table for each state, with the state in its corner, if rows have two heads."""
        if len(self.corner) == 1:
            return [replace(self, corner=("state",))]
        return [
            replace(self, corner=(state,), rows=tuple(Row(row.heads[1:], row.cells) for row in rows))
            for state, rows in groupby(self.rows, key=lambda row: row.heads[0])
        ]
