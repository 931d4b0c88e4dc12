"""One record of a Tiled file, whichever syntax it was saved in."""

from __future__ import annotations

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

from cavort.assets.level import Color, Point
from cavort.assets.sprite_sheet import Picture
from cavort.formats.documents import find_file, image_size
from cavort.formats.records import Record

_COLOR = re.compile(r"#?([0-9a-fA-F]{2})?([0-9a-fA-F]{6})")


class TiledRecord(Record):
    """Keys are those of Tiled's JSON. Values from XML are still text, so every getter also takes text.

    Tiled leaves out empty text and false flags.
    """

    __slots__ = ()
    editor = "Tiled"
    wrong_code = missing_code = "tiled"

    def text(self, key: str, default: str | None = "") -> str:
        return super().text(key, default)

    def choice(self, key: str, known: Collection[str], default: str | None = "") -> str:
        return default if default and not self.text(key) else super().choice(key, known, default)

    def _as_number(self, key: str, value: Any) -> float:
        try:
            return float(value)
        except (TypeError, ValueError):
            raise self.wrong(key, "a number") from None

    def pair(self, prefix: str, default: float = 0.0) -> Point:
        return self.number(f"{prefix}x", default), self.number(f"{prefix}y", default)

    def flag(self, key: str, default: bool | None = False) -> bool:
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

    def file(self, key: str) -> Path:
        return find_file(self.source.path.parent, self.text(key), self.span)

    def picture(self) -> Picture | None:
        """The whole of the image that this record names, if it names one."""
        # XML keeps the image in an element of its own, which is the better place to point at.
        image = self.child("<image>") if "<image>" in self else self
        if "embedded" in image.data or image.text("image").startswith("data:"):
            message = "images embedded in the file are not read; save the image as a file of its own"
            raise image.refusal(message, "unsupported")
        if not image.text("image"):
            return None
        path = image.file("image")
        key = image.color("transparentcolor")
        return Picture(path, (0, 0, *image_size(path, image.span)), key[:3] if key else None)
