"""Maths that gives the same bits on every processor, system and version of Python.

The platform's `sin`, `pow` and the like differ in the last bit, as do Python's `hypot` and `sum` between
versions, and one bit is enough to break a replay or a network game. These use only what IEEE 754 fixes:
`+ - * /`, `sqrt`, and scaling by powers of two. They fail as `math`'s do. numba compiles them for crowds.

Each looks up the nearest entry of a table, and covers the small rest with a Taylor series. A value that needs
more than 53 bits is a pair: a *head*, short enough for its sums and products to be exact, and a *tail*.
The order of the operations is part of the result, so any change here changes runs.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import copysign, frexp, inf, isfinite, ldexp, nan, radians, sqrt

from cavort.model.math_tables import (
    ATAN_HEAD,
    ATAN_TAIL,
    EXP_HEAD,
    EXP_TAIL,
    LN2_HEAD,
    LN2_TAIL,
    LOG_HEAD,
    LOG_INVERSE,
    LOG_TAIL,
    PI_HEAD,
    PI_TAIL,
    SIN_HEAD,
    SIN_STEP_1,
    SIN_STEP_2,
    SIN_STEP_3,
    SIN_STEP_4,
    SIN_TAIL,
    reduce_large_angle,
)

# Adding one of these and taking it away again rounds to a whole number, or to so many binary places.
_WHOLE, _PLACES_20, _PLACES_26 = ldexp(1.5, 52), ldexp(1.5, 32), ldexp(1.5, 26)
_SPLITTER = ldexp(1.0, 27) + 1.0
_HUGE, _TINY = ldexp(1.0, 600), ldexp(1.0, -600)
_SIN_STEPS_PER_RADIAN = 128.0 / (PI_HEAD + PI_TAIL)
_EXP_STEPS_PER_UNIT = 128.0 / (LN2_HEAD + LN2_TAIL)
_EXP_STEP_HEAD = (LN2_HEAD / 128.0 + ldexp(1.5, 10)) - ldexp(1.5, 10)
_EXP_STEP_TAIL = (LN2_HEAD / 128.0 - _EXP_STEP_HEAD) + LN2_TAIL / 128.0


def total(values: Iterable[float]) -> float:
    """The sum, from left to right."""
    result = 0.0
    for value in values:
        result += value
    return result


def hypot(x: float, y: float) -> float:
    """`norm` of two sides, but quicker."""
    squares = x * x + y * y
    return sqrt(squares) if 1e-280 < squares < 1e280 or not (x or y) else norm(x, y)


def norm(*sides: float) -> float:
    """The length of a vector."""
    squares = 0.0
    for side in sides:
        squares += side * side
    if 1e-280 < squares < 1e280:
        return sqrt(squares)
    # The squares have overflowed, or lost their last bits.
    scale, squares = _HUGE if squares < 1.0 else _TINY, 0.0
    for side in sides:
        if abs(side) == inf:
            return inf
        squares += (side * scale) * (side * scale)
    return sqrt(squares) / scale


def dist(a: Sequence[float], b: Sequence[float]) -> float:
    """Between two points of a plane."""
    return hypot(a[0] - b[0], a[1] - b[1])


def _reduce_angle(x: float) -> tuple[int, float, float]:
    """The nearest 256th of a turn, and the head and tail of what is left."""
    if -1.6e6 < x < 1.6e6:  # so that `steps` has 26 bits, and its products are exact
        steps = (x * _SIN_STEPS_PER_RADIAN + _WHOLE) - _WHOLE
        rest = (x - steps * SIN_STEP_1) - steps * SIN_STEP_2
        head = (rest + _PLACES_26) - _PLACES_26
        return int(steps), head, ((rest - head) - steps * SIN_STEP_3) - steps * SIN_STEP_4
    return reduce_large_angle(x)


def _sin_pair(step: int, head: float, tail: float) -> tuple[float, float]:
    """sin(a + r) = sin a cos r + cos a sin r."""
    at, across = step & 255, (step + 64) & 255
    sin_head, sin_tail, cos_head, cos_tail = SIN_HEAD[at], SIN_TAIL[at], SIN_HEAD[across], SIN_TAIL[across]
    r = head + tail
    z = r * r
    curve = (sin_head + sin_tail) * (z * (-1 / 2 + z * (1 / 24 - z / 720)))
    curve += (cos_head + cos_tail) * (tail + r * z * (-1 / 6 + z * (1 / 120 - z / 5040)))
    return sin_head + cos_head * head, (sin_tail + cos_tail * head) + curve


def sin(x: float) -> float:
    step, head, tail = _reduce_angle(x)
    head, tail = _sin_pair(step, head, tail)
    return head + tail if x else x


def cos(x: float) -> float:
    step, head, tail = _reduce_angle(x)
    head, tail = _sin_pair(step + 64, head, tail)
    return head + tail


def tan(x: float) -> float:
    if abs(x) < 1e-9:
        return x
    step, head, tail = _reduce_angle(x)
    sin_head, sin_tail = _sin_pair(step, head, tail)
    cos_head, cos_tail = _sin_pair(step + 64, head, tail)
    cosine = cos_head + cos_tail
    guess = (sin_head + sin_tail) / cosine
    product, error = _exact_product(guess, cosine)
    rest = (((sin_head - product) + sin_tail) - error) - guess * ((cos_head - cosine) + cos_tail)
    return guess + rest / cosine


def _split(x: float) -> tuple[float, float]:
    """Into two halves of 26 bits."""
    spread = x * _SPLITTER
    head = spread - (spread - x)
    return head, x - head


def _exact_product(a: float, b: float) -> tuple[float, float]:
    """The rounded product, and what the rounding lost."""
    product = a * b
    (a_head, a_tail), (b_head, b_tail) = _split(a), _split(b)
    return product, (((a_head * b_head - product) + a_head * b_tail) + a_tail * b_head) + a_tail * b_tail


def atan2(y: float, x: float) -> float:
    short, long = abs(y), abs(x)
    steep = short > long
    if steep:
        short, long = long, short
    if not short <= long:
        return nan
    if not 1e-140 < long < 1e140:
        if long == inf or long == 0.0:
            short, long = 1.0 if short == inf else 0.0, 1.0
        elif short / long > 0.01:
            scale = _HUGE if long < 1.0 else _TINY
            short, long = short * scale, long * scale
    r = short / long
    step = int(r * 64.0 + 0.5)
    if step < 4:  # so near to 0, the table's entry and the rest would cancel
        step = 0
    else:
        slope = step / 64.0
        long_head, long_tail = _split(long)
        r = ((short - slope * long_head) - slope * long_tail) / (long + slope * short)
    z = r * r
    curve = r * z * (-1 / 3 + z * (1 / 5 + z * (-1 / 7 + z * (1 / 9 + z * (-1 / 11 + z / 13)))))
    head, tail = ATAN_HEAD[step], (ATAN_TAIL[step] + curve) + r
    if steep:
        head, tail = PI_HEAD / 2.0 - head, PI_TAIL / 2.0 - tail
    if copysign(1.0, x) < 0.0:
        head, tail = PI_HEAD - head, PI_TAIL - tail
    return copysign(head + tail, y)


def atan(x: float) -> float:
    return atan2(x, 1.0)


def asin(x: float) -> float:
    return atan2(x, sqrt((1.0 - x) * (1.0 + x)))


def acos(x: float) -> float:
    return atan2(sqrt((1.0 - x) * (1.0 + x)), x)


def _exp_of_pair(head: float, tail: float) -> float:
    """The head is between -750 and 750."""
    steps = (head * _EXP_STEPS_PER_UNIT + _WHOLE) - _WHOLE
    r = (head - steps * _EXP_STEP_HEAD) + (tail - steps * _EXP_STEP_TAIL)
    step = int(steps)
    base, twos = EXP_HEAD[step & 127], step >> 7
    growth = r + r * r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r / 720))))
    result = base + (EXP_TAIL[step & 127] + base * growth)
    # Windows' `ldexp` does not round a subnormal result, so that is left to a product.
    return ldexp(result, twos) if twos > -1000 else ldexp(result, twos + 600) * _TINY


def exp(x: float) -> float:
    if -750.0 < x < 750.0:
        return _exp_of_pair(x, 0.0)
    if x < 0.0:
        return 0.0
    if isfinite(x):
        raise OverflowError
    return x


def _log_pair(x: float) -> tuple[float, float]:
    """Of a positive, finite number, to about 68 bits: `pow` multiplies the error by up to 750."""
    fraction, twos = frexp(x)
    if fraction < 0.707:
        fraction, twos = fraction * 2.0, twos - 1
    step = int(fraction * 128.0 - 89.5)
    inverse = LOG_INVERSE[step]
    fraction_head = (fraction + _PLACES_20) - _PLACES_20
    r_head, r_tail = fraction_head * inverse - 1.0, (fraction - fraction_head) * inverse
    r = r_head + r_tail
    exact = (twos * LN2_HEAD + LOG_HEAD[step]) + r_head
    linear, square = exact + r_tail, -0.5 * r_head * r_head
    head = linear + square
    lost = ((exact - linear) + r_tail) + ((linear - head) + square)
    series = 1 / 3 + r * (-1 / 4 + r * (1 / 5 + r * (-1 / 6 + r * (1 / 7 + r * (-1 / 8 + r / 9)))))
    curve = r * r * r * series - r_tail * (r_head + 0.5 * r_tail)
    return head, (twos * LN2_TAIL + LOG_TAIL[step]) + lost + curve


def log(x: float) -> float:
    if x <= 0.0:
        raise ValueError
    if not x < inf:
        return x
    head, tail = _log_pair(x)
    return head + tail


def pow(base: float, exponent: float) -> float:
    size = abs(base)
    if exponent == 2.0 and size < 1e150:
        return base * base
    if exponent == 0.5 and base > 0.0:
        return sqrt(base)
    if exponent == 0.0 or base == 1.0:
        return 1.0
    if base != base or exponent != exponent:
        return nan
    if not isfinite(exponent):
        return 1.0 if size == 1.0 else inf if (size > 1.0) == (exponent > 0.0) else 0.0
    sign = copysign(1.0, base) if abs(exponent) % 2.0 == 1.0 else 1.0
    if size == inf:
        return sign * (inf if exponent > 0.0 else 0.0)
    if (size == 0.0 and exponent < 0.0) or (base < 0.0 and exponent % 1.0 != 0.0):
        raise ValueError
    if size == 0.0 or size == 1.0:
        return sign * size
    head, tail = _log_pair(size)
    logarithm = head + tail
    if not -750.0 < exponent * logarithm < 750.0:
        return sign * exp(copysign(750.0, exponent * logarithm))
    product, error = _exact_product(exponent, logarithm)
    return sign * _exp_of_pair(product, error + exponent * ((head - logarithm) + tail))


def direction(degrees: float) -> tuple[float, float]:
    """The cosine and sine of an angle in degrees. They are exact at right angles."""
    quarters, rest = divmod(degrees, 90.0)
    if not rest:
        return ((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0))[int(quarters) % 4]
    angle = radians(degrees % 360.0)
    return cos(angle), sin(angle)
