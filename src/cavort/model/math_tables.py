"""The constants of `portable_math`, worked out in whole numbers, which no platform can round differently."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from math import isinf, isqrt, ldexp, nan

# Numbers here are in fixed point, with so many binary places.
_PLACES = 160
_ONE = 1 << _PLACES
# The largest float has 1,024 bits before the point, and its angle is wanted to as many places as any other.
_LONG_PLACES = 1024 + _PLACES


def _odd_series(top: int, bottom: int, sign: int, places: int = _PLACES) -> int:
    """Of `top / bottom`: the arctangent if `sign` is -1, and the inverse hyperbolic tangent if it is 1."""
    power, result, divisor, factor = (abs(top) << places) // bottom, 0, 1, 1 if top > 0 else -1
    while power:
        result += factor * (power // divisor)
        power, divisor, factor = power * top * top // (bottom * bottom), divisor + 2, factor * sign
    return result


@cache
def _pi(places: int) -> int:
    """By Machin's formula."""
    return 16 * _odd_series(1, 5, -1, places) - 4 * _odd_series(1, 239, -1, places)


def _log(top: int, bottom: int) -> int:
    return 2 * _odd_series(top - bottom, top + bottom, 1)


def _parts(value: int, *places: int) -> tuple[float, ...]:
    """Floats that add up to it: one rounded to each of these numbers of binary places, and then the rest."""
    parts = []
    for each in places:
        shift = _PLACES - each
        part = (value + (1 << shift - 1)) >> shift
        parts.append(ldexp(part, -each))
        value -= part << shift
    return (*parts, value / _ONE)


def _table(values: Iterable[int], places: int) -> Iterator[tuple[float, ...]]:
    """The heads, and the tails."""
    return zip(*(_parts(each, places) for each in values), strict=True)


def _sines() -> list[int]:
    """Of each 256th of a turn."""
    cosine = 0
    for _ in range(6):  # a quarter turn, halved six times
        cosine = isqrt((_ONE + cosine) << _PLACES - 1)
    rising = [0, isqrt(_ONE * _ONE - cosine * cosine)]
    while len(rising) < 64:
        rising.append((2 * cosine * rising[-1] >> _PLACES) - rising[-2])
    half = [*rising, _ONE, *rising[:0:-1]]
    return [*half, *(-each for each in half)]


def _arctangents() -> list[int]:
    """Of each 64th from 0 to 1, each from the one before."""
    angles = [0]
    for step in range(64):
        angles.append(angles[-1] + _odd_series(64, 64 * 64 + step * (step + 1), -1))
    return angles


def _powers_of_two() -> list[int]:
    """To each 128th from 0 to 1."""
    root = 2 * _ONE
    for _ in range(7):
        root = isqrt(root << _PLACES)
    powers = [_ONE]
    while len(powers) < 128:
        powers.append(powers[-1] * root >> _PLACES)
    return powers


def reduce_large_angle(x: float) -> tuple[int, float, float]:
    """The nearest 256th of a turn, and the head and tail of what is left."""
    if isinf(x):
        raise ValueError("the angle is infinite")
    if x != x:
        return 0, nan, nan
    top, bottom = x.as_integer_ratio()
    step = _pi(_LONG_PLACES) >> 7
    steps, rest = divmod((top << _LONG_PLACES) // bottom + step // 2, step)
    head, tail = _parts(rest - step // 2 >> _LONG_PLACES - _PLACES, 26)
    return steps & 255, head, tail


PI_HEAD, PI_TAIL = _parts(_pi(_PLACES), 48)
LN2_HEAD, LN2_TAIL = _parts(_log(2, 1), 42)
SIN_STEP_1, SIN_STEP_2, SIN_STEP_3, SIN_STEP_4 = _parts(_pi(_PLACES) >> 7, 32, 59, 86)
SIN_HEAD, SIN_TAIL = _table(_sines(), 26)
ATAN_HEAD, ATAN_TAIL = _table(_arctangents(), 48)
EXP_HEAD, EXP_TAIL = _table(_powers_of_two(), 52)
# For each 128th from 0.7 to 1.42: its inverse in 512ths, and the logarithm of what that is the inverse of.
_INVERSES = [(512 * 128 + step // 2) // step for step in range(90, 182)]
LOG_INVERSE = tuple(each / 512 for each in _INVERSES)
LOG_HEAD, LOG_TAIL = _table((_log(512, each) for each in _INVERSES), 42)
