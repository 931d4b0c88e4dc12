"""What each player holds on one tick."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

_PREFIX = re.compile(r"p([1-9][0-9]?)\.(.+)")


@dataclass(frozen=True, slots=True)
class Pad:
    held: frozenset[str]
    pressed: frozenset[str]
    released: frozenset[str]
    busy: frozenset[str]  # held or just released: no rule of any other button can hold
    axes: Mapping[str, float]

    def __repr__(self) -> str:
        return repr([*map(sorted, (self.held, self.pressed, self.released)), sorted(self.axes.items())])


IDLE = Pad(frozenset(), frozenset(), frozenset(), frozenset(), {})


class Pads(dict[float, Pad]):
    """By controller number. Never changed once made, so a snapshot can share it."""

    def __missing__(self, controller: float) -> Pad:
        return IDLE

    def following(self, held: frozenset[str], axes: Mapping[str, float]) -> Pads:
        """The pads of the next tick. Names are as in scripts: `jump`, `p2.jump`."""
        buttons: dict[float, set[str]] = {number: set() for number, pad in self.items() if pad.held}
        sticks: dict[float, dict[str, float]] = {}
        for written in held:
            number, name = split_input(written)
            buttons.setdefault(number, set()).add(name)
        for written, value in axes.items():
            number, name = split_input(written)
            sticks.setdefault(number, {})[name] = value
        pads = Pads()
        for number in sorted({*buttons, *sticks}):
            was, down = self[number].held, frozenset(buttons.get(number, ()))
            pads[number] = Pad(down, down - was, was - down, down | was, sticks.get(number, {}))
        return pads


@lru_cache(maxsize=4096)
def split_input(written: str) -> tuple[float, str]:
    """The controller and the input's own name."""
    found = _PREFIX.fullmatch(written)
    return (float(found[1]), found[2]) if found else (1.0, written)
