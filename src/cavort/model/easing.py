"""Easing curves. Each takes a share of the time and gives a share of the way, exactly 0 and 1 at the ends."""

from __future__ import annotations

from collections.abc import Callable
from math import pi, sqrt
from typing import TYPE_CHECKING, Literal

from cavort.model.declarations import pure
from cavort.model.portable_math import cos, pow

# Numbers stand for these below, since crowds compile this code, and have no strings.
_FAMILIES = {
    "sine": "most gently",
    "quad": "as a square",
    "cubic": "as a cube",
    "quart": "as a fourth power",
    "quint": "as a fifth power",
    "expo": "exponentially",
    "circ": "as a quarter of a circle",
    "back": "with an overshoot",
    "elastic": "as a spring",
    "bounce": "with bounces",
}
_WAYS = {"in": "the start", "out": "the end", "in_out": "both ends"}
_OVERSHOOT = 1.70158  # by a tenth of the way


def _ease_in(family: int, t: float, both_ends: bool) -> float:
    if family == 0:
        return 1.0 - cos(t * pi / 2.0)
    if family <= 4:
        way = t
        for _ in range(family):
            way *= t
        return way
    if family == 5:
        return pow(2.0, 10.0 * t - 10.0)
    if family == 6:
        return 1.0 - sqrt(1.0 - t * t)
    # Squeezed into half the time and way, these two are customarily made stronger.
    if family == 7:
        pull = _OVERSHOOT * 1.525 if both_ends else _OVERSHOOT
        return t * t * ((pull + 1.0) * t - pull)
    if family == 8:
        period = 0.45 if both_ends else 0.3
        return pow(2.0, 10.0 * t - 10.0) * cos((1.0 - t) * 2.0 * pi / period)
    # A ball that falls for a time of 1, and then bounces for 1, 1/2 and 1/4, seen backwards.
    time = (1.0 - t) * 2.75
    middle, half = 0.0, 1.0
    while time > middle + half:
        middle, half = middle + half * 1.5, half / 2.0
    return half * half - (time - middle) * (time - middle)


def _ease(family: int, way: int, t: float) -> float:
    if not t > 0.0:
        return 0.0
    if t >= 1.0:
        return 1.0
    if way == 0:
        return _ease_in(family, t, False)
    if way == 1:
        return 1.0 - _ease_in(family, 1.0 - t, False)
    if t < 0.5:
        return _ease_in(family, 2.0 * t, True) / 2.0
    return 1.0 - _ease_in(family, 2.0 - 2.0 * t, True) / 2.0


def _curve(name: str, family: int, way: int) -> Callable[[float], float]:
    def curve(share: float) -> float:
        return _ease(family, way, share)

    curve.__name__ = curve.__qualname__ = f"ease_{name}"
    return curve


CURVES = {
    f"{way}_{family}": _curve(f"{way}_{family}", number, side)
    for number, family in enumerate(_FAMILIES)
    for side, way in enumerate(_WAYS)
}
FUNCTIONS = tuple(
    pure(CURVES[f"{way}_{family}"], "share", doc=f"[Eases](effects.md#easing) {ends} {how}.")
    for family, how in _FAMILIES.items()
    for way, ends in _WAYS.items()
)

# A parameter that names a curve.
if TYPE_CHECKING:
    Curve = str
else:
    Curve = Literal[("linear", *CURVES)]


def progress(curve: Curve, elapsed: float, ticks: float) -> float:
    """The share of the way that is covered after `elapsed` of so many `ticks`."""
    if not elapsed < ticks:
        return 1.0
    share = max(elapsed / ticks, 0.0)
    return share if curve == "linear" else CURVES[curve](share)
