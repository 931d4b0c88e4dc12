"""The notation of a fighter's commands, such as "D, DF, F, a". It is M.U.G.E.N's, with circles added."""

from __future__ import annotations

import re
from itertools import product
from typing import NamedTuple

from cavort.model.limits import MAX_COMMAND_STEPS, MAX_COMMAND_WAYS

DIRECTIONS = ("U", "D", "B", "F", "UB", "UF", "DB", "DF")
BUTTONS = ("a", "b", "c", "x", "y", "z", "s")
# One bit for each thing that can be on or off. `$D` is any of D, DB and DF.
SIGNALS = {name: 1 << bit for bit, name in enumerate((*DIRECTIONS, "$U", "$D", "$B", "$F", *BUTTONS))}
EXACT = sum(SIGNALS[name] for name in DIRECTIONS)
ANY_BUTTON = sum(SIGNALS[name] for name in BUTTONS)
CIRCLE = "360"
# From each side, both ways round. The first ends upward, and so comes out before its jump does.
_TURNS = ("FDBU", "BDFU", "DBUF", "DFUB", "BUFD", "FUBD", "UFDB", "UBDF")

_KEY = re.compile(r"\s*(?:(/)|(~)\s*([0-9]{0,4}))?\s*(\$?)\s*(\w*)\s*")
_KEYS = "the directions are U, D, B, F, UB, UF, DB and DF, and the buttons a, b, c, x, y, z and s"


class NotationError(ValueError):
    def __init__(self, offset: int, message: str) -> None:
        super().__init__(message)
        self.offset = offset


class Step(NamedTuple):
    press: int = 0
    release: int = 0
    charge: int = 0  # ticks for which what is released must have been held
    next_only: bool = False  # nothing else may be pressed since the step before


class Command(NamedTuple):
    """One way to give a command. Without steps, it holds for as long as its keys are held."""

    name: str
    steps: tuple[Step, ...]
    held: int  # at the last step
    time: int  # the most ticks from the first step to the last
    buffer: int
    turn: int = 0  # which way of going round its circles this is
    notation: str = ""  # as a machine declares it


def read_command(name: str, notation: str, time: int | None, buffer: int) -> tuple[Command, ...]:
    """Each way to give a command in M.U.G.E.N's notation. Raises `NotationError`."""
    return _ways(name, _parts(notation, ",", 0), time, buffer)


def read_with_circles(name: str, notation: str, time: int | None, buffer: int) -> tuple[Command, ...]:
    """The same for a machine's notation, in which a step may be a full circle."""
    written = _parts(notation, ",", 0)
    turns = _TURNS if any(text.strip() == CIRCLE for _, text in written) else _TURNS[:1]
    return tuple(
        way._replace(turn=number, notation=notation)
        for number, turn in enumerate(turns)
        for way in _ways(name, _unrolled(written, turn), time, buffer, len(turns))
    )


def _unrolled(written: list[tuple[int, str]], turn: str) -> list[tuple[int, str]]:
    steps: list[tuple[int, str]] = []
    for offset, text in written:
        if text.strip() == CIRCLE:
            # A command that starts with a release works from a long walk or crouch.
            first = f"${turn[0]}" if steps else f"~${turn[0]}"
            steps += [(offset, first), *((offset, f"${way}") for way in turn[1:])]
        else:
            steps.append((offset, text))
    return steps


def _ways(
    name: str, written: list[tuple[int, str]], time: int | None, buffer: int, ways: int = 1
) -> tuple[Command, ...]:
    if len(written) > MAX_COMMAND_STEPS:
        raise NotationError(0, f"a command has at most {MAX_COMMAND_STEPS} steps")
    options = []
    for offset, text in written:
        options.append([_element(*each) for each in _parts(text, "|", offset)])
        if (ways := ways * len(options[-1])) > MAX_COMMAND_WAYS:
            raise NotationError(offset, f"a command can be given in at most {MAX_COMMAND_WAYS} ways")
    return tuple(_joined(name, elements, time, buffer) for elements in product(*options))


def _parts(text: str, separator: str, offset: int) -> list[tuple[int, str]]:
    parts = []
    for part in text.split(separator):
        parts.append((offset, part))
        offset += len(part) + 1
    return parts


def _element(offset: int, text: str) -> tuple[Step, int]:
    """What stands between two commas: a step, and what is to be held."""
    next_only = text.lstrip().startswith(">")
    press = release = held = charge = 0
    for start, part in _parts(text.replace(">", " ", next_only), "+", offset):
        key = _KEY.fullmatch(part)
        start += len(part) - len(part.lstrip())
        if key is None:
            raise NotationError(start, f"`{part.strip()}` is not one key; put `,` or `+` between keys")
        hold, let_go, ticks, loose, name = key.groups()
        if not name:
            raise NotationError(start, "a key is missing here")
        if name not in SIGNALS:
            raise NotationError(start, f"there is no key `{name}`; {_KEYS}")
        signal = SIGNALS.get(loose + name, SIGNALS[name])
        if hold:
            held |= signal
        elif let_go:
            release, charge = release | signal, max(charge, int(ticks or 0))
        else:
            press |= signal
    return Step(press, release, charge, next_only), held


def _joined(name: str, elements: tuple[tuple[Step, int], ...], time: int | None, buffer: int) -> Command:
    steps: list[Step] = []
    held = 0
    for step, holding in elements:
        held |= holding
        if step.press or step.release:
            double_tap = bool(steps and step.press & EXACT) and steps[-1].press == step.press
            steps.append(step._replace(next_only=step.next_only or double_tap))
    return Command(name, tuple(steps), held, 4 + 5 * len(steps) if time is None else time, buffer)
