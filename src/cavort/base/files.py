"""Reading text as people save it: any common encoding, any line ending."""

from __future__ import annotations

import codecs
import stat
from pathlib import Path

from cavort.base.diagnostics import Span, load_error

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, limit: int) -> bytes:
    """The file's content, or a `LoadError` if it cannot be read or holds more than `limit` bytes."""
    span = Span(str(path))
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise load_error(span, "file", "this is a folder, not a file")
        with path.open("rb") as file:
            # A pipe has no size to go by.
            data = file.read(min(status.st_size or limit, limit) + 1)
    except FileNotFoundError:
        raise load_error(span, "file", "there is no such file") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise load_error(span, "file", f"the file cannot be read: {cause}") from None
    if len(data) > limit:
        raise load_error(span, "limit", f"the file is larger than the limit of {limit:,} bytes")
    return data


def read_text(path: Path, limit: int) -> str:
    """The file as text, with `\\n` for every line ending."""
    return decode(read_bytes(path, limit), str(path))


def decode(data: bytes, file: str) -> str:
    """Text from UTF-8, UTF-16 or UTF-32 with its mark, or else the Western Windows code page."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise load_error(Span(file), "file", f"the file is damaged {encoding.upper()} text") from None
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    if "\0" in text:
        raise load_error(Span(file), "file", "this is not a text file; save it as UTF-8")
    return tidy(text)


def tidy(text: str) -> str:
    """Text without byte-order marks or a DOS end-of-file mark, and with `\\n` for every line ending."""
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
