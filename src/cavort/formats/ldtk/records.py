"""One JSON object of an LDtk file."""

from __future__ import annotations

import re
from pathlib import Path

from cavort.assets.level import Color
from cavort.base.diagnostics import Span, load_error
from cavort.formats.documents import read_json
from cavort.formats.records import Record, Source

_COLOR = re.compile(r"#([0-9a-fA-F]{6})")


class LdtkRecord(Record):
    __slots__ = ()
    editor = "LDtk"
    wrong_code = missing_code = "ldtk"

    def color(self, key: str) -> Color | None:
        if key not in self:
            return None
        if not (match := _COLOR.fullmatch(self.text(key))):
            raise self.wrong(key, "a colour, #RRGGBB")
        red, green, blue = bytes.fromhex(match[1])
        return red, green, blue, 255


def read_record(path: Path) -> LdtkRecord:
    document = read_json(path)
    if not isinstance(document.value, dict):
        raise load_error(Span(str(path)), "ldtk", "this is not an LDtk file: it must start with `{`")
    return LdtkRecord(document.value, Source(path, document.span_of))
