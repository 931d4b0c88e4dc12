"""The pure functions that every machine has. With constant arguments they are worked out at load."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from cavort.model import easing, portable_math
from cavort.model.declarations import pure
from cavort.model.limits import MAX_TEXT_DEPTH, MAX_TEXT_LENGTH
from cavort.model.types import as_text, plain, spell
from cavort.model.values import AnyText, LocalizedText, Message

# What may follow the colon of `{value:form}`.
NUMBER_FORMAT = re.compile(r"[<>^]?\+?0?\d{0,2},?(d|\.\d{1,2}[f%])?")
STRING_FORMAT = re.compile(r"[<>^]?([1-9]\d?)?")
_TOO_LONG = f"the text is longer than the limit of {MAX_TEXT_LENGTH:,} characters"
UNPACKING = "this list does not have one item for each name of the loop"


class MachineError(Exception):
    """Raised by an action or trigger that cannot go on. The world adds the place, actor and tick."""


def cause_of(error: BaseException) -> str:
    """An exception in the words of the language."""
    if isinstance(error, MachineError):
        return str(error)
    if isinstance(error, ZeroDivisionError):
        return "division by zero"
    if isinstance(error, OverflowError):
        return "the number is too large"
    return f"{type(error).__name__}: {error}"


def power(base: float, exponent: float) -> float:
    try:
        return portable_math.pow(base, exponent)
    except ValueError:
        raise MachineError(f"{spell(base)} to the power of {spell(exponent)} has no value") from None


def require_length(characters: int) -> None:
    if characters > MAX_TEXT_LENGTH:
        raise MachineError(_TOO_LONG)


def join(*parts: Any) -> AnyText:
    """Strings give a string. With translated text among them, they give that."""
    try:
        text = "".join(parts)
    except TypeError:
        return _join_texts(parts)
    if len(text) > MAX_TEXT_LENGTH:
        raise MachineError(_TOO_LONG)
    return text


def _join_texts(texts: Sequence[AnyText]) -> LocalizedText:
    if sum(len(each) if isinstance(each, str) else each.size for each in texts) > MAX_TEXT_LENGTH:
        raise MachineError(_TOO_LONG)
    parts: list[str | Message] = []
    for part in (
        part for each in texts if each for part in ((each,) if isinstance(each, str) else each.parts)
    ):
        if isinstance(part, str) and parts and isinstance(parts[-1], str):
            parts[-1] += part
        else:
            parts.append(part)
    return LocalizedText(tuple(parts))


def bounded_text(text: LocalizedText) -> LocalizedText:
    if text.size > MAX_TEXT_LENGTH:
        raise MachineError(_TOO_LONG)
    if text.depth > MAX_TEXT_DEPTH:
        raise MachineError(f"the text has `tr` within `tr` deeper than the limit of {MAX_TEXT_DEPTH}")
    return text


def formatted(value: object, form: str) -> AnyText:
    """One `{value:form}` of an f-string."""
    if not form:
        return as_text(value)
    if isinstance(value, float):
        return format(round(value) if form.endswith("d") else plain(value), form)
    return format(spell(value), form)


ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": power,
}
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def _floor(value: float) -> float:
    """The nearest whole number that is not above."""
    return value // 1.0


def _ceil(value: float) -> float:
    """The nearest whole number that is not below."""
    return -(-value // 1.0)


def _round(value: float, digits: float = 0) -> float:
    """Rounded to so many decimals; halves go to the even neighbour, as in Python."""
    return round(value, int(digits))


def _sign(value: float) -> float:
    """-1, 0 or 1."""
    return 1.0 if value > 0.0 else -1.0 if value < 0.0 else 0.0


def _clamp(value: float, low: float, high: float) -> float:
    """`value`, kept between `low` and `high`."""
    return low if value < low else high if value > high else value


def _lerp(start: float, end: float, share: float) -> float:
    """The point that lies `share` of the way from `start` to `end`."""
    return start + (end - start) * share


def _approach(value: float, goal: float, step: float) -> float:
    """`value` moved toward `goal` by at most `step`."""
    return min(value + step, goal) if value < goal else max(value - step, goal)


def _sqrt(value: float) -> float:
    """The square root."""
    if value < 0.0:
        raise MachineError(f"{spell(value)} has no square root")
    return math.sqrt(value)


def _log(value: float) -> float:
    """The natural logarithm."""
    if value <= 0.0:
        raise MachineError(f"{spell(value)} has no logarithm")
    return portable_math.log(value)


_WRITTEN_HERE: list[Callable[..., float]] = [
    _floor,
    _ceil,
    _round,
    _sign,
    _clamp,
    _lerp,
    _approach,
    _sqrt,
    _log,
]
FUNCTIONS = (
    *map(pure, _WRITTEN_HERE),
    pure(abs, "value", doc="The size of a number, without its sign."),
    pure(min, "a", "b", "*more", doc="The smallest."),
    pure(max, "a", "b", "*more", doc="The largest."),
    replace(pure(portable_math.norm, "x", "y", "*more", doc="The length of a vector."), name="hypot"),
    pure(portable_math.sin, "radians", doc="The sine."),
    pure(portable_math.cos, "radians", doc="The cosine."),
    pure(portable_math.tan, "radians", doc="The tangent."),
    pure(portable_math.atan2, "y", "x", doc="The direction of a vector, in radians."),
    pure(portable_math.exp, "value", doc="e to that power."),
    pure(math.radians, "degrees", doc="Degrees as radians."),
    pure(math.degrees, "radians", doc="Radians as degrees."),
    *easing.FUNCTIONS,
)
CONSTANTS = {"pi": math.pi}
