"""The notation of a fighter's commands, such as "D, DF, F, a". It is M.U.G.E.N's, and serves both."""

from __future__ import annotations

import re
from itertools import product
from typing import NamedTuple

from cavort.machine.limits import MAX_COMMAND_STEPS, MAX_COMMAND_WAYS

DIRECTIONS = ("U", "D", "B", "F", "UB", "UF", "DB", "DF")
BUTTONS = ("a", "b", "c", "x", "y", "z", "s")
# One bit for each thing that can be on or off. `$D` is any of D, DB and DF.
SIGNALS = {name: 1 << bit for bit, name in enumerate((*DIRECTIONS, "$U", "$D", "$B", "$F", *BUTTONS))}
EXACT = sum(SIGNALS[name] for name in DIRECTIONS)
ANY_BUTTON = sum(SIGNALS[name] for name in BUTTONS)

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


def read_command(name: str, notation: str, time: int | None, buffer: int) -> tuple[Command, ...]:
    """Each way to give the command. Raises `NotationError`."""
    written = list(_parts(notation, ",", 0))
    if len(written) > MAX_COMMAND_STEPS:
        raise NotationError(0, f"a command has at most {MAX_COMMAND_STEPS} steps")
    options, ways = [], 1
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
