"""The text that `.def`, `.cns`, `.cmd` and `.air` files share: `[sections]` of `key = value` lines."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from cavort.base.diagnostics import Diagnostic, Span, load_error
from cavort.base.files import decode, tidy
from cavort.mugen.files.filesystem import File

# The largest characters have about 3 MB in one file.
MAX_TEXT_BYTES = 16_000_000
_KANA = re.compile("[\u3041-\u30ff]")
_HIGH_PAIR, _HIGH = re.compile(rb"[\x80-\xff]{2}"), re.compile(rb"[\x80-\xff]")
_KOREAN = re.compile(rb"(?:[\0-\x7f]|[\xa1-\xa4\xb0-\xc8][\xa1-\xfe])*")
_EUC = re.compile(rb"(?:[\0-\x7f]|[\xa1-\xfe]{2})*")
_NUMBER = re.compile(r"\s*([-+]?)\s*([0-9]{1,18}\.?[0-9]{0,18}|\.[0-9]{1,18})")
_LARGEST = float(2**31 - 1)


class Line(NamedTuple):
    number: int
    text: str  # less its comment, and the space around it


class Entry(NamedTuple):
    key: str  # in lower case
    value: str
    line: int


@dataclass(eq=False)
class Text:
    file: str
    lines: list[str]
    sections: list[Section] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def span(self, line: int, part: str = "") -> Span:
        """That of a part of the line, or else of all of it."""
        text = self.lines[line - 1]
        code = text.partition(";")[0]
        part = part if part and part in code else code.strip()
        return Span(self.file, line, code.rfind(part) + 1, max(len(part), 1), text)

    def section(self, *names: str) -> Section:
        """The first of one of these names, in lower case; or else an empty one."""
        return next((each for each in self.sections if each.name in names), Section(self, "", 0))


@dataclass(eq=False)
class Section:
    text: Text
    name: str  # in lower case, with single spaces
    line: int
    lines: list[Line] = field(default_factory=list)

    @property
    def span(self) -> Span:
        return self.text.span(self.line) if self.line else Span(self.text.file)

    @cached_property
    def entries(self) -> list[Entry]:
        parts = ((line.text.partition("="), line.number) for line in self.lines)
        return [
            Entry(key.strip().lower(), value.strip(), number) for (key, has, value), number in parts if has
        ]

    @cached_property
    def values(self) -> dict[str, Entry]:
        """Of a repeated key the first counts, and one without a value is as if left out."""
        return {each.key: each for each in reversed(self.entries) if each.value}

    def span_of(self, key: str) -> Span:
        entry = self.values.get(key)
        return self.text.span(entry.line, entry.value) if entry else self.span

    def word(self, key: str, default: str = "") -> str:
        """A name, with or without its quotes."""
        value = self.values[key].value if key in self.values else default
        return value[1:].partition('"')[0] if value.startswith('"') else value

    def numbers(self, key: str, *defaults: float) -> tuple[float, ...]:
        return numbers(self.word(key), *defaults)

    def number(self, key: str, default: float) -> float:
        return self.numbers(key, default)[0]

    def slips(self) -> Iterator[Diagnostic]:
        """Lines that M.U.G.E.N passes over, and that were probably meant to count."""
        for line in self.lines:
            if "=" not in line.text:
                yield warning(
                    self.text.span(line.number), "ignored", "this line has no `=`, so it is ignored"
                )
        for entry in self.entries:
            first, span = self.values.get(entry.key), self.text.span(entry.line)
            if first and entry.value and first.value != entry.value and not entry.key.startswith("trigger"):
                message = f"`{entry.key}` is already given on line {first.line}, and that one counts"
                yield warning(span, "duplicate", message)


def warning(span: Span, code: str, message: str) -> Diagnostic:
    return Diagnostic(span, code, message, "warning")


def numbers(value: str, *defaults: float) -> tuple[float, ...]:
    """As many as there are defaults. As in C, a number ends where its digits do."""
    parts = [*value.split(",")[: len(defaults)], *[""] * len(defaults)]
    found = zip(map(_NUMBER.match, parts), defaults, strict=False)
    return tuple(min(max(float(each[1] + each[2]), -_LARGEST), _LARGEST) if each else d for each, d in found)


def read_sections(file: File) -> Text:
    return parse_sections(decode_text(file.read(MAX_TEXT_BYTES), str(file)), str(file))


def decode_text(data: bytes, file: str) -> str:
    """What is not Unicode is Shift-JIS if it looks Japanese, and otherwise Western."""
    if not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.rstrip(b"\0")
        if data.count(0) > len(data) // 100:
            raise load_error(Span(file), "file", "this is not a text file")
        data = data.replace(b"\0", b" ")
        try:
            data.decode()
        except UnicodeDecodeError:
            data = data.removeprefix(codecs.BOM_UTF8)
            japanese = data.decode("cp932", errors="replace")
            if _KANA.search(japanese) or 4 * len(_HIGH_PAIR.findall(data)) > len(_HIGH.findall(data)):
                return tidy("".join(map(_eastern, data.splitlines(keepends=True))))
    return decode(data, file)


def _eastern(line: bytes) -> str:
    """Comments and labels may be Korean or Chinese, even among Japanese. As Shift-JIS they lose their `]`."""
    if line.isascii():
        return line.decode()
    code, mark, remark = (b"", b"", line) if line.lstrip().startswith(b"[") else line.partition(b";")
    encoding = "cp949" if _KOREAN.fullmatch(remark) else "gbk" if _EUC.fullmatch(remark) else "cp932"
    text = (code + mark).decode("cp932", errors="replace") + remark.decode(encoding, errors="replace")
    if not mark and b"]" in remark and "]" not in text:  # M.U.G.E.N reads bytes, so to it the `]` is there
        return "]".join(each.decode(encoding, errors="replace") for each in remark.rsplit(b"]", 1))
    return text


def parse_sections(content: str, file: str) -> Text:
    text = Text(file, content.split("\n"))
    lines: list[Line] = []  # those before the first section go nowhere
    for number, line in enumerate(text.lines, start=1):
        if not (code := line.partition(";")[0].strip().lstrip("\ufeff")):
            continue
        if code[0] != "[":
            lines.append(Line(number, code))
            continue
        name, closed, _ = code[1:].partition("]")
        if not closed:
            text.diagnostics.append(warning(text.span(number), "syntax", "the `]` is missing"))
        text.sections.append(Section(text, " ".join(name.lower().split()), number))
        lines = text.sections[-1].lines
    return text
