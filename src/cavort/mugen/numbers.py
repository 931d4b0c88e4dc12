"""M.U.G.E.N's numbers: 32-bit integers, 32-bit floats, and bottom."""

from __future__ import annotations

import math
from array import array

LARGEST = 2**31 - 1
# Far off any stage, and small enough that no product of two overflows.
_FARTHEST = 1e9


class BottomError(ArithmeticError):
    """An expression has no value. A trigger that meets it is false, and a parameter is 0."""


def bottom() -> int:
    raise BottomError


def single(value: float) -> float:
    """Rounded as M.U.G.E.N stores it. Whether a speed has passed 0 can hang on the last bit."""
    return array("f", (value,))[0] if -_FARTHEST < value < _FARTHEST else real(value)


def real(value: float) -> float:
    if -_FARTHEST < value < _FARTHEST:
        return float(value)
    return 0.0 if math.isnan(value) else math.copysign(_FARTHEST, value)


def whole(value: float) -> int:
    if -LARGEST <= value <= LARGEST:
        return int(value)
    return 0 if math.isnan(value) else LARGEST if value > 0 else -LARGEST - 1


def wrap(value: float) -> float:
    return (value + 2**31) % 2**32 - 2**31 if isinstance(value, int) else value


def divide(left: float, right: float) -> float:
    if isinstance(left, float) or isinstance(right, float):
        return left / right
    return wrap(int(left / right))


def remainder(left: float, right: float) -> int:
    return int(math.fmod(integer(left), integer(right)))


def integer(value: float) -> int:
    """For the operators that take no float."""
    return value if isinstance(value, int) else bottom()


def power(left: float, right: float) -> float:
    if isinstance(left, int) and isinstance(right, int) and left >= 0 and right >= 0:
        return min(int(left ** min(right, 32)), LARGEST)
    return math.pow(left, right)
