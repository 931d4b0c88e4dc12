"""A run as a list of ticks, which is easier to cut up than a script is, and the script that it stands for."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from cavort.formats.input_script.parser import MAX_GAP, VERBS, Assignment, Script
from cavort.formats.input_script.typing_lines import typing_lines
from cavort.formats.input_script.writer import literal, send_line
from cavort.model.types import Value

Held = frozenset[tuple[str, Value]]


class InputFrame(NamedTuple):
    """One tick: the inputs and senses that are held, and its other lines but `expect`."""

    held: Held = frozenset()
    statements: tuple[str, ...] = ()


IDLE = InputFrame()


@dataclass(frozen=True, slots=True)
class InputSequence:
    seed: int = 0
    start: tuple[str, ...] = ()  # `set` lines without a tick
    frames: tuple[InputFrame, ...] = ()


def pressing(buttons: Iterable[str]) -> Held:
    return frozenset((name, True) for name in buttons)


def sequence_of(script: Script) -> InputSequence:
    """All of a script but what it expects."""
    frames, held = [], IDLE.held
    for tick in range(script.length):
        if tick in script.holds:
            held = frozenset({each.name.text: each.value for each in script.holds[tick]}.items())
        statements = (*map(_set_line, script.sets.get(tick, ())), *map(send_line, script.sends.get(tick, ())))
        typing = typing_lines(script.typed.get(tick, ""), script.scrolls.get(tick, 0))
        frames.append(InputFrame(held, (*statements, *typing)))
    return InputSequence(script.seed or 0, tuple(map(_set_line, script.start)), tuple(frames))


def lines_of(sequence: InputSequence) -> list[str]:
    """A script that lasts as long as the sequence."""
    lines = [f"seed {sequence.seed}"] * bool(sequence.seed) + list(sequence.start)
    held = IDLE.held
    for tick, frame in enumerate(sequence.frames):
        is_due = tick == len(sequence.frames) - 1 or (tick > 0 and tick % MAX_GAP == 0)
        if frame.held != held or (is_due and not frame.statements):
            lines.append(line_at(tick, written(frame.held)))
        lines += (line_at(tick, statement) for statement in frame.statements)
        held = frame.held
    return lines


def line_at(tick: int, text: str) -> str:
    return f"{tick:<4} {text}"


def written(held: Held) -> str:
    items = (
        name if value is True and name not in VERBS else f"{name}={literal(value)}" for name, value in held
    )
    return " ".join(sorted(items)) or "-"


def _set_line(assignment: Assignment) -> str:
    items = [f"game.{each.name.text} = {literal(each.value)}" for each in assignment.shared]
    items += [f"{each.name.text} = {literal(each.value)}" for each in assignment.own]
    items += map(str, assignment.slots)
    return f"set {f'{assignment.machine.text}: ' if assignment.machine else ''}{', '.join(items)}"
