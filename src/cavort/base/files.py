"""Reading files as people save them: in any encoding that the manual promises, with any line ending."""

from __future__ import annotations

import codecs
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from cavort.base.diagnostics import Diagnostic, Span, load_error
from cavort.base.file_system import file_system

WINDOWS_1252 = "cp1252"

# Who is told of files that are not Unicode, the innermost last, each with the files that it has met.
_listeners: list[tuple[Callable[[Diagnostic], object], set[Path]]] = []


def read_bytes(path: Path, limit: int) -> bytes:
    """The file's content, or a `LoadError` if it cannot be read or holds more than `limit` bytes."""
    return file_system().read_bytes(path, limit)


def read_text(path: Path, limit: int) -> str:
    """A user's file as text, with `\\n` for every line ending. See `encoding_warnings`."""
    text, encoding = to_text(read_bytes(path, limit))
    _require_text(text, str(path))
    if encoding == WINDOWS_1252 and _listeners:
        _warn(path, text)
    return text


def decode(data: bytes, file: str) -> str:
    """Like `read_text`, but with no warning."""
    text, _ = to_text(data)
    _require_text(text, file)
    return text


def to_text(data: bytes, legacy: Sequence[str] = (WINDOWS_1252,)) -> tuple[str, str]:
    """The text and its encoding: Unicode, or the likeliest of `legacy`, or the first if none fits."""
    try:
        text, encoding = data.decode(), "utf_8"  # the library would take some short UTF-8 for Windows-1252
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes

        data = data.removeprefix(codecs.BOM_UTF8)
        # Source code is not prose, so no text is too untidy to be accepted.
        best = from_bytes(data, cp_isolation=["utf_16", "utf_32", *legacy], threshold=float("inf")).best()
        encoding = best.encoding if best else legacy[0]
        text = data.decode(encoding, errors="replace")
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n"), encoding


def _require_text(text: str, file: str) -> None:
    if "\0" in text:
        raise load_error(
            Span(file), "file", "this is not a text file, or is damaged UTF-16; save it as UTF-8"
        )


@contextmanager
def encoding_warnings(tell: Callable[[Diagnostic], object]) -> Iterator[None]:
    """Inside this, `tell` gets one warning for each file that `read_text` finds not to be Unicode."""
    _listeners.append((tell, set()))
    try:
        yield
    finally:
        _listeners.pop()


def _warn(path: Path, text: str) -> None:
    tell, told = _listeners[-1]
    if path.resolve() not in told:
        number, line = next(((n, each) for n, each in enumerate(text.split("\n"), 1) if not each.isascii()))
        column = next(at for at, letter in enumerate(line, 1) if not letter.isascii())
        message = "this file is not Unicode, so it was read as Windows-1252; save it as UTF-8"
        tell(Diagnostic(Span(str(path), number, column, text=line), "encoding", message, "warning"))
    for _, told in _listeners:
        told.add(path.resolve())
