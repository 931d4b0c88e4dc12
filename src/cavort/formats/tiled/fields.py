"""Checked access to one record of a Tiled file, whichever syntax it was saved in."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cavort.assets.level import Color, Point
from cavort.assets.sprite_sheet import Picture
from cavort.base.diagnostics import LoadError, Span, did_you_mean, load_error
from cavort.formats.documents import find_file, image_size
from cavort.formats.tiled.limits import MAX_NUMBER

Record = dict[str, Any]

_COLOR = re.compile(r"#?([0-9a-fA-F]{2})?([0-9a-fA-F]{6})")


def shown(value: object) -> str:
    """A user's value, short enough for a message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a group of values"
    text = str(value)
    return f"`{text[:40]}...`" if len(text) > 40 else f"`{text}`" if text else "empty"


@dataclass(frozen=True, slots=True)
class Source:
    path: Path
    span_of: Callable[[Record], Span]


@dataclass(frozen=True, slots=True)
class Fields:
    """Keys are those of Tiled's JSON. Values from XML are still text, so every getter also takes text."""

    record: Record
    source: Source

    def __contains__(self, key: str) -> bool:
        return self.record.get(key) is not None

    @property
    def span(self) -> Span:
        return self.source.span_of(self.record)

    def refusal(self, message: str, code: str = "tiled") -> LoadError:
        return load_error(self.span, code, message)

    def wrong(self, key: str, wanted: str) -> LoadError:
        if key not in self:
            return self.refusal(f"`{key}` is missing; it must be {wanted}")
        return self.refusal(f"`{key}` must be {wanted}, but it is {shown(self.record[key])}")

    def _get(self, key: str, default: object) -> Any:
        value = self.record.get(key)
        return default if value is None else value

    def text(self, key: str, default: str = "") -> str:
        value = self._get(key, default)
        if not isinstance(value, str):
            raise self.wrong(key, "text")
        return value

    def choice(self, key: str, known: Collection[str], default: str) -> str:
        value = self.text(key) or default
        if value not in known:
            hint = did_you_mean(value, known) or f"; Tiled writes {', '.join(filter(None, known))}"
            raise self.refusal(f"`{key}` cannot be {shown(value)}{hint}", "unsupported")
        return value

    def number(
        self, key: str, default: float | None = None, low: float = -MAX_NUMBER, high: float = MAX_NUMBER
    ) -> float:
        try:
            number = float(self._get(key, default))
        except (TypeError, ValueError, OverflowError):
            raise self.wrong(key, "a number") from None
        if not low <= number <= high:
            raise self.wrong(key, f"from {low:,} to {high:,}")
        return number

    def whole(
        self, key: str, default: int | None = None, low: int = -MAX_NUMBER, high: int = MAX_NUMBER
    ) -> int:
        number = self.number(key, default, low, high)
        if not number.is_integer():
            raise self.wrong(key, "a whole number")
        return int(number)

    def pair(self, prefix: str, default: float = 0.0) -> Point:
        return self.number(f"{prefix}x", default), self.number(f"{prefix}y", default)

    def flag(self, key: str, default: bool = False) -> bool:
        value = self._get(key, default)
        if isinstance(value, str):
            value = value.strip().lower()
        if value not in (0, 1, "0", "1", "false", "true"):
            raise self.wrong(key, "true or false")
        return value in (1, "1", "true")

    def color(self, key: str) -> Color | None:
        text = self.text(key).strip()
        if not text:
            return None
        match = _COLOR.fullmatch(text)
        if not match:
            raise self.wrong(key, "a colour, #RRGGBB or #AARRGGBB")
        red, green, blue = bytes.fromhex(match[2])
        return red, green, blue, int(match[1] or "ff", 16)

    def kind(self) -> str:
        """Tiled 1.9 saves `class` where versions before and after it save `type`."""
        return self.text("class") or self.text("type")

    def child(self, key: str) -> Fields:
        """The record under `key`, which is empty if there is none."""
        value = self._get(key, {})
        if not isinstance(value, dict):
            raise self.wrong(key, "a group of values in { }")
        return Fields(value, self.source)

    def children(self, key: str) -> list[Fields]:
        values = self._get(key, [])
        if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
            raise self.refusal(f"`{key}` must be a list of records, such as [{{...}}, {{...}}]")
        return [Fields(value, self.source) for value in values]

    def file(self, key: str) -> Path:
        return find_file(self.source.path.parent, self.text(key), self.span)

    def picture(self) -> Picture | None:
        """The whole of the image that this record names, if it names one."""
        # XML keeps the image in an element of its own, which is the better place to point at.
        image = self.child("<image>") if "<image>" in self else self
        if "embedded" in image.record or image.text("image").startswith("data:"):
            message = "images embedded in the file are not read; save the image as a file of its own"
            raise image.refusal(message, "unsupported")
        if not image.text("image"):
            return None
        path = image.file("image")
        key = image.color("transparentcolor")
        return Picture(path, (0, 0, *image_size(path, image.span)), key[:3] if key else None)
