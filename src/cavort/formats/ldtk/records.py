"""Checked access to one JSON object of an LDtk file."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cavort.assets.level import Color
from cavort.base.diagnostics import LoadError, Span, did_you_mean, load_error
from cavort.formats.documents import JsonDocument, read_json
from cavort.formats.tiled.fields import shown
from cavort.formats.tiled.limits import MAX_NUMBER

_COLOR = re.compile(r"#([0-9a-fA-F]{6})")


@dataclass(frozen=True, slots=True)
class Record:
    """A key that holds `null` counts as missing. A getter without a default refuses a missing key."""

    data: dict[str, Any]
    document: JsonDocument
    # Where to point, for values that are not in the file as an object of their own.
    anchor: dict[str, Any] | None = None

    def __contains__(self, key: str) -> bool:
        return self.data.get(key) is not None

    @property
    def span(self) -> Span:
        return self.document.span_of(self.anchor or self.data)

    def refusal(self, message: str, code: str = "ldtk") -> LoadError:
        return load_error(self.span, code, message)

    def wrong(self, key: str, wanted: str) -> LoadError:
        if key not in self:
            return self.refusal(f"`{key}` is missing; it must be {wanted}")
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
            hint = did_you_mean(value, known) or f"; LDtk writes {', '.join(known)}"
            raise self.refusal(f"`{key}` cannot be {shown(value)}{hint}", "unsupported")
        return value

    def number(
        self, key: str, default: float | None = None, low: float = -MAX_NUMBER, high: float = MAX_NUMBER
    ) -> float:
        value = self._get(key, default)
        if type(value) not in (int, float):
            raise self.wrong(key, "a number")
        if not low <= value <= high:
            raise self.wrong(key, f"from {low:,} to {high:,}")
        return float(value)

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

    def color(self, key: str) -> Color | None:
        if key not in self:
            return None
        if not (match := _COLOR.fullmatch(self.text(key))):
            raise self.wrong(key, "a colour, #RRGGBB")
        red, green, blue = bytes.fromhex(match[1])
        return red, green, blue, 255

    def items(self, key: str) -> list[Any]:
        values = self._get(key, [])
        if not isinstance(values, list):
            raise self.wrong(key, "a list")
        return values

    def child(self, key: str) -> Record:
        """The record under `key`, which is empty if there is none."""
        value = self._get(key, {})
        if not isinstance(value, dict):
            raise self.wrong(key, "a group of values in { }")
        return Record(value, self.document, None if value else self.anchor or self.data)

    def children(self, key: str) -> list[Record]:
        values = self.items(key)
        if not all(isinstance(value, dict) for value in values):
            raise self.refusal(f"`{key}` must be a list of records, such as [{{...}}, {{...}}]")
        return [Record(value, self.document) for value in values]


def read_record(path: Path) -> Record:
    document = read_json(path)
    if not isinstance(document.value, dict):
        raise load_error(Span(str(path)), "ldtk", "this is not an LDtk file: it must start with `{`")
    return Record(document.value, document)
