"""Checked access to one record of an editor's file: a JSON object, or an XML element."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Self

from cavort.base.diagnostics import LoadError, Span, did_you_mean, load_error

# Positions and sizes must fit the 32-bit integers that drawing uses.
MAX_NUMBER = 1_000_000_000

Data = dict[str, Any]


def shown(value: object) -> str:
    """A user's value, short enough for a message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a group of values"
    text = str(value)
    return f"`{text[:40]}...`" if len(text) > 40 else f"`{text}`" if text else "empty"


@dataclass(frozen=True, slots=True)
class Source:
    path: Path
    span_of: Callable[[Data], Span]


@dataclass(frozen=True, slots=True)
class Record:
    """A key that holds `null` counts as missing. A getter without a default refuses a missing key.

    Each editor has a subclass, for its own ways of writing values.
    """

    editor: ClassVar[str]
    # The codes of diagnostics about values.
    wrong_code: ClassVar[str]
    missing_code: ClassVar[str]

    data: Data
    source: Source
    # Where to point, for values that are not in the file as an object of their own.
    anchor: Data | None = None

    def __contains__(self, key: str) -> bool:
        return self.data.get(key) is not None

    @property
    def span(self) -> Span:
        return self.source.span_of(self.anchor or self.data)

    def refusal(self, message: str, code: str = "") -> LoadError:
        return load_error(self.span, code or self.wrong_code, message)

    def wrong(self, key: str, wanted: str) -> LoadError:
        if key not in self:
            return self.refusal(f"`{key}` is missing; it must be {wanted}", self.missing_code)
        return self.refusal(f"`{key}` must be {wanted}, but it is {shown(self.data[key])}")

    def _get(self, key: str, default: object) -> Any:
        value = self.data.get(key)
        return default if value is None else value

    def text(self, key: str, default: str | None = None) -> str:
        value = self._get(key, default)
        if not isinstance(value, str):
            raise self.wrong(key, "text")
        return value

    def choice(self, key: str, known: Collection[str], default: str | None = None) -> str:
        value = self.text(key, default)
        if value not in known:
            hint = did_you_mean(value, known) or f"; {self.editor} writes {', '.join(filter(None, known))}"
            raise self.refusal(f"`{key}` cannot be {shown(value)}{hint}", "unsupported")
        return value

    def number(
        self, key: str, default: float | None = None, low: float = -MAX_NUMBER, high: float = MAX_NUMBER
    ) -> float:
        value = self._get(key, default)
        if type(value) not in (int, float):
            value = self._as_number(key, value)
        if not low <= value <= high:
            raise self.wrong(key, f"from {low:,} to {high:,}")
        return float(value)

    def _as_number(self, key: str, value: Any) -> float:
        """For a value of another type. Some editors write numbers as text."""
        raise self.wrong(key, "a number")

    def whole(
        self, key: str, default: int | None = None, low: int = -MAX_NUMBER, high: int = MAX_NUMBER
    ) -> int:
        number = self.number(key, default, low, high)
        if not number.is_integer():
            raise self.wrong(key, "a whole number")
        return int(number)

    def numbers(self, key: str, count: int, default: list[float] | None = None) -> list[float]:
        values = self._get(key, default)
        if not (
            isinstance(values, list)
            and len(values) == count
            and all(type(each) in (int, float) and abs(each) <= MAX_NUMBER for each in values)
        ):
            raise self.refusal(f"`{key}` must be a list of {count} numbers, none beyond {MAX_NUMBER:,}")
        return values

    def flag(self, key: str, default: bool | None = None) -> bool:
        value = self._get(key, default)
        if not isinstance(value, bool):
            raise self.wrong(key, "true or false")
        return value

    def items(self, key: str) -> list[Any]:
        values = self._get(key, [])
        if not isinstance(values, list):
            raise self.wrong(key, "a list")
        return values

    def child(self, key: str, *, required: bool = False) -> Self:
        """The record under `key`, which is empty if there is none."""
        value = self._get(key, None if required else {})
        if not isinstance(value, dict):
            raise self.wrong(key, "a group of values in { }")
        return type(self)(value, self.source, None if key in self else self.anchor or self.data)

    def children(self, key: str) -> list[Self]:
        values = self._get(key, [])
        if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
            raise self.refusal(f"`{key}` must be a list of records, such as [{{...}}, {{...}}]")
        return [type(self)(value, self.source) for value in values]
