"""The types of the language, and how its values look from outside.

Every number is a float while a machine runs. So arithmetic takes constant time whatever a machine
computes, and `3` and `3.0` can never give different checksums.
"""

from __future__ import annotations

from dataclasses import dataclass

Value = float | bool | str | None

_LARGEST_EXACT_WHOLE = float(2**53)


@dataclass(frozen=True, slots=True)
class Type:
    name: str
    machine: str = ""  # for an actor: which machine, if that is known

    def __str__(self) -> str:
        if self.name == "actor":
            return f"an actor of `{self.machine}`" if self.machine else "an actor"
        return "true or false" if self.name == "boolean" else f"a {self.name}"

    def accepts(self, other: Type) -> bool:
        return self.name == other.name or UNKNOWN in (self, other)


NUMBER = Type("number")
BOOLEAN = Type("boolean")
STRING = Type("string")
ACTOR = Type("actor")
# The type of a mistake. It fits everywhere, so that one mistake gives one message.
UNKNOWN = Type("unknown")


def type_of(value: object) -> Type:
    if isinstance(value, bool):
        return BOOLEAN
    if isinstance(value, int | float):
        return NUMBER
    return STRING if isinstance(value, str) else ACTOR


def plain(value: object) -> object:
    """A value as Python programs and traces get it: whole numbers as `int`."""
    if isinstance(value, float) and value.is_integer() and abs(value) < _LARGEST_EXACT_WHOLE:
        return int(value)
    return value


def spell(value: object) -> str:
    """A value as the language writes it, a string without its quotes."""
    if isinstance(value, bool) or value is None:
        return str(value).lower()
    return str(plain(value))


def clamp01(number: float) -> float:
    """Within 0 and 1. What is not a number gives 0."""
    return min(number, 1.0) if number > 0.0 else 0.0
