"""Colour filters as plain data, which actors hold and snapshots copy. `cavort.filters` does the pixels."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import isfinite
from typing import Any, NamedTuple

from cavort.assets.level import Color
from cavort.model.maths import MachineError

_LEVEL, _SHIFT, _SHARE = (0.0, 255.0), (-255.0, 255.0), (0.0, 1.0)
# The filters that take one number, each with the range that it is held to. Hues wrap instead.
RANGES = {
    "hue": None,
    "shift_hue": None,
    "saturation": _LEVEL,
    "shift_saturation": _SHIFT,
    "value": _LEVEL,
    "shift_value": _SHIFT,
    "fade": _LEVEL,
    "opacity": _SHARE,
}
NAMES = (*RANGES, "gray", "checker", "tint", "swap")


class Step(NamedTuple):
    name: str
    values: tuple[Any, ...] = ()
    function: Callable[..., Any] | None = None  # of a filter that is the user's own

    def __repr__(self) -> str:
        # Checksums hash this, and a function's repr differs between processes.
        return f"{self.name}({', '.join(map(repr, self.values))})"


Chain = tuple[Step, ...]


class Filtering(NamedTuple):
    """What an actor has done to its sprite."""

    chain: Chain = ()
    flash: Step | None = None
    flash_end: float = 0.0  # on the actor's clock

    def shown(self, now: float) -> Chain:
        return (*self.chain, self.flash) if self.flash and now <= self.flash_end else self.chain

    def with_step(self, step: Step) -> Filtering:
        """A filter that is there already keeps its place, so that setting it on every tick is harmless."""
        chain = tuple(step if each.name == step.name else each for each in self.chain)
        return self._replace(chain=chain if step in chain else (*chain, step))

    def delayed(self, ticks: float) -> Filtering:
        return self._replace(flash_end=self.flash_end + ticks) if self.flash else self


def numeric(name: str, amount: float) -> Step:
    return Step(name, (_within(name, amount, RANGES[name]),))


def tint(color: Color, share: float) -> Step:
    return Step("tint", (color[:3], _within("tint", share, _SHARE) * color[3] / 255))


def swap(pairs: Iterable[tuple[Color, Color]]) -> Step:
    table: dict[tuple[int, ...], Color] = {}
    for old, new in pairs:
        if table.setdefault(old[:3], new) != new:
            raise MachineError(f"`#{bytes(old[:3]).hex()}` is swapped for two different colours")
    return Step("swap", tuple(sorted(table.items())))


def _within(name: str, amount: float, limits: tuple[float, float] | None) -> float:
    if not isfinite(amount):
        raise MachineError(f"the filter `{name}` needs a finite number, not {amount}")
    return float(min(max(amount, limits[0]), limits[1]) if limits else amount % 360)
