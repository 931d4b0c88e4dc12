"""Reading little-endian fields, with refusals that say where in the file they are."""

from __future__ import annotations

import struct
import zlib
from pathlib import Path
from typing import Any

from cavort.base.diagnostics import LoadError, Span, load_error


class ByteReader:
    """Reads `data` from `start` to `end`. `subject` says what that part is, as in "frame 2"."""

    def __init__(self, path: Path, data: bytes, start: int, end: int, subject: str) -> None:
        self._path, self._data, self._start, self._end = path, data, start, end
        self._at = start
        self.subject = subject

    def refusal(self, code: str, cause: str) -> LoadError:
        return load_error(Span(str(self._path)), code, f"{self.subject}, at byte {self._start:,}: {cause}")

    def _advance(self, count: int) -> int:
        if not 0 <= count <= self._end - self._at:
            raise self.refusal("syntax", "the data ends too early; the file is cut short or damaged")
        self._at += count
        return self._at - count

    def fields(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack_from(f"<{layout}", self._data, self._advance(struct.calcsize(f"<{layout}")))

    def take(self, count: int) -> bytes:
        return self._data[self._advance(count) : self._at]

    def text(self) -> str:
        return self.take(*self.fields("H")).decode("utf-8", "replace")

    def part(self, subject: str) -> ByteReader:
        """The next frame or chunk, after the size that starts it."""
        part = ByteReader(self._path, self._data, self._at, self._end, subject)
        (size,) = part.fields("I")
        part._advance(size - 4)
        self._at, part._end, part._at = part._at, part._at, part._start + 4
        return part

    def inflate(self, size: int) -> bytes:
        """The rest, which must unpack to exactly `size` bytes."""
        try:
            data = zlib.decompressobj().decompress(self.take(self._end - self._at), size + 1)
        except zlib.error:
            raise self.refusal("syntax", "the compressed pixels are damaged") from None
        if len(data) != size:
            amount = "more" if len(data) > size else "fewer"
            raise self.refusal("syntax", f"the pixels unpack to {amount} than the {size:,} bytes stated")
        return data
